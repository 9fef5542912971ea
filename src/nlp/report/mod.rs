//! The results of `nlp` as text, JSON Lines, JUnit XML and HTML. Knows no relation by name.

pub mod declaratives;
pub mod html;
pub mod judgements;
pub mod junit;
pub mod records;
mod svg;
pub mod text;
mod wording;

use serde::Serialize;

use crate::nlp::{Relation, Report, Role};

pub struct Verdict {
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

impl Verdict {
    fn status(&self, relation: &Relation) -> Status {
        match relation.rate() {
            _ if relation.not_run.is_some() => Status::NotRun,
            None => Status::NoTest,
            Some(_) if relation.role == Role::Measure => Status::Measured,
            Some(rate) if rate > self.max_rate => Status::Failed,
            Some(_) => Status::Passed,
        }
    }

    fn count(&self, status: Status) -> usize {
        self.report.relations.iter().filter(|relation| self.status(relation) == status).count()
    }

    /// Over the relations that decide the run.
    fn total(&self, figure: fn(&Relation) -> u64) -> u64 {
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

    fn passes(&self) -> bool {
        !self.fails() && self.shortfall().is_none()
    }
}
