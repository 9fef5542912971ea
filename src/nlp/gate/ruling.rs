//! What the gate made of one relation.

use serde::Serialize;

use super::interval::Interval;

#[derive(Clone, Debug, Default)]
pub struct Ruling {
    /// Of its rate, if it has one.
    pub interval: Option<Interval>,
    /// None where the reference alone decides.
    pub max_rate: Option<f64>,
    pub shift: Option<Shift>,
    pub faults: Vec<Fault>,
}

/// A rate against that of the baseline, or of the other model.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Shift {
    /// The reference's.
    pub rate: f64,
    pub rise: f64,
    pub interval: Interval,
    /// How many of the inputs that both runs tested have a higher rate now, and how many a lower one.
    pub worse: usize,
    pub better: usize,
    /// How many inputs only one of the runs tested.
    pub unshared: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fault {
    OverRate,
    Rose,
    /// The model refused or abstained too often for the rest to say much.
    Unanswered,
}
