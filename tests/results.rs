//! What a result is: arithmetic, ranges, order, size, searches and earlier values.

pub mod common;

use std::collections::BTreeSet;

use common::{Run, Sandpit};
use serde_json::Value;

const SOURCES: &str = "src/main/java";

/// A class, a member, and an edit to it that its comment rules out.
const FAULTS: [(&str, &str, &str, &str); 20] = [
    ("Basket", "replaceDiscount", "return previous;", "return discount;"),
    ("Basket", "drop", "return items.removeIf", "return !items.removeIf"),
    ("Basket", "units", "mapToLong(Item::quantity).sum()", "count()"),
    ("Basket", "byQuantity", ".reversed()", ""),
    ("Basket", "bulk", "item.quantity() >= least", "item.quantity() >= least - 1L"),
    ("Basket", "find", "item.article() == article).findFirst", "item.article() >= article).findFirst"),
    ("Basket", "head", "limit(Math.max(n, 0))", "limit(Math.max(n, 0) + 1L)"),
    ("Helpers", "highest", ".max().orElse(0)", ".min().orElse(0)"),
    (
        "Helpers",
        "mean",
        "Arrays.stream(values).average().orElse(0)",
        "Math.floor(Arrays.stream(values).average().orElse(0))",
    ),
    ("Helpers", "indexOf", "int i = 0;", "int i = 1;"),
    ("Helpers", "clamp", "Math.max(low, Math.min(n, high))", "Math.min(n, high)"),
    ("Helpers", "backwards", "Collections.reverse(copy);", ""),
    ("Helpers", "tag", "text.trim()", "text"),
    ("Helpers", "cut", "Math.max(limit, 0)));", "Math.max(limit, 1)));"),
    ("Price", "minus", "cents - other.cents", "other.cents - cents"),
    ("Price", "isNegative", "cents < 0", "cents <= 0"),
    ("Ratio", "times", "numerator * other.numerator", "numerator + other.numerator"),
    ("Ratio", "toDouble", "(double) numerator / denominator", "numerator / denominator"),
    ("Slot", "contains", "minute < end", "minute <= end"),
    ("Slot", "hull", "Math.max(end, other.end)", "end"),
];

/// The members with a broken postcondition at this level.
fn broken(run: &Run, level: &str) -> BTreeSet<String> {
    let records = run.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let findings = records.filter(|own| own["rule"] == "broken-postcondition" && own["record"] == "finding");
    findings.filter(|own| own["level"] == level).map(|own| own["member"].as_str().unwrap().into()).collect()
}

fn check(project: &Sandpit) -> Run {
    project.docoracle(&["check", SOURCES, "--format=jsonl", "--notes"])
}

#[test]
fn right_code_has_no_finding_and_each_fault_is_an_error() {
    let project = Sandpit::of("tests/fixtures/results");
    assert_eq!(broken(&check(&project).exits(0), "note"), BTreeSet::new());
    for (class, _, right, wrong) in FAULTS {
        project.replace(&format!("{SOURCES}/results/{class}.java"), right, wrong);
    }
    let planted: BTreeSet<_> = FAULTS.iter().map(|(_, member, ..)| member.to_string()).collect();
    assert_eq!(broken(&check(&project).exits(1), "error"), planted);
}

#[test]
fn an_order_whose_direction_is_unsaid_is_a_note_if_it_is_the_other() {
    let project = Sandpit::of("tests/fixtures/results");
    project.replace(&format!("{SOURCES}/results/Basket.java"), "quantity, largest first.", "quantity.");
    let run =
        project.docoracle(&["check", SOURCES, "--class=*.Basket", "--format=jsonl", "--notes"]).exits(0);
    assert!(
        run.stdout.lines().any(|own| own.contains("ambiguous-doc") && own.contains("byQuantity")),
        "{}",
        run.stdout
    );
}
