use super::*;

#[test]
fn every_rule_matches_its_examples_and_none_of_its_near_misses() {
    let failures = Language::new(&[]).unwrap().failed_examples();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
