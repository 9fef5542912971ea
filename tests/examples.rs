//! Examples in sentences and tables, and samples of code.

pub mod common;

use common::{Run, Sandpit};
use serde_json::Value;

const SHOWN: &str = "tests/fixtures/examples";
const SOURCES: &str = "src/main/java";

fn records(run: &Run, kind: &str) -> Vec<Value> {
    let all = run.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    all.filter(|record| record["record"] == kind).collect()
}

/// Each record's member, and these of its fields.
fn listed(records: &[Value], fields: &[&str]) -> Vec<String> {
    let line = |record: &Value| {
        let values = ["member"].iter().chain(fields).map(|field| record[field].as_str().unwrap_or("-"));
        values.collect::<Vec<_>>().join(" | ")
    };
    records.iter().map(line).collect()
}

#[test]
fn a_wrong_example_is_an_error_and_a_doubtful_one_is_not() {
    let project = Sandpit::of(SHOWN);
    let run = project.docoracle(&["check", SOURCES, "--format=jsonl", "--unreached", "--excused"]).exits(1);
    let mut findings = records(&run, "finding");
    findings.retain(|record| record["rule"] == "broken-example");
    assert_eq!(
        listed(&findings, &["rule", "observed"]),
        [
            "halve | broken-example | returned 3",
            "initial | broken-example | returned \"a\"",
            "repeat | broken-example | returned \"abab\"",
            "between | broken-example | gave -2",
            "parse | broken-example | threw java.lang.IllegalArgumentException: no span",
            "last | broken-example | gave \"a\"",
            "clear | broken-example | threw java.lang.IllegalStateException: empty",
            "count | broken-example | an assertion failed",
        ]
    );
    let is_of_sample =
        |record: &Value| record["oracle"].as_str().is_some_and(|own| own.starts_with("sample"));
    let of_samples = |kind| records(&run, kind).into_iter().filter(is_of_sample).collect::<Vec<_>>();
    let reproducer = findings[5]["reproducer"].as_str().unwrap();
    assert!(reproducer.ends_with("String card = tray.last();\nassertEquals(\"b\", card);"), "{reproducer}");
    assert_eq!(
        listed(&of_samples("excused"), &["excuse"]),
        ["take | unread-exception", "cards | unclear-result"]
    );
    let unreached = of_samples("unreached");
    assert_eq!(listed(&unreached, &["reason"]), ["cards | does-not-compile"]);
    assert!(unreached[0]["cause"].as_str().unwrap().starts_with("incompatible types"));
}

#[test]
fn code_that_cannot_run_is_skipped_with_its_reason() {
    let run = Sandpit::of(SHOWN).docoracle(&["compile", SOURCES, "--format=jsonl"]).exits(0);
    let mut skipped = records(&run, "statement");
    skipped.retain(|record| record["skipped"] == "fragment" || record["skipped"] == "unsafe");
    assert_eq!(
        listed(&skipped, &["skipped", "phrase"]),
        [
            "size | fragment | tray",
            "cards | fragment | -",
            "cards | unsafe | java.io.File",
            "cards | unsafe | the network"
        ]
    );
}

#[test]
fn samples_become_tests_that_a_second_run_keeps() {
    let project = Sandpit::of(SHOWN);
    project.docoracle(&["junit", SOURCES, "--out=tests"]).exits(0);
    let (tray, clocks) =
        (project.read("tests/shown/TrayDocTest.java"), project.read("tests/shown/ClocksDocTest.java"));
    for line in [
        "            assertTrue(tray.size() > 1);",
        "assertEquals(\"[a, b, c]\", Objects.toString(tray.cards()));",
        "assertThrows(IllegalStateException.class, () -> tray.take());",
        "import java.util.Arrays;",
    ] {
        assert!(tray.contains(line), "{line}\n{tray}");
    }
    assert!(!tray.contains("cards.txt"));
    assert!(clocks.contains("assertEquals(0.67, Clocks.third(2), 0.01);"), "{clocks}");
    project.docoracle(&["junit", SOURCES, "--out=tests", "--check"]).exits(0);
}

#[test]
fn a_mended_sample_leaves_the_baseline() {
    let project = Sandpit::of(SHOWN);
    let check = ["check", SOURCES, "--class=shown.Gap", "--baseline=known.jsonl"];
    project.docoracle(&[&check[..], &["--update-baseline"]].concat()).exits(0);
    project.replace(
        "src/main/java/shown/Gap.java",
        "other.length() - one.length()",
        "Math.abs(other.length() - one.length())",
    );
    let run = project.docoracle(&check).exits(0);
    assert!(
        run.stdout.contains("stale in the baseline")
            && run.stdout.contains("broken-example in shown.Gap#between"),
        "{}",
        run.stdout
    );
}

const HALL: &str = r#"public class Hall {
    public boolean isSealed() { return true; }
    /** @throws IllegalArgumentException if the quota is negative */
    public void book(int days, int seats, String name) {}
    /** @throws IllegalStateException if someone has put a "seal" on the door */
    public void enter() {}
    /** @throws IllegalStateException if the moon wanes */
    public void leave() {}
}"#;

#[test]
fn an_unread_sentence_gets_its_phrase_and_wordings_that_work() {
    let project = Sandpit::of(SHOWN);
    project.write("hall/Hall.java", HALL);
    let statements =
        records(&project.docoracle(&["compile", "hall", "--all", "--format=jsonl"]).exits(0), "statement");
    assert_eq!(statements[0]["phrase"], "the quota");
    assert_eq!(
        statements[0]["wordings"],
        serde_json::json!(["if `days` is negative", "if `seats` is negative"])
    );
    assert_eq!(statements[1]["wordings"], serde_json::json!(["if `isSealed()`", "if `!isSealed()`"]));
    assert!(statements[2]["phrase"].is_string() && statements[2]["wordings"].is_null());
    let listed = project.docoracle(&["compile", "hall", "--untranslated"]).exits(0).stdout;
    assert!(listed.contains("why: \"the quota\" names no parameter"), "{listed}");
}

#[test]
fn the_correction_that_explain_prints_can_be_pasted() {
    let project = Sandpit::of(SHOWN);
    project.write("hall/Hall.java", HALL);
    let block = |member: &&str| {
        let said = project.docoracle(&["explain", "hall", member]).exits(0).stdout;
        let lines = said.lines().skip_while(|line| line.trim() != "[[correction]]").take(4);
        lines.map(|line| format!("{line}\n")).collect::<String>()
    };
    project.write("docoracle.toml", &["Hall#enter", "Hall#leave"].iter().map(block).collect::<String>());
    let statements =
        records(&project.docoracle(&["compile", "hall", "--format=jsonl"]).exits(0), "statement");
    assert_eq!(statements[1]["oracles"][0]["guard"], "$this.isSealed()");
    assert_eq!(statements[2]["skipped"], "silenced");
}
