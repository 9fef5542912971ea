//! `docoracle check`, on a small library with known faults and with traps for false alarms.

pub mod common;

use std::sync::OnceLock;

use common::{Run, Sandpit};
use serde_json::{Value, json};

const LIBRARY: &str = "tests/fixtures/check";

fn records(run: &Run) -> Vec<Value> {
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn check(project: &Sandpit, arguments: &[&str]) -> Run {
    project.docoracle(&[&["check", "src"], arguments].concat())
}

/// One run over the whole library, which most tests share.
fn whole() -> &'static Run {
    static RUN: OnceLock<Run> = OnceLock::new();
    RUN.get_or_init(|| check(&Sandpit::of(LIBRARY), &["--format", "jsonl", "--unreached"]).exits(1))
}

fn findings(run: &Run, level: &str) -> Vec<Value> {
    records(run)
        .into_iter()
        .filter(|record| record["record"] == "finding" && record["level"] == level)
        .collect()
}

fn on(member: &str) -> Value {
    let mut all = [findings(whole(), "error"), findings(whole(), "note")].concat().into_iter();
    all.find(|finding| finding["member"] == member).unwrap_or_else(|| panic!("no finding on {member}"))
}

fn text<'a>(record: &'a Value, key: &str) -> &'a str {
    record[key].as_str().unwrap_or_else(|| panic!("no {key} in {record}"))
}

