//! What a run looked at. Only within that can a stored entry be out of date.

use std::collections::BTreeSet;
use std::path::Path;

use globset::Glob;
use serde::{Deserialize, Serialize};

use super::gaps::Gaps;
use crate::javadoc::report::models::ModelsUsed;
use crate::javadoc::search::Rule;
use crate::system::shards::Shard;

#[derive(Deserialize, Serialize)]
pub struct Scope {
    pub models: ModelsUsed,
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
    /// Of laws. Files that were saved before there were laws name none.
    #[serde(default)]
    pub families_off: Vec<String>,
    /// The rules and the families that the settings give a level.
    #[serde(default)]
    pub rules_set: Vec<Rule>,
    #[serde(default)]
    pub families_set: Vec<String>,
    /// Whether it is a module of a build that has no oracle, or only those of abstract classes.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub may_be_idle: bool,
    /// The folder of the module that a build has described, from the top of the repository.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub module: Option<String>,
    /// Whether other modules have the same settings.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub shares_settings: bool,
    #[serde(default)]
    pub gaps: Gaps,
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
