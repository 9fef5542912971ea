//! A clause that bounds a number, such as "never more than 500", holds though the rest of its sentence was not read.

use super::said::Said;
use crate::english::{Token, TokenKind};
use crate::javadoc::java::{Section, Topic};
use crate::javadoc::oracle::{Condition, Reason};
use crate::javadoc::translate::ground::reading::{Reading, Scope};
use crate::javadoc::translate::language::text::Sentence;
use crate::javadoc::translate::language::{List, Start};

/// Adds to a `@return`, or to a sentence of the description, that was not read in full.
pub fn add(scope: &Scope, section: &Section, sentence: &Sentence, said: &mut Said) {
    let lexicon = &scope.language.lexicon;
    let is_whole = !said.oracles.is_empty() && !said.has_lost();
    if is_whole || sentence.is_aside || sentence.is_item || sentence.is_glossed {
        return;
    }
    let reading = scope.reading_results(section, &sentence.tokens);
    if scope.member.returns.number().is_some() && sentence.has_word_of(List::BoundCue, lexicon) {
        reading.bounds().into_iter().for_each(|bound| add_bound(bound, said));
    }
    reading.any_count().into_iter().for_each(|own| said.absorb(own));
}

fn add_bound(bound: Condition, said: &mut Said) {
    let mut known = said.oracles.iter().filter_map(|own| own.claim.postcondition());
    if !known.any(|own| own.disjuncts().iter().flat_map(Condition::conjuncts).any(|it| *it == bound)) {
        said.ensure(Condition::TRUE, bound, false);
        said.lose(Reason::NoParse);
    }
}

impl Reading<'_> {
    fn bounds(&self) -> Vec<Condition> {
        let is = |list| move |token: &Token| self.lexicon.has(list, &token.word);
        // Such a value may be a result that lies outside the bounds.
        let is_sentinel = |own: &Token| {
            is(List::BoundDoubt)(own)
                || own.kind != TokenKind::Symbol && own.text.starts_with('-')
                || own.kind == TokenKind::Code
                    && !own.is_name
                    && !std::ptr::eq(own, &self.tokens[self.tokens.len() - 1])
        };
        let is_summary = std::ptr::eq(self.summary(), self.tokens);
        let is_of_result = self.section.topic == Topic::Return
            || is_summary && self.is_calm()
            || self.lexicon.opens(List::BoundSubject, self.tokens);
        if !is_of_result || self.told().any(is_sentinel) {
            return Vec::new();
        }
        let mut found = Vec::new();
        for (number, part) in self.tokens.split(is(List::EffectBreak)).enumerate() {
            // What follows a condition may hang on it, and so may the clause before it.
            let end = part.iter().position(is(List::EffectBinding));
            let clauses: Vec<_> = split_clauses(&part[..end.unwrap_or(part.len())], |rest| {
                self.lexicon.opens(List::BoundJoint, rest)
            });
            for (at, clause) in clauses.iter().enumerate().take(clauses.len() - usize::from(end.is_some())) {
                let start = if number + at == 0 { Start::BoundedNoun } else { Start::Bounding };
                let reading = self.scope.reading_results(self.section, clause);
                let bound = reading.best(start, |term| {
                    let meaning = reading.result_is(term, false);
                    let unread = meaning.unread;
                    (meaning, unread)
                });
                found.extend(bound.filter(|own| own.unread == 0).map(|own| own.necessary));
            }
        }
        // In "0 for a child, and never less than 20", the first clause is an exception.
        let told: Vec<_> = self.told().collect();
        let named = told
            .windows(2)
            .filter(|own| own[0].kind == TokenKind::Symbol && own[1].kind == TokenKind::Number);
        let result = self.checker.result().ok();
        let named: Vec<_> = named
            .filter_map(|own| self.tested(&format!("a == {}", own[1].text), &[result.as_ref()?]))
            .collect();
        let parts = found.iter().flat_map(|own: &Condition| own.conjuncts().to_vec());
        parts.filter(|part| named.iter().all(|own| own.excludes(&part.negated()))).collect()
    }
}

/// At each comma, and before each word that `opens` a clause of its own.
fn split_clauses(tokens: &[Token], opens: impl Fn(&[Token]) -> bool) -> Vec<&[Token]> {
    let (mut clauses, mut start) = (Vec::new(), 0);
    for at in 1..tokens.len() {
        if tokens[at].is(",") || at > start && opens(&tokens[at..]) {
            clauses.push(&tokens[start..at]);
            start = at + usize::from(tokens[at].is(","));
        }
    }
    clauses.push(&tokens[start..]);
    clauses
}
