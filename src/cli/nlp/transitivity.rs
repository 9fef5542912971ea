//! `docoracle nlp transitivity`.

use anyhow::Result;

use super::common::Common;
use super::model::ModelArguments;
use crate::cli::config::Config;
use crate::cli::exit::Exit;
use crate::english::changes::Frame;
use crate::nlp::transitivity::Options;

#[derive(clap::Args)]
pub struct Arguments {
    /// For an entailment model, the sentence that each word is put in [default: "It is about {}."]
    #[arg(long, value_name = "TEXT", value_parser = Frame::parse, conflicts_with_all = ["label", "separator"])]
    template: Option<Frame>,
    /// For a pair classifier, a class that should be transitive (repeatable) [default: synonym, hypernym]
    #[arg(long, value_name = "NAME")]
    label: Vec<String>,
    /// For a classifier that takes both words as one text, what stands between them
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    separator: Option<String>,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    model: ModelArguments,
}

pub fn run(
    Arguments { template, label, separator, common, model }: &Arguments,
    config: &Config,
) -> Result<Exit> {
    let options = Options { template: template.clone(), labels: label.clone(), separator: separator.clone() };
    common.run("transitivity", model, config, |job, open, _| job.transitivity(&options, open))
}
