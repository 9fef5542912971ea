//! A run's results, held to its gate. Knows no format.

use indicatif::HumanCount;
use serde::Serialize;

use super::wording::{self, counted, percent, skips};
use crate::nlp::gate::ruling::Fault;
use crate::nlp::gate::{Gate, Reference};
use crate::nlp::results::Silence;
use crate::nlp::{Relation, Report, Role};
use crate::system::wording::INCOMPLETE;

const JUDGE: &str = "--judge lets a chat model compare the answers";

pub struct Conclusion {
    pub report: Report,
    pub gate: Gate,
    /// The baseline, or the other model's run.
    pub reference: Option<Reference>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Passed,
    Failed,
    /// It has figures, and decides nothing.
    Measured,
    /// More of its cases were left undecided than were tested.
    Undecided,
    NoTest,
    NotRun,
}

impl Status {
    pub fn word(self) -> &'static str {
        match self {
            Status::Passed => "passed",
            Status::Failed => "failed",
            Status::Measured => "measured",
            Status::Undecided => "undecided",
            Status::NoTest => "no test",
            Status::NotRun => "not run",
        }
    }
}

impl Conclusion {
    pub fn new(mut report: Report, gate: Gate, reference: Option<Reference>) -> Self {
        let rulings: Vec<_> =
            report.relations.iter().map(|own| gate.rule(own, &report, reference.as_ref())).collect();
        report.relations.iter_mut().zip(rulings).for_each(|(relation, ruling)| relation.ruling = ruling);
        if let Some(reference) = &reference {
            let (name, seed) = (&reference.name, reference.header.seed);
            let left =
                reference.relations().filter(|name| report.relations.iter().all(|own| own.name != *name));
            let left = left.collect::<Vec<_>>().join(", ");
            report.notes.extend(
                (!left.is_empty()).then(|| format!("{name} also has {left}, which this run has not")),
            );
            report
                .notes
                .extend((seed != report.seed).then(|| format!("{name} has seed {seed}, and so other cases")));
        }
        Self { report, gate, reference }
    }

    pub(super) fn status(&self, relation: &Relation) -> Status {
        match relation.rate() {
            _ if relation.not_run.is_some() => Status::NotRun,
            _ if !relation.ruling.faults.is_empty() => Status::Failed,
            _ if relation.undecided > relation.tests => Status::Undecided,
            None => Status::NoTest,
            Some(_) if relation.role == Role::Measure => Status::Measured,
            Some(_) => Status::Passed,
        }
    }

    /// Whether the job was not done if it has no test: the user named it, or the reference has a rate for it.
    pub(super) fn is_owed(&self, relation: &Relation) -> bool {
        relation.role == Role::Asked
            || self.gate.named.iter().any(|name| name.eq_ignore_ascii_case(&relation.name))
            || self.reference.as_ref().is_some_and(|reference| reference.tally(&relation.name).is_some())
    }

    /// What the gate has to say of it, beyond its rate.
    pub(super) fn grounds(&self, relation: &Relation) -> Vec<String> {
        let (ruling, mut lines) = (&relation.ruling, Vec::new());
        match (&self.reference, ruling.shift) {
            (Some(reference), Some(shift)) => lines.push(wording::shift(&shift, &reference.name)),
            (Some(reference), None) if ruling.interval.is_some() => {
                lines.push(format!("{} has no rate for it", reference.name))
            }
            _ => {}
        }
        if let Some(most) = ruling.max_rate.filter(|&most| most != self.gate.max_rate.unwrap_or(0.0)) {
            lines.push(format!("its maximum rate is {}", percent(most)));
        }
        let silence = relation.unanswered();
        lines.extend(
            (silence.share() > self.gate.max_unanswered && ruling.faults.contains(&Fault::Unanswered))
                .then(|| self.too_silent(silence, "cases")),
        );
        lines
    }

    fn too_silent(&self, Silence { unanswered, asked, .. }: Silence, what: &str) -> String {
        let (unanswered, asked, most) =
            (HumanCount(unanswered), HumanCount(asked), percent(self.gate.max_unanswered));
        format!("the model gave no answer to {unanswered} of {asked} {what}, and --max-unanswered is {most}")
    }

    pub(super) fn count(&self, status: Status) -> usize {
        self.report.relations.iter().filter(|relation| self.status(relation) == status).count()
    }

