//! What each task must say for its outputs to be tested.

use anyhow::Result;
use serde_json::Value;

use crate::models::{Model, Outcome};
use crate::nlp::Relation;
use crate::nlp::trials::{Asked, Trial};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stability {
    Held,
    /// Higher is clearer.
    Violated(f64),
    /// Two classes share the top score.
    Tied,
    Abstained,
    /// Two answers differ, but both may be right.
    Undecided,
    /// The model did not repeat its outputs.
    Unsteady,
    /// With the reason.
    Skipped(&'static str),
}

impl Stability {
    pub fn violated_if(is_violated: bool, clarity: f64) -> Self {
        if is_violated { Self::Violated(clarity) } else { Self::Held }
    }

    pub fn is_violated(self) -> bool {
        matches!(self, Self::Violated(_))
    }

    pub fn is_test(self) -> bool {
        matches!(self, Self::Held | Self::Violated(_))
    }
}

pub struct Case<'a, R> {
    pub trial: Trial<'a, R>,
    pub verdict: Stability,
}

pub trait Judge {
    type Reply;

    /// What the export calls the reply.
    const REPLY: &'static str;

    fn ask(&self, model: &Model, asked: &[Asked]) -> Result<Vec<Outcome<Self::Reply>>>;

    fn abstains(_: &Self::Reply) -> bool {
        false
    }

    fn verdicts(&self, trials: &[Trial<Self::Reply>]) -> Result<Vec<Stability>>;

    /// Whether the two replies to each text say the same.
    fn repeats(&self, all: &[(&str, &Self::Reply, &Self::Reply)]) -> Result<Vec<bool>>;

    /// What the model made of the input, and of the variant.
    fn notes(&self, trial: &Trial<Self::Reply>) -> [String; 2];

    fn exported(&self, reply: &Self::Reply) -> Value;

    /// Adds the task's own tables and plots.
    fn illustrate(&self, _: &[Case<Self::Reply>], _: &mut Relation) {}
}