#[test]
fn every_fault_is_found_and_nothing_else_with_wrong_results_first() {
    let errors = findings(whole(), "error");
    let found: Vec<_> = errors.iter().map(|error| (text(error, "rule"), text(error, "member"))).collect();
    let expected = [
        ("broken-example", "twice"),
        ("broken-postcondition", "magnitude"),
        ("broken-postcondition", "name"),
        ("broken-equivalence", "doubled"),
        ("rejected-input", "trimmed"),
        ("missing-exception", "countOthers"),
        ("missing-exception", "offByOne"),
        ("missing-exception", "setColour"),
        ("conflicting-docs", "torn"),
        ("wrong-exception", "checked"),
        ("wrong-exception", "checked"),
        ("wrong-exception", "unchecked"),
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_finding_has_its_sentence_its_outcome_and_a_short_reproducer() {
    let finding = on("checked");
    assert_eq!(finding["schema"], 1);
    assert_eq!(finding["class"], "lib.Faults");
    assert_eq!(finding["parameters"], json!([{"name": "values", "type": "int[]"}]));
    assert_eq!((text(&finding, "file"), &finding["line"]), ("src/main/java/lib/Faults.java", &json!(26)));
    assert_eq!(finding["text"], "if values is null");
    assert_eq!(finding["observed"], "threw java.lang.NullPointerException: absent");
    assert_eq!(
        finding["reproducer"],
        "assertThrows(IllegalArgumentException.class, () -> Faults.checked((int[]) null));"
    );
}

#[test]
fn a_finding_says_whether_it_needs_a_degenerate_call() {
    assert_eq!(on("checked")["extent"], "always");
    assert_eq!(on("countOthers")["extent"], "only when items is empty");
    assert_eq!(on("doubled")["observed"], "returned -2L, but the expression gave 4294967294L");
    assert!(text(&on("magnitude"), "reproducer").contains("Integer.MIN_VALUE"));
}

#[test]
fn an_interface_binds_the_implementation_that_has_no_text_of_its_own() {
    assert!(text(&on("name"), "reproducer").contains("Shape.blob()"));
}

#[test]
fn one_helper_is_one_cause() {
    let errors = findings(whole(), "error");
    let same: Vec<_> = errors.iter().filter(|error| error["group"] == on("checked")["group"]).collect();
    assert_eq!(same.iter().map(|error| text(error, "member")).collect::<Vec<_>>(), ["checked", "checked"]);
    assert_ne!(same[0]["id"], same[1]["id"]);
}

#[test]
fn a_crash_behind_a_constant_and_a_stale_tag_are_notes() {
    let notes = findings(whole(), "note");
    let on_unit: Vec<_> = notes.iter().filter(|note| note["member"] == "unit").collect();
    assert_eq!(
        on_unit.iter().map(|note| text(note, "rule")).collect::<Vec<_>>(),
        ["undocumented-exception", "stale-doc"]
    );
    assert_eq!(on_unit[0]["reproducer"], "Faults.unit(\"Q\");");
}

#[test]
fn the_summary_counts_what_was_reached_and_the_rest_is_listed_with_why() {
    let all = records(whole());
    let unreached: Vec<_> = all.iter().filter(|record| record["record"] == "unreached").collect();
    let reasons: Vec<_> =
        unreached.iter().map(|record| (text(record, "member"), text(record, "reason"))).collect();
    assert_eq!(reasons, [("tidy", "not-run"), ("seat", "no-receiver")]);
    let summary = all.last().unwrap();
    assert_eq!(summary["record"], "summary");
    assert_eq!((&summary["findings"]["error"], &summary["groups"]["error"]), (&json!(12), &json!(11)));
    assert_eq!((&summary["oracles"]["unreached"], &summary["complete"]), (&json!(2), &json!(true)));
}

#[test]
fn the_bytes_do_not_depend_on_the_folder_or_the_number_of_jvms() {
    let again = check(&Sandpit::of(LIBRARY), &["--format", "jsonl", "--unreached", "--jobs", "1"]);
    assert_eq!(again.stdout, whole().stdout);
}

#[test]
fn text_shows_the_line_and_folds_the_notes() {
    let run = check(&Sandpit::of(LIBRARY), &["--class", "lib.Faults"]).exits(1);
    for part in [
        "error[rejected-input]: Faults.trimmed(String) throws on input that it is documented to accept",
        "--> src/main/java/lib/Faults.java:88:8",
        "88 |      * @param label the label, may be null",
        "= reproducer: Faults.trimmed(null);",
        "= same cause: 1 more, thrown in lib.Faults#present",
        "--notes shows them",
    ] {
        assert!(run.stdout.contains(part), "no `{part}` in\n{}", run.stdout);
    }
    assert!(!run.stdout.contains("note["));
}

#[test]
fn ids_survive_moved_lines_and_levels_set_the_exit_status() {
    let project = Sandpit::of(LIBRARY);
    project.write(
        "src/main/java/lib/Shape.java",
        &format!("\n\n{}", project.read("src/main/java/lib/Shape.java")),
    );
    project.write("docoracle.toml", "[rules]\nbroken-postcondition = \"note\"\n");
    let notes = findings(&check(&project, &["--class", "lib.Shape", "--format", "jsonl"]).exits(0), "note");
    assert_eq!(notes[0]["id"], on("name")["id"]);
    assert_eq!(notes[0]["line"], on("name")["line"].as_u64().unwrap() + 2);

    project.write("docoracle.toml", "[rules]\nbroken-promise = \"off\"\n");
    assert!(check(&project, &[]).exits(2).stderr.contains("broken-promise"));
}

#[test]
fn a_factory_supplies_what_cannot_be_built() {
    let project = Sandpit::of(LIBRARY);
    project.write("docoracle.toml", "[search]\nfactories = [\"lib.Samples\"]\n");
    assert!(
        check(&project, &["--class", "lib.Ticket"])
            .exits(2)
            .stderr
            .contains("cannot find the class lib.Samples")
    );

    let factory = "package lib; public class Samples { public static Ticket valid() { return new Ticket(\"open sesame\"); } }";
    project.write("src/main/java/lib/Samples.java", factory);
    let errors =
        findings(&check(&project, &["--class", "lib.Ticket", "--format", "jsonl"]).exits(1), "error");
    assert_eq!(errors[0]["reproducer"], "Ticket ticket = Samples.valid();\nassertNotNull(ticket.seat());");
}

#[test]
fn a_suggestion_follows_a_deliberate_check_and_never_a_crash() {
    let run = check(&Sandpit::of(LIBRARY), &["--class", "lib.Faults", "--suggest"]).exits(1);
    let changed: Vec<_> = run.stdout.lines().filter(|line| line.starts_with(['+', '-'])).collect();
    let swap = [
        "-     * @throws IllegalArgumentException if values is null",
        "+     * @throws NullPointerException if values is null",
    ];
    let header = ["--- a/src/main/java/lib/Faults.java", "+++ b/src/main/java/lib/Faults.java"];
    assert_eq!(changed, [header, swap, swap].concat());
}

#[test]
fn a_run_that_hits_its_budget_says_so() {
    let library = Sandpit::of(LIBRARY);
    library.write("docoracle.toml", "[search]\nattempts = 10_000_000");
    let run = check(&library, &["--budget", "1", "--format", "jsonl"]);
    let summary = records(&run).pop().unwrap();
    assert_eq!(summary["complete"], false);
    assert!(summary["oracles"]["reasons"]["out-of-time"].as_u64() > Some(0));
    assert!(run.stderr.contains("incomplete"));
}

#[test]
fn a_budget_that_leaves_nothing_tested_is_no_pass() {
    let run = check(&Sandpit::of("corpus/example"), &["--budget", "0.001"]).exits(2);
    assert!(run.stderr.contains("before any oracle was exercised"), "{}", run.stderr);
}
