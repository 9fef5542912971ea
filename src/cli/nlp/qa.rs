//! `docoracle nlp qa`

use std::num::NonZero;

use anyhow::{Result, ensure};
use serde::Serialize;

use super::common::Common;
use super::judge::JudgeArguments;
use super::model::ModelArguments;
use super::questions::QuestionArguments;
use crate::cli::Exit;
use crate::cli::config::Config;
use crate::cli::output::print;
use crate::nlp::Role;
use crate::nlp::qa::{self, Kind};
use crate::nlp::questions::Question;
use crate::system::data::Place;
use crate::system::records::write_record;

#[derive(clap::Args)]
#[command(mut_arg("model", |model| model.required(false).required_unless_present("statements")))]
pub struct Arguments {
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    questions: QuestionArguments,
    /// MR1, MR2, MR3, added-to-question, added-to-context, added-to-both [default: all]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', value_parser = kind, help_heading = "Relations")]
    relation: Vec<Kind>,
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

fn kind(name: &str) -> Result<Kind, String> {
    let known = Kind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name.trim()));
    known.ok_or_else(|| format!("the relations are {}", Kind::ALL.map(Kind::name).join(", ")))
}

pub fn run(arguments: &Arguments, config: &Config) -> Result<Exit> {
    let effort = arguments.common.effort(config);
    let (table, questions, skipped) = arguments.questions.read(&arguments.common, &effort)?;
    let Some(model) = &arguments.model else { return write_statements(&questions) };
    let is_asked = |kind: &Kind| arguments.relation.is_empty() || arguments.relation.contains(kind);
    let kinds: Vec<_> = Kind::ALL.into_iter().filter(is_asked).collect();
    let existence = arguments.judge.open(config, Some(model.settings(config).device))?;
    let model = model.open(config)?;
    let mut report = qa::test(&questions, &kinds, arguments.follow_ups.get(), &model, &existence, &effort)?;
    report.inputs = table.rows.len();
    report.skipped.merge(&skipped, "");
    if !arguments.relation.is_empty() {
        report.relations.iter_mut().for_each(|relation| relation.role = Role::Asked);
    }
    arguments.common.conclude("qa", &model, &table, report, &effort, config)
}

#[derive(Serialize)]
struct Record<'a> {
    #[serde(flatten)]
    place: Place,
    question: &'a str,
    answer: Option<&'a String>,
    statement: Option<String>,
    skipped: Option<&'static str>,
}

fn write_statements(questions: &[Question]) -> Result<Exit> {
    let has_answers = questions.iter().any(|question| !question.references.is_empty());
    ensure!(
        has_answers,
        "--statements needs answers, and the data has none; --column answers=NAME names them"
    );
    print(|out| {
        for (question, statement) in questions.iter().zip(qa::statements(questions)) {
            let record = Record {
                place: question.place,
                question: &question.text,
                answer: question.references.first(),
                skipped: statement.as_ref().err().copied(),
                statement: statement.ok(),
            };
            write_record(out, "declarative", record)?;
        }
        Ok(())
    })?;
    Ok(Exit::Clean)
}
