//! The operators on the flows of a Rasa CALM bot.

mod condition;
mod surgery;

use self::surgery::Patient;
use super::idea::{Idea, idea};
use crate::mutate::bot::calm::{Calm, Collect, Flow, Kind, Rejection, Scalar, Step, To};
use crate::mutate::document::Change;
use crate::mutate::spelling::{Spelling, product};

/// Rasa requires a description, so this takes the place of one that is deleted.
const NO_DESCRIPTION: &str = "No description.";

pub fn ideas(calm: &Calm) -> Vec<Idea> {
    let mut ideas = Vec::new();
    for flow in &calm.flows {
        let patient = Patient { flows: &calm.flows, flow };
        let mut own = outline(flow);
        for index in 0..flow.steps.len() {
            own.extend(step(patient, index));
            own.extend(exits(patient, index));
        }
        own.iter_mut().for_each(|idea| idea.description += &format!(", in the flow {}", flow.id));
        ideas.extend(own);
    }
    ideas.extend(calm.rejections.iter().flat_map(|(slot, all)| rejections(slot, all)));
    ideas.extend(confusions(&calm.flows));
    ideas
}

fn remove(scalar: &Scalar) -> [Change; 1] {
    [Change::Remove(scalar.spot.clone())]
}

fn put(scalar: &Scalar, text: &str) -> Change {
    Change::Put(scalar.spot.clone(), text.into())
}

