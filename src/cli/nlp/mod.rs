//! `docoracle nlp`, with one file per command. Decides nothing about any relation.

mod changes;
mod common;
mod compositionality;
mod data;
mod exists;
mod gate;
mod judge;
mod model;
mod qa;
mod questions;
mod reorder;
mod robustness;
mod systematicity;
mod transitivity;

use anyhow::Result;
use clap::Subcommand;

use super::config::Config;
use super::exit::Exit;

#[derive(Subcommand)]
pub enum Command {
    /// Typos, synonyms and the like must not change a class, an answer or the entities
    Robustness(robustness::Arguments),
    /// One change to two texts must keep the order of their scores
    Systematicity(systematicity::Arguments),
    /// Entailment must follow what the hidden states say of two words
    Compositionality(compositionality::Arguments),
    /// Synonymy and hypernymy, as the model predicts them, must be transitive
    Transitivity(transitivity::Arguments),
    /// Ask questions again with their words in another order
    Reorder(reorder::Arguments),
    /// Ask a model about its own answers, and again with irrelevant sentences added
    Qa(qa::Arguments),
    /// Judge whether each expected answer exists in the given one
    Exists(exists::Arguments),
}

pub fn run(command: &Command, config: &Config) -> Result<Exit> {
    match command {
        Command::Robustness(arguments) => robustness::run(arguments, config),
        Command::Systematicity(arguments) => systematicity::run(arguments, config),
        Command::Compositionality(arguments) => compositionality::run(arguments, config),
        Command::Transitivity(arguments) => transitivity::run(arguments, config),
        Command::Reorder(arguments) => reorder::run(arguments, config),
        Command::Qa(arguments) => qa::run(arguments, config),
        Command::Exists(arguments) => exists::run(arguments, config),
    }
}
