//! The Javadoc tool as a Rust library.

pub mod common;

use common::Sandpit;
use docoracle::{Javadoc, Level, Oracle};
use serde_json::Value;

#[test]
fn compile_gives_typed_oracles_and_tells_what_it_could_not_read() {
    let project = Sandpit::of("corpus/example");
    project.write("src/main/java/example/Torn.java", "package example; public class Torn { void (");
    let compiled = Javadoc::at(project.path("")).without_build().compile().unwrap();
    let expected = Oracle::Throws {
        guard: "x == null || y == null".into(),
        exception: "java.lang.IllegalArgumentException".into(),
    };
    let statement = compiled.statements.iter().find(|own| own.oracles.contains(&expected)).unwrap();
    assert!(statement.member.starts_with("example.Merging#merge("), "{statement:?}");
    let source = std::fs::read_to_string(&statement.file).unwrap();
    assert!(source.lines().nth(statement.line as usize - 1).unwrap().contains("@throws"));
    assert!(compiled.statements.iter().any(|own| own.oracles.is_empty() && own.skipped.is_some()));
    assert!(matches!(&compiled.notices[..], [one] if one.contains("Torn.java:1")), "{:?}", compiled.notices);

    let error = Javadoc::at(project.path("gone")).compile().unwrap_err().to_string();
    assert!(error.contains("cannot open") && error.contains("gone"), "{error}");
}

#[test]
fn check_finds_what_the_command_does_and_honours_the_settings() {
    let project = Sandpit::of("corpus/example");
    let javadoc = Javadoc::at(project.path("src/main/java")).class("example.Merging");
    let report = javadoc.check().unwrap();
    let run = project.docoracle(&["check", "--class", "example.Merging", "--format", "jsonl"]).exits(1);
    let mut records: Vec<Value> =
        run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(report.coverage, records.last().unwrap()["coverage"].as_f64());
    records.retain(|own| own["record"] == "finding");
    assert_eq!(
        (report.passes, report.findings.len(), report.findings[0].level),
        (false, records.len(), Level::Error)
    );
    for (finding, record) in report.findings.iter().zip(&records) {
        assert!(
            record["id"] == finding.id && record["rule"] == finding.rule && record["line"] == finding.line
        );
        assert_eq!(finding.reproducer.as_deref(), record["reproducer"].as_str());
    }

    project.write("ours.toml", &format!("[[suppress]]\nmember = '{}'", report.findings[0].member));
    let rest = javadoc.settings(project.path("ours.toml")).check().unwrap().findings;
    assert_eq!(rest, report.findings[1..]);
}
