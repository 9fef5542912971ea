//! What the existence measure is asked, and what it answers. Knows nothing of how.

use std::fmt;

use serde::Serialize;

/// The default measure's scores are laid out around it.
pub const THRESHOLD: f32 = 0.5;

/// An answer to judge.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comparison {
    /// May be empty. An answer gets little credit for repeating it.
    pub question: String,
    /// Alternatives, of which one is enough.
    pub expected: Vec<String>,
    /// A bare span or whole paragraphs.
    pub answer: String,
}

impl Comparison {
    /// A comparison with one expected answer. Alternatives can be pushed onto [`expected`](Self::expected).
    pub fn new(question: &str, expected: &str, answer: &str) -> Comparison {
        Comparison { question: question.into(), expected: vec![expected.into()], answer: answer.into() }
    }
}

/// What [`Existence`] made of a [`Comparison`], for the alternative that fared best.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Judgement {
    /// From 0 to 1. It ranks answers, and is not a probability.
    pub score: f32,
    /// Whether the score is above the threshold: 0.5, or 0.6 for the classic measure.
    pub exists: bool,
    /// What decided it.
    pub reason: Reason,
}

impl Judgement {
    pub(super) fn new(score: f32, reason: Reason) -> Judgement {
        Judgement { score, exists: score > THRESHOLD, reason }
    }
}

/// Why the expected answer was found, or was not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reason {
    /// The answer has the expected words, or other forms of them.
    Words,
    /// A model found the same meaning in other words.
    Meaning,
    /// Too little of the expected answer is there.
    Missing,
    /// The answer is empty, or says that it does not know.
    Abstained,
    /// The answer denies the expected one, or says its opposite.
    Negated,
    /// The answer has another number or unit.
    OtherNumber,
    /// The answer has another date.
    OtherDate,
    /// The answer has another name that shares a part with the expected one.
    OtherName,
}

impl fmt::Display for Reason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Reason::Words => "it has the expected words",
            Reason::Meaning => "it means the same",
            Reason::Missing => "it lacks the expected answer",
            Reason::Abstained => "it gives no answer",
            Reason::Negated => "it says the opposite",
            Reason::OtherNumber => "it has another number",
            Reason::OtherDate => "it has another date",
            Reason::OtherName => "it has another name",
        })
    }
}
