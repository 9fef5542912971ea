//! `docoracle aspects`, and what its aspects do when Maven Surefire weaves them into a suite.

pub mod common;

use common::Sandpit;
use serde_json::{Value, json};

const ASPECTS: [&str; 4] = ["aspects", "src/main/java", "--out", "src/test/java"];
const BASKET: &str = "src/main/java/shop/Basket.java";
const BASKET_ASPECT: &str = "src/test/java/shop/BasketDocAspect.java";
const CONFIGURATION: &str = "src/test/java/META-INF/aop.xml";

fn project(name: &str) -> Sandpit {
    let project = Sandpit::of(&format!("tests/fixtures/aspects/{name}"));
    project.write("pom.xml", include_str!("fixtures/aspects/pom.xml"));
    project
}

fn snapshot(project: &Sandpit) -> Vec<(String, String)> {
    project.files("src").into_iter().map(|path| (project.read(&path), path)).collect()
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no `{part}` in:\n{text}");
}

#[test]
fn a_woven_suite_catches_a_fault_that_it_alone_passes() {
    let project = project("shop");
    project.docoracle(&ASPECTS).exits(0);
    let all_pass = "Tests run: 4, Failures: 0, Errors: 0";

    let right = project.maven(&["-Pcontracts"]).exits(0);
    assert_has(&right.stdout, all_pass);
    assert_has(&right.stderr, "broken-precondition: the caller may not call shop.Basket.due(-100)");

    project.write(BASKET, &project.read(BASKET).replace("Math.max(0, total - voucher)", "total - voucher"));
    assert_has(&project.maven(&[]).exits(0).stdout, all_pass);

    let woven = project.maven(&["-Pcontracts"]).exits(1);
    assert_has(&woven.stdout, "Tests run: 4, Failures: 1, Errors: 0");
    assert_has(&woven.stdout, "broken-postcondition: shop.Basket.due(800) returned -300");
    assert_has(&woven.stdout, &format!("{BASKET}:23: @return the amount to pay, never negative"));
}

#[test]
fn the_aspects_keep_to_what_an_oracle_means() {
    let project = project("rules");
    assert_has(&project.docoracle(&ASPECTS).exits(0).stdout, "left out: 1 side-effect");
    let tests = project.read("src/test/java/rules/RulesTest.java").matches("@Test").count();
    let run = project.maven(&["-Pcontracts"]).exits(0);
    assert_has(&run.stdout, &format!("Tests run: {tests}, Failures: 0, Errors: 0, Skipped: 0"));
}

#[test]
fn every_run_gives_the_same_bytes() {
    let projects = [project("rules"), project("rules")];
    for project in &projects {
        project.docoracle(&ASPECTS).exits(0);
    }
    assert_eq!(snapshot(&projects[0]), snapshot(&projects[1]));
    assert!(!projects[0].docoracle(&ASPECTS).exits(0).stdout.contains("wrote"));
}

#[test]
fn a_file_in_the_way_stops_all_writing() {
    for path in [BASKET_ASPECT, CONFIGURATION, "src/test/java/docoracle/aspects/Monitor.java"] {
        let project = project("shop");
        project.write(path, "<!-- mine -->\n");
        let before = snapshot(&project);
        assert_has(
            &project.docoracle(&ASPECTS).exits(2).stderr,
            &format!("{path} was not written by docoracle"),
        );
        assert_eq!(snapshot(&project), before);
    }
}

#[test]
fn its_own_files_are_updated_or_removed_and_no_others() {
    let project = project("shop");
    let own = "src/test/java/shop/MyDocAspect.java";
    project.write(own, "class MyDocAspect {}\n");
    project.docoracle(&ASPECTS).exits(0);
    std::fs::remove_file(project.path(BASKET)).unwrap();
    project.write(
        "src/main/java/Till.java",
        "public class Till { /** @return never null */ public String name() { return \"\"; } }",
    );

    let run = project.docoracle(&[&ASPECTS[..], &["--format", "jsonl"]].concat()).exits(0);
    let records: Vec<Value> = run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let state =
        |path: &str| records.iter().find(|record| record["file"] == path).map(|record| record["was"].clone());
    assert_eq!(state(BASKET_ASPECT), Some(json!("obsolete")));
    assert_eq!(state(CONFIGURATION), Some(json!("stale")));
    assert_eq!(state("src/test/java/TillDocAspect.java"), Some(json!("missing")));
    let summary =
        json!({"schema": 1, "record": "summary", "aspects": 1, "changed": 3, "oracles": 1, "left_out": {}});
    assert_eq!(records.last(), Some(&summary));
    assert!(!project.path(BASKET_ASPECT).exists() && project.path(own).exists());
    assert_has(
        project.read(CONFIGURATION).lines().next().unwrap(),
        "(format 1) from docoracle.aspects, with the models off",
    );
}

#[test]
fn nothing_to_weave_is_an_error() {
    let project = project("shop");
    project
        .write(BASKET, "package shop; public interface Basket { /** @return never null */ String name(); }");
    assert_has(&project.docoracle(&ASPECTS).exits(2).stderr, "found nothing to weave");
    assert!(!project.path(CONFIGURATION).exists());
}
