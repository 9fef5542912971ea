//! The flags of the commands that read questions and their contexts.

use std::num::NonZero;

use crate::nlp::Contexts;

#[derive(clap::Args)]
pub struct ContextArgument {
    /// The context of the questions that --text gives
    #[arg(
        long,
        value_name = "TEXT",
        conflicts_with = "data",
        allow_hyphen_values = true,
        help_heading = "Data"
    )]
    context: Option<String>,
}

impl ContextArgument {
    pub fn text(&self) -> Option<&str> {
        self.context.as_deref()
    }
}

#[derive(clap::Args)]
pub struct QuestionArguments {
    #[command(flatten)]
    context: ContextArgument,
    /// Cut each context to whole sentences around its reference answer, about this many words
    #[arg(long, value_name = "WORDS", help_heading = "Data")]
    passage: Option<NonZero<usize>>,
}

impl QuestionArguments {
    pub fn contexts(&self) -> Contexts<'_> {
        Contexts { given: self.context.text(), passage: self.passage.map(NonZero::get) }
    }
}
