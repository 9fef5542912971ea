//! What became of the tests on the original, and of each mutant. Runs nothing.

use serde::{Deserialize, Serialize};

use crate::mutate::hosts::Tested;
use crate::mutate::search::NewTest;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    Passed,
    Failed,
    Flaky,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Killed,
    Survived,
    /// It does not load.
    Invalid,
    TimedOut,
    /// A test failed on it, and then passed.
    Flaky,
    /// It changes a part of the bot that the runner cannot run.
    Untested,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Fate {
    pub status: Status,
    pub killed_by: Vec<Tested>,
    pub reason: Option<String>,
    /// It survived, and the search could see what it changes, and found nothing that tells it from the original.
    pub probably_equivalent: bool,
    /// The most by which it is less sure than the original of a text that both understand alike.
    pub confidence_fall: Option<f64>,
    /// Each fails on it. In the end at most one is left, which has passed on the original.
    pub new_tests: Vec<NewTest>,
}

impl Fate {
    pub(super) fn new(status: Status, reason: Option<String>) -> Self {
        Self {
            status,
            killed_by: Vec::new(),
            reason,
            probably_equivalent: false,
            confidence_fall: None,
            new_tests: Vec::new(),
        }
    }
}

pub struct Outcome {
    /// What ran the bot, if anything did.
    pub host: Option<String>,
    pub tests: Vec<(Tested, Standing)>,
    /// One for each mutant.
    pub fates: Vec<Fate>,
}

pub enum Milestone<'a> {
    Baseline(&'a [(Tested, Standing)]),
    /// So many fates come from an earlier run.
    Resumed(usize),
    Judged(Status),
}
