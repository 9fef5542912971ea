//! The failures that are not reported, each with its excuse, in a form that can be saved.

use serde::{Deserialize, Serialize};

use super::records;
use crate::javadoc::oracle::{Contract, Excuse};
use crate::javadoc::search::{self, Code};

/// The calls that broke one oracle of a member, and have one excuse.
#[derive(Deserialize, Serialize)]
pub struct Excused {
    /// The sentence among the member's, and the oracle among the sentence's. None for crashes of which no
    /// sentence speaks.
    pub position: Option<(usize, usize)>,
    pub excuse: Excuse,
    pub calls: usize,
    /// Whether the oracle is known to have held on some other call.
    #[serde(default)]
    pub has_held: bool,
    pub example: Option<String>,
    pub observed: String,
    /// Its line in JSON Lines.
    pub record: String,
}

impl Excused {
    /// In the order of the contract's oracles.
    pub fn all(excused: &[&search::Excused], contract: &Contract) -> Vec<Self> {
        let mut all: Vec<_> = excused.iter().map(|own| Self::new(own, contract)).collect();
        all.sort_by_key(|own| (own.position, own.excuse));
        all
    }

    /// Whether it leaves open that the sentence at this position is false.
    pub fn casts_doubt_on(&self, sentence: usize) -> bool {
        self.position.is_some_and(|own| own.0 == sentence) && !(self.excuse.is_documented() && self.has_held)
    }

    fn new(own: &search::Excused, contract: &Contract) -> Self {
        let position = contract.statements.iter().enumerate().find_map(|(sentence, statement)| {
            let oracle = own.oracle?;
            Some((sentence, statement.oracles.iter().position(|other| std::ptr::eq(other, oracle))?))
        });
        let lines = own.example.as_ref().map(|case| case.statements.iter().map(Code::brief));
        let example = lines.map(|lines| lines.collect::<Vec<_>>().join(" "));
        let record = records::excused_record(own, example.as_deref());
        Self {
            position,
            excuse: own.excuse,
            calls: own.calls,
            has_held: own.has_held,
            example,
            observed: own.observed.clone(),
            record,
        }
    }
}
