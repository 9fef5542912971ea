//! What a run found, in one shape for every relation.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::Plot;
use super::gate::ruling::Ruling;
use super::share::{Share, Tally};
use crate::system::data::Place;

#[derive(Clone, Debug, Default)]
pub struct Report {
    pub command: &'static str,
    /// As the user named it.
    pub data: String,
    pub model: String,
    pub seed: u64,
    pub is_complete: bool,
    pub inputs: usize,
    /// Of the inputs as they were, before any relation.
    pub silence: Silence,
    /// The inputs that no relation could use.
    pub skipped: Skips,
    pub relations: Vec<Relation>,
    /// Across the relations, where each has few tests of one input.
    pub involved: Vec<Involved>,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Relation {
    pub name: String,
    /// What must hold, in a sentence.
    pub about: String,
    pub role: Role,
    /// The reason.
    pub not_run: Option<String>,
    pub tests: u64,
    pub violations: u64,
    /// These are not tests, and neither are abstentions.
    pub ties: u64,
    pub abstentions: u64,
    /// The abstentions that were already on the input as it was. The report's silence has those.
    pub first_abstentions: u64,
    /// The tests that the model refused, though it took their input. They are among the skipped.
    pub refusals: u64,
    /// The cases whose answers neither agree nor conflict. They are among the skipped.
    pub undecided: u64,
    pub skipped: Skips,
    pub involved: Vec<Involved>,
    /// A relation that leaves these out gets them from `involved`, which must then have every input.
    pub shares: Vec<Share>,
    pub ruling: Ruling,
    pub clearest: Vec<Violation>,
    pub measures: Vec<Measure>,
    pub tables: Vec<Tabulation>,
    pub plots: Vec<Plot>,
    /// Objects, for export.
    pub cases: Vec<serde_json::Value>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// One of a default set. If it has no test, the others decide the run.
    #[default]
    Default,
    /// The user named it. If it has no test, the job was not done.
    Asked,
    /// It is reported, and decides nothing.
    Measure,
}

impl Relation {
    pub fn new(name: impl Into<String>, about: impl Into<String>) -> Self {
        Self { name: name.into(), about: about.into(), ..Self::default() }
    }

    pub fn not_run(self, reason: impl Into<String>) -> Self {
        Self { not_run: Some(reason.into()), ..self }
    }

    pub fn leave_undecided(&mut self, reason: &str, place: Place) {
        self.undecided += 1;
        self.skipped.add(reason, place);
    }

    pub fn rate(&self) -> Option<f64> {
        (self.tests > 0).then(|| self.violations as f64 / self.tests as f64)
    }

    /// Puts its shares in order, once its tests are done.
    pub fn settle(&mut self) {
        if self.shares.is_empty() {
            self.shares
                .extend(self.involved.iter().map(|own| Share::new(&[&own.text], own.tests, own.violations)));
        }
        self.shares.retain(|share| share.tests > 0);
        self.shares.sort_by_key(|share| share.id);
    }

    pub fn tally(&self) -> Option<Tally<'_>> {
        (self.tests > 0).then_some(Tally {
            tests: self.tests,
            violations: self.violations,
            shares: &self.shares,
        })
    }

    pub fn unanswered(&self) -> Silence {
        let unanswered = self.abstentions - self.first_abstentions + self.refusals;
        Silence {
            unanswered,
            refusals: self.refusals,
            asked: self.tests + self.ties + self.undecided + unanswered,
        }
    }
}

/// How often the model refused or abstained.
#[derive(Clone, Copy, Debug, Default)]
pub struct Silence {
    pub unanswered: u64,
    /// They are among the unanswered.
    pub refusals: u64,
    pub asked: u64,
}

impl Silence {
    pub fn count(&mut self, is_refused: bool) {
        self.asked += 1;
        self.refusals += u64::from(is_refused);
        self.unanswered += u64::from(is_refused);
    }

    /// For an input that was counted, and not refused.
    pub fn count_abstention(&mut self, is_abstention: bool) {
        self.unanswered += u64::from(is_abstention);
    }

    pub fn share(self) -> f64 {
        self.unanswered as f64 / self.asked.max(1) as f64
    }
}

impl Report {
    /// Keeps the clearest violations and the inputs most often involved. Equals keep their order.
    pub fn keep_best(&mut self, count: usize) {
        let keep = |involved: &mut Vec<Involved>| {
            involved.retain(|input| input.violations > 0);
            involved.sort_by_key(|input| (Reverse(input.violations), input.tests));
            involved.truncate(count);
        };
        keep(&mut self.involved);
        for relation in &mut self.relations {
            relation.clearest.sort_by(|one, other| other.clarity.total_cmp(&one.clarity));
            relation.clearest.truncate(count);
            keep(&mut relation.involved);
        }
    }
}

/// The places of inputs, by the reason why they were left out.
#[derive(Clone, Debug, Default)]
pub struct Skips(BTreeMap<String, Vec<Place>>);

impl Skips {
    pub fn add(&mut self, reason: impl Into<String>, place: Place) {
        let places = self.0.entry(reason.into()).or_default();
        places.insert(places.partition_point(|own| *own <= place), place);
    }

    /// Adds the other's places, with `remark` after each of its reasons.
    pub fn merge(&mut self, other: &Skips, remark: &str) {
        for (reason, places) in other.iter() {
            let own = self.0.entry(format!("{reason}{remark}")).or_default();
            own.extend(places);
            own.sort();
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &[Place])> {
        self.0.iter().map(|(reason, places)| (reason.as_str(), places.as_slice()))
    }

    pub fn count(&self) -> usize {
        self.0.values().map(Vec::len).sum()
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Involved {
    #[serde(flatten)]
    pub place: Place,
    pub text: String,
    pub violations: u64,
    pub tests: u64,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Violation {
    pub places: Vec<Place>,
    /// Higher is clearer, within one relation.
    pub clarity: f64,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Step {
    pub label: String,
    pub text: String,
    /// What the model made of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

impl Step {
    pub fn new(label: impl Into<String>, text: impl Into<String>) -> Self {
        Self { label: label.into(), text: text.into(), note: None }
    }

    pub fn noting(self, note: impl Into<String>) -> Self {
        Self { note: Some(note.into()), ..self }
    }
}

#[derive(Clone, Debug)]
pub struct Measure {
    pub name: String,
    pub value: Cell,
}

impl Measure {
    pub fn number(name: impl Into<String>, value: f64) -> Self {
        Self { name: name.into(), value: Cell::Number(value) }
    }

    pub fn count(name: impl Into<String>, value: u64) -> Self {
        Self { name: name.into(), value: Cell::Count(value) }
    }

    pub fn share(name: impl Into<String>, value: f64) -> Self {
        Self { name: name.into(), value: Cell::Share(value) }
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Tabulation {
    pub title: String,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Cell {
    Text(String),
    Count(u64),
    Number(f64),
    /// From 0 to 1, and shown as a percentage.
    Share(f64),
}
