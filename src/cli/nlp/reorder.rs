//! `docoracle nlp reorder`.

use anyhow::Result;
use clap::builder::BoolishValueParser;
use clap::value_parser;

use super::common::Common;
use super::judge::JudgeArguments;
use super::model::ModelArguments;
use super::questions::QuestionArguments;
use crate::cli::config::Config;
use crate::cli::exit::Exit;
use crate::nlp::ReorderOptions;

#[derive(clap::Args)]
pub struct Arguments {
    /// How many of a question's keywords change places: those that RAKE scores highest
    #[arg(long, value_name = "K", default_value_t = 6, value_parser = value_parser!(u8).range(2..=20))]
    keywords: u8,
    /// The most permutations of one question, past which a seeded sample is taken; 0 for rewrites only
    #[arg(long, value_name = "N", default_value_t = 720, value_parser = value_parser!(u32).range(..=50_000))]
    permutations: u32,
    /// Whether to find the layer at which a variant's hidden states part from its question's [default: on for an encoder]
    #[arg(long, value_name = "on|off", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    layers: Option<bool>,
    #[command(flatten)]
    judge: JudgeArguments,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    questions: QuestionArguments,
    #[command(flatten)]
    model: ModelArguments,
}

pub fn run(arguments: &Arguments, config: &Config) -> Result<Exit> {
    let Arguments { keywords, permutations, layers, judge, common, questions, model } = arguments;
    let options = ReorderOptions {
        contexts: questions.contexts(),
        comparing: judge.comparing(&model.settings(config)),
        most_keywords: usize::from(*keywords),
        most_permutations: *permutations as usize,
        has_layers: *layers,
    };
    common.run("reorder", model, config, |job, open, tell| job.reorder(&options, open, tell))
}
