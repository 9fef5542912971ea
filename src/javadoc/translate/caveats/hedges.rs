//! Tells a sentence that hedges, and the claims that it is about.

use super::words::{has, has_after, is};
use crate::english::{Token, TokenKind};
use crate::javadoc::oracle::{Claim, Spared, Statement};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hedging {
    /// "Implementations may accept it."
    Licence,
    /// "The check is not guaranteed."
    Disclaimer,
    /// "However, a closed tank takes nothing."
    Exemption,
    /// "Tests whether the tank is full."
    Question,
}

impl Hedging {
    pub fn of(tokens: &[Token]) -> Option<Self> {
        let is_permitted = has("permission", tokens) && !has_after("negator", "permission", 1, tokens);
        let is_for_others = ["implementer", "overriding", "departing"].iter().any(|list| has(list, tokens));
        if has("other-matter", tokens) {
            None
        } else if is_permitted && is_for_others {
            Some(Self::Licence)
        } else if has("unsure", tokens) || has_after("promise", "negator", 3, tokens) {
            Some(Self::Disclaimer)
        } else if has("contrast", &tokens[..tokens.len().min(1)])
            || has_after("exemption", "exempting", 1, tokens)
        {
            Some(Self::Exemption)
        } else {
            has("asking", tokens).then_some(Self::Question)
        }
    }

    /// `follows`: the sentence comes right after the statement's own.
    pub fn spares(self, tokens: &[Token], statement: &Statement, follows: bool) -> Option<Spared> {
        let is_about_result = statement.oracles.iter().any(|own| matches!(own.claim, Claim::Ensures { .. }));
        let names_exception = |token: &Token| {
            let demanded = statement.oracles.iter().filter_map(|own| own.claim.demanded()?.class_name());
            demanded.into_iter().any(|class| token.text == class.simple())
        };
        let is_on_topic = match is_about_result {
            true => has("about-result", tokens),
            false => has("about-throwing", tokens) || tokens.iter().any(names_exception),
        };
        match self {
            Self::Licence => {
                // "May return a copy" takes nothing from "never null", and "may return null" does.
                let names_value =
                    tokens.iter().any(|token| token.kind == TokenKind::Number || is("null", token));
                let is_general = has("overriding", tokens) || has("departing", tokens);
                (is_general || is_on_topic && (!is_about_result || names_value)).then_some(Spared::Overrides)
            }
            Self::Disclaimer => {
                let points_back = follows && tokens.iter().take(3).any(|token| is("pointer", token));
                (is_on_topic || points_back).then_some(Spared::SomeCalls)
            }
            Self::Question => {
                let is_bare = statement.text.trim_end_matches('.').parse::<bool>().is_ok();
                is_bare.then_some(Spared::SomeCalls)
            }
            Self::Exemption => (follows || is_on_topic).then_some(Spared::SomeCalls),
        }
    }
}
