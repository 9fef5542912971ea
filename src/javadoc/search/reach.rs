//! How far the search got.

use serde::{Deserialize, Serialize};

/// Whether an oracle was tried with a true guard, or a class was held to a law, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reach {
    Exercised,
    GuardNeverTrue,
    NoValidCall,
    NoReceiver,
    NotCallable,
    NotRun,
    NotOnClasspath,
    DoesNotCompile,
    /// Only while a proposal is on trial.
    Vacuous,
    OutOfTime,
}

/// A type that the search could not build, or that a factory of the user's failed to give.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Obstacle {
    /// A qualified name.
    pub r#type: String,
    pub why: String,
}
