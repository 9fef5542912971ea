//! Whether an expected answer exists in a given one. Knows nothing of where either came from.

mod alignment;
mod alike;
mod classic;
mod dates;
mod lexicon;
mod meaning;
mod numbers;
mod overlap;
mod pieces;
mod stance;
mod terms;
mod text;

use std::fmt;

use rayon::prelude::*;
use serde::Serialize;

pub use self::stance::{abstains, yes_or_no};
use crate::models::{Model, Settings};
use crate::system::error::Error;

/// The default measure's scores are laid out around it.
const THRESHOLD: f32 = 0.5;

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
    fn new(score: f32, reason: Reason) -> Judgement {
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

/// Judges whether an expected answer exists in a given English answer.
///
/// ```
/// use docoracle::{Existence, Reason};
///
/// let measure = Existence::rules();
/// let question = "When did the bridge open?";
/// assert!(measure.judge(question, "3 May 1932", "It opened on May 3rd, 1932.")?.exists);
/// assert_eq!(measure.judge(question, "3 May 1932", "May 4, 1932")?.reason, Reason::OtherDate);
/// assert_eq!(measure.judge(question, "1932", "Not in 1932.")?.reason, Reason::Negated);
/// assert_eq!(measure.judge(question, "1932", "I don't know.")?.reason, Reason::Abstained);
/// # Ok::<(), docoracle::Error>(())
/// ```
#[derive(Debug)]
pub struct Existence(Method);

#[derive(Debug)]
enum Method {
    Rules,
    Helped(Model),
    Classic(Model),
}

impl Existence {
    /// The default measure without models. It starts no process, reads no file, and never fails.
    pub fn rules() -> Existence {
        Existence(Method::Rules)
    }

    /// The default measure, with an entailment model for what the rules leave open.
    ///
    /// # Errors
    /// If the `docoracle-models` worker is not installed, or the model cannot be downloaded.
    pub fn with_model() -> Result<Existence, Error> {
        Model::entailment(&Settings::default()).map(Existence::helped_by).map_err(Error)
    }

    /// The measure of Chen, Jin and Xie (2021), with the embedding model's vectors of single words.
    ///
    /// # Errors
    /// As for [`Existence::with_model`].
    pub fn classic() -> Result<Existence, Error> {
        Model::embedding(&Settings::default()).map(Existence::classic_by).map_err(Error)
    }

    pub(crate) fn helped_by(entailment: Model) -> Existence {
        Existence(Method::Helped(entailment))
    }

    pub(crate) fn classic_by(embedding: Model) -> Existence {
        Existence(Method::Classic(embedding))
    }

    /// Judges one answer. With a model, [`Existence::judge_all`] is much faster for many.
    ///
    /// # Errors
    /// If a model fails.
    pub fn judge(&self, question: &str, expected: &str, answer: &str) -> Result<Judgement, Error> {
        Ok(self.judge_all(&[Comparison::new(question, expected, answer)])?[0])
    }

    /// One judgement for each comparison, in order. None depends on the others.
    ///
    /// # Errors
    /// If a model fails.
    pub fn judge_all(&self, comparisons: &[Comparison]) -> Result<Vec<Judgement>, Error> {
        let by_rules = || comparisons.par_iter().map(overlap::judge).collect();
        match &self.0 {
            Method::Rules => Ok(by_rules()),
            Method::Helped(model) => meaning::review(comparisons, by_rules(), model).map_err(Error),
            Method::Classic(model) => classic::judge(comparisons, model).map_err(Error),
        }
    }
}

#[cfg(test)]
mod tests;