fn conditions(old: &Scalar) -> Vec<Idea> {
    let text = one_line(&old.text);
    let negated = condition::negated(&old.text)
        .map(|new| idea("NFC", format!("Negate the condition {text}"), [put(old, &new)]));
    let slip = |new: String| idea("CFC", format!("Change {text} to {}", one_line(&new)), [put(old, &new)]);
    negated.into_iter().chain(condition::slips(&old.text).into_iter().map(slip)).collect()
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn rejections(slot: &str, all: &[Rejection]) -> Vec<Idea> {
    let ideas = |own: &Rejection| {
        let description = format!("Accept {slot} even if {}", one_line(&own.condition.text));
        let deletion = idea("DSR", description, [Change::Remove(own.removal.clone())]);
        [deletion].into_iter().chain(conditions(&own.condition))
    };
    all.iter().flat_map(ideas).collect()
}

/// What a flow has besides its steps.
fn outline(flow: &Flow) -> Vec<Idea> {
    let mut ideas = Vec::new();
    if let Some(guard) = flow.guard.as_ref().filter(|own| !own.text.eq_ignore_ascii_case("true")) {
        ideas.push(idea("DFG", format!("Delete the guard {}", one_line(&guard.text)), remove(guard)));
        ideas.extend(conditions(guard));
    }
    for trigger in &flow.triggers {
        ideas.push(idea("DFG", format!("Delete the trigger {}", trigger.text), remove(trigger)));
    }
    for slot in &flow.persisted {
        ideas.push(idea("CCS", format!("Forget {} at the end", slot.text), remove(slot)));
    }
    if let Some(old) = flow.description.as_ref().filter(|_| flow.is_offered()) {
        ideas.push(idea("DFD", "Delete the description".to_owned(), [put(old, NO_DESCRIPTION)]));
    }
    ideas
}

fn step(patient: Patient, index: usize) -> Vec<Idea> {
    let (steps, step) = (&patient.flow.steps, &patient.flow.steps[index]);
    let deletion = |operator| idea(operator, format!("Delete {}", step.name()), patient.without_step(index));
    let mut ideas = match &step.kind {
        Kind::Noop | Kind::Unknown => return Vec::new(),
        Kind::Collect(collect) => [deletion("DCQ")].into_iter().chain(question(step, collect)).collect(),
        _ => vec![deletion("DFS")],
    };
    if let Kind::Call(_, ends) = &step.kind {
        ideas.extend(ends.iter().flat_map(conditions));
    }
    if let Kind::SetSlots(all) = &step.kind {
        let is_persisted =
            |slot: &str| patient.flows.iter().flat_map(|flow| &flow.persisted).any(|own| own.text == slot);
        for own in all {
            if let Some((value, spot)) = &own.flag {
                let description = format!("Set {} to {}", own.slot, !value);
                ideas.push(idea("CSS", description, [Change::Put(spot.clone(), (!value).into())]));
            }
            if all.len() > 1 && !is_persisted(&own.slot) {
                let removal = [Change::Remove(own.removal.clone())];
                ideas.push(idea("CSS", format!("Leave {} as it is", own.slot), removal));
            }
        }
    }
    // The order in which slots are set seldom shows, and a step that a jump touches cannot move alone.
    let is_movable = |own: &&Step| {
        matches!(own.kind, Kind::Action(_) | Kind::Collect(_) | Kind::Call(..))
            && own.id.is_none()
            && own.next.is_none()
    };
    if let Some(next) =
        step.following.map(|next| &steps[next]).filter(|next| is_movable(&step) && is_movable(next))
    {
        let run = |own: &Step| [own.spot.clone(), own.spot.clone()];
        let description = format!("Swap {} and {}", step.name(), next.name());
        ideas.push(idea("SFS", description, [Change::Swap(run(step), run(next))]));
    }
    ideas
}

fn question(step: &Step, collect: &Collect) -> Vec<Idea> {
    let slot = &collect.slot;
    let mut ideas = rejections(slot, &collect.rejections);
    let mut change = |description, change| ideas.push(idea("CCS", description, [change]));
    let always = format!("Ask for {slot} even if it is known");
    match collect.ask_before_filling.clone() {
        Some((true, spot)) => {
            change(format!("Do not ask for {slot} if it is known"), Change::Put(spot, false.into()))
        }
        Some((false, spot)) => change(always, Change::Put(spot, true.into())),
        None => {
            change(always, Change::Add(step.spot.clone(), Some("ask_before_filling".into()), true.into()))
        }
    }
    if let Some((false, spot)) = collect.reset_after_flow_ends.clone() {
        change(format!("Forget {slot} at the end"), Change::Put(spot, true.into()));
    }
    if let Some((true, spot)) = collect.force_slot_filling.clone() {
        change(format!("Let the user digress from {slot}"), Change::Put(spot, false.into()));
    }
    ideas.extend(
        step.description
            .iter()
            .map(|old| idea("DFD", format!("Delete the description of {slot}"), remove(old))),
    );
    ideas
}

fn exits(patient: Patient, index: usize) -> Vec<Idea> {
    let (mut ideas, step) = (Vec::new(), &patient.flow.steps[index]);
    let name = step.name();
    for (number, exit) in step.exits.iter().enumerate() {
        match (&exit.branch, &exit.to, &step.next) {
            (Some(branch), ..) if step.exits.len() > 1 => {
                let description = match &branch.condition {
                    Some(own) => format!("Delete the branch for {}", one_line(&own.text)),
                    None => format!("Delete the last branch after {name}"),
                };
                ideas.extend(patient.without_branch(index, number).map(|own| idea("DFB", description, own)));
                ideas.extend(branch.condition.iter().flat_map(conditions));
            }
            (None, To::Id(id), _) => {
                let changes = |orphans| [vec![put(id, "END")], orphans].concat();
                let ending = |orphans| idea("CFN", format!("End after {name}"), changes(orphans));
                ideas.extend(patient.orphans(index, number).map(ending));
            }
            // A `noop` must have its `next`.
            (None, To::End, Some(next)) if step.following.is_some() && !matches!(step.kind, Kind::Noop) => {
                ideas.push(idea("CFN", format!("Go on after {name}"), [Change::Remove(next.clone())]));
            }
            _ => {}
        }
    }
    ideas
}

/// Each flow's description exchanged with the one that is spelt most like it.
fn confusions(flows: &[Flow]) -> Vec<Idea> {
    let offered = flows.iter().filter(|flow| flow.is_offered());
    let described: Vec<_> = offered.filter_map(|flow| Some((&flow.id, flow.description.as_ref()?))).collect();
    let texts: Vec<_> = described.iter().map(|(_, own)| own.text.clone()).collect();
    let spelling = Spelling::learn(&texts);
    let vectors: Vec<_> = texts.iter().map(|text| spelling.vector(text)).collect();
    let confusion = |one: usize| {
        // Rounded, so that the last bits of one processor's arithmetic do not choose another flow.
        let distance = |other: &usize| -(product(&vectors[one], &vectors[*other]) * 1e4).round() as i64;
        let other = (0..texts.len()).filter(|other| texts[*other] != texts[one]).min_by_key(distance)?;
        let ((name, own), (other_name, other)) = (described[one], described[other]);
        let description = format!("Swap the descriptions of the flows {name} and {other_name}");
        Some(idea("SFD", description, [put(own, &other.text), put(other, &own.text)]))
    };
    (0..texts.len()).filter_map(confusion).collect()
}
