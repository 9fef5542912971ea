//! `docoracle nlp qa`

use std::num::NonZero;

use anyhow::Result;

use super::common::Common;
use super::judge::JudgeArguments;
use super::model::ModelArguments;
use super::questions::QuestionArguments;
use crate::cli::config::Config;
use crate::cli::exit::Exit;
use crate::cli::output::print;
use crate::nlp::QaOptions;
use crate::nlp::qa::Family;
use crate::nlp::report::declaratives;

#[derive(clap::Args)]
#[command(mut_arg("model", |model| model.required(false).required_unless_present("statements")))]
pub struct Arguments {
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    questions: QuestionArguments,
    /// MR1, MR2, MR3, added-to-question, added-to-context, added-to-both [default: all]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', value_parser = family, help_heading = "Relations")]
    relation: Vec<Family>,
    /// The most wh-questions that MR1 and MR3 ask about one statement
    #[arg(long, value_name = "N", default_value = "1", help_heading = "Relations")]
    follow_ups: NonZero<usize>,
    /// Ask no model: write what each question and its answer in DATA state, as JSON Lines
    #[arg(long, conflicts_with_all = ["model", "relation", "html", "export", "text"], help_heading = "Relations")]
    statements: bool,
    #[command(flatten, next_help_heading = "Relations")]
    judge: JudgeArguments,
    #[command(flatten)]
    model: Option<ModelArguments>,
}

fn family(name: &str) -> Result<Family, String> {
    let known = Family::ALL.into_iter().find(|family| family.name().eq_ignore_ascii_case(name.trim()));
    known.ok_or_else(|| format!("the relations are {}", Family::ALL.map(Family::name).join(", ")))
}

pub fn run(arguments: &Arguments, config: &Config) -> Result<Exit> {
    let contexts = arguments.questions.contexts();
    let Some(model) = &arguments.model else {
        let statements = arguments.common.begin(config)?.statements(&contexts)?;
        print(|out| declaratives::write(out, &statements))?;
        return Ok(Exit::Clean);
    };
    let options = QaOptions {
        contexts,
        comparing: arguments.judge.comparing(&model.settings(config)),
        relations: &arguments.relation,
        follow_ups: arguments.follow_ups.get(),
    };
    arguments.common.run("qa", model, config, |job, open, tell| job.qa(&options, open, tell))
}
