//! `docoracle nlp`, with one file per command. Decides nothing about any relation.

mod common;
mod exists;
mod model;
mod questions;

use anyhow::Result;
use clap::Subcommand;

pub use self::common::NlpConfig;
use super::Exit;
use super::config::Config;

#[derive(Subcommand)]
pub enum Command {
    /// Judge whether each expected answer exists in the given one
    Exists(exists::Arguments),
}

pub fn run(command: &Command, config: &Config) -> Result<Exit> {
    match command {
        Command::Exists(arguments) => exists::run(arguments, config),
    }
}