    /// Over the relations that decide the run.
    pub(super) fn total(&self, figure: fn(&Relation) -> u64) -> u64 {
        self.report.relations.iter().filter(|relation| relation.role != Role::Measure).map(figure).sum()
    }

    pub fn fails(&self) -> bool {
        self.count(Status::Failed) > 0
    }

    /// Why the job was not done, if it was not.
    pub fn shortfall(&self) -> Option<String> {
        let relations = &self.report.relations;
        let is_unknown = |name: &&String| !relations.iter().any(|own| own.name.eq_ignore_ascii_case(name));
        if let Some(name) = self.gate.named.iter().find(is_unknown) {
            let all = Vec::from_iter(relations.iter().map(|own| own.name.as_str())).join(", ");
            return Some(format!("--max-rate names {name}, and this run's relations are {all}"));
        }
        let (undecided, tests) = (self.total(|own| own.undecided), self.total(|own| own.tests));
        if undecided > tests && !self.fails() {
            let (undecided, all) = (HumanCount(undecided), counted(undecided + tests, "case"));
            return Some(format!("{undecided} of {all} could not be decided; {JUDGE}"));
        }
        // A model that left a relation unanswered was tested, and failed.
        let is_untested =
            |own: &&Relation| matches!(self.status(own), Status::Undecided | Status::NoTest | Status::NotRun);
        let untested = || relations.iter().filter(is_untested);
        let asked = untested().find(|relation| self.is_owed(relation));
        let why = |relation: &Relation| format!("{}: {}", relation.name, wording::outcome(relation));
        if untested().count() < relations.len() {
            return asked.map(why);
        }
        let cause = match asked.or(untested().next()) {
            _ if !self.report.is_complete => ": --budget ran out first".to_owned(),
            Some(relation) => format!("; {}", why(relation)),
            None => String::new(),
        };
        Some(format!("nothing in {} could be tested{cause}", self.report.data))
    }

    pub(super) fn passes(&self) -> bool {
        !self.fails() && self.shortfall().is_none()
    }

    /// What concerns the whole run.
    pub fn remarks(&self) -> Vec<String> {
        let incomplete = (!self.report.is_complete)
            .then(|| format!("{INCOMPLETE}; the model's answers are kept, so the next gets further"));
        let notes = self.report.notes.iter().cloned();
        let silence = self.report.silence;
        let silent = (silence.share() > self.gate.max_unanswered).then(|| self.too_silent(silence, "inputs"));
        let undecided = Some(self.total(|own| own.undecided))
            .filter(|&count| count > 0)
            .map(|count| format!("{} left undecided, which --export lists; {JUDGE}", counted(count, "case")));
        notes.chain(skips(&self.report.skipped)).chain(undecided).chain(silent).chain(incomplete).collect()
    }

    pub fn summary(&self) -> String {
        let (violations, tests) = (self.total(|own| own.violations), self.total(|own| own.tests));
        let inputs = counted(self.report.inputs as u64, "input");
        let mut text =
            format!("{} in {} from {inputs}", counted(violations, "violation"), counted(tests, "test"));
        for fault in [Fault::OverRate, Fault::Rose, Fault::Unanswered] {
            let rulings = self.report.relations.iter().map(|relation| &relation.ruling);
            let failed: Vec<_> = rulings.filter(|ruling| ruling.faults.contains(&fault)).collect();
            let Some(first) = failed.first() else { continue };
            let how = match (fault, first.max_rate) {
                (Fault::OverRate, Some(most)) if failed.iter().all(|own| own.max_rate == Some(most)) => {
                    format!("over the maximum rate of {}", percent(most))
                }
                (Fault::OverRate, _) => "over their maximum rates".into(),
                (Fault::Rose, _) => {
                    format!("worse than {}", self.reference.as_ref().map_or("", |own| &own.name))
                }
                (Fault::Unanswered, _) => "with too few answers".into(),
            };
            text += &format!("; {} {how}", counted(failed.len() as u64, "relation"));
        }
        if let undecided @ 1.. = self.count(Status::Undecided) {
            text += &format!("; {} undecided", counted(undecided as u64, "relation"));
        }
        match self.count(Status::NoTest) + self.count(Status::NotRun) {
            0 => text,
            untested => format!("{text}; {} not tested", counted(untested as u64, "relation")),
        }
    }
}
