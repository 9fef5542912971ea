//! Tries a rule on its examples. What an example's `=` lines mean is not known here.

use super::parser;
use super::rules::{Example, Grammar};
use super::vocabulary::Vocabulary;
use crate::english::token::Token;

impl<V: Vocabulary> Grammar<V> {
    /// Why an example fails, if its rule does not match all the tokens, or a near miss's does.
    pub fn mismatch(&self, example: &Example, tokens: &[Token]) -> Option<String> {
        let is_match = parser::ends(self, example.rule, tokens, 0..1).contains(&tokens.len());
        let verb = if example.is_near_miss { "must not match" } else { "does not match" };
        (is_match == example.is_near_miss)
            .then(|| format!("{}: the rule {verb} \"{}\"", self.rules[example.rule].place, example.text))
    }

    /// Whether the example's rule matches some run of the tokens.
    pub fn matches_part(&self, example: &Example, tokens: &[Token]) -> bool {
        !parser::ends(self, example.rule, tokens, 0..tokens.len()).is_empty()
    }
}
