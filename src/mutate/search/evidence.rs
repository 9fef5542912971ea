//! What the search has seen of a survivor so far.

use super::new_test::NewTest;
use crate::mutate::hosts::Meaning;

/// A smaller fall in confidence leaves no room for a threshold that is safe from the luck of training.
const NOTABLE_FALL: f64 = 0.1;

#[derive(Default)]
pub struct Evidence {
    /// Each has failed on it.
    pub tests: Vec<NewTest>,
    /// The first text that it understands or answers otherwise.
    pub difference: Option<String>,
    /// The greatest, among the texts that it understands as the original does.
    pub fall: Option<Fall>,
}

pub struct Fall {
    pub amount: f64,
    pub text: String,
    /// It has not been run.
    pub test: NewTest,
}

impl Evidence {
    pub fn weigh(
        &mut self,
        text: &str,
        original: &Meaning,
        mutated: &Meaning,
        test: impl FnOnce() -> NewTest,
    ) {
        let amount = fall(original, mutated);
        if self.fall.as_ref().is_none_or(|greatest| amount > greatest.amount) {
            self.fall = Some(Fall { amount, text: text.to_owned(), test: test() });
        }
    }
}

impl Fall {
    pub fn is_notable(&self) -> bool {
        self.amount >= NOTABLE_FALL
    }
}

/// Rounded, so that the last bits of one processor's arithmetic do not change a record.
fn fall(original: &Meaning, mutated: &Meaning) -> f64 {
    ((original.confidence - mutated.confidence).max(0.0) * 1e3).round() / 1e3
}

/// A percentage halfway between the two confidences, if they are notably apart.
pub fn threshold(original: &Meaning, mutated: &Meaning) -> Option<u32> {
    (fall(original, mutated) >= NOTABLE_FALL)
        .then_some(((original.confidence + mutated.confidence) * 50.0) as u32)
}
