//! A CALM flow as a graph of steps, and what Rasa asks of that graph. Knows nothing of how it was written.

use std::collections::BTreeSet;

use crate::mutate::document::Spot;

#[derive(Debug)]
pub struct Flow {
    pub id: String,
    pub description: Option<Scalar>,
    /// The condition under which it may start.
    pub guard: Option<Scalar>,
    /// The intents that start it, each with the spot whose removal deletes it.
    pub triggers: Vec<Scalar>,
    /// The slots that outlive it.
    pub persisted: Vec<Scalar>,
    /// In the order of the text, with those inside branches. It starts at the first.
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub struct Scalar {
    pub text: String,
    pub spot: Spot,
}

#[derive(Debug)]
pub struct Step {
    pub kind: Kind,
    pub spot: Spot,
    /// The member that gives its kind, then those that only this kind has.
    pub body: Vec<Spot>,
    pub id: Option<Scalar>,
    pub description: Option<Scalar>,
    pub next: Option<Spot>,
    /// What `next` says. Without any, the step leads to the following one.
    pub exits: Vec<Exit>,
    /// In the same list.
    pub following: Option<usize>,
    /// The step whose `next` holds it.
    pub parent: Option<usize>,
}

#[derive(Debug)]
pub enum Kind {
    Action(String),
    Collect(Collect),
    /// With the conditions that end an agent's turn.
    Call(String, Vec<Scalar>),
    Link(String),
    SetSlots(Vec<Assignment>),
    Noop,
    Unknown,
}

#[derive(Debug)]
pub struct Collect {
    pub slot: String,
    pub ask_before_filling: Option<(bool, Spot)>,
    pub reset_after_flow_ends: Option<(bool, Spot)>,
    pub force_slot_filling: Option<(bool, Spot)>,
    pub rejections: Vec<Rejection>,
}

#[derive(Debug)]
pub struct Rejection {
    pub condition: Scalar,
    pub removal: Spot,
}

#[derive(Debug)]
pub struct Assignment {
    pub slot: String,
    pub flag: Option<(bool, Spot)>,
    pub removal: Spot,
}

#[derive(Debug)]
pub struct Exit {
    pub to: To,
    /// Unless `next` has only this one way.
    pub branch: Option<Branch>,
}

#[derive(Debug)]
pub struct Branch {
    pub spot: Spot,
    /// `else` has none.
    pub condition: Option<Scalar>,
    /// Its `then` or `else`.
    pub target: Spot,
}

#[derive(Debug)]
pub enum To {
    End,
    Id(Scalar),
    /// The first of the steps that are written there.
    Step(usize),
    /// An empty list, or nothing.
    Nowhere,
}

impl Step {
    /// As in "Delete ...".
    pub fn name(&self) -> String {
        match &self.kind {
            Kind::Action(name) => name.clone(),
            Kind::Collect(own) => format!("the question for {}", own.slot),
            Kind::Call(name, _) => format!("the call of {name}"),
            Kind::Link(name) => format!("the link to {name}"),
            Kind::SetSlots(_) => format!("the setting of {}", self.slots().join(", ")),
            Kind::Noop | Kind::Unknown => self.id.as_ref().map_or("a step".to_owned(), |id| id.text.clone()),
        }
    }

    /// Those that it fills by itself.
    pub fn slots(&self) -> Vec<&str> {
        match &self.kind {
            Kind::Collect(own) => vec![&own.slot],
            Kind::SetSlots(all) => all.iter().map(|own| &*own.slot).collect(),
            _ => Vec::new(),
        }
    }
}

impl Flow {
    /// Whether the language model is shown its description, to choose it by.
    pub fn is_offered(&self) -> bool {
        let is_barred = self.guard.as_ref().is_some_and(|guard| guard.text.eq_ignore_ascii_case("false"));
        !self.id.starts_with("pattern_") && !is_barred
    }

    pub fn target(&self, exit: &Exit) -> Option<usize> {
        match &exit.to {
            To::Id(id) if id.text == "START" => Some(0),
            To::Id(id) => {
                self.steps.iter().position(|step| step.id.as_ref().is_some_and(|own| own.text == id.text))
            }
            To::Step(index) => Some(*index),
            To::End | To::Nowhere => None,
        }
    }

    /// The steps that a conversation can come to, without ever taking `closed`: a step, and one of its exits.
    pub fn reached(&self, closed: Option<(usize, usize)>) -> BTreeSet<usize> {
        let (mut reached, mut pending) = (BTreeSet::new(), vec![0]);
        while let Some(index) = pending.pop() {
            let Some(step) = self.steps.get(index).filter(|_| reached.insert(index)) else { continue };
            let open = step.exits.iter().enumerate().filter(|(exit, _)| closed != Some((index, *exit)));
            pending.extend(open.filter_map(|(_, exit)| self.target(exit)));
            let goes_on = step.exits.is_empty() && !matches!(step.kind, Kind::Link(_));
            pending.extend(step.following.filter(|_| goes_on));
        }
        reached
    }

    /// Why Rasa would refuse it.
    pub fn fault(&self) -> Option<String> {
        let reached = self.reached(None);
        let fault = |(index, step): (usize, &Step)| {
            let is_lost = |exit: &Exit| !matches!(exit.to, To::End) && self.target(exit).is_none();
            let is_else = |own: &Branch| own.condition.is_none();
            let branches = || step.exits.iter().flat_map(|exit| &exit.branch);
            let is_link = matches!(step.kind, Kind::Link(_));
            let is_dead_end = step.exits.is_empty() && step.following.is_none() && step.parent.is_some();
            let what = match () {
                _ if !reached.contains(&index) => "cannot be reached",
                _ if step.exits.iter().any(is_lost) => "leads to a step that is not there",
                _ if branches().next().is_some() && !branches().any(is_else) => "has no `else`",
                _ if is_dead_end && !is_link => "ends a branch without `next`",
                _ => return None,
            };
            Some(format!("in the flow {}, {} {what}", self.id, step.name()))
        };
        match self.steps.is_empty() {
            true => Some(format!("the flow {} has no steps", self.id)),
            false => self.steps.iter().enumerate().find_map(fault),
        }
    }
}
