//! What a run looked at, and with which models. Only within that can a stored entry be out of date.

use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Result, ensure};
use globset::Glob;
use serde::{Deserialize, Serialize};

use crate::search::Rule;

#[derive(Deserialize, Serialize)]
pub struct Scope {
    pub models: Models,
    /// The paths that were read, from the top of the repository.
    pub paths: Vec<String>,
    /// The files there that could not be read or compiled.
    pub troubled: BTreeSet<String>,
    /// Of `--class`.
    pub globs: Vec<String>,
    /// Whether `--since` left classes out.
    pub is_change: bool,
    pub shard: Shard,
    pub rules_off: Vec<Rule>,
}

impl Scope {
    /// Whether neither `--since` nor `--shard` left classes out.
    pub fn is_whole(&self) -> bool {
        !self.is_change && self.shard == Shard::WHOLE
    }

    /// Whether the run would have come across this class, were it still in this file.
    pub fn would_find(&self, class: &str, file: &str) -> bool {
        self.is_whole()
            && self.paths.iter().any(|path| Path::new(file).starts_with(path))
            && !self.troubled.contains(file)
            && is_chosen(class, &self.globs)
    }
}

/// Whether these `--class` globs take in a class. None takes in all.
pub fn is_chosen(class: &str, globs: &[String]) -> bool {
    let matches = |glob: &String| Glob::new(glob).is_ok_and(|glob| glob.compile_matcher().is_match(class));
    globs.is_empty() || globs.iter().any(matches)
}

/// One of several parts of a run, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    pub number: u16,
    pub count: u16,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, count: 1 };
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = |(number, count): (&str, &str)| {
            Some(Self { number: number.parse().ok()?, count: count.parse().ok()? })
        };
        let shard = text.split_once('/').and_then(parse);
        shard
            .filter(|shard| (1..=shard.count).contains(&shard.number))
            .ok_or("write I/N with I from 1 to N, such as 2/4")
    }
}

impl TryFrom<String> for Shard {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

/// `off`, or `on` with the models' names.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Models(pub String);

impl Models {
    pub fn new(names: &[String]) -> Self {
        Self(if names.is_empty() { "off".into() } else { format!("on ({})", names.join(", ")) })
    }

    /// Other models read other oracles, so a difference from the file would mean nothing.
    pub fn ensure_wrote(&self, file: &Path, written_with: &Models, cure: &str) -> Result<()> {
        ensure!(
            self == written_with,
            "{} was written with the models {}, and this run has them {}; use the same --models, or {cure}",
            file.display(),
            written_with.0,
            self.0
        );
        Ok(())
    }
}
