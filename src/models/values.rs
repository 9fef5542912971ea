//! What callers give to a model and get back. Knows nothing of how it travels.

use std::fmt;
use std::ops::Range;

/// What became of one input.
pub type Outcome<T> = Result<T, Refusal>;

/// Why an input has no result, such as "it is empty". The other inputs are still answered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(pub String);

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A score for each label, sorted by label.
#[derive(Clone, Debug, PartialEq)]
pub struct Scores(pub Vec<(String, f64)>);

impl Scores {
    /// The predicted label. A tie goes to the first.
    pub fn top(&self) -> (&str, f64) {
        let best = self.0.iter().reduce(|best, next| if next.1 > best.1 { next } else { best });
        best.map_or(("", 0.0), |(label, score)| (label, *score))
    }

    /// By its exact spelling, or else ignoring case.
    pub fn get(&self, label: &str) -> Option<f64> {
        let exact = self.0.iter().find(|(name, _)| name == label);
        exact
            .or_else(|| self.0.iter().find(|(name, _)| name.eq_ignore_ascii_case(label)))
            .map(|found| found.1)
    }

    /// `None` unless one label is "entailment". A two-way model's `not_entailment` is neutral.
    pub fn entailment(&self) -> Option<Entailment> {
        Some(Entailment {
            entailment: self.get("entailment")? as f32,
            neutral: self.get("neutral").or_else(|| self.get("not_entailment")).unwrap_or(0.0) as f32,
            contradiction: self.get("contradiction").unwrap_or(0.0) as f32,
        })
    }
}

/// How likely it is that the premise implies the hypothesis, says nothing of it, or denies it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entailment {
    pub entailment: f32,
    pub neutral: f32,
    pub contradiction: f32,
}

/// A text or a pair, with the bytes of each whose hidden states are wanted.
#[derive(Clone, Debug, Default)]
pub struct Spanned<'a> {
    pub text: &'a str,
    pub spans: Vec<Range<usize>>,
    pub pair: Option<&'a str>,
    pub pair_spans: Vec<Range<usize>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct States {
    /// For each span of the text and then of its pair, the mean over the tokens that it touches.
    pub vectors: Vec<Vec<f32>>,
    /// From the same pass, if the model is a classifier and gives them.
    pub scores: Option<Scores>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    /// `None` when the model gives none. A text may still say that it does not know.
    pub text: Option<String>,
    pub score: Option<f64>,
}

/// A text with the bytes to mask.
#[derive(Clone, Debug)]
pub struct Gap<'a> {
    pub text: &'a str,
    pub span: Range<usize>,
}

/// A named entity, or a tagger's piece of one, with its bytes in the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entity {
    pub span: Range<usize>,
    pub label: String,
}
