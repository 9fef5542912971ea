//! Finds out whether a classifier agrees with itself when nothing changes.

use anyhow::Result;

use super::Effort;
use super::asking::{Input, in_time};
use super::trials::{Asked, unchanged};
use crate::models::{Model, Outcome, Scores};

const MOST_REPEATS: usize = 32;
/// A stored score may come back with another last digit.
const ROUNDING: f64 = 1e-12;

/// How a model's answers to the same texts differ from one time to the next.
#[derive(Clone, Copy, Debug, Default)]
pub struct Noise {
    samples: bool,
    asked: usize,
    other_class: usize,
    /// The most that a score moved.
    pub widest: f64,
}

impl Noise {
    /// Asks up to a few dozen inputs again: a tenth at most, unless the model is not held to temperature 0.
    /// Their first answers are in the model's store.
    pub fn measure(
        model: &Model,
        answered: &[&Input],
        effort: &Effort,
        ask: impl Fn(&Model, &[Asked]) -> Result<Vec<Outcome<Scores>>>,
    ) -> Result<Self> {
        let mut noise = Self::default();
        if model.is_deterministic() || answered.is_empty() || !effort.is_complete() {
            return Ok(noise);
        }
        noise.samples = model.samples();
        let step = answered.len().div_ceil(MOST_REPEATS).max(if noise.samples { 1 } else { 10 });
        let sample = answered.iter().step_by(step);
        let (texts, again) = (Vec::from_iter(sample.map(|input| unchanged(input))), model.afresh());
        for answers in
            ask(model, &texts)?.into_iter().zip(in_time(effort, &texts, |texts| ask(&again, texts))?)
        {
            let (Ok(before), Ok(after)) = answers else { continue };
            noise.asked += 1;
            noise.other_class += usize::from(before.top().0 != after.top().0);
            let moves = before.0.iter().map(|(label, score)| (score - after.get(label).unwrap_or(0.0)).abs());
            noise.widest = moves.filter(|moved| *moved > ROUNDING).fold(noise.widest, f64::max);
        }
        Ok(noise)
    }

    pub fn note(&self) -> Option<String> {
        let Self { samples, asked, other_class, widest } = self;
        if *widest == 0.0 {
            return samples.then(|| {
                format!("the model's own noise: of {asked} texts asked twice, none got another answer")
            });
        }
        Some(format!(
            "the model's answers vary: of {asked} texts asked twice, {other_class} changed class, and a \
             score moved by up to {widest:.1e}"
        ))
    }
}
