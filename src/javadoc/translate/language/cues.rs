//! Tells text that claims something from text that only describes, without reading either. Knows no member.

use std::borrow::Cow;

use super::lexicon::{Lexicon, List};
use crate::english::{Token, TokenKind};
use crate::javadoc::java::Formula;

/// Where a text stands, which decides what counts as a claim in it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Any part of a `@param`.
    Argument,
    /// A phrase for the result.
    Result,
    /// The first sentence of a description, which repeats the member's name and those of its parameters.
    Summary,
    /// Any other whole sentence.
    Sentence,
}

impl Lexicon {
    pub fn claims(&self, tokens: &[Token], role: Role) -> bool {
        let tokens = &*self.without(List::ClaimNone, tokens);
        let has = |list| self.has_phrase(list, tokens);
        let is_anywhere = || has(List::ClaimAny) || (0..tokens.len()).any(|at| self.is_quantity(tokens, at));
        match role {
            Role::Argument => is_anywhere(),
            Role::Result => {
                is_anywhere()
                    || has(List::ClaimOutcome)
                    || has(List::ClaimTie)
                    || (0..tokens.len()).any(|at| self.ties_result(tokens, at))
            }
            _ if self.opens(List::ClaimAdvice, tokens) => false,
            _ if self.opens(List::ClaimReturning, tokens) => self.claims(&tokens[1..], Role::Result),
            _ => {
                let is_argument = |token: &Token| {
                    self.is_parameter(token) && (role == Role::Sentence || token.kind == TokenKind::Code)
                };
                is_anywhere() || has(List::ClaimOutcome) || has(List::Given) || tokens.iter().any(is_argument)
            }
        }
    }

    /// A parameter after the head of the phrase, a string, a call, or a participle that carries the phrase on.
    fn ties_result(&self, tokens: &[Token], at: usize) -> bool {
        let token = &tokens[at];
        let is_past_head = tokens[..at].iter().any(|earlier| self.has(List::Preposition, &earlier.word));
        let is_participle = at > 1
            && [List::AffixParticiple, List::AffixGerund].iter().any(|list| self.ends(*list, &token.word))
            && !self.has(List::ClaimNoParticiple, &token.word)
            && tokens.get(at + 1).is_some_and(|next| self.has(List::NounStop, &next.word) || next.is_name);
        is_participle
            || (self.is_parameter(token) && (is_past_head || token.kind == TokenKind::Code))
            || token.kind == TokenKind::Quoted
            || (token.kind == TokenKind::Code
                && matches!(Formula::parse(&token.text), Some(Formula::Binary(..) | Formula::Call { .. })))
    }

    /// A parameter may be called `a` or `to`, and the word is then more often English.
    fn is_parameter(&self, token: &Token) -> bool {
        token.is_name && !self.has(List::Filler, &token.word)
    }

    /// A number, a range or a comparison. The digit of "argument 2" and the brackets of `List<T>` are none.
    fn is_quantity(&self, tokens: &[Token], at: usize) -> bool {
        let token = &tokens[at];
        let is_noun = |word: &Token| word.kind == TokenKind::Word && !self.has(List::NounStop, &word.word);
        match token.kind {
            TokenKind::Number => {
                !tokens[..at].last().is_some_and(is_noun)
                    && Formula::parse(&token.text.replace(',', "")).is_some()
            }
            TokenKind::Word => self.has(List::TextSpan, &token.word),
            TokenKind::Symbol => !token.glued && token.text.contains(['<', '>', '=']),
            TokenKind::Code => {
                token.text.contains(['<', '>', '='])
                    && matches!(Formula::parse(&token.text), Some(Formula::Binary(..)))
            }
            TokenKind::Quoted => false,
        }
    }

    /// The tokens that are in none of the list's phrases.
    fn without<'t>(&self, list: List, mut tokens: &'t [Token]) -> Cow<'t, [Token]> {
        if !self.has_phrase(list, tokens) {
            return tokens.into();
        }
        let mut kept = Vec::with_capacity(tokens.len());
        while let Some(first) = tokens.first() {
            let length = self.opening(list, tokens);
            kept.extend(length.is_none().then(|| first.clone()));
            tokens = &tokens[length.unwrap_or(1)..];
        }
        kept.into()
    }
}
