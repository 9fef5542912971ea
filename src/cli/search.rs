//! The flags of the search, which `check` and `junit` share.

use std::num::NonZero;

use anyhow::Result;
use clap::builder::FalseyValueParser;

use super::output::tell;
use crate::javadoc::analysis::Analysis;
use crate::javadoc::jobs::search::{Goal, Options, Search};
use crate::javadoc::search::{Outcome, Sandbox};
use crate::javadoc::settings::{MOST_ATTEMPTS, SearchSettings, Settings};
use crate::system::terminal::counting_bar;

#[derive(clap::Args)]
pub struct SearchArgs {
    /// Chooses other random inputs [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Random calls of each member, besides the systematic ones [default: 120]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=i64::from(MOST_ATTEMPTS)))]
    attempts: Option<u32>,
    /// How many JVMs search at once [default: one for each processor, up to 8]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// What confines the code under test [default: auto]
    #[arg(long, value_enum, value_name = "KIND", env = "DOCORACLE_SANDBOX")]
    sandbox: Option<Sandbox>,
    /// Run the code under test, with generated inputs, unconfined
    #[arg(long)]
    no_sandbox: bool,
    /// Search again what the cache has, and keep the new results
    #[arg(long)]
    fresh: bool,
    /// Neither use nor keep results in the cache
    #[arg(long, env = "DOCORACLE_NO_CACHE", value_parser = FalseyValueParser::new())]
    no_cache: bool,
}

impl SearchArgs {
    pub fn options(&self, settings: &Settings) -> Options {
        let search = SearchSettings {
            seed: self.seed.unwrap_or(settings.search.seed),
            attempts: self.attempts.unwrap_or(settings.search.attempts),
            jobs: self.jobs.or(settings.search.jobs),
            cache: settings.search.cache && !self.no_cache,
            sandbox: self.sandbox.unwrap_or(settings.search.sandbox),
            ..settings.search.clone()
        };
        Options {
            search,
            levels: settings.rules.clone(),
            is_sandboxed: !self.no_sandbox,
            is_fresh: self.fresh,
        }
    }
}

/// Runs it with a progress bar.
pub fn search<'a>(analysis: &'a Analysis, options: &Options, goal: Goal) -> Result<Outcome<'a>> {
    let search = Search::new(analysis, options, goal)?;
    let bar = counting_bar("Searching", search.steps());
    search.run(&|| bar.inc(1), &|said| bar.suspend(|| tell(said)))
}
