//! This tool's part of `docoracle.toml`. Knows nothing of what the settings lead to.

use std::num::{NonZeroU16, NonZeroU32};
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use serde::Deserialize;

use super::hosts::Pipeline;

/// `[mutate]` in the settings. What a run is asked for has the same form.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case", expecting = "a table")]
pub struct Settings {
    pub operators: Vec<String>,
    pub operators_file: Option<PathBuf>,
    pub seed: Option<u64>,
    pub tests: Vec<PathBuf>,
    pub runner: Option<Runner>,
    pub command: Option<String>,
    pub serve: Option<Served>,
    pub validate: Option<String>,
    pub python: Option<PathBuf>,
    pub pipeline: Option<Pipeline>,
    pub rasa_config: Option<PathBuf>,
    pub jobs: Option<NonZeroU16>,
    pub timeout: Option<NonZeroU32>,
    pub reruns: Option<u8>,
    pub min_score: Option<Score>,
}

impl Settings {
    /// With its paths taken from this folder.
    pub fn located_in(mut self, folder: &Path) -> Self {
        let files = [&mut self.operators_file, &mut self.python, &mut self.rasa_config];
        files.into_iter().flatten().chain(&mut self.tests).for_each(|path| *path = folder.join(&path));
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Runner {
    Auto,
    Rasa,
    Simulator,
    Command,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Served {
    Rasa,
    Simulator,
}

/// From 0 to 1.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub struct Score(pub f64);

impl TryFrom<f64> for Score {
    type Error = &'static str;

    /// Above 1, it is a percentage.
    fn try_from(number: f64) -> Result<Self, Self::Error> {
        let share = if number > 1.0 { number / 100.0 } else { number };
        (0.0..=1.0)
            .contains(&share)
            .then_some(Score(share))
            .ok_or("write a score from 0 to 100%, such as 80% or 0.8")
    }
}

impl std::str::FromStr for Score {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| text.trim().parse().unwrap_or(f64::NAN);
        let percentage =
            text.strip_suffix('%').map(number).map(|own| if own > 100.0 { f64::NAN } else { own / 100.0 });
        percentage.unwrap_or_else(|| number(text)).try_into()
    }
}
