//! What one run is to do. Knows nothing of flags.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::settings::Settings;
use crate::models;
use crate::system::shards::Shard;

pub struct Options<'a> {
    /// The bot, or what declared operators apply to.
    pub path: PathBuf,
    /// What this run is asked for. It goes before a file of operators, which goes before the settings.
    pub asked: Settings,
    pub settings: &'a Settings,
    pub models: models::Settings,
    /// The ids of the mutants to take. None means all.
    pub mutants: Vec<String>,
    pub sample: Option<NonZeroUsize>,
    pub shard: Shard,
    pub purpose: Purpose,
    /// Whether to look for tests that kill the survivors.
    pub searches: bool,
    /// Whether those tests will be written, so that a bot without any is given its first.
    pub writes_tests: bool,
    /// Whether to take up what an earlier run had found.
    pub resumes: bool,
}

#[derive(PartialEq, Eq)]
pub enum Purpose {
    Test,
    List,
    /// Writes the original and each mutant to a folder in this one.
    Export(PathBuf),
}
