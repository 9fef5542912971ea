//! How `docoracle check` loads the code under test: verified, and apart from the harness's own ASM.
#![cfg(target_os = "linux")]

pub mod common;

use common::{Run, Sandpit};
use serde_json::Value;

const LOADING: &str = "tests/fixtures/loading";

/// This field of each record of this kind.
fn fields(run: &Run, kind: &str, field: &str) -> Vec<String> {
    let records = run.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let of_kind = records.filter(|record| record["record"] == kind);
    let mut fields: Vec<_> = of_kind.map(|record| record[field].as_str().unwrap().to_owned()).collect();
    fields.sort();
    fields
}

#[test]
fn the_code_under_test_finds_no_asm() {
    let run = Sandpit::of(LOADING).docoracle(&["check", "blind", "--format", "jsonl"]).exits(1);
    assert_eq!(fields(&run, "finding", "member"), ["inContextLoader", "inOwnLoader", "inSystemLoader"]);
}

#[test]
fn a_project_may_have_an_asm_of_its_own() {
    let run = Sandpit::of(LOADING).docoracle(&["check", "own", "--format", "jsonl"]).exits(1);
    assert_eq!(fields(&run, "finding", "observed"), ["returned null"]);
}

#[test]
fn a_class_that_cannot_be_verified_is_counted_and_costs_no_other() {
    let project = Sandpit::of(LOADING);
    Run::of(project.command("javac").args(["-d", "classes", "optional/Shapes.java", "optional/Plain.java"]))
        .exits(0);
    std::fs::remove_file(project.path("classes/Shapes$Circle.class")).unwrap();

    let arguments = ["check", "optional", "--classpath", "classes", "--unreached", "--format", "jsonl"];
    let run = project.docoracle(&arguments).exits(1);
    assert_eq!(fields(&run, "finding", "class"), ["Plain"]);
    assert_eq!(fields(&run, "unreached", "reason"), ["not-on-classpath"]);
}

#[test]
fn a_class_has_its_code_source_and_its_manifests_package() {
    let project = Sandpit::of(LOADING);
    Run::of(project.command("javac").args(["-d", "classes", "packaged/lib/About.java"])).exits(0);
    Run::of(project.command("jar").args(["cfm", "lib.jar", "packaged/manifest.txt", "-C", "classes", "."]))
        .exits(0);
    let faulty = |classpath| {
        let run = project.docoracle(&["check", "packaged", "--classpath", classpath, "--format", "jsonl"]);
        fields(&run.exits(1), "finding", "member")
    };
    assert_eq!(faulty("lib.jar"), ["unlessVersioned"]);
    assert_eq!(faulty("classes"), ["title", "version"]);
}

#[test]
fn memory_that_earlier_calls_hold_fails_no_later_call() {
    let run = Sandpit::of(LOADING).docoracle(&["check", "pooled", "--format", "jsonl"]).exits(1);
    assert_eq!(fields(&run, "finding", "rule"), ["missing-exception"]);
}
