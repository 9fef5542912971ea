//! Translates `@throws`.

use super::meaning::Meaning;
use super::reading::{Reading, Scope};
use super::referent::Focus;
use super::said::Said;
use super::text::Sentence;
use crate::english::{Term, TokenKind};
use crate::javadoc::java::{Section, Type};
use crate::javadoc::oracle::{Claim, Condition, Reason};

pub fn translate(scope: &Scope, section: &Section, sentences: &[Sentence], exception: &Type) -> Said {
    let exception = exception.erasure();
    if !scope.checker(section).can_name_type(&exception) {
        return Said::lost(Reason::Ungrounded);
    }
    let grammar = &scope.language.grammar;
    let mut main = sentences.iter().filter(|sentence| !sentence.is_aside);
    let Some(first) = main.next() else { return Said::lost(Reason::NoParse) };
    let lists_causes = first.tokens.len() <= 2
        || ["any", "one", "either"]
            .iter()
            .any(|word| first.tokens.windows(2).any(|pair| pair[0].is(word) && pair[1].is("of")));
    let is_cause = |sentence: &&Sentence| {
        let adds = sentence.tokens.iter().take(2).any(|token| token.is("if"))
            && ["also", "or", "thrown"].iter().any(|word| sentence.tokens[0].is(word));
        adds || (sentence.is_item && lists_causes && sentence.is_first_in_block)
    };
    let (causes, comments): (Vec<_>, Vec<_>) = main.partition(is_cause);
    let is_hedged = comments.iter().any(|sentence| sentence.has_word_of("hedge", grammar))
        || sentences.iter().any(|sentence| sentence.is_aside && sentence.has_word_of("aside_hedge", grammar));
    let mut said = Said::default();
    for sentence in [first].into_iter().chain(causes) {
        let reading = scope.reading(section, &sentence.tokens);
        let found = reading.best("Throws", |term| {
            let mut said = Said::default();
            reading.throws(term, &exception, is_hedged, &mut said);
            let unread = said.unread;
            (said, unread)
        });
        said.absorb(found.unwrap_or_else(|| Said::lost(Reason::NoParse)));
    }
    // What else the text says may be another cause, so other calls may throw this too.
    if !comments.is_empty() || first.is_glossed {
        said.lost.get_or_insert(Reason::NoParse);
    }
    if said.oracles.is_empty() && names_a_stranger(scope, section, first) {
        said.lost = Some(Reason::Stale);
    }
    said
}

/// Whether the sentence starts by comparing a name that is nowhere else in the comment or class.
fn names_a_stranger(scope: &Scope, section: &Section, sentence: &Sentence) -> bool {
    let [first, subject, rest @ ..] = sentence.tokens.as_slice() else { return false };
    let name = subject.text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default();
    let is_compared = subject.text[name.len()..].trim_start().starts_with(['<', '>', '='])
        || (name == subject.text && rest.first().is_some_and(|verb| verb.is("is")));
    let others = scope
        .sections
        .iter()
        .filter(|(other, _)| !matches!(other.topic, crate::javadoc::java::Topic::Throws(_)));
    first.is("if")
        && subject.kind == TokenKind::Code
        && is_compared
        && name.starts_with(char::is_lowercase)
        && section.inherited_from.is_none()
        && scope.checker(section).parameter_named(name).is_none()
        && scope.symbols.field(&scope.member.class.name, name).is_none()
        && !others.flat_map(|(other, _)| &other.spans).any(|span| {
            span.text
                .to_lowercase()
                .split(|c: char| !c.is_alphanumeric())
                .any(|word| word == name.to_lowercase())
        })
}

impl Reading<'_> {
    fn throws(&self, term: &Term, exception: &Type, is_optional: bool, said: &mut Said) {
        match term.parts() {
            ("may", [inner]) => self.throws(inner, exception, true, said),
            ("then", parts) => parts.iter().for_each(|part| self.throws(part, exception, is_optional, said)),
            ("when", [condition]) if !condition.is_none() => {
                said.throws(&self.meaning(condition, Focus::default()), exception, is_optional);
            }
            _ => {}
        }
    }
}

impl Said {
    /// The exception is demanded where the text surely holds, and allowed where it might.
    pub fn throws(&mut self, cause: &Meaning, exception: &Type, is_optional: bool) {
        self.note(cause);
        if cause.sufficient.looks_back() || cause.necessary.looks_back() {
            return self.lost = Some(Reason::IllTyped);
        }
        let (sure, exception) = (cause.sufficient.simplified(), exception.clone());
        if !is_optional {
            self.claim(Claim::Throws { guard: sure.clone(), exception: exception.clone() }, cause.model);
        }
        let possible =
            if cause.necessary == Condition::TRUE { sure.clone() } else { cause.necessary.simplified() };
        if is_optional || possible != sure {
            self.claim(Claim::Allows { guard: possible, exception }, cause.model);
        }
    }
}
