//! Where a call puts a thing, or takes it from: under a key, or at the head of a list.

use super::super::said::Said;
use crate::english::{Token, tokenize};
use crate::javadoc::java::{Literal, Member, Topic, Type};
use crate::javadoc::oracle::{Comparison, Condition, Firmness, Value, ValueKind};
use crate::javadoc::translate::ground::holdings::holds;
use crate::javadoc::translate::ground::profile::words_of;
use crate::javadoc::translate::ground::reading::Reading;
use crate::javadoc::translate::language::List;
use crate::javadoc::translate::sole;

impl Reading<'_> {
    /// Of a summary: what `save(name, account)` is given, `find(name)` gives back.
    pub(super) fn filed(&self) -> Option<Said> {
        let member = self.scope.member;
        (member.parameters.len() == 2 && member.returns == Type::Void && self.puts_in() && self.acts())
            .then_some(())?;
        let (held, value) = (self.under_key()?, self.checker.parameter(1));
        (!self.told().any(|own| self.lexicon.has(List::EffectNotAsGiven, &own.word))).then_some(())?;
        let (is_given, is_free) = (Condition::null(value.clone()).negated(), Condition::null(held.clone()));
        let same = self.same_amount(held, value);
        let mut said = Said::ensuring(Condition::and([is_given.clone(), is_free.clone()]), same.clone());
        let says = |list| self.told().any(|own| self.lexicon.has(list, &own.word));
        if says(List::EffectOverwriting) && !says(List::WordDenial) {
            said.ensure(Condition::and([is_given, is_free.negated(), same.negated()]), same, false);
        }
        Some(said.at_most(Firmness::Usual))
    }

    /// "An existing entry is never overwritten."
    pub(super) fn unreplaced(&self) -> Option<Said> {
        let held = self.under_key().filter(|_| self.acts())?;
        Some(Said::ensuring(Condition::null(held.clone()).negated(), self.alike(held.clone(), held.old())))
    }

    /// What the receiver has under the first of two arguments, or null. It has the type of the second.
    fn under_key(&self) -> Option<Value> {
        let [key, value] = <[Value; 2]>::try_from(self.checker.parameters().collect::<Vec<_>>()).ok()?;
        // A `String` may be anything that is known of the key, so the getter must speak of this one.
        let speaks_of_it = |own: &Member| {
            let (name, mut told) = (self.names_of(&value), words_of(&own.name));
            let is_plain = told.iter().all(|word| self.lexicon.has(List::MethodLookingUp, word));
            told.extend(words_of(own.comment.as_ref().map_or("", |it| &it.text)));
            !self.is_bare_value(&value.ty)
                || name.last().is_some_and(|noun| {
                    told.contains(noun) || is_plain && self.lexicon.has(List::NounValue, noun)
                })
        };
        let gives_value = |own: &Member| {
            self.first_argument(&own.returns, "java/util/Optional").as_ref() == Some(&value.ty)
                && speaks_of_it(own)
        };
        let (this, key) = (self.checker.this().ok().filter(|_| self.is_plain(&value.ty))?, [key]);
        let mut found = self.told_answers(&this, &key, gives_value);
        if found.is_empty() {
            found = self.questions(&this, &key, gives_value);
        }
        Some(self.any_call(&sole(found)?, "orElse", &[Value::literal(Literal::Null)])?.uncast())
    }

    /// "Drops every stop at the given address."
    pub(super) fn purged(&self) -> Option<Said> {
        let (view, key) = (self.whole_view(&self.changed_receiver()?)?, sole(self.checker.parameters())?);
        self.first_argument(&view.ty, "java/util/Collection").filter(|own| *own == key.ty)?;
        let is_there = holds(self.any_call(&view, "contains", &[key])?);
        Some(Said::ensuring(is_there.clone(), is_there.negated()))
    }

    /// "The top card" is the first in a list that has "the top first".
    pub(super) fn first_in_line(&self) -> Option<Said> {
        let member = self.scope.member;
        let opening =
            self.tokens.iter().take(WORD_REACH).find(|own| self.lexicon.has(List::PlaceLeading, &own.word));
        let word = opening.filter(|_| member.parameters.is_empty() && !self.is_container(&member.returns))?;
        let (result, view) = (self.checker.result().ok()?, self.whole_view(&self.checker.this().ok()?)?);
        let element = self.first_argument(&view.ty, "java/util/List")?;
        let ValueKind::Call { name, .. } = &view.kind else { return None };
        let getter = member.class.members().find(|own| own.name == *name && own.parameters.is_empty())?;
        let leads = |words: &[Token]| {
            words[0].word == word.word
                && words[1..].iter().any(|own| self.lexicon.has(List::PlaceFirst, &own.word))
        };
        let told = tokenize(&getter.comment.as_ref()?.text);
        let is_plain =
            self.section.topic == Topic::Return || !self.lexicon.has_any(List::MentionNarrowing, self.tokens);
        (told.windows(3).any(leads)
            && is_plain
            && !self.told().any(|own| self.lexicon.has(List::PlaceDoubt, &own.word)))
        .then_some(())?;
        let found = match &result.ty {
            Type::Class { arguments, .. }
                if result.ty.is_class("java/util/Optional") && arguments.first() == Some(&element) =>
            {
                self.any_call(&result, "orElse", &[Value::literal(Literal::Null)])?
            }
            ty => Some(result.clone()).filter(|_| *ty == element)?,
        };
        let has_any = Condition::compare(self.size_of(&view)?, Comparison::NotEqual, Value::int(0));
        let first = self.any_call(&view, "get", &[Value::int(0)])?.uncast().old();
        Some(Said::ensuring(has_any, self.alike(found, first)))
    }
}

/// How far into a sentence the word may stand that tells which thing it is about.
const WORD_REACH: usize = 6;
