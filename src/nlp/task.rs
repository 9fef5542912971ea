//! What a model is asked of each input.

use clap::ValueEnum;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Task {
    /// The class of a text
    Classify,
    /// The answer to a question, about its context if it has one
    Answer,
    /// Whether a premise entails a hypothesis
    Entail,
    /// The class of two texts together, such as duplicate or not
    Pair,
    /// The named entities of a text
    Entities,
}

impl Task {
    /// What the input's two texts are called. A task of one text has no second.
    pub fn roles(self) -> (&'static str, Option<&'static str>) {
        match self {
            Task::Classify | Task::Entities => ("text", None),
            Task::Answer => ("question", Some("context")),
            Task::Entail => ("premise", Some("hypothesis")),
            Task::Pair => ("text", Some("text_pair")),
        }
    }

    /// Whether its second text is changed as freely as its first. A context is not.
    pub fn is_pair(self) -> bool {
        matches!(self, Task::Entail | Task::Pair)
    }
}
