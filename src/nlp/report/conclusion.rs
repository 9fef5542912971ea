//! A run's results, held against the maximum rate. Knows no format.

use serde::Serialize;

use super::wording::{self, counted, percent, skips};
use crate::nlp::{Relation, Report, Role};
use crate::system::wording::INCOMPLETE;

pub struct Conclusion {
    pub command: String,
    /// As the user named it.
    pub data: String,
    pub seed: u64,
    /// The largest share of a relation's tests that may be violated.
    pub max_rate: f64,
    pub is_complete: bool,
    pub report: Report,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Passed,
    Failed,
    /// It has figures, and decides nothing.
    Measured,
    NoTest,
    NotRun,
}

impl Status {
    pub fn word(self) -> &'static str {
        match self {
            Status::Passed => "passed",
            Status::Failed => "failed",
            Status::Measured => "measured",
            Status::NoTest => "no test",
            Status::NotRun => "not run",
        }
    }
}

impl Conclusion {
    pub(super) fn status(&self, relation: &Relation) -> Status {
        match relation.rate() {
            _ if relation.not_run.is_some() => Status::NotRun,
            None => Status::NoTest,
            Some(_) if relation.role == Role::Measure => Status::Measured,
            Some(rate) if rate > self.max_rate => Status::Failed,
            Some(_) => Status::Passed,
        }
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
        let untested = || relations.iter().filter(|relation| relation.tests == 0);
        let asked = untested().find(|relation| relation.role == Role::Asked);
        let why = |relation: &Relation| format!("{}: {}", relation.name, wording::outcome(relation));
        if untested().count() < relations.len() {
            return asked.map(why);
        }
        let cause = match asked.or(untested().next()) {
            _ if !self.is_complete => ": --budget ran out first".to_owned(),
            Some(relation) => format!("; {}", why(relation)),
            None => String::new(),
        };
        Some(format!("nothing in {} could be tested{cause}", self.data))
    }

    pub(super) fn passes(&self) -> bool {
        !self.fails() && self.shortfall().is_none()
    }

    /// What concerns the whole run.
    pub fn remarks(&self) -> Vec<String> {
        let incomplete = (!self.is_complete)
            .then(|| format!("{INCOMPLETE}; the model's answers are kept, so the next gets further"));
        let notes = self.report.notes.iter().cloned();
        notes.chain(skips(&self.report.skipped)).chain(incomplete).collect()
    }

    pub fn summary(&self) -> String {
        let (violations, tests) = (self.total(|own| own.violations), self.total(|own| own.tests));
        let inputs = counted(self.report.inputs as u64, "input");
        let mut text =
            format!("{} in {} from {inputs}", counted(violations, "violation"), counted(tests, "test"));
        if self.fails() {
            let failed = counted(self.count(Status::Failed) as u64, "relation");
            text += &format!("; {failed} over the maximum rate of {}", percent(self.max_rate));
        }
        match self.count(Status::NoTest) + self.count(Status::NotRun) {
            0 => text,
            untested => format!("{text}; {} not tested", counted(untested as u64, "relation")),
        }
    }
}
