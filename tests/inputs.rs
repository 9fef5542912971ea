//! What the search can build. Each fault in the fixture shows only on an input that is hard to come by.

pub mod common;

use std::sync::LazyLock;

use common::Sandpit;
use serde_json::{Value, json};

const HARD: &str = "tests/fixtures/inputs";

fn records(project: &Sandpit, status: i32) -> Vec<Value> {
    let flags = ["check", "src", "--format", "jsonl", "--unreached", "--excused"];
    let run = project.docoracle(&flags).exits(status);
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

static RECORDS: LazyLock<Vec<Value>> = LazyLock::new(|| records(&Sandpit::of(HARD), 1));

fn on(kind: &str, class: &str) -> Vec<&'static Value> {
    RECORDS.iter().filter(|own| own["record"] == kind && own["class"] == format!("hard.{class}")).collect()
}

fn errors(class: &str) -> Vec<&'static str> {
    let errors = on("finding", class).into_iter().filter(|own| own["level"] == "error");
    let mut members: Vec<_> = errors.map(|own| own["member"].as_str().unwrap()).collect();
    members.sort_unstable();
    members
}

fn reproducer(class: &str, member: &str) -> &'static str {
    on("finding", class).into_iter().find(|own| own["member"] == member).unwrap()["reproducer"]
        .as_str()
        .unwrap()
}

#[test]
fn a_life_cycle_of_five_calls_is_within_reach() {
    assert_eq!(errors("Parcel"), ["status"]);
    assert_eq!(reproducer("Parcel", "status").lines().count(), 7);
}

#[test]
fn comparisons_examples_and_the_jdks_values_lead_to_the_one_input_that_fails() {
    let all = ["byDate", "byExample", "byKey", "byLength", "byNumber", "byPattern", "byPosition", "byScale"];
    assert_eq!(errors("Codes"), all);
}

#[test]
fn objects_come_with_equal_fields_with_neighbours_and_as_they_print() {
    assert_eq!(errors("Span"), ["against", "beside", "kind", "parse"]);
}

#[test]
fn a_container_is_filled_past_its_threshold_and_with_keys_that_collide() {
    assert_eq!(errors("Shelf"), ["exceeds", "index", "load"]);
}

#[test]
fn inner_classes_sealed_types_and_recursive_values_are_built() {
    assert_eq!(errors("Shelf.Slot"), ["<init>", "title"]);
    assert!(reproducer("Shelf.Slot", "<init>").contains("shelf.new Slot(-1)"));
    assert_eq!(errors("Figure"), ["name"]);
    assert_eq!(errors("Chain"), ["describe"]);
}

#[test]
fn an_abstract_class_is_checked_through_a_stub_but_not_for_what_it_leaves_to_subclasses() {
    assert_eq!(errors("Job"), ["<init>", "schedule"]);
}

#[test]
fn a_failure_that_a_stubs_answer_explains_is_excused_and_one_that_it_does_not_is_an_error() {
    assert_eq!(errors("Till"), ["refund"]);
    let excused: Vec<_> =
        on("excused", "Till").iter().map(|own| json!([own["member"], own["excuse"]])).collect();
    assert_eq!(excused, [json!(["quote", "invented-answer"]), json!(["sales", "invented-answer"])]);
}

#[test]
fn a_stub_obeys_its_own_oracles_and_is_never_the_one_under_test() {
    assert!(on("unreached", "Till").is_empty());
    let reasons: Vec<_> = on("unreached", "Till.Ledger").iter().map(|own| &own["reason"]).collect();
    assert_eq!(reasons, ["no-receiver"; 2]);
}

#[test]
fn a_stub_may_answer_with_an_object_that_holds_a_stub_like_itself() {
    assert_eq!((on("unreached", "Trees"), on("finding", "Trees")), (vec![], vec![]));
    assert_eq!(errors("Trees.Walk"), ["depth"]);
}

#[test]
fn an_unreached_oracle_names_the_type_that_could_not_be_built_and_why() {
    let why = "new Vault(...) needs java.nio.channels.Selector, and docoracle has no value of java.nio.channels.Selector";
    assert_eq!(on("unreached", "Vault")[0]["obstacle"], json!({"type": "hard.Vault", "why": why}));
    let text =
        Sandpit::of(HARD).docoracle(&["check", "src", "--class", "hard.Vault.Key", "--unreached"]).exits(2);
    let line = "cannot build hard.Vault.Key: Key.cut() threw java.lang.IllegalStateException: no blanks";
    assert!(text.stdout.contains(line), "{}", text.stdout);
}

#[test]
fn an_application_with_injected_interfaces_is_exercised_but_for_those_interfaces() {
    let all = records(&Sandpit::of("tests/fixtures/clinic"), 0);
    let mut unreached: Vec<_> =
        all.iter().filter(|own| own["record"] == "unreached").map(|own| &own["class"]).collect();
    unreached.dedup();
    let ports = ["AppointmentRepository", "PaymentGateway", "Repository"]
        .map(|name| json!(format!("clinic.port.{name}")));
    assert_eq!(unreached, ports.each_ref());
}
