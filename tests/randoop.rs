//! `docoracle compile --format randoop`, against the rules in docs/javadoc/randoop.md. The last tests run
//! Randoop itself if `RANDOOP_CLASSPATH` is set.

pub mod common;
#[path = "common/specifications.rs"]
mod specifications;

use std::collections::HashSet;

use common::{Run, Sandpit};
use serde_json::{Value, json};
use specifications::{clauses, names, table, text, texts};

const COMPILE: [&str; 4] = ["compile", "src", "--format", "randoop"];

fn traps() -> (Sandpit, Vec<Value>) {
    let project = Sandpit::of("tests/fixtures/randoop");
    let entries = serde_json::from_str(&project.docoracle(&COMPILE).exits(0).stdout).unwrap();
    (project, entries)
}

fn entry<'a>(entries: &'a [Value], name: &str) -> Option<&'a Value> {
    entries.iter().find(|entry| entry["operation"]["name"] == name)
}

/// The guards and properties.
fn expressions(entry: &Value) -> impl Iterator<Item = &Value> {
    clauses(entry).flat_map(|(_, clause)| [&clause["guard"]].into_iter().chain(clause.get("property")))
}

fn javac(project: &Sandpit, folders: &[&str]) {
    let files = folders.iter().flat_map(|folder| project.files(folder));
    Run::of(project.command("javac").args(["-encoding", "UTF-8", "-d", "classes"]).args(files)).exits(0);
}

#[test]
fn operations_are_spelled_as_reflection_spells_them() {
    let (_, entries) = traps();
    let erased = ["java.lang.Comparable", "[[Ljava.lang.Comparable;", "java.util.Map$Entry", "[J", "[Z"];
    assert_eq!(texts(&entry(&entries, "erase").unwrap()["operation"]["parameterTypes"]), erased);
    let inner = entry(&entries, "<init>").unwrap();
    let operation =
        json!({"classname": "traps.Traps$Inner", "name": "<init>", "parameterTypes": ["traps.Traps", "int"]});
    assert_eq!(inner["operation"], operation);
    assert_eq!(texts(&inner["identifiers"]["parameters"]), ["outer_", "outer"]);
}

#[test]
fn names_survive_renaming_by_words() {
    let (_, entries) = traps();
    for entry in &entries {
        let names = names(entry);
        assert_eq!(names.iter().collect::<HashSet<_>>().len(), names.len(), "{entry}");
        for condition in expressions(entry).map(|expression| text(&expression["condition"])) {
            for word in condition.split(|c: char| !c.is_ascii_alphanumeric() && c != '_') {
                assert!(!["x0", "x1"].contains(&word), "Randoop would rename {word} in {condition}");
            }
        }
    }
    assert_eq!(names(entry(&entries, "exceeds").unwrap()), ["receiver", "result_", "receiver_", "result"]);
    assert_eq!(names(entry(&entries, "hasLength").unwrap()), ["receiver", "xs", "length_", "result"]);
    assert_eq!(names(entry(&entries, "twice").unwrap()), ["receiver", "text_", "result"]);
}

#[test]
fn descriptions_can_be_pasted_into_a_string() {
    let (_, entries) = traps();
    let described = entries.iter().flat_map(|entry| clauses(entry).map(|it| it.1).chain(expressions(entry)));
    let descriptions: Vec<_> = described.map(|it| text(&it["description"])).collect();
    assert!(descriptions.iter().any(|it| it.contains("Traps.twice('text') = 'texttext'")));
    assert!(
        descriptions.iter().all(|it| it.chars().all(|c| matches!(c, ' '..='~') && c != '"' && c != '\\'))
    );
}

#[test]
fn what_the_format_cannot_say_is_left_out_and_counted() {
    let (project, entries) = traps();
    for name in ["clear", "enrol", "hide"] {
        assert_eq!(entry(&entries, name), None);
    }
    let stderr = project.docoracle(&COMPILE).stderr;
    for count in ["permission", "2 old-state", "1 void", "1 inaccessible"] {
        assert!(stderr.contains(count), "{stderr}");
    }
}

#[test]
fn a_member_with_an_unknown_type_is_left_out_and_so_is_an_empty_file() {
    let project = Sandpit::of("tests/fixtures/randoop");
    project.write(
        "A.java",
        "public class A { /** @param n must be positive */ public void f(no.Such s, int n) {} }",
    );
    let run = project.docoracle(&["compile", "A.java", "--format", "randoop"]).exits(2);
    assert!(run.stdout.is_empty() && run.stderr.contains("left out: 1 unresolved"), "{}", run.stderr);
}

