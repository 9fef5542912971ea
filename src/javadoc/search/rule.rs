//! How much each rule matters, and how widely a finding breaks one.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

pub use crate::javadoc::oracle::Rule;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Level {
    Error,
    Note,
    Off,
}

/// The levels that a user has set.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Levels(pub BTreeMap<Rule, Level>);

impl Levels {
    pub fn of(&self, rule: Rule) -> Level {
        let default = if rule < Rule::UndocumentedException { Level::Error } else { Level::Note };
        self.0.get(&rule).copied().unwrap_or(default)
    }
}

/// Which of the calls that tried an oracle broke it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Extent {
    Always,
    Sometimes,
    /// With a trait that all those calls had, such as `n == 0`.
    OnlyWhen(String),
}

impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Always => f.write_str("always"),
            Self::Sometimes => f.write_str("on some inputs"),
            Self::OnlyWhen(condition) => write!(f, "only when {condition}"),
        }
    }
}
