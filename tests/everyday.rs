//! Everyday conditions, from the sentence to the finding: right code gets no error, and each fault gets one.

pub mod common;

use std::collections::BTreeSet;

use common::Sandpit;

/// The member, and the edit that breaks it.
const FAULTS: &[(&str, &str, &str)] = &[
    ("Wallet.<init>", "note == null ? \"\" : note.trim()", "note.trim()"),
    ("Wallet.deposit", "scale() > 2", "scale() > 3"),
    ("Wallet.withdraw", "amount.compareTo(balance) > 0", "balance.signum() < 0"),
    ("Wallet.absorb", "!currency.equals(other.currency)", "other.currency == null"),
    ("Catalog.addBook", "books.containsKey(isbn)", "books.size() > 99"),
    ("Catalog.removeBook", "books.remove(isbn) == null", "books.remove(isbn) == null && books.isEmpty()"),
    ("Catalog.addTag", ">= MAX_TAGS", "> MAX_TAGS"),
    ("Catalog.getTag", "tags.get(index)", "index == tags.size() ? null : tags.get(index)"),
    ("Catalog.lend", "ofDays(14)", "ofDays(15)"),
    ("Catalog.hour", "i < 0", "i == 0"),
    ("Catalog.isSupported", " || unit == IsoFields.QUARTER_YEARS", ""),
    ("Catalog.shelf", "row - 3", "row - 4"),
];

#[test]
fn right_code_has_no_error_and_each_fault_has_one() {
    let project = Sandpit::of("tests/fixtures/everyday");
    assert_eq!(project.members_with_errors(), BTreeSet::new());
    for (member, old, new) in FAULTS {
        let class = member.split('.').next().unwrap();
        project.replace(&format!("src/main/java/library/{class}.java"), old, new);
    }
    assert_eq!(project.members_with_errors(), FAULTS.iter().map(|fault| fault.0.to_string()).collect());
}

#[test]
fn constraints_are_preconditions_that_let_null_pass() {
    let project = Sandpit::of("tests/fixtures/everyday");
    let run = project.docoracle(&["compile", "src/main/java", "--class", "library.Catalog*"]).exits(0);
    let demands: Vec<_> =
        run.stdout.lines().filter_map(|line| line.trim().strip_prefix("requires ")).collect();
    assert_eq!(
        demands,
        [
            r#"code == null || code.matches("[A-Z]{2}-\\d{1,3}")"#,
            "row >= 1",
            "row <= 3",
            "xs == null || (xs.size() >= 1 && xs.size() <= 5)",
            "w == null || w.compareTo(java.math.BigDecimal.valueOf(0.5)) > 0",
            "s != null && !s.isBlank()",
            "n > 0",
        ]
    );
}
