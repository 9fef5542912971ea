//! `docoracle nlp compositionality`.

use std::path::PathBuf;

use anyhow::Result;

use super::common::Common;
use super::model::ModelArguments;
use crate::cli::config::Config;
use crate::cli::exit::Exit;
use crate::nlp::{Monotonicity, Tables};

#[derive(clap::Args)]
pub struct Arguments {
    /// The word pairs, if DATA is contexts [default: the "insertions" file beside it, or built-in ones]
    #[arg(long, value_name = "FILE", alias = "insertions")]
    pairs: Option<PathBuf>,
    /// The contexts, if DATA is word pairs [default: the "contexts" file beside it, or built-in ones]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["pairs", "text"])]
    contexts: Option<PathBuf>,
    /// For the contexts that do not say
    #[arg(long, value_enum)]
    monotonicity: Option<Monotonicity>,
    /// The layer that the probe reads: 0 is the embeddings, and -1 the last
    #[arg(long, value_name = "N", default_value_t = -2, allow_negative_numbers = true)]
    layer: i32,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    model: ModelArguments,
}

pub fn run(arguments: &Arguments, config: &Config) -> Result<Exit> {
    let Arguments { pairs, contexts, monotonicity, layer, common, model } = arguments;
    let tables =
        Tables { pairs: pairs.as_deref(), contexts: contexts.as_deref(), monotonicity: *monotonicity };
    common.run("compositionality", model, config, |job, open, _| job.compositionality(&tables, *layer, open))
}
