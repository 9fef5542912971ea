//! Small projects that invite a false alarm or a false pass. Each `case.json` says why, and names the members
//! that must get an error.

pub mod common;

use std::collections::BTreeSet;

use common::{Run, Sandpit};
use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
struct Case {
    why: String,
    errors: BTreeSet<String>,
    #[serde(default)]
    libraries: Vec<String>,
}

fn assert_right(name: &str) {
    let project = Sandpit::of(&format!("tests/fixtures/cases/{}", name.replace('_', "-")));
    let case: Case = serde_json::from_str(&project.read("case.json")).unwrap();
    for library in &case.libraries {
        let artifact = format!("-Dartifact={library}");
        let folder = format!("-DoutputDirectory={}", project.path("lib").display());
        Run::of(project.command("mvn").args([
            "--quiet",
            "--batch-mode",
            "dependency:copy",
            &folder,
            &artifact,
        ]))
        .exits(0);
    }
    let jars = project.files("lib").join(":");
    let classpath = if jars.is_empty() { &[][..] } else { &["--classpath", &jars] };
    let run = project.docoracle(&[&["check", "src/main/java", "--format", "jsonl"], classpath].concat());
    let run = run.exits((!case.errors.is_empty()).into());
    let records = run.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let errors =
        records.filter(|record| record["record"] == "finding" && record["level"] == "error").map(|error| {
            let class = error["class"].as_str().unwrap().rsplit('.').next().unwrap();
            format!("{class}.{}", error["member"].as_str().unwrap())
        });
    assert_eq!(errors.collect::<BTreeSet<_>>(), case.errors, "{}", case.why);
}

macro_rules! cases {
    ($($name:ident)*) => {
        $(#[test] fn $name() { assert_right(stringify!($name)) })*
    };
}

cases! {
    blame_wrong_argument held_but_broken initialiser_looks_for_a_file injected_interface java_correction logback
    misreadings receiver_boundary
    negation_lost on_or_after partial_case_list qualified_elsewhere senseless_receiver snippet_markup wrong_referent
}
