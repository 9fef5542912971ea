//! This tool's part of `docoracle.toml`, with its defaults. Knows nothing of flags.

use std::collections::BTreeMap;

use serde::Deserialize;

const EXAMPLES: usize = 3;
/// A page has room for more.
const EXAMPLES_ON_A_PAGE: usize = 10;
/// A verdict on fewer than half of the inputs says little of the model.
const MAX_UNANSWERED: Rate = Rate(0.5);

/// `[nlp]` in the settings.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case", expecting = "a table")]
pub struct Settings {
    pub seed: u64,
    pub max_rate: Option<Rate>,
    /// By relation.
    pub max_rates: BTreeMap<String, Rate>,
    pub max_rise: Rate,
    pub max_unanswered: Option<Rate>,
    pub examples: Option<usize>,
}

impl Settings {
    pub fn max_unanswered(&self) -> Rate {
        self.max_unanswered.unwrap_or(MAX_UNANSWERED)
    }

    pub fn examples_in_text(&self) -> usize {
        self.examples.unwrap_or(EXAMPLES)
    }

    pub fn examples_on_a_page(&self) -> usize {
        self.examples.unwrap_or(EXAMPLES_ON_A_PAGE)
    }
}

/// A share of a relation's tests, from 0 to 1.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "f64")]
pub struct Rate(pub f64);

impl TryFrom<f64> for Rate {
    type Error = &'static str;

    fn try_from(share: f64) -> Result<Self, Self::Error> {
        (0.0..=1.0).contains(&share).then_some(Self(share)).ok_or("give a share from 0 to 1, as 0.05 or 5%")
    }
}
