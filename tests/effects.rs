//! What a call changes and leaves alone, agreement and round trips: right code gets no finding, and each fault gets its own.

pub mod common;

use std::collections::BTreeSet;

use common::Sandpit;
use serde_json::Value;

/// The member, the rule that it then breaks, and the edit.
const FAULTS: &[(&str, &str, &str, &str)] = &[
    (
        "Account.<init>",
        "broken-postcondition",
        "initialBalance.add(BigDecimal.ZERO)",
        "initialBalance.add(BigDecimal.ONE)",
    ),
    (
        "Account.setOwner",
        "broken-postcondition",
        "this.owner = owner.trim(); // setOwner",
        "owner = owner.trim();",
    ),
    (
        "Account.deposit",
        "broken-postcondition",
        "        balance = balance.add(amount);",
        "        balance.add(amount);",
    ),
    ("Account.charge", "broken-postcondition", "balance.subtract(fee)", "balance.add(fee)"),
    ("Account.transfer", "broken-postcondition", "target.balance = target.balance.add(amount);", ""),
    ("Account.visit", "broken-postcondition", "visits++;", "visits += 2;"),
    ("Account.forgetVisits", "broken-postcondition", "visits = 0;", "visits = Math.min(visits, 1);"),
    ("Account.freeze", "broken-postcondition", "standing != Standing.CLOSED", "standing != Standing.FROZEN"),
    ("Account.close", "unwanted-change", "// close", "visits--;"),
    ("Account.rename", "unwanted-change", "// rename", "visits++;"),
    (
        "Account.entries",
        "broken-postcondition",
        "Collections.unmodifiableList(history)",
        "List.copyOf(history)",
    ),
    ("Account.history", "unwanted-change", "new ArrayList<>(history)", "history"),
    (
        "Account.isBlocked",
        "broken-postcondition",
        "standing != Standing.ACTIVE",
        "standing == Standing.CLOSED",
    ),
    ("Shelf.remove", "broken-postcondition", "titles.remove(title)", "stock.remove(title)"),
    ("Shelf.clear", "broken-postcondition", "titles.clear()", "stock.clear()"),
    ("Shelf.restock", "broken-postcondition", "title, quantity, Integer", "title, quantity - 1, Integer"),
    (
        "Shelf.getTitles",
        "unwanted-change",
        "Collections.unmodifiableList(titles)",
        "Collections.synchronizedList(titles)",
    ),
    ("Shelf.stocked", "unwanted-change", "Set.copyOf(stock.keySet())", "stock.keySet()"),
    ("Shelf.getWidths", "unwanted-change", "return widths.clone()", "return widths"),
    ("Shelf.measure", "unwanted-change", "this.widths = widths.clone()", "this.widths = widths"),
    ("Shelf.widest", "broken-postcondition", "sorted = widths.clone()", "sorted = widths"),
    ("Mark.<init>", "broken-equivalence", "this(row, 1)", "this(row, 0)"),
    ("Mark.withPlace", "broken-postcondition", "new Mark(row, place)", "new Mark(place, this.place)"),
    ("Mark.toString", "broken-round-trip", "row + \"/\" + place", "Math.abs(row) + \"/\" + place"),
    ("Powers.exp", "broken-equivalence", "StrictMath.exp(x)", "StrictMath.exp(x) + 0 * StrictMath.exp(x)"),
    ("Mark.label", "broken-equivalence", "label(16)", "label(10)"),
    (
        "Mark.join",
        "broken-equivalence",
        "join(Arrays.asList(words))",
        "String.join(\"\", Arrays.asList(words))",
    ),
    ("Mark.compareTo", "broken-postcondition", "Integer.compare(place, other.place)", "0"),
];

fn project() -> Sandpit {
    let project = Sandpit::of("tests/fixtures/effects");
    project.write("docoracle.toml", "[rules]\nbroken-law = \"off\"\n");
    project
}

fn edit(project: &Sandpit, member: &str, old: &str, new: &str) {
    project.replace(&format!("src/main/java/desk/{}.java", member.split('.').next().unwrap()), old, new);
}

fn records(project: &Sandpit, status: i32) -> Vec<Value> {
    let run = project.docoracle(&["check", "src/main/java", "--format", "jsonl", "--excused", "--unreached"]);
    run.exits(status).stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The member and the `field` of each record of this kind that is about an oracle.
fn listed(records: &[Value], kind: &str, field: &str) -> BTreeSet<(String, String)> {
    let text =
        |record: &Value, key: &str| record[key].as_str().unwrap().trim_start_matches("desk.").to_owned();
    let wanted = records.iter().filter(|record| record["record"] == kind && !record["oracle"].is_null());
    wanted.map(|own| (format!("{}.{}", text(own, "class"), text(own, "member")), text(own, field))).collect()
}

#[test]
fn right_code_has_no_finding_and_a_setter_may_adjust_its_value() {
    let records = records(&project(), 0);
    assert_eq!(listed(&records, "finding", "rule"), BTreeSet::new());
    assert_eq!(listed(&records, "unreached", "reason"), BTreeSet::new());
    assert!(
        listed(&records, "excused", "excuse").contains(&("Account.setOwner".into(), "adjusted-value".into()))
    );
}

#[test]
fn each_fault_is_an_error_of_its_member() {
    let project = project();
    FAULTS.iter().for_each(|(member, _, old, new)| edit(&project, member, old, new));
    let mut records = records(&project, 1);
    records.retain(|record| record["level"] == "error");
    let found = listed(&records, "finding", "rule");
    let missed: Vec<_> = FAULTS
        .iter()
        .filter(|(member, rule, ..)| !found.contains(&(member.to_string(), rule.to_string())))
        .collect();
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn a_round_trip_that_only_names_suggest_is_a_note_and_is_excused_if_it_never_holds() {
    let project = project();
    edit(&project, "Mark", ".replace(\"%p\", \"%\")", ".replace(\"%p\", \"%\").trim()");
    assert!(
        listed(&records(&project, 0), "finding", "level").contains(&("Mark.escape".into(), "note".into()))
    );
    edit(&project, "Mark", ".trim()", " + \"!\"");
    let records = records(&project, 0);
    assert_eq!(listed(&records, "finding", "level"), BTreeSet::new());
    assert!(listed(&records, "excused", "excuse").contains(&("Mark.escape".into(), "only-by-name".into())));
}
