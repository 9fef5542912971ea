//! `docoracle junit`, with its suites run by real JUnit under Maven Surefire.

pub mod common;

use std::collections::BTreeSet;

use common::{Run, Sandpit};

const LIBRARY: &str = "tests/fixtures/check";
const OUT: &str = "src/test/java";

fn junit(project: &Sandpit, arguments: &[&str]) -> Run {
    project.docoracle(&[&["junit", "src/main/java", "--out", OUT], arguments].concat())
}

fn suite(project: &Sandpit) -> String {
    project.files(OUT).iter().map(|path| project.read(path)).collect()
}

/// The tests that failed, and how many ran.
fn results(project: &Sandpit) -> (BTreeSet<String>, usize) {
    let reports = project.files("target/surefire-reports").into_iter().filter(|path| path.ends_with(".xml"));
    let xml: String = reports.map(|path| project.read(&path)).collect();
    let cases: Vec<_> = xml.split("<testcase name=\"").skip(1).collect();
    let failed = cases.iter().filter(|case| case.contains("<failure") || case.contains("<error"));
    (failed.map(|case| case.split(['"', '(']).next().unwrap().into()).collect(), cases.len())
}

#[test]
fn the_suite_fails_exactly_where_check_reports_an_error_and_harms_nothing() {
    let project = Sandpit::of(LIBRARY);
    project.write("precious.txt", "kept");
    let findings = project.docoracle(&["check", "src/main/java", "--format", "jsonl"]).exits(1).stdout;
    junit(&project, &[]).exits(0);
    let suite = suite(&project);

    let name_after = |id: &str| suite.split_once(id)?.1.split_once("void ")?.1.split('(').next();
    let records = findings.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let errors = records.filter(|record| record["level"] == "error");
    let expected: BTreeSet<_> =
        errors.map(|error| name_after(error["id"].as_str().unwrap()).unwrap().to_owned()).collect();
    assert_eq!(expected.len(), 12);

    let before = project.files("");
    let shuffled = "-Djunit.jupiter.testmethod.order.default=org.junit.jupiter.api.MethodOrderer$Random";
    let run = project.maven(&[shuffled, "-DargLine=-Duser.language=tr"]).exits(1);
    assert_eq!(results(&project), (expected, suite.matches("@Test").count()), "{}", run.stdout);
    let after: Vec<_> = project.files("").into_iter().filter(|path| !path.starts_with("target")).collect();
    assert_eq!(after, before);

    for wanted in [
        "Disk.overwrite(",
        "@TempDir Path folder",
        "Sound.lower(\"ABC\")",
        "Sound.generic(",
        "tray.close();",
        "line.open();",
    ] {
        assert!(suite.contains(wanted), "no `{wanted}` in\n{suite}");
    }
    for unwanted in [
        "Disk.tidy(",
        "setPrefix(",
        "getColour(",
        "Sound.adopt(",
        "Sound.lower(\"TITLE\")",
        "reflect",
        "import docoracle",
    ] {
        assert!(!suite.contains(unwanted), "`{unwanted}` in\n{suite}");
    }
}

#[test]
fn junit_4_passes_with_the_findings_disabled() {
    let project = Sandpit::of(LIBRARY);
    junit(&project, &["--junit", "4", "--disable-findings"]).exits(0);
    let run =
        project.maven(&["-Djunit.group=junit", "-Djunit.artifact=junit", "-Djunit.version=4.13.2"]).exits(0);
    let total = format!(
        "Tests run: {}, Failures: 0, Errors: 0, Skipped: 12",
        suite(&project).matches("@Test").count()
    );
    assert!(run.stdout.contains(&total), "{}", run.stdout);
}

#[test]
fn check_notices_stale_files_and_writing_touches_only_its_own() {
    let project = Sandpit::of(LIBRARY);
    let (tray, gone) = ("src/test/java/lib/TrayDocTest.java", "src/test/java/lib/GoneDocTest.java");
    let only_tray = |more: &[&str]| junit(&project, &[&["--class", "lib.Tray"], more].concat());
    project.write(tray, "class TrayDocTest {}");
    assert!(only_tray(&[]).exits(2).stderr.contains("was not written by docoracle"));
    assert_eq!(project.read(tray), "class TrayDocTest {}");

    std::fs::remove_file(project.path(tray)).unwrap();
    only_tray(&[]).exits(0);
    only_tray(&["--check"]).exits(0);
    let written = project.read(tray);

    // The tests of a class that is gone are obsolete. Those of one that is not selected are not.
    project.write(gone, &written.replace("lib.Tray", "lib.Gone"));
    project.write("src/test/java/lib/DiskDocTest.java", &written.replace("lib.Tray", "lib.Disk"));
    project.write(tray, &written.replace("assertNull", "assertNotNull"));
    let report = only_tray(&["--check"]).exits(1).stdout;
    assert!(report.starts_with(&format!("stale: {tray}\nobsolete: {gone}\n")), "{report}");
    only_tray(&[]).exits(0);
    assert_eq!(project.files(OUT), ["src/test/java/lib/DiskDocTest.java", tray]);
    assert_eq!(project.read(tray), written);

    project.write(tray, &written.replace("with the models off", "with the models on (a/b)"));
    assert!(only_tray(&["--check"]).exits(2).stderr.contains("was written with the models on (a/b)"));
}
