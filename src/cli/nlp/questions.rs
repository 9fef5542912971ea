//! The flags of the commands that read questions and their contexts.

use std::num::NonZero;

use anyhow::Result;

use super::common::Common;
use crate::nlp::questions::{self, Question};
use crate::nlp::{Effort, Skips};
use crate::system::data::Table;

#[derive(clap::Args)]
pub struct QuestionArguments {
    /// The context of the questions that --text gives
    #[arg(
        long,
        value_name = "TEXT",
        conflicts_with = "data",
        allow_hyphen_values = true,
        help_heading = "Data"
    )]
    context: Option<String>,
    /// Cut each context to whole sentences around its reference answer, about this many words
    #[arg(long, value_name = "WORDS", help_heading = "Data")]
    passage: Option<NonZero<usize>>,
}

impl QuestionArguments {
    pub fn read(&self, common: &Common, effort: &Effort) -> Result<(Table, Vec<Question>, Skips)> {
        let mut table = common.read(&questions::columns(), effort)?;
        if let Some(context) = &self.context {
            table.rows.iter_mut().for_each(|row| row.set(questions::CONTEXT, context));
        }
        if !table.has(questions::CONTEXT) {
            let cure =
                if common.is_tried() { "--context gives one" } else { "--column context=NAME names it" };
            table.notes.push(format!("the questions have no context; {cure}"));
        }
        let mut skipped = Skips::default();
        let questions = questions::read(&table, self.passage.map(NonZero::get), &mut skipped);
        Ok((table, questions, skipped))
    }
}
