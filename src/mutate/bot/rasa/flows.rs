//! Rasa's stories and rules, for training or for testing.

use crate::mutate::bot::parts::{Act, Flow, Given, Label, Rule, Step};
use crate::mutate::document::{At, Change};

/// What `slot_was_set` gives a slot that it names without a value.
const SOME_VALUE: &str = "filled";
pub const UNKNOWN_STEP: &str = "a step of an unknown kind is not read";

pub fn read(root: &At) -> Vec<Flow> {
    let stories = root.each("stories").map(|story| flow(&story, "story", None));
    let rules = root.each("rules").map(|at| {
        let rule = Rule {
            conditions: at.each("condition").filter_map(|condition| act(&condition)).collect(),
            is_opening: at.flag("conversation_start") == Some(true),
            waits: at.flag("wait_for_user_input") != Some(false),
        };
        flow(&at, "rule", Some(rule))
    });
    stories.chain(rules).collect()
}

/// The names of the stories and rules that have a step which is left out.
pub fn unknown_steps<'a>(root: &At<'a>) -> Vec<&'a str> {
    let flows = root.each("stories").chain(root.each("rules"));
    let odd = flows.filter(|flow| flow.each("steps").any(|step| act(&step).is_none()));
    odd.map(|flow| flow.text_of("story").or(flow.text_of("rule")).unwrap_or("-").trim()).collect()
}

fn flow(at: &At, kind: &str, rule: Option<Rule>) -> Flow {
    let step = |step: At| {
        let choices =
            step.each("or").filter(|choice| act(choice).is_some()).map(|choice| choice.spot()).collect();
        Some(Step {
            act: act(&step)?,
            spot: Some(step.spot()),
            removal: vec![Change::Remove(step.spot())],
            choices,
        })
    };
    let name = at.text_of(kind).unwrap_or("").trim().to_owned();
    Flow { name, rule, steps: at.each("steps").filter_map(step).collect(), spot: Some(at.spot()) }
}

fn act(step: &At) -> Option<Act> {
    let text = |key| step.text_of(key).map(|text| text.trim().to_owned());
    if text("intent").is_some() || text("user").is_some() {
        let given = |at: At| {
            let (entity, value) = entity(&at);
            Given { entity: entity.to_owned(), value: value.to_owned(), label: label(&at) }
        };
        return Some(Act::User {
            intent: text("intent").unwrap_or_default().trim_start_matches('/').to_owned(),
            text: text("user"),
            entities: step.each("entities").map(given).collect(),
        });
    }
    if step.get("or").is_some() {
        return Some(Act::Either(step.each("or").filter_map(|choice| act(&choice)).collect()));
    }
    if step.get("slot_was_set").is_some() {
        let slots = step.each("slot_was_set").flat_map(|slot| match slot.text() {
            Some(name) => vec![(name.to_owned(), Some(SOME_VALUE.to_owned()))],
            None => slot.members().map(|set| (set.key().to_owned(), value(&set))).collect(),
        });
        return Some(Act::Slots(slots.collect()));
    }
    let action = text("action").or(text("bot")).map(Act::Action);
    action
        .or(text("checkpoint").map(Act::Checkpoint))
        .or(step.get("active_loop").map(|_| Act::Loop(text("active_loop"))))
}

pub fn value(at: &At) -> Option<String> {
    at.text().map(str::to_owned).or_else(|| at.members().next().map(|_| at.json().to_string()))
}

pub fn label(at: &At) -> Label {
    let text = |key| at.text_of(key).map(str::to_owned);
    Label { role: text("role"), group: text("group") }
}

/// The name and the value in an item of a step's `entities`.
pub fn entity<'a>(given: &At<'a>) -> (&'a str, &'a str) {
    let own = given.members().find(|member| !matches!(member.key(), "role" | "group"));
    own.map_or((given.text().unwrap_or(""), ""), |own| (own.key(), own.text().unwrap_or("")))
}
