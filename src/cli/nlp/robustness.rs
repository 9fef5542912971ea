//! `docoracle nlp robustness`.

use anyhow::Result;

use super::changes::ChangeArgs;
use super::common::Common;
use super::model::ModelArguments;
use crate::cli::config::Config;
use crate::cli::exit::Exit;

#[derive(clap::Args)]
pub struct Arguments {
    /// The most variants of one text by one change
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u16).range(1..=100))]
    variants: u16,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    model: ModelArguments,
    #[command(flatten)]
    changes: ChangeArgs,
}

pub fn run(Arguments { variants, common, model, changes }: &Arguments, config: &Config) -> Result<Exit> {
    let (job, choice) = (common.begin(config)?, changes.choice(model, config));
    common.conclude(job.robustness(choice, usize::from(*variants), || model.open(config))?, config)
}
