//! `docoracle nlp systematicity`.

use anyhow::Result;

use super::changes::{ChangeArgs, gap};
use super::common::Common;
use super::model::ModelArguments;
use crate::cli::config::Config;
use crate::cli::exit::Exit;
use crate::models::Mode;
use crate::nlp::systematicity::Options;

#[derive(clap::Args)]
pub struct Arguments {
    /// The class whose score is compared [default: the positive one, or the last]
    #[arg(long, value_name = "NAME")]
    label: Option<String>,
    /// Scores that differ by no more are tied [default: 0, or twice the model's own noise]
    #[arg(long, value_name = "GAP", value_parser = gap)]
    tolerance: Option<f64>,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    model: ModelArguments,
    #[command(flatten)]
    changes: ChangeArgs,
    /// Whether to use the masked model; without it, synonyms are not run [default: auto]
    #[arg(long, value_enum, help_heading = "Synonyms")]
    models: Option<Mode>,
}

pub fn run(
    Arguments { label, tolerance, common, model, changes, models }: &Arguments,
    config: &Config,
) -> Result<Exit> {
    let choice = changes.choice(model.settings(config).with(*models, None));
    let options = Options { label: label.clone(), tolerance: *tolerance };
    common.run("systematicity", model, config, |job, open, tell| {
        job.systematicity(&choice, &options, open, tell)
    })
}
