//! Finds the argument that a `@throws` blames, where its phrase fits no parameter word for word.

use super::profile::{Evidence, Fit, Nouns, words_of};
use super::reading::Reading;
use super::referent::{Focus, Referent, one_of};
use crate::english::{Token, TokenKind, is_plural};
use crate::javadoc::java::Topic;
use crate::javadoc::oracle::{Reason, Value};
use crate::javadoc::translate::language::List;
use crate::javadoc::translate::sole;

impl Reading<'_> {
    /// The argument that an exception blames, though not every word of the phrase is known of it.
    pub fn culprit(&self, words: &[Token], focus: Focus) -> Referent {
        let blames_argument = matches!(&self.section.topic, Topic::Throws(exception)
            if ["java/lang/IllegalArgumentException", "java/lang/NullPointerException"].iter().any(|own| exception.is_class(own)));
        let is_doubtful = |word: &Token| {
            self.lexicon.has(List::NounDerived, &word.word)
                || self.lexicon.ends(List::AffixParticiple, &word.word)
                || word.kind == TokenKind::Code && words.len() > 1
        };
        let is_one = words.last().is_some_and(|word| !is_plural(&word.word));
        if !blames_argument || !focus.is_subject || !is_one || words.iter().any(is_doubtful) {
            return Referent::Unknown(Reason::Ungrounded);
        }
        let nouns = Nouns::of(words, self.lexicon);
        one_of(
            self.sole_quantity(&nouns)
                .or_else(|| self.named_amount(&nouns))
                .or_else(|| self.sole_of_its_kind(words, &nouns))
                .into_iter()
                .collect(),
        )
    }

    /// "The pattern list", of a member that takes just one list. Neither that nor the receiver may
    /// have a part that is called so.
    fn sole_of_its_kind(&self, words: &[Token], nouns: &Nouns) -> Option<Value> {
        let head =
            Nouns { words: vec![nouns.words.get(nouns.head).filter(|_| words.len() > 1)?.clone()], head: 0 };
        let is_such = |fit: Fit| fit.head >= Evidence::Kind;
        let has_part = |owner: &Value| {
            (1..=words.len()).any(|length| self.accessor(owner, &words[..length], false).is_ok())
        };
        let fits = |own: &Value, is_enough: &dyn Fn(Fit) -> bool| {
            self.scope
                .profile_of(own)
                .and_then(|profile| profile.fit(&head, self.lexicon))
                .is_some_and(is_enough)
        };
        let objects = self.checker.parameters().filter(|own| own.ty.is_reference());
        let only = sole(objects.filter(|own| fits(own, &|fit| fit.head > Evidence::Generic)))?;
        // In "the source list", the first word may be another parameter's.
        let is_spoken_for =
            |own: Value| own != only && self.names_of(&own).iter().any(|word| nouns.has(word));
        (fits(&only, &is_such)
            && !self.checker.parameters().any(is_spoken_for)
            && !self.receiver_fit(&head).is_some_and(is_such)
            && !has_part(&only)
            && !self.checker.this().is_ok_and(|this| has_part(&this)))
        .then_some(only)
    }

    /// "The indent amount": a number's whole name, and a word for how much.
    fn named_amount(&self, nouns: &Nouns) -> Option<Value> {
        let (_, name) =
            nouns.words.split_last().filter(|(last, _)| self.lexicon.has(List::NounMagnitude, last))?;
        sole(self.checker.parameters().filter(|own| own.ty.number().is_some() && self.names_of(own) == name))
    }

    /// "The skip length", of `skip(long n)`: the member's name or its one parameter's has a word of the phrase.
    /// Or both are words for how much, as "the capacity" and `size` are.
    fn sole_quantity(&self, nouns: &Nouns) -> Option<Value> {
        let [only] = self.scope.member.parameters.as_slice() else { return None };
        let names = [words_of(&self.scope.member.name), words_of(&only.name)].concat();
        ((only.ty.number().is_some() || only.ty.is_class("java/time/Duration"))
            && (nouns
                .words
                .iter()
                .any(|word| names.contains(word) && !self.lexicon.has(List::AnyValue, word))
                || nouns.words.iter().all(|word| self.lexicon.has(List::NounMagnitude, word))
                    && words_of(&only.name).iter().all(|word| self.lexicon.has(List::NounMagnitude, word))))
        .then(|| self.checker.parameter(0))
    }
}
