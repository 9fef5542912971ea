//! A call that brings its receiver, or the object that it makes, into some state.

use super::super::said::Said;
use crate::english::{Tag, Token, TokenKind, inflect, same_stem, split_identifier};
use crate::javadoc::java::{Topic, Type};
use crate::javadoc::oracle::effects::is_immutable;
use crate::javadoc::oracle::{Claim, Condition, Firmness, Test, Value, ValueKind};
use crate::javadoc::translate::ground::profile::Nouns;
use crate::javadoc::translate::ground::reading::Reading;
use crate::javadoc::translate::ground::referent::{Focus, Referent};
use crate::javadoc::translate::language::{Form, List, Term, Words};

impl Reading<'_> {
    pub(super) fn gives_own_class(&self) -> bool {
        let member = self.scope.member;
        member.is_constructor()
            || matches!(&member.returns, Type::Class { name, .. } if *name == member.class.name)
    }

    /// The object that shows what the call did: the one that it makes or derives, or else its receiver.
    pub(super) fn successor(&self) -> Option<Value> {
        let member = self.scope.member;
        let is_sealed = || self.scope.is_unmodifiable(&member.class);
        let derives = || {
            split_identifier(&member.name)
                .first()
                .is_some_and(|verb| self.lexicon.has(List::MethodDeriving, verb))
                || is_sealed()
        };
        match self.checker.this() {
            // A `withX` may name its own class by a type variable, and give a changed copy.
            Ok(_) if matches!(member.returns, Type::Variable { .. }) && derives() => None,
            Ok(this) if !self.gives_own_class() => {
                Some(this).filter(|_| !self.has_fixed_state() && !is_sealed())
            }
            Ok(this) if !derives() => self.returns_itself().then_some(this),
            _ => self.checker.result().ok().filter(|_| self.gives_own_class()),
        }
    }

    /// With only constants for fields, "sets the bits" speaks of an argument or of the result.
    fn has_fixed_state(&self) -> bool {
        let class = &self.scope.member.class;
        let mut fields = class.fields.iter().filter(|own| !own.modifiers.is_static).peekable();
        class.superclass.as_ref().is_none_or(|own| *own == Type::object())
            && !class.modifiers.is_abstract
            && fields.peek().is_some()
            && fields.all(|own| own.modifiers.is_final && is_immutable(&own.ty))
    }

    /// A member that returns its own class may give a changed copy, or a part of the receiver.
    fn returns_itself(&self) -> bool {
        let is_setter = split_identifier(&self.scope.member.name)
            .first()
            .is_some_and(|verb| self.lexicon.has(List::MethodStoring, verb));
        let mut tags = self.scope.sections.iter().filter(|(own, _)| own.topic == Topic::Return);
        match tags.next().and_then(|(_, sentences)| sentences.first()) {
            Some(first) => self.lexicon.opens(List::TagItself, &first.tokens),
            None => is_setter,
        }
    }

    /// The receiver, if that is what the call changes.
    pub(super) fn changed_receiver(&self) -> Option<Value> {
        self.successor().filter(|own| own.kind == ValueKind::This)
    }

    /// Whether the words start with the member's own verb, or with a word for any call.
    pub(super) fn names_own_deed(&self, words: &[Token]) -> bool {
        let name = split_identifier(&self.scope.member.name);
        let says = |word: &Token| {
            let own = word.text.split('(').next().unwrap_or_default();
            own == &*self.scope.member.name || name.first().is_some_and(|verb| same_stem(verb, &word.word))
        };
        let is_call = |word: &&Token| self.lexicon.has(List::EffectCalling, &word.word);
        let mut rest = words.iter().take_while(|word| word.kind != TokenKind::Symbol).skip_while(is_call);
        rest.next().is_none_or(|word| says(word) || self.lexicon.has(List::EffectRepeating, &word.word))
    }

    pub(super) fn becomes(&self, state: &Term, firmness: Firmness) -> Option<Said> {
        let state = self.meaning(state, Focus::default());
        let condition = state.necessary.clone();
        let is_of_receiver = condition.slots().contains(&0);
        // An argument that is a number or a string is the same afterwards, so the text means something else.
        let can_change = |index: usize| !self.observations(&self.checker.parameter(index)).is_empty();
        let is_apt = match is_of_receiver {
            // No call changes an object's class.
            _ if matches!(&condition, Condition::Test { test: Test::InstanceOf(object, _), .. } if object.slot().is_some()) => {
                false
            }
            true => self.changed_receiver().is_some(),
            false => condition.parameters().into_iter().any(can_change),
        };
        let mut said = is_apt.then(|| self.reached(condition, firmness))?;
        said.note(&state);
        Some(said)
    }

    /// The same effects, where the condition surely holds.
    pub(super) fn in_case(&self, condition: &Term, effects: Said) -> Option<Said> {
        let case = self.meaning(condition, Focus::default());
        let mut said = Said { lost: effects.lost, unread: effects.unread, ..Said::default() };
        for oracle in effects.oracles.into_iter().filter(|_| !case.sufficient.looks_back()) {
            let Claim::Ensures { guard, condition } = oracle.claim else { return None };
            // "A closed door stays closed" would otherwise ask for one that is not.
            let guard = if case.sufficient.excludes(&guard) { Condition::TRUE } else { guard };
            said.absorb(
                Said::ensuring(Condition::and([case.sufficient.clone(), guard]), condition)
                    .at_most(oracle.firmness),
            );
        }
        said.note(&case);
        Some(said)
    }

    /// What is only usual must not hold for having held already.
    pub(super) fn reached(&self, condition: Condition, firmness: Firmness) -> Said {
        let is_new = !firmness.is_stated() && !condition.looks_back();
        Said::ensuring(if is_new { condition.negated() } else { Condition::TRUE }, condition)
            .at_most(firmness)
    }

    /// "Creates an empty cart."
    pub(super) fn made(&self, noun: Words, quality: &Term) -> Option<Said> {
        let made = self.successor().filter(|_| self.checker.this().is_err())?;
        let nouns = Nouns::of(self.tokens_of(noun), self.lexicon);
        let class = split_identifier(self.scope.member.class.name.simple());
        let is_meant = |word| {
            class.iter().any(|own| same_stem(own, word))
                || self.lexicon.has(List::AnyValue, word)
                || self.lexicon.has(List::Container, word)
        };
        nouns.words.last().is_none_or(|word| is_meant(word)).then_some(())?;
        let state = self.meaning(quality, Focus { it: Some(&Referent::One(made)), ..Focus::default() });
        let mut said = Said::ensuring(Condition::TRUE, state.necessary.clone());
        said.note(&state);
        // An argument may bring its own content, as the list that a decorator wraps does.
        let may_fill =
            self.checker.parameters().any(|own| !is_immutable(&own.ty) && self.size_of(&own).is_some());
        Some(if may_fill { said.at_most(Firmness::Usual) } else { said })
    }

    /// "Closes this door" leaves it closed.
    pub(super) fn enters(&self, verb: Words, subject: &Term) -> Option<Said> {
        let name = split_identifier(&self.scope.member.name);
        let ([said], [plain, ..]) = (self.tokens_of(verb), name.as_slice()) else { return None };
        // With nothing else to act on, `suspend()` suspends its receiver, whatever the text calls that.
        let is_all = || {
            name.len() == 1
                && self.scope.member.parameters.is_empty()
                && !self.referent(subject, Focus::default()).is_known()
        };
        let after = self
            .successor()
            .filter(|_| same_stem(plain, &said.word) && (self.is_receiver(subject) || is_all()))?;
        let listed = self.lexicon.partners(List::EffectStates, plain).iter().cloned();
        let participle = inflect(plain, Tag::Participle);
        let phrasal = name.get(1).map(|particle| format!("{participle}_{particle}"));
        let mut words = phrasal.into_iter().chain([participle, plain.to_string()]).chain(listed);
        let this = self.checker.this().ok()?;
        words.find_map(|word| {
            let word = [Token::new(TokenKind::Word, &word)];
            let (before, after) = (self.state(&this, &word).ok()?, self.state(&after, &word).ok()?);
            Some(Said::ensuring(before.negated(), after).at_most(Firmness::Usual))
        })
    }

    pub(super) fn is_receiver(&self, thing: &Term) -> bool {
        matches!(thing.form(), Form::None)
            || self.referent(thing, Focus::default()).value().is_some_and(|own| own.kind == ValueKind::This)
    }
}
