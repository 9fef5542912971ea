//! Grounds a plural that takes in the receiver: "the two ranges" and "the currencies" of `plus(Money other)`.

use super::profile::{Evidence, Nouns};
use super::reading::Reading;
use super::referent::{Focus, Referent, open_group};
use crate::english::{Token, is_plural};
use crate::javadoc::java::Type;
use crate::javadoc::oracle::{Checked, Reason, Target, Value, ValueKind};
use crate::javadoc::translate::language::{Form, List, Term};

impl Reading<'_> {
    /// The receiver and the one parameter of its class, if the words are a name for that class.
    pub fn peers_called(&self, words: &[Token]) -> Option<Referent> {
        let this = self.checker.this().ok()?;
        let mut peers = self.checker.parameters().filter(|other| other.ty.erasure() == this.ty.erasure());
        let (Some(peer), None) = (peers.next(), peers.next()) else { return None };
        let nouns = Nouns::of(words, self.lexicon);
        let is_meant = self.receiver_fit(&nouns).is_some_and(|fit| fit.head > Evidence::Generic)
            && self.fits(&nouns).iter().all(|(index, _)| peer.as_parameter() == Some(*index))
            && !nouns.has_any(List::AnyParameter, self.lexicon)
            && !self.lexicon.has_any(List::Given, self.tokens)
            && !words.iter().any(|word| word.is_name)
            && self.accessor(&this, words, false).is_err();
        is_meant.then(|| open_group(vec![Referent::One(this), Referent::Likely(peer)]))
    }

    pub fn peers_if_plural(&self, words: &[Token]) -> Option<Referent> {
        words.last().filter(|word| is_plural(&word.word)).and_then(|_| self.peers_called(words))
    }

    /// "The other range".
    pub fn other_peer(&self, words: &[Token]) -> Referent {
        let rest = words.split_first().filter(|(first, _)| self.lexicon.has(List::NounOther, &first.word));
        match rest.and_then(|(_, rest)| self.peers_called(rest)) {
            Some(Referent::Group { mut members, .. }) => members.swap_remove(1),
            _ => Referent::Unknown(Reason::Ungrounded),
        }
    }

    /// "The bucket", in a class whose comment starts "A token bucket that ...".
    pub fn receiver_as_introduced(&self, words: &[Token]) -> Referent {
        let is_so_called = || {
            let ([noun], Some(comment)) = (words, &self.scope.member.class.comment) else { return None };
            let mut opening = comment.text.split_whitespace().filter(|word| !word.starts_with(['/', '*']));
            opening.next().filter(|first| self.lexicon.has(List::Article, &first.to_lowercase()))?;
            let mut head = "";
            for word in opening.take_while(|word| !self.lexicon.has(List::NounStop, word)) {
                head = word.trim_end_matches(['.', ',', ':', ';']);
                if head.len() < word.len() {
                    break;
                }
            }
            let is_free = self.fits(&Nouns::of(words, self.lexicon)).is_empty();
            (noun.word == head && is_free && !is_plural(head) && !self.lexicon.has(List::AnyValue, head))
                .then_some(())
        };
        Referent::checked(is_so_called().ok_or(Reason::Ungrounded).and_then(|()| self.checker.this()))
    }

    /// "Either range".
    pub fn either_peer(&self, things: &Term) -> Option<Referent> {
        let Form::Several(words) = things.likeliest().form() else { return None };
        self.peers_called(self.tokens_of(words))
    }

    /// What is compared in "the currencies differ": the two inputs that have or are a currency.
    pub fn counterparts(&self, subject: &Term) -> Option<Referent> {
        let words =
            subject.readings().iter().flat_map(Term::readings).find_map(|term| match term.form() {
                Form::The(words) | Form::Several(words) => Some(self.tokens_of(words)),
                _ => None,
            })?;
        let nouns = Nouns::of(words, self.lexicon);
        let named = self.fits(&nouns);
        let is_named = |input: &Value| {
            named
                .iter()
                .any(|(index, fit)| input.as_parameter() == Some(*index) && fit.head >= Evidence::Kind)
        };
        let part = |input: Value| match nouns.words.as_slice() {
            _ if is_named(&input) => Some(input),
            [noun] if self.lexicon.has(List::TextOperand, noun) => self.extent_of(&input).ok(),
            [noun] if self.lexicon.has(List::NounExtent, noun) && matches!(input.ty, Type::Array(_)) => {
                self.extent_of(&input).ok()
            }
            _ => self.part_called(&input, words).ok(),
        };
        let mut parts: Vec<_> = self.checker.parameters().filter_map(part).collect();
        if parts.len() != 2 {
            parts.splice(..0, self.checker.this().ok().and_then(part));
        }
        // "The sequences are of different lengths", of a member that takes two arrays of a kind.
        if parts.is_empty()
            && self.lexicon.has_any(List::NounExtent, self.tokens)
            && words.last().is_some_and(|last| is_plural(&last.word))
        {
            parts.extend(self.checker.parameters().filter(|own| own.ty.is_reference()));
            parts.retain(|own| {
                self.extent_of(own).is_ok() && words.len() == 1 && !nouns.has_any(List::NounRow, self.lexicon)
            });
        }
        let is_pair = matches!(parts.as_slice(), [a, b] if a.ty == b.ty);
        is_pair.then(|| open_group(parts.into_iter().map(Referent::One).collect()))
    }

    /// In "its currency differs from that of the other", the same attribute of another owner.
    pub fn likewise(&self, owner: &Value, focus: Focus) -> Checked<Value> {
        let target = Target::of(owner.clone());
        match focus.it.and_then(Referent::value).map(|it| &it.kind) {
            Some(ValueKind::Call { name, arguments, .. }) if arguments.is_empty() => {
                self.checker.call(&target, name, &[])
            }
            Some(ValueKind::Length(_)) => self.extent_of(owner),
            _ => Err(Reason::Ungrounded),
        }
    }
}
