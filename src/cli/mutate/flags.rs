//! The flags that choose the mutants, and what runs their tests.

use std::num::{NonZeroU16, NonZeroU32};
use std::path::PathBuf;

use crate::models::{Device, Mode};
use crate::mutate::{Pipeline, Runner, Served};
use crate::system::shards::Shard;

#[derive(clap::Args)]
#[command(next_help_heading = "Mutants")]
pub struct ChoiceArgs {
    /// Only these operators, such as DA,DCB (repeatable)
    #[arg(long = "operator", value_name = "NAME", value_delimiter = ',')]
    pub operators: Vec<String>,
    /// Use the operators that this file declares, in place of those for chatbots
    #[arg(long, value_name = "FILE")]
    pub operators_file: Option<PathBuf>,
    /// Only the mutants with these ids (repeatable)
    #[arg(long = "mutant", value_name = "ID", value_delimiter = ',')]
    pub mutants: Vec<String>,
    /// Only so many, drawn by the seed
    #[arg(long, value_name = "N")]
    pub sample: Option<std::num::NonZeroUsize>,
    /// For the sample, and for Rasa's training [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Only the Ith of N parts, counted from 1; exit with 0, and leave the judging to --merge
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// Whether to compare phrases with the embedding model, or else by their spelling [default: auto]
    #[arg(long, value_enum)]
    pub models: Option<Mode>,
    /// Where the model runs: auto, cpu, cuda or cuda:N [default: auto]
    #[arg(long)]
    pub device: Option<Device>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct RunnerArgs {
    /// Test stories and Botium convos: a file or a folder (repeatable) [default: those in PATH]
    #[arg(long, value_name = "PATH")]
    pub tests: Vec<PathBuf>,
    /// [default: the command if there is one, else Rasa if it is installed, else the simulator]
    #[arg(long, value_enum)]
    pub runner: Option<Runner>,
    /// Test each mutant with this shell command, in a copy of PATH; it may print TAP, JUnit XML or what `rasa test e2e` does
    #[arg(long, value_name = "COMMAND")]
    pub command: Option<String>,
    /// Serve each mutant to the command at $DOCORACLE_URL, and give Botium the way there
    #[arg(long, value_enum, value_name = "HOST")]
    pub serve: Option<Served>,
    /// A mutant for which this shell command fails is invalid
    #[arg(long, value_name = "COMMAND")]
    pub validate: Option<String>,
    /// The Python that has Rasa [default: $DOCORACLE_RASA_PYTHON, or that of `rasa` on the PATH]
    #[arg(long, value_name = "FILE")]
    pub python: Option<PathBuf>,
    /// How a Rasa bot is trained [default: own]
    #[arg(long, value_enum)]
    pub pipeline: Option<Pipeline>,
    /// Train with this configuration, in place of the bot's config.yml
    #[arg(long, value_name = "FILE", conflicts_with = "pipeline")]
    pub rasa_config: Option<PathBuf>,
    /// How many mutants run at once [default: the cores, up to 8]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<NonZeroU16>,
    /// For each mutant [default: 20, and five times what the original took]
    #[arg(long, value_name = "SECONDS")]
    pub timeout: Option<NonZeroU32>,
    /// How often a kill must repeat [default: 1 for a command or where a test wavers, else 0]
    #[arg(long, value_name = "N")]
    pub reruns: Option<u8>,
    /// Do not look for tests that kill the survivors
    #[arg(long)]
    pub no_search: bool,
    /// Do not resume from the verdicts of an earlier run
    #[arg(long)]
    pub fresh: bool,
}
