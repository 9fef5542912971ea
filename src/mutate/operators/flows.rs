//! The operators on conversations. Flows that begin alike form a tree, and a fault is made in a node of
//! that tree, so in every flow that passes through it: otherwise the flows would only contradict each other.

use std::collections::BTreeMap;
use std::ops::Range;

use super::idea::{Idea, idea};
use crate::mutate::bot::{Act, Bot, Flow, Step};
use crate::mutate::document::{Change, Spot};

/// The operator, the rule's conditions, the steps up to the node, and which alternative is meant.
type Node<'a> = (&'static str, &'a [Act], Vec<&'a Act>, Option<usize>);

pub fn ideas(bot: &Bot) -> Vec<Idea> {
    let (mut ideas, mut nodes): (Vec<Idea>, BTreeMap<Node, usize>) = Default::default();
    for flow in &bot.flows {
        let steps = &flow.steps;
        let place = match flow {
            Flow { spot: None, .. } => String::new(),
            Flow { rule: Some(_), name, .. } => format!(", in the rule \"{name}\""),
            Flow { name, .. } => format!(", in the story \"{name}\""),
        };
        let mut add = |operator, through: usize, choice, description: String, changes: Vec<Change>| {
            let conditions = flow.rule.as_ref().map_or(&[][..], |rule| &rule.conditions);
            let node =
                (operator, conditions, steps[..=through].iter().map(|step| &step.act).collect(), choice);
            let index = *nodes.entry(node).or_insert(ideas.len());
            match ideas.get_mut(index) {
                Some(idea) => idea.changes.extend(changes),
                None => ideas.push(idea(operator, description + &place, changes)),
            }
        };
        for (at, step) in steps.iter().enumerate() {
            if let Act::Action(name) = &step.act {
                let effects = steps[at + 1..]
                    .iter()
                    .take_while(|next| matches!(next.act, Act::Slots(_) | Act::Loop(_)));
                add("DA", at, None, format!("Delete {name}"), removal(&steps[at..=at + effects.count()]));
            }
            if let (Act::Either(acts), 2..) = (&step.act, step.choices.len()) {
                for (choice, (act, spot)) in acts.iter().zip(&step.choices).enumerate() {
                    let description = format!("Delete the alternative {}", act.name());
                    add("DCB", at, Some(choice), description, vec![Change::Remove(spot.clone())]);
                }
            }
        }
        let turns = turns(steps);
        let name = |turn: &Range<usize>| steps[turn.start].act.name();
        for (index, turn) in turns.iter().enumerate() {
            if turns.len() > 1 {
                add(
                    "DCS",
                    turn.start,
                    None,
                    format!("Delete the step for {}", name(turn)),
                    removal(&steps[turn.clone()]),
                );
            }
            if let Some(next) = turns.get(index + 1)
                && let (Some(one), Some(other)) = (output(&steps[turn.clone()]), output(&steps[next.clone()]))
            {
                let description = format!("Swap the answers to {} and {}", name(turn), name(next));
                add("SO", next.end - 1, None, description, vec![Change::Swap(one, other)]);
            }
            if is_fork(bot, flow, turn.start) {
                add(
                    "DCB",
                    turn.start,
                    None,
                    format!("Delete the branch for {}", name(turn)),
                    branch(bot, flow, turn.start),
                );
            }
        }
        // Such as the rule that submits a form.
        if let (true, Some(step), Some(spot)) = (turns.is_empty(), steps.last(), &flow.spot) {
            let description = format!("Delete the branch to {}", step.act.name());
            add("DCB", steps.len() - 1, None, description, vec![Change::Remove(spot.clone())]);
        }
    }
    ideas
}

/// Each runs from what the user says to just before the user's next step or a checkpoint.
fn turns(steps: &[Step]) -> Vec<Range<usize>> {
    let is_end = |at: &usize| steps[*at].act.is_user() || matches!(steps[*at].act, Act::Checkpoint(_));
    let starts = (0..steps.len()).filter(|at| steps[*at].act.is_user());
    starts.map(|start| start..(start + 1..steps.len()).find(is_end).unwrap_or(steps.len())).collect()
}

fn removal(steps: &[Step]) -> Vec<Change> {
    steps.iter().flat_map(|step| step.removal.clone()).collect()
}

/// From the first action on; slots that are set before it come from the user's words.
fn output(turn: &[Step]) -> Option<[Spot; 2]> {
    let actions = turn.iter().skip_while(|step| !matches!(step.act, Act::Action(_)));
    let spots: Vec<_> = actions.filter_map(|step| step.spot.as_ref()).collect();
    Some([(*spots.first()?).clone(), (*spots.last()?).clone()])
}

fn shares(one: &Flow, other: &Flow, count: usize) -> bool {
    other.steps.len() >= count
        && one.steps[..count].iter().zip(&other.steps).all(|(one, other)| one.act == other.act)
}

/// Whether the conversation could have gone another way at this step.
fn is_fork(bot: &Bot, flow: &Flow, at: usize) -> bool {
    at == 0
        || bot
            .flows
            .iter()
            .any(|other| other.steps.len() > at && shares(flow, other, at) && !shares(flow, other, at + 1))
}

/// A flow that is not written in one place loses those of its later steps that no other branch needs.
fn branch(bot: &Bot, flow: &Flow, at: usize) -> Vec<Change> {
    if let Some(spot) = &flow.spot {
        return vec![Change::Remove(spot.clone())];
    }
    let others =
        || bot.flows.iter().filter(|other| !shares(flow, other, at + 1)).flat_map(|other| &other.steps);
    let own = flow.steps[at + 1..].iter().take_while(|step| others().all(|other| other.act != step.act));
    removal(&flow.steps[at..=at + own.count()])
}
