//! `@SuppressWarnings`, and the reason of a `[[suppress]]`.

pub mod common;

use common::Sandpit;
use serde_json::Value;

/// Each method fails to throw what it documents.
fn faulty(name: &str, annotation: &str) -> String {
    format!(
        "/** @throws IllegalArgumentException if size is negative */\n{annotation} public static void {name}(int size) {{}}\n"
    )
}

#[test]
fn an_annotation_covers_its_member_or_its_class_also_in_a_saved_run() {
    let project = Sandpit::of("corpus/example");
    let members = [
        faulty("all", r#"@SuppressWarnings("docoracle")"#),
        faulty("listed", r#"@java.lang.SuppressWarnings(value = {"unused", /* ) */ "docoracle:missing-exception"})"#),
        faulty("otherRule", r#"@SuppressWarnings("docoracle:wrong-exception")"#),
        faulty("otherTool", r#"@SuppressWarnings({"all", "docoracles"} /* "docoracle" */)"#),
        faulty("misspelt", r#"@SuppressWarnings("docoracle:missing")"#),
        faulty("settled", ""),
        format!(r#"@SuppressWarnings("docoracle") public static class A {{ public static class B {{ {} }} }}"#, faulty("nested", "")),
        r#"public static class Lawless { @SuppressWarnings("docoracle.broken-law") public boolean equals(Object o) { return false; } }"#.into(),
    ];
    project.write("own/Box.java", &format!("public class Box {{ {} }}", members.concat()));
    project
        .write("docoracle.toml", "[[suppress]]\nmember = 'Box#settled'\nreason = 'Kept for <old> clients'");
    project.docoracle(&["check", "own", "--save", "results.json"]).exits(0);
    let mut merge = project.command(env!("CARGO_BIN_EXE_docoracle"));
    merge.args(["merge", "results.json", "--format", "jsonl", "--html", "page.html", "--sarif", "out.sarif"]);
    let run = common::Run::of(&mut merge).exits(1);

    let records: Vec<Value> = run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let findings: Vec<_> = records.iter().filter(|own| own["record"] == "finding").collect();
    assert_eq!(
        findings.iter().map(|own| &own["member"]).collect::<Vec<_>>(),
        ["otherRule", "otherTool", "misspelt"]
    );
    assert!(records.last().unwrap()["suppressed"].as_u64().unwrap() >= 5, "{}", run.stdout);
    let page = project.read("page.html");
    assert!(page.contains("Kept for ") && !page.contains("<old>"));

    let sarif: Value = serde_json::from_str(&project.read("out.sarif")).unwrap();
    let results = &sarif["runs"][0]["results"];
    assert!(
        results[2]["message"]["text"].as_str().unwrap().contains(r#""docoracle:missing") names no rule"#)
    );
    let hash = format!("{}:1", findings[0]["id"].as_str().unwrap());
    assert_eq!(results[0]["partialFingerprints"]["primaryLocationLineHash"], hash);
}
