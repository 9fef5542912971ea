//! Confidence intervals for a rate of violations, and for the difference of two. Knows nothing of what was tested.
//!
//! The tests of one input rise and fall together, and so do the pairs that share a text. So the inputs are the
//! sample: a jackknife that leaves out one input at a time gives the variance, and that gives the number of
//! independent tests that Wilson's interval is drawn for.

use serde::Serialize;

use crate::nlp::share::Tally;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Confidence {
    #[value(name = "90%", aliases = ["90", "0.9"])]
    Ninety,
    #[default]
    #[value(name = "95%", aliases = ["95", "0.95"])]
    NinetyFive,
    #[value(name = "99%", aliases = ["99", "0.99"])]
    NinetyNine,
}

impl Confidence {
    /// The level, and the normal quantile of its two-sided interval.
    fn figures(self) -> (f64, f64) {
        match self {
            Self::Ninety => (0.9, 1.644_854),
            Self::NinetyFive => (0.95, 1.959_964),
            Self::NinetyNine => (0.99, 2.575_829),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
    pub confidence: f64,
}

/// For each input, how the rate moves when it is left out, against the mean of those moves.
fn influences(tally: &Tally) -> Vec<f64> {
    let without = |tests: u64, violations: u64| match tally.tests.saturating_sub(tests) {
        0 => tally.rate(),
        left => tally.violations.saturating_sub(violations) as f64 / left as f64,
    };
    let rates: Vec<_> = tally.shares.iter().map(|share| without(share.tests, share.violations)).collect();
    let mean = rates.iter().sum::<f64>() / rates.len() as f64;
    rates.into_iter().map(|rate| rate - mean).collect()
}

fn squares(values: &[f64]) -> f64 {
    values.iter().map(|value| value * value).sum()
}

/// The tally has a test.
pub fn of_rate(tally: &Tally, confidence: Confidence) -> Interval {
    let ((confidence, z), rate, inputs) = (confidence.figures(), tally.rate(), tally.shares.len() as f64);
    let variance = squares(&influences(tally)) * (inputs - 1.0) / inputs;
    let size = if variance > 1e-24 {
        // The variance is itself a guess, which Student's quantile allows for (Korn and Graubard, 1998).
        let student = z + (z.powi(3) + z) / (4.0 * (inputs - 1.0));
        rate * (1.0 - rate) / variance * (z / student).powi(2)
    } else {
        // Where no input differs from the others, only tests with no input in common count as independent.
        let taking_part: f64 = tally.shares.iter().map(|share| share.tests as f64).sum();
        inputs * tally.tests as f64 / taking_part.max(1.0)
    };
    let spread = z * z / size.clamp(1.0, tally.tests as f64);
    let (middle, reach) =
        (rate + spread / 2.0, (spread * rate * (1.0 - rate) + spread * spread / 4.0).sqrt());
    let end = |end: f64| (end / (1.0 + spread)).clamp(0.0, 1.0);
    let low = if tally.violations == 0 { 0.0 } else { end(middle - reach) };
    Interval { low, high: end(middle + reach), confidence }
}

/// Of the first rate less the second, as Newcombe (1998) joins two Wilson intervals. The inputs that both share
/// narrow it, since what is hard for one model is mostly hard for the other.
pub fn of_difference(now: &Tally, then: &Tally, confidence: Confidence) -> Interval {
    let (ours, theirs) = (influences(now), influences(then));
    let together: f64 = now.shared_with(then).map(|(own, other)| ours[own] * theirs[other]).sum();
    let apart = (squares(&ours) * squares(&theirs)).sqrt();
    let correlation = if apart > 1e-24 { together / apart } else { 0.0 };
    let joined =
        |one: f64, other: f64| (one * one + other * other - 2.0 * correlation * one * other).max(0.0).sqrt();
    let (first, second) = (of_rate(now, confidence), of_rate(then, confidence));
    let difference = now.rate() - then.rate();
    Interval {
        low: difference - joined(now.rate() - first.low, second.high - then.rate()),
        high: difference + joined(first.high - now.rate(), then.rate() - second.low),
        ..first
    }
}
