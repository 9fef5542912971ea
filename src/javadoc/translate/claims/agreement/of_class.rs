//! What a class's comment says of its order, of its equality and of a new object, as statements of `compareTo`, of
//! `equals` and of its constructor.

use super::super::said::Said;
use super::keys::may_have_keys;
use crate::english::{Token, same_stem, split_identifier};
use crate::javadoc::java::{Class, Place, Section, Symbols, Topic, Type};
use crate::javadoc::oracle::Firmness;
use crate::javadoc::translate::ground::reading::Scope;
use crate::javadoc::translate::language::text::{self, Sentence};
use crate::javadoc::translate::language::{Language, List};

/// How many tokens may stand before the word that tells whom a sentence is about: "A new account".
const SUBJECT_REACH: usize = 3;

pub struct OfClass {
    section: Section,
    /// Those that are about the class's own objects.
    sentences: Vec<Sentence>,
}

impl OfClass {
    pub fn of(class: &Class, symbols: &Symbols, language: &Language) -> Option<Self> {
        let lexicon = &language.lexicon;
        class.comment.as_ref().filter(|own| lexicon.is_mentioned(List::ClassCue, &own.text))?;
        let (spans, name) = (symbols.class_description(class), split_identifier(class.name.simple()));
        let is_subject = |word: &str| {
            lexicon.has(List::ClassSubject, word) || name.last().is_some_and(|own| same_stem(own, word))
        };
        let mut sentences = text::sentences(&spans, lexicon, &|_| false);
        // The first sentence says what the class is, and "sorted by date" there is as likely said of its content.
        let has_no_content =
            class.fields.iter().map(|own| &own.ty).chain(class.components.iter().map(|own| &own.ty)).all(
                |ty| {
                    !matches!(ty, Type::Array(_) | Type::Variable { .. })
                        && !matches!(ty, Type::Class { arguments, .. } if !arguments.is_empty())
                },
            );
        let is_joint = |token: &Token| lexicon.has(List::ClassJoint, &token.word);
        sentences.retain_mut(|own| {
            let is_first = own.start == (0, 0);
            let is_own = |clause: &[Token]| match is_first {
                true => has_no_content && lexicon.opens(List::ClassOrdering, clause),
                false => {
                    clause.iter().take(SUBJECT_REACH).any(|token| is_subject(&token.word))
                        || lexicon.opens(List::ClassOrdering, clause)
                }
            };
            // What comes before the class's own clause is dropped, unless it may be a condition.
            let starts = (0..own.tokens.len())
                .filter(|at| if *at == 0 { !is_first } else { is_joint(&own.tokens[at - 1]) });
            let start = starts
                .into_iter()
                .find(|at| is_own(&own.tokens[*at..]))
                .filter(|at| !lexicon.has_any(List::EffectBinding, &own.tokens[..*at]));
            own.tokens.drain(..start.unwrap_or_default());
            start.is_some() && !(own.is_aside || own.is_item || own.is_glossed)
        });
        let place = class.place.clone()?;
        let section =
            Section { topic: Topic::Description, spans, place, inherited_from: None, aliases: Vec::new() };
        Some(Self { section, sentences })
    }

    pub fn statements(&self, scope: &Scope) -> Vec<(String, Place, Said)> {
        let member = scope.member;
        // A second constructor may restore an old object, and a comment of the member's own knows better.
        let is_birth = member.is_constructor()
            && member.class.methods.iter().filter(|own| own.is_constructor()).count() == 1;
        let has_keys = may_have_keys(member) && !scope.symbols.has_own_text(member);
        if !is_birth && !has_keys {
            return Vec::new();
        }
        let read = |sentence: &Sentence| {
            let reading = scope.reading(&self.section, &sentence.tokens);
            let said = if is_birth { reading.birth().at_most(Firmness::Usual) } else { reading.agreements() };
            let (text, place) = sentence.source(&self.section.spans);
            (!said.oracles.is_empty()).then_some((text, place, said))
        };
        self.sentences.iter().filter_map(read).collect()
    }
}
