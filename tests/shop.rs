//! An ordinary application with ordinary Javadoc: its right code gets no error, and each fault of `faults.json` gets one.

pub mod common;

use std::collections::{BTreeMap, BTreeSet};

use common::Sandpit;
use serde::Deserialize;

#[derive(Deserialize)]
struct Fault {
    member: String,
    /// Other members at which it may show.
    also: Vec<String>,
    old: String,
    new: String,
}

#[test]
fn the_right_code_has_no_error() {
    assert_eq!(Sandpit::of("tests/fixtures/shop").members_with_errors(), BTreeSet::new());
}

/// No class uses another, so each round plants one fault in each.
#[test]
fn each_planted_fault_is_found() {
    let faults: Vec<Fault> = serde_json::from_str(include_str!("fixtures/shop/faults.json")).unwrap();
    let mut by_class = BTreeMap::<_, Vec<_>>::new();
    for fault in &faults {
        by_class.entry(fault.member.split('.').next().unwrap()).or_default().push(fault);
    }
    let mut missed = BTreeSet::new();
    for round in 0..by_class.values().map(Vec::len).max().unwrap() {
        let project = Sandpit::of("tests/fixtures/shop");
        let planted: Vec<_> =
            by_class.iter().filter_map(|(class, own)| Some((class, own.get(round)?))).collect();
        for (class, fault) in &planted {
            project.replace(&format!("src/main/java/shop/{class}.java"), &fault.old, &fault.new);
        }
        let errors = project.members_with_errors();
        let is_found =
            |fault: &Fault| fault.also.iter().chain([&fault.member]).any(|own| errors.contains(own));
        missed.extend(planted.iter().filter(|(_, fault)| !is_found(fault)).map(|(_, fault)| &*fault.member));
    }
    assert_eq!(missed, BTreeSet::new());
}
