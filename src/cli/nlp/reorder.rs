//! `docoracle nlp reorder`.

use anyhow::Result;
use clap::value_parser;

use super::common::Common;
use super::judge::JudgeArguments;
use super::model::ModelArguments;
use super::questions::QuestionArguments;
use crate::cli::Exit;
use crate::cli::config::Config;
use crate::models::Model;
use crate::nlp::Report;
use crate::nlp::reorder::Reorder;

#[derive(clap::Args)]
pub struct Arguments {
    /// How many of a question's keywords change places: those that RAKE scores highest
    #[arg(long, value_name = "K", default_value_t = 6, value_parser = value_parser!(u8).range(2..=20))]
    keywords: u8,
    /// The most permutations of one question, past which a seeded sample is taken; 0 for rewrites only
    #[arg(long, value_name = "N", default_value_t = 720, value_parser = value_parser!(u32).range(..=50_000))]
    permutations: u32,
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
    let effort = arguments.common.effort(config);
    let (table, questions, skipped) = arguments.questions.read(&arguments.common, &effort)?;
    let model = arguments.model.open(config)?;
    let settings = arguments.model.settings(config);
    let judge = arguments.judge.open(config, Some(settings.device))?;
    let embedding =
        arguments.judge.mode(config).attempt("the embedding model", "", || Model::embedding(&settings))?;
    let reorder = Reorder {
        model: &model,
        embedding: embedding.as_ref(),
        judge: &judge,
        most_keywords: arguments.keywords.into(),
        most_permutations: arguments.permutations as usize,
    };
    let (relations, notes) = reorder.run(&questions, &effort)?;
    let report = Report {
        model: model.name().into(),
        inputs: questions.len(),
        skipped,
        relations,
        notes,
        ..Report::default()
    };
    arguments.common.conclude("reorder", &model, &table, report, &effort, config)
}
