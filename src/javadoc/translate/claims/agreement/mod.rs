//! Translates what ties a member to another: they agree, or one undoes the other.

mod indifference;
mod keys;
mod of_class;
mod overloads;
mod replacement;
mod sentences;
mod trips;

use std::sync::Arc;

use self::of_class::OfClass;
use self::replacement::Replacement;
use self::trips::Trip;
use super::said::Said;
use crate::english::{Token, TokenKind};
use crate::javadoc::java::{Class, Method, Place, Section, Symbols};
use crate::javadoc::translate::ground::reading::Scope;
use crate::javadoc::translate::language::text::Sentence;
use crate::javadoc::translate::language::{Language, List};

/// What the comments and the names in a class say of its members together.
#[derive(Default)]
pub struct Ties {
    trips: Vec<Trip>,
    replacement: Option<Replacement>,
    of_class: Option<OfClass>,
}

impl Ties {
    pub fn of(class: &Arc<Class>, symbols: &Symbols, language: &Language) -> Self {
        Self {
            trips: trips::of(class, symbols, language),
            replacement: Replacement::of(class, symbols, language),
            of_class: OfClass::of(class, symbols, language),
        }
    }

    /// The statements that they make of this member. The section is any of its own.
    pub fn statements(&self, scope: &Scope, section: &Section) -> Vec<(String, Place, Said)> {
        let reading = scope.reading(section, &[]);
        let trips = self.trips.iter().filter_map(|trip| trip.statement(&reading));
        let replaced = self.replacement.iter().filter_map(|own| own.statement(&reading));
        trips.chain(replaced).chain(self.of_class.iter().flat_map(|own| own.statements(scope))).collect()
    }
}

/// Adds the agreements to what a sentence of the description has been found to say.
pub fn add(scope: &Scope, section: &Section, sentences: &[Sentence], sentence: &Sentence, said: &mut Said) {
    let lexicon = &scope.language.lexicon;
    let reading = scope.reading(section, &sentence.tokens);
    let member = scope.member;
    let is_longer =
        |other: &Method| other.name == member.name && other.parameters.len() == member.parameters.len() + 1;
    let is_quoted_cue = |token: &Token| {
        token.kind == TokenKind::Quoted && lexicon.is_mentioned(List::AgreementCue, &token.text)
    };
    let has_cue = sentence.has_word_of(List::AgreementCue, lexicon)
        || sentence.tokens.iter().any(is_quoted_cue)
        || keys::may_have_keys(member)
        || matches!(member.parameters.as_slice(), [only] if only.ty.is_class("java/lang/String"))
            && [List::AgreementIgnoring, List::AgreementIgnored]
                .iter()
                .all(|list| sentence.has_word_of(*list, lexicon))
        || sentence.has_word_of(List::AgreementDefaulting, lexicon)
            && member.class.methods.iter().any(is_longer);
    if has_cue && !sentence.is_aside && !sentence.is_item {
        said.complete(reading.agreements());
    }
    if sentences.first().is_some_and(|summary| std::ptr::eq(summary, sentence)) {
        said.absorb(reading.twins());
    }
}
