//! `docoracle merge`.

use std::path::PathBuf;

use anyhow::Result;

use super::config::Config;
use super::exit::Exit;
use super::verdict::VerdictArgs;
use crate::javadoc::report::check::saved;

#[derive(clap::Args)]
pub struct Arguments {
    /// What `check --save` wrote: one file for each shard
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    verdict: VerdictArgs,
}

pub fn run(arguments: &Arguments, config: &Config) -> Result<Exit> {
    let gate = arguments.verdict.gate(&config.javadoc, None)?;
    arguments.verdict.conclude(gate, saved::merge(&arguments.files)?)
}
