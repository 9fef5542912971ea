//! What a class does to set itself up hides none of its faults, and gets into no test if it could do harm.
#![cfg(target_os = "linux")]

pub mod common;

use common::{Run, Sandpit};
use serde_json::Value;

const FIXTURE: &str = "tests/fixtures/initializers";

fn records(run: &Run) -> Vec<Value> {
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The class and the level of each finding, in order.
fn findings(run: &Run) -> Vec<String> {
    let finding =
        |record: Value| Some(format!("{} {}", record["class"].as_str()?, record["level"].as_str()?));
    let mut findings: Vec<_> = records(run).into_iter().filter_map(finding).collect();
    findings.sort();
    findings
}

#[test]
fn every_fault_behind_a_busy_initializer_is_found_in_any_order_of_the_search() {
    let project = Sandpit::of(FIXTURE);
    let check = |flags: &[&str]| {
        project.docoracle(&[&["check", "busy", "--format", "jsonl"], flags].concat()).exits(1)
    };
    let run = check(&["--jobs", "1"]);
    let classes = [
        "Holder", "Lawless", "Logged", "Looks", "Parallel", "Platform", "Property", "Socket", "Watcher",
        "Workers",
    ];
    assert_eq!(findings(&run), classes.map(|class| format!("{class} error")));
    assert_eq!(check(&["--jobs", "3", "--budget", "100000"]).stdout, run.stdout);
}

#[test]
fn no_test_is_written_that_would_do_harm_as_it_sets_up() {
    ["kernel", "jvm"].into_iter().for_each(write_tests_of_harmful_classes);
}

fn write_tests_of_harmful_classes(sandbox: &str) {
    let project = Sandpit::of(FIXTURE);
    project.write("docoracle.toml", &format!("search.sandbox = '{sandbox}'"));
    let run =
        project.docoracle(&["junit", "once", "busy/Looks.java", "busy/Socket.java", "--out", "out"]).exits(0);
    let written = project.files("out");
    let has_test = |class: &str| written.iter().any(|file| file.starts_with(&format!("out/{class}")));
    assert!(written.len() == 2 && has_test("Logging") && has_test("Looks"), "{written:?}");
    for class in ["Deleting", "Once", "Socket"] {
        assert!(run.stderr.contains(&format!("left out tests of {class}:")), "{}", run.stderr);
    }

    project.write("docoracle.toml", &format!("search.sandbox = '{sandbox}'\nrules.cut-short = 'note'"));
    let run = project.docoracle(&["check", "once", "--format", "jsonl"]).exits(1);
    assert_eq!(findings(&run), ["Deferring note", "Deleting error"]);
}

#[test]
fn a_class_that_fails_to_initialize_is_named_with_its_exception() {
    let project = Sandpit::of(FIXTURE);
    project.docoracle(&["check", "failing", "--save", "saved.json"]).exits(0);
    let merged =
        Run::of(project.command(env!("CARGO_BIN_EXE_docoracle")).args(["merge", "saved.json"])).exits(0);
    let named: Vec<_> = merged.stdout.lines().filter(|line| line.contains("fails to initialize: ")).collect();
    let expected = [
        "Configured fails to initialize: it threw java.lang.IllegalStateException: the environment is not set",
        "Exiting fails to initialize: it called System.exit",
    ];
    assert_eq!(named, expected);
}

#[test]
fn the_settings_pass_in_the_chosen_variables_and_properties_and_no_others() {
    let project = Sandpit::of(FIXTURE);
    let check = |settings: &str| {
        project.write("docoracle.toml", &format!("models.mode = 'off'\n[search]\n{settings}"));
        let mut command = project.command(env!("CARGO_BIN_EXE_docoracle"));
        Run::of(command.args(["check", "failing/Configured.java"]).env("APP_URL", "x").env("APP_SECRET", "x"))
    };
    let environment = "environment = ['APP_URL', 'APP_REGION=eu', 'APP_ABSENT']";
    let idle = check(environment).exits(2).stderr;
    for part in ["nothing was tested", "app.mode is not set", "`properties`", "APP_ABSENT, of `environment`"]
    {
        assert!(idle.contains(part), "{idle}");
    }
    let run = check(&format!("{environment}\nproperties = ['app.mode=test']")).exits(1);
    assert!(run.stdout.contains("error[missing-exception]: Configured.check"), "{}", run.stdout);
    assert!(check("environment = ['HOME']").exits(2).stderr.contains("docoracle sets HOME"));
}
