//! Claims that come from a member's name or from one clause of its comment. Each finds a fault, and none blames right code.

pub mod common;

use std::collections::BTreeSet;

use common::Sandpit;

const FIXTURE: &str = "tests/fixtures/deeds";

/// A member, its right code, and the wrong. No fault of a round hides another.
const ROUNDS: [&[(&str, &str, &str)]; 2] = [
    &[
        ("Garage.leave", "keySet().remove(plate)", "containsKey(plate)"),
        ("Garage.park", "owners.containsKey(plate)) {", "owners.put(plate, owner) != null) {"),
        ("Card.<init>", "holder.trim()", "holder"),
        ("Card.topUp", "credit += cents", "credit = cents"),
        ("Card.expire", "status = Status.EXPIRED;", ""),
        ("Card.handOver", "holder = name;", ""),
        ("Dose.switched", "(medicine, milligrams)", "(medicine, 0)"),
        ("Dose.days", "doses == 0 ? 0 : ", ""),
        ("Kennel.removeDog", "dogs.remove(index)", "dogs.remove(index) + \"!\""),
        ("Kennel.hasBowls", "!bowls.isEmpty()", "bowls.size() > 1"),
        ("Line.serve", "remove(0)", "remove(names.size() - 1)"),
    ],
    &[("Garage.park", "owners.put(plate, owner);", ""), ("Card.topUp", "cents > 5000", "cents >= 5000")],
];

#[test]
fn the_right_code_has_no_error() {
    assert_eq!(Sandpit::of(FIXTURE).members_with_errors(), BTreeSet::new());
}

#[test]
fn each_planted_fault_is_found() {
    for faults in ROUNDS {
        let project = Sandpit::of(FIXTURE);
        for (member, right, wrong) in faults {
            let class = member.split('.').next().unwrap();
            project.replace(&format!("src/main/java/town/{class}.java"), right, wrong);
        }
        assert_eq!(project.members_with_errors(), faults.iter().map(|own| own.0.to_string()).collect());
    }
}