#[test]
fn the_file_records_its_origin_and_is_the_same_on_every_run() {
    let (project, entries) = traps();
    assert_eq!(entries[0]["docoracle"], json!({"format": 1, "mode": "off", "models": []}));
    assert_eq!(project.docoracle(&COMPILE).stdout, project.docoracle(&COMPILE).stdout);
}

#[test]
fn only_compile_offers_the_format() {
    let project = Sandpit::of("tests/fixtures/randoop");
    let run = project.docoracle(&["explain", "src", "Traps#pad", "--format", "randoop"]).exits(2);
    assert!(run.stderr.contains("invalid value 'randoop'"), "{}", run.stderr);
}

/// model/Calls.java has the calls.
#[test]
fn every_condition_compiles_and_calls_are_judged_as_the_text_means() {
    let (project, entries) = traps();
    project.write("table.tsv", &table(&entries));
    javac(&project, &["src", "model"]);
    let run = Run::of(project.command("java").args(["-cp", "classes", "Calls", "table.tsv"])).exits(0);
    assert_eq!(run.stdout, "done\n");
}

/// The error-revealing tests that Randoop writes for the project, which must load in full.
fn error_tests(project: &Sandpit, randoop: &str, classes: &[&str], is_specified: bool) -> String {
    project.write("specifications.json", &project.docoracle(&COMPILE).exits(0).stdout);
    let folder = if is_specified { "with" } else { "without" };
    let mut command = project.command("java");
    command
        .args([
            "-XX:TieredStopAtLevel=1",
            "-cp",
            &format!("classes:{randoop}"),
            "randoop.main.Main",
            "gentests",
        ])
        .args(["--time-limit=0", "--attempted-limit=1000", "--no-regression-tests", "--null-ratio=0.2"])
        .args(["--npe-on-non-null-input=EXPECTED", &format!("--junit-output-dir={folder}")])
        .arg("--use-jdk-specifications=false")
        .args(classes.iter().map(|class| format!("--testclass={class}")))
        .args(is_specified.then_some("--specifications=specifications.json"));
    let run = Run::of(&mut command).exits(0);
    assert!(!run.stdout.contains("Removing "), "{}", run.stdout);
    project.files(folder).iter().map(|file| project.read(file)).collect()
}

fn randoop() -> String {
    std::env::var("RANDOOP_CLASSPATH").expect("RANDOOP_CLASSPATH names Randoop's jar")
}

#[test]
#[ignore = "needs Randoop, which is in no registry, in RANDOOP_CLASSPATH"]
fn randoop_passes_right_code_and_shows_each_fault_planted_in_it() {
    let randoop = randoop();
    let project = Sandpit::of("tests/fixtures/randoop");
    let classes =
        ["traps.Traps", "traps.Traps$Inner", "traps.Gauge", "traps.Gauge$Strict", "traps.Gauge$Lenient"];
    javac(&project, &["src"]);
    assert_eq!(error_tests(&project, &randoop, &classes, true), "");

    // Each is found only if Randoop can compile the test that it writes for it.
    let faults = [
        ("return x1;", "return x1 + 1;", "Post-condition: @return x1"),
        ("return wasEmpty;", "return !wasEmpty;", "Post-condition: @return true if the list is empty"),
        ("text + text", "text + text + 1", "Post-condition: Traps.twice(null)"),
        ("xs != null && xs.length == length", "true", "Post-condition: @return true if xs.length == length"),
        ("return names;", "return List.of(\"a\");", "Post-condition: @return an empty list"),
        ("if (outer < 0)", "if (false)", "@throws IllegalArgumentException if outer is negative"),
    ];
    let file = "src/traps/Traps.java";
    project.write(
        file,
        &faults.iter().fold(project.read(file), |code, (right, wrong, _)| code.replace(right, wrong)),
    );
    javac(&project, &["src"]);
    let tests = error_tests(&project, &randoop, &classes, true);
    for (_, wrong, sentence) in faults {
        assert!(tests.contains(sentence), "no test for `{wrong}`");
    }
}

#[test]
#[ignore = "needs Randoop, which is in no registry, in RANDOOP_CLASSPATH"]
fn randoop_finds_faults_in_the_example_only_with_the_specifications() {
    let randoop = randoop();
    let project = Sandpit::of("corpus/example");
    let classes = ["example.Merging", "example.Account", "example.Names"];
    javac(&project, &["src"]);
    assert_eq!(error_tests(&project, &randoop, &classes, false), "");
    assert!(error_tests(&project, &randoop, &classes, true).contains("example.Merging.merge("));
}
