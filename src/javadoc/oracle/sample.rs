//! Code from a comment that runs as it stands, with the results that the comment shows for it.

use super::java_literal;
use crate::javadoc::java::{ClassName, Literal, Snippet};

#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    pub steps: Vec<Step>,
    /// The text speaks of failure, or the code lacks a value, so an exception may be meant.
    pub may_throw: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// A statement, which may call JUnit's common assertions.
    Do(Snippet),
    Show(Show),
}

/// An expression, and the result that stands beside it.
#[derive(Clone, Debug, PartialEq)]
pub struct Show {
    pub value: Snippet,
    pub shown: Shown,
    /// The statement to make in its place if the result is not asserted.
    pub otherwise: Option<Snippet>,
    /// The result may be a remark, or depend on what the code does not show. So another result breaks nothing.
    pub is_loose: bool,
    /// The value is printed, so a reader cannot see the blanks at its ends.
    pub is_printed: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shown {
    Literal(Literal),
    /// A number with a point, and how many places follow that. It may be rounded.
    Decimal(f64, usize),
    /// An expression that gives an equal value.
    Java(Snippet),
    /// The value as it prints, more or less: `[1, 2]`, `2024-01-31`.
    Text(String),
}

impl Sample {
    pub fn shows(&self) -> impl Iterator<Item = &Show> {
        self.steps.iter().filter_map(|step| if let Step::Show(show) = step { Some(show) } else { None })
    }

    /// Each step on one line, with `->` before a result.
    pub fn lines(&self, class: &dyn Fn(&ClassName) -> String) -> Vec<String> {
        let line = |step: &Step| match step {
            Step::Do(code) => code.spell(class),
            Step::Show(Show { value, shown, is_loose, .. }) => {
                let shown = match shown {
                    Shown::Literal(literal) => java_literal(literal),
                    Shown::Decimal(number, places) => format!("{number:.places$}"),
                    Shown::Java(code) => code.spell(class),
                    Shown::Text(text) => text.clone(),
                };
                format!("{} -> {shown}{};", value.spell(class), if *is_loose { " (perhaps)" } else { "" })
            }
        };
        let joined = |text: String| text.lines().map(str::trim).collect::<Vec<_>>().join(" ");
        self.steps.iter().map(line).map(joined).collect()
    }
}
