//! A variant of a question with its answer, beside the question and its own. Asks nothing.

use super::rewrites::Rule;
use crate::english::bleu;
use crate::nlp::questions::Question;

/// The drift from which two questions' states count as apart.
const APART: f64 = 0.2;

pub struct Variant {
    pub text: String,
    /// None for a permutation.
    pub rule: Option<Rule>,
}

/// An answer of `None` is an abstention.
pub struct Pairing<'a> {
    pub question: &'a Question,
    pub variant: &'a Variant,
    pub original: Option<String>,
    pub answer: Option<String>,
    pub distance: usize,
    pub cosine: Option<f64>,
    /// How far either answer exists in the other, and whether one does. None if either is an abstention.
    pub agreement: Option<(f32, bool)>,
    /// How far its words' states are from the original's at each layer, if it is in that sample. At 1, they are as
    /// far as different words are.
    pub drifts: Option<Vec<f64>>,
}

impl Pairing<'_> {
    /// Against the original's answer, if there was one. An abstention scores 0.
    pub fn bleu(&self) -> Option<f64> {
        self.original.as_ref().map(|original| bleu(self.answer.as_deref().unwrap_or(""), &[original]))
    }

    pub fn reference_bleu(&self, answer: &Option<String>) -> Option<f64> {
        let references = &self.question.references;
        (!references.is_empty()).then(|| bleu(answer.as_deref().unwrap_or(""), references))
    }

    /// The first layer at which its states are apart from the original's.
    pub fn parts_at(&self) -> Option<usize> {
        self.drifts.as_ref()?.iter().position(|&drift| drift >= APART)
    }

    pub fn differs(&self) -> bool {
        self.agreement.is_some_and(|(_, agrees)| !agrees)
    }
}
