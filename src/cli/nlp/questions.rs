//! The flags of the commands that read questions and their contexts.

use std::num::NonZero;

use crate::nlp::Contexts;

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
    pub fn contexts(&self) -> Contexts<'_> {
        Contexts { given: self.context.as_deref(), passage: self.passage.map(NonZero::get) }
    }
}
