//! `docoracle nlp`, with one file per command. Decides nothing about any relation.

mod common;

use anyhow::Result;
use clap::Subcommand;

pub use self::common::NlpConfig;
use super::Exit;
use super::config::Config;

#[derive(Subcommand)]
pub enum Command {}

pub fn run(command: &Command, config: &Config) -> Result<Exit> {
    match *command {}
}
