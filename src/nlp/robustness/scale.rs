//! What a classifier's scores say: which classes it chose, how surely, and how much it favours a text.

use anyhow::Result;

use crate::models::Scores;
use crate::nlp::labels::{self, ENTAILMENT};

const THRESHOLD: f64 = 0.5;
/// Probabilities of classes that exclude each other sum to 1, but for rounding and for minor classes left out.
const EXCLUSIVE_SUMS: std::ops::RangeInclusive<f64> = 0.5..=1.05;
/// A model whose top score is never lower, and never reaches the threshold, ranks its classes, as by similarity.
const LEAST_FAVOURITE: f64 = 0.1;

/// What the user says of the scores.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scoring {
    /// The class that a direction is about.
    pub label: Option<String>,
    /// How far its score may move the wrong way.
    pub tolerance: Option<f64>,
    /// How far any score may move where the class must stay.
    pub max_shift: Option<f64>,
    /// Without it, the scores tell.
    pub is_multi_label: Option<bool>,
    pub threshold: Option<f64>,
}

#[derive(Clone)]
pub struct Scale {
    /// Where each label is chosen by itself, the least score that does so.
    pub threshold: Option<f64>,
    /// The labels that speak for a text, and those that speak against it.
    pub positive: Vec<String>,
    pub negative: Vec<String>,
}

impl Scale {
    /// `all` holds at least one answer.
    pub fn of<'a>(all: impl Iterator<Item = &'a Scores> + Clone, scoring: &Scoring) -> Result<Self> {
        let first = all.clone().next().expect("there is an answer");
        let is_multi_label =
            scoring.is_multi_label.unwrap_or_else(|| scoring.threshold.is_some() || are_independent(all));
        let threshold = is_multi_label.then(|| scoring.threshold.unwrap_or(THRESHOLD));
        let having = |test: &dyn Fn(&str) -> bool| -> Vec<String> {
            first.0.iter().map(|own| own.0.clone()).filter(|label| test(&label.to_lowercase())).collect()
        };
        let (positive, negative) = match &scoring.label {
            Some(name) => {
                let label = labels::find(first, name)?;
                let is_binary = first.0.len() == 2 && !is_multi_label;
                (vec![label.to_owned()], having(&|other| is_binary && other != label.to_lowercase()))
            }
            None => (
                having(&|label| {
                    label.ends_with("positive") || ["pos", ENTAILMENT, "4 stars", "5 stars"].contains(&label)
                }),
                having(&|label| label.ends_with("negative") || ["neg", "1 star", "2 stars"].contains(&label)),
            ),
        };
        Ok(Self { threshold, positive, negative })
    }

    pub fn chosen<'a>(&self, scores: &'a Scores) -> Vec<&'a str> {
        match self.threshold {
            Some(threshold) => {
                scores.0.iter().filter(|own| own.1 >= threshold).map(|own| own.0.as_str()).collect()
            }
            None => vec![scores.top().0],
        }
    }

    /// How far the top class is ahead of the next, or the least sure label from the threshold, of 1 at most.
    pub fn lead(&self, scores: &Scores) -> f64 {
        let (label, top) = scores.top();
        match self.threshold {
            Some(threshold) => scores.0.iter().map(|own| 2.0 * (own.1 - threshold).abs()).fold(1.0, f64::min),
            None => {
                top - scores
                    .0
                    .iter()
                    .filter(|own| own.0 != label)
                    .map(|own| own.1)
                    .reduce(f64::max)
                    .unwrap_or(0.0)
            }
        }
    }

    /// It moves as the positive score of two does. With a neutral class, a fall of the negative score is half a rise.
    pub fn favour(&self, scores: &Scores) -> f64 {
        let sum = |labels: &[String]| labels.iter().filter_map(|label| scores.get(label)).sum::<f64>();
        match self.negative.is_empty() {
            true => sum(&self.positive),
            false => (1.0 + sum(&self.positive) - sum(&self.negative)) / 2.0,
        }
    }
}

/// Whether they are probabilities of which several, or none, can be high. One label that is always 1 is a softmax's.
fn are_independent<'a>(mut all: impl Iterator<Item = &'a Scores> + Clone) -> bool {
    let is_free = |scores: &Scores| match scores.0[..] {
        [(_, only)] => only != 1.0,
        _ => !EXCLUSIVE_SUMS.contains(&scores.0.iter().map(|own| own.1).sum()),
    };
    let ranks =
        |scores: &Scores| scores.0.len() > 1 && (LEAST_FAVOURITE..THRESHOLD).contains(&scores.top().1);
    !all.clone().all(ranks)
        && all.clone().flat_map(|scores| &scores.0).all(|own| (0.0..=1.0).contains(&own.1))
        && all.any(is_free)
}
