//! Properties that users write. The last test needs `mvn` and Maven Central.

pub mod common;

use common::Sandpit;
use serde_json::Value;

const LEDGER: &str = "tests/fixtures/properties";
const SOURCES: &str = "src/main/java";
const PROPERTIES: &str = "src/test/java/ledger/CentsDocProperties.java";

fn findings(project: &Sandpit, path: &str) -> Vec<Value> {
    let run = project.docoracle(&["check", path, "--format=jsonl"]).exits(1);
    let all = run.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    all.filter(|record| record["record"] == "finding").collect()
}

fn field<'a>(records: &'a [Value], name: &str) -> Vec<&'a str> {
    records.iter().map(|record| record[name].as_str().unwrap()).collect()
}

fn with_only(methods: &str) -> Sandpit {
    let project = Sandpit::of(LEDGER);
    project.write(PROPERTIES, &format!("package ledger;\nclass CentsDocProperties {{\n{methods}\n}}"));
    project
}

#[test]
fn a_broken_property_is_shrunk_and_keeps_its_id_when_its_comment_changes() {
    let project = Sandpit::of(LEDGER);
    let before = findings(&project, SOURCES);
    assert_eq!(field(&before, "rule"), ["broken-property"; 2]);
    assert_eq!(
        field(&before, "reproducer"),
        ["CentsDocProperties.sharesAddUp(1, 2);", "CentsDocProperties.parseUndoesFormat(-1);"]
    );
    assert_eq!(field(&before, "text"), ["The shares add up to the total.", "parseUndoesFormat"]);
    assert_eq!(before[1]["observed"], "threw java.lang.AssertionError: parsed 1, at line 16");
    project.replace(PROPERTIES, "The shares add up to the total.", "Nothing\n is lost.");
    assert_eq!(field(&findings(&project, SOURCES), "id"), field(&before, "id"));
}

#[test]
fn a_broken_property_is_in_sarif_the_page_and_the_baseline() {
    let project = Sandpit::of(LEDGER);
    let run = project.docoracle(&["check", SOURCES, "--format=sarif", "--html=page.html"]).exits(1);
    let log: Value = serde_json::from_str(&run.stdout).unwrap();
    let result = &log["runs"][0]["results"][0];
    assert_eq!(result["ruleId"], "broken-property");
    assert_eq!(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], PROPERTIES);
    assert!(project.read("page.html").contains("CentsDocProperties.sharesAddUp(1, 2);"));
    project.docoracle(&["check", SOURCES, "--baseline=known.jsonl", "--update-baseline"]).exits(0);
    assert_eq!(project.read("known.jsonl").matches("broken-property").count(), 2);
}

#[test]
fn null_is_drawn_only_for_a_nullable_parameter() {
    let project = with_only(
        "@interface Nullable {}
         static void plain(String text, String[] texts) { text.length(); for (String own : texts) own.length(); }
         static void nullable(@Nullable String text) { text.length(); }",
    );
    assert_eq!(field(&findings(&project, SOURCES), "member"), ["nullable"]);
}

#[test]
fn a_property_that_is_never_exercised_is_no_pass() {
    let project = with_only(
        "static void fine(int cents) { assert Cents.format(cents) != null; }
         static void idle(int cents) { assume(cents != cents); }
         static boolean forgotten(int cents) { return false; }
         private static void assume(boolean holds) { if (!holds) throw new IllegalArgumentException(); }",
    );
    let said = project.docoracle(&["check", SOURCES]).exits(2).stderr;
    assert!(
        said.contains("CentsDocProperties.idle(int): no values that were tried meet its assumptions"),
        "{said}"
    );
    assert!(said.contains("forgotten(int) is not checked") && !said.contains("fine"), "{said}");
}

#[test]
fn a_file_that_does_not_compile_or_has_no_property_stops_the_run() {
    for (methods, message) in [
        (
            "static void typo(int cents) { Cents.fromat(cents); }",
            "CentsDocProperties.java:3: error: cannot find symbol",
        ),
        ("static void torn(int cents { }", "CentsDocProperties.java:3"),
        ("void forgotten(int cents) {}", "ledger.CentsDocProperties has no property"),
    ] {
        let said = with_only(methods).docoracle(&["check", SOURCES]).exits(2).stderr;
        assert!(said.contains(message), "{said}");
    }
}

#[test]
fn the_settings_can_name_a_class_of_another_name() {
    let project = with_only("static void fine() {}");
    project.write(
        "src/test/java/ledger/Rules.java",
        "package ledger; class Rules { static void odd(int n) { assert n != 7; } }",
    );
    project.write("docoracle.toml", "[search]\nproperty-classes = [\"ledger.Rules\"]\n");
    assert_eq!(field(&findings(&project, SOURCES), "reproducer"), ["Rules.odd(7);"]);
}

#[test]
fn junit_s_assumptions_and_assertions_work_under_maven_and_the_written_tests_run() {
    let project = with_only(
        "static void sharesAddUp(int total, int people) {
             org.junit.jupiter.api.Assumptions.assumeTrue(0 < people && people < 100);
             org.junit.jupiter.api.Assertions.assertEquals(total, Cents.sum(Cents.share(total, people)));
         }",
    );
    let found = findings(&project, ".");
    assert_eq!(field(&found, "reproducer"), ["CentsDocProperties.sharesAddUp(1, 2);"]);
    assert!(field(&found, "observed")[0].contains("expected: <1> but was: <0>"), "{found:?}");
    project.docoracle(&["junit", ".", "--out=src/test/java"]).exits(0);
    let said = project.maven(&[]).exits(1).stdout;
    assert!(said.contains("Failures: 1, Errors: 0") && said.contains("CentsDocPropertiesDocTest"), "{said}");
}
