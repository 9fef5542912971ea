//! Reads the flows of a Rasa CALM bot, and the rules by which its domain rejects a slot's value.

mod flow;

use crate::mutate::document::{At, Spot};
use flow::{Assignment, Branch, Exit};
pub use flow::{Collect, Flow, Kind, Rejection, Scalar, Step, To};

#[derive(Debug, Default)]
pub struct Calm {
    /// Those that hold flows.
    pub files: Vec<String>,
    pub flows: Vec<Flow>,
    /// By slot; they hold in every flow.
    pub rejections: Vec<(String, Vec<Rejection>)>,
}

impl Calm {
    pub(super) fn read(files: Vec<String>, roots: &[At], domain: &[At]) -> Self {
        let validated = domain.iter().flat_map(|root| root.each("slots")).filter_map(|slot| {
            let validation = slot.get("validation")?;
            Some((slot.key().to_owned(), rejections(&validation, validation.spot())))
        });
        let flows = roots.iter().flat_map(|root| root.each("flows")).map(|at| flow(&at));
        Self { files, flows: flows.collect(), rejections: validated.collect() }
    }

    /// Why Rasa would refuse one of them.
    pub fn fault(&self) -> Option<String> {
        self.flows.iter().find_map(Flow::fault)
    }
}

fn scalar(at: At) -> Option<Scalar> {
    Some(Scalar { text: at.text()?.trim().to_owned(), spot: at.spot() })
}

fn flag(at: At) -> Option<(bool, Spot)> {
    Some((at.json().as_bool()?, at.spot()))
}

/// A list's items, each with the spot whose removal deletes it: `holder` if that would be left empty.
fn removable<'a>(list: &At<'a>, holder: Spot) -> impl Iterator<Item = (At<'a>, Spot)> + use<'a> {
    let is_alone = list.members().count() == 1;
    list.members().map(move |item| (item.clone(), if is_alone { holder.clone() } else { item.spot() }))
}

fn rejections(owner: &At, holder: Spot) -> Vec<Rejection> {
    let items = owner.get("rejections").into_iter().flat_map(|list| removable(&list, holder.clone()));
    items
        .filter_map(|(item, removal)| Some(Rejection { condition: scalar(item.get("if")?)?, removal }))
        .collect()
}

fn flow(at: &At) -> Flow {
    let triggers = at.get("nlu_trigger").into_iter().flat_map(|list| removable(&list, list.spot()));
    let triggers = triggers.filter_map(|(item, spot)| {
        let intent = item.get("intent")?;
        Some(Scalar { text: intent.text().or(intent.text_of("name"))?.to_owned(), spot })
    });
    let mut steps = Vec::new();
    if let Some(list) = at.get("steps") {
        sequence(&list, None, &mut steps);
    }
    Flow {
        id: at.key().to_owned(),
        description: at.get("description").and_then(scalar),
        guard: at.get("if").and_then(scalar),
        triggers: triggers.collect(),
        persisted: at.each("persisted_slots").filter_map(scalar).collect(),
        steps,
    }
}

/// Adds a list's steps, and those inside them.
fn sequence(list: &At, parent: Option<usize>, steps: &mut Vec<Step>) -> To {
    let (first, mut last) = (steps.len(), None);
    for at in list.members().filter(|_| list.is_list()) {
        let index = steps.len();
        if let Some(last) = last.replace(index) {
            steps[last].following = Some(index);
        }
        let (kind, key) = kind(&at);
        let details = at.members().filter(|own| ![key, "id", "next", "metadata"].contains(&own.key()));
        steps.push(Step {
            kind,
            spot: at.spot(),
            body: at.get(key).into_iter().chain(details).map(|own| own.spot()).collect(),
            id: at.get("id").and_then(scalar),
            description: at.get("description").and_then(scalar),
            next: at.get("next").map(|own| own.spot()),
            exits: Vec::new(),
            following: None,
            parent,
        });
        steps[index].exits = at.get("next").map_or(Vec::new(), |next| exits(&next, index, steps));
    }
    if last.is_some() { To::Step(first) } else { To::Nowhere }
}

fn exits(next: &At, step: usize, steps: &mut Vec<Step>) -> Vec<Exit> {
    let mut to = |at: &At| match scalar(at.clone()) {
        Some(id) if id.text == "END" => To::End,
        Some(id) => To::Id(id),
        None => sequence(at, Some(step), steps),
    };
    let branch = |item: At| {
        let target = item.get("then").or(item.get("else"))?;
        let condition = item.get("if").and_then(scalar);
        let branch = Branch { spot: item.spot(), condition, target: target.spot() };
        Some(Exit { to: to(&target), branch: Some(branch) })
    };
    let branches: Vec<_> = next.members().filter_map(branch).collect();
    if branches.is_empty() { vec![Exit { to: to(next), branch: None }] } else { branches }
}

/// With the key that tells it.
fn kind(at: &At) -> (Kind, &'static str) {
    const KEYS: [&str; 6] = ["action", "collect", "call", "link", "set_slots", "noop"];
    let key = KEYS.into_iter().find(|key| at.get(key).is_some()).unwrap_or("");
    let name = at.text_of(key).unwrap_or("").to_owned();
    let assignment = |item: At| {
        let set = item.members().next()?;
        Some(Assignment { slot: set.key().to_owned(), flag: flag(set), removal: item.spot() })
    };
    let kind = match key {
        "action" => Kind::Action(name),
        "collect" => Kind::Collect(Collect {
            slot: name,
            ask_before_filling: at.get("ask_before_filling").and_then(flag),
            reset_after_flow_ends: at.get("reset_after_flow_ends").and_then(flag),
            force_slot_filling: at.get("force_slot_filling").and_then(flag),
            rejections: at.get("rejections").map_or(Vec::new(), |list| rejections(at, list.spot())),
        }),
        "call" => Kind::Call(name, at.each("exit_if").filter_map(scalar).collect()),
        "link" => Kind::Link(name),
        "set_slots" => Kind::SetSlots(at.each(key).filter_map(assignment).collect()),
        "noop" => Kind::Noop,
        _ => Kind::Unknown,
    };
    (kind, key)
}
