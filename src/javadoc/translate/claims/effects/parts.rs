//! What a setter or a `withX` is given, its getter gives back.

use super::super::said::Said;
use crate::english::{Token, split_identifier};
use crate::javadoc::java::Type;
use crate::javadoc::oracle::{Condition, Firmness, Value};
use crate::javadoc::translate::ground::profile::Word;
use crate::javadoc::translate::ground::reading::Reading;
use crate::javadoc::translate::ground::referent::{Focus, Referent};
use crate::javadoc::translate::language::{List, Term};
use crate::javadoc::translate::sole;

impl Reading<'_> {
    /// Of a member's summary.
    pub(super) fn parts(&self) -> Said {
        let opens = |list| self.lexicon.opens(list, self.tokens);
        let makes = self.scope.member.is_constructor() || opens(List::SummaryMaking);
        let is_known_verb = makes || opens(List::SummaryStoring) || opens(List::SummaryChanging);
        let mut said = Said::default();
        let renewed = self.renewed_part();
        let Some(holder) = ((is_known_verb || renewed.is_some()) && !self.scope.member.parameters.is_empty())
            .then(|| self.successor())
            .flatten()
        else {
            return said;
        };
        let mut sentences = self.scope.sections.iter().flat_map(|(_, sentences)| sentences);
        if sentences.any(|own| own.has_word_of(List::EffectNotAsGiven, self.lexicon)) {
            return said;
        }
        let Ok(this) = self.checker.this() else {
            let made = self.checker.parameters().filter(|_| makes);
            made.filter_map(|part| self.made_with(&holder, part)).for_each(|own| said.absorb(own));
            return said;
        };
        if let Some(stored) = self
            .stored(&this, &holder)
            .filter(|_| opens(List::SummaryStoring) || opens(List::SummaryChanging))
        {
            return stored;
        }
        if let Some(name) = renewed {
            return self
                .changed_to(&this, &holder, &name, &[], self.checker.parameter(0))
                .unwrap_or_default();
        }
        // "Sets the value of the entry with the given name" sets no name.
        let ends_object = |token: &&Token| {
            !self.lexicon.has(List::EffectOpensGoal, &token.word)
                && self.lexicon.has(List::Preposition, &token.word)
        };
        let object: Vec<_> = self.tokens.iter().take_while(|token| !ends_object(token)).collect();
        for (part, parameter) in self.checker.parameters().zip(&self.scope.member.parameters) {
            let mut name = split_identifier(&parameter.name);
            name.retain(|word| !self.lexicon.has(List::NounQualifier, word));
            let is_named =
                !name.is_empty() && name.iter().all(|word| object.iter().any(|token| token.word == word));
            let changed = (is_named && opens(List::SummaryChanging))
                .then(|| self.changed_to(&this, &holder, &name, &[], part));
            changed.flatten().into_iter().for_each(|own| said.absorb(own));
        }
        said
    }

    /// What `rename(String newName)` changes. `validate(int newPrice)` changes nothing.
    fn renewed_part(&self) -> Option<Vec<Word>> {
        let member = self.scope.member;
        let ([only], Type::Void) = (member.parameters.as_slice(), &member.returns) else { return None };
        let name = split_identifier(&only.name);
        let (_, rest) = name
            .split_first()
            .filter(|(first, rest)| self.lexicon.has(List::NounFresh, first) && !rest.is_empty())?;
        let is_room = rest.iter().any(|word| self.lexicon.has(List::MethodMeasuring, word));
        let renews = split_identifier(&member.name)
            .first()
            .is_some_and(|verb| self.lexicon.has(List::MethodRenewing, verb));
        (renews && !is_room).then(|| rest.to_vec())
    }

    /// Of a summary: a parameter that is "the new due date" replaces that, whatever the member is called.
    pub(super) fn renewals(&self) -> Option<Said> {
        let member = self.scope.member;
        (member.returns == Type::Void && !member.parameters.is_empty()).then_some(())?;
        let verb = split_identifier(&member.name).into_iter().next()?;
        let names = |part: &Value| {
            let own = (self.lexicon.has(List::VerbAssign, &verb) && member.parameters.len() == 1)
                .then(|| split_identifier(&member.parameters[0].name));
            let mut names = self.replaced_names(part);
            names.extend(own);
            names.retain(|name| {
                !name.iter().any(|word| {
                    self.lexicon.has(List::MethodMeasuring, word) || self.lexicon.has(List::NounHint, word)
                })
            });
            names
        };
        let parts: Vec<_> =
            self.checker.parameters().map(|own| (names(&own), own)).filter(|own| !own.0.is_empty()).collect();
        // A setter is read by its name, and with a key it sets only what is under that.
        let is_other = [List::MethodWatching, List::MethodStoring, List::VerbAdd]
            .iter()
            .any(|list| self.lexicon.has(*list, &verb));
        let mut sentences = self.scope.sections.iter().flat_map(|(_, sentences)| sentences);
        (!parts.is_empty()
            && !is_other
            && !self.only_asks()
            && !sentences.any(|own| own.has_word_of(List::EffectNotAsGiven, self.lexicon)))
        .then_some(())?;
        let (this, mut said) = (self.changed_receiver().filter(|_| self.acts())?, Said::default());
        for (names, part) in parts {
            let Some(getter) = names.iter().find_map(|name| self.getter(&this, name, &[], &part.ty)) else {
                continue;
            };
            let same = self.same_amount(getter.clone(), part);
            said.absorb(Said::ensuring(same.negated(), same.clone()));
            // What is set only the first time would pass that.
            if getter.ty.is_reference()
                && self.told().any(|own| self.lexicon.has(List::EffectReplacing, &own.word))
            {
                said.absorb(Said::ensuring(
                    Condition::and([Condition::null(getter).negated(), same.negated()]),
                    same,
                ));
            }
        }
        Some(said.at_most(Firmness::Usual))
    }

    /// "The name is trimmed", of a member that stores it.
    pub(super) fn stored_as(&self, text: &Term, quality: &Term) -> Option<Said> {
        let member = self.scope.member;
        let is_text = |own: &Value| own.as_parameter().is_some() && own.ty.is_class("java/lang/String");
        let part = match text.is_none() {
            true => sole(self.checker.parameters().filter(is_text)),
            false => self.referent(text, Focus::default()).value().filter(|own| is_text(own)).cloned(),
        }?;
        let stores = || {
            let verb = split_identifier(&member.name).into_iter().next().unwrap_or_default();
            [List::MethodStoring, List::MethodRenewing].iter().any(|list| self.lexicon.has(*list, &verb))
                && member.parameters.len() == 1
        };
        let holder = self.successor().filter(|_| !member.has_receiver() || stores())?;
        let mut names = self.replaced_names(&part);
        names.push(split_identifier(&member.parameters[part.as_parameter()?].name));
        let getter = names.iter().find_map(|name| self.getter(&holder, name, &[], &part.ty))?;
        let meaning =
            self.meaning(quality, Focus { it: Some(&Referent::One(getter.clone())), ..Focus::default() });
        let condition = Condition::or([Condition::null(getter), meaning.necessary]);
        Some(Said::ensuring(Condition::null(part).negated(), condition))
    }

    /// `setName(name)` and `getName()`, or `put(key, value)` and `get(key)`.
    fn stored(&self, this: &Value, holder: &Value) -> Option<Said> {
        let name = split_identifier(&self.scope.member.name);
        let (verb, rest) =
            name.split_first().filter(|(verb, _)| self.lexicon.has(List::MethodStoring, verb))?;
        let mut keys: Vec<_> = self.checker.parameters().collect();
        let part = keys.pop()?;
        // With no key, a buffer's `put` moves on to the next place.
        let is_relative = keys.is_empty() && self.lexicon.has(List::MethodPlacing, verb);
        self.changed_to(this, holder, rest, &keys, part).filter(|_| !is_relative)
    }

    pub(super) fn changed_to(
        &self,
        this: &Value,
        holder: &Value,
        name: &[Word],
        keys: &[Value],
        part: Value,
    ) -> Option<Said> {
        let differs = self.same_amount(self.getter(this, name, keys, &part.ty)?, part.clone()).negated();
        let after = self.getter(holder, name, keys, &part.ty)?;
        let is_location = part.ty.is_class("java/lang/String")
            && name.last().is_some_and(|word| self.lexicon.has(List::NounLocation, word));
        let condition = match is_location {
            true => self.same_amount(after, self.getter(this, name, keys, &part.ty)?.old()).negated(),
            false => self.same_amount(after, part),
        };
        Some(Said::ensuring(differs, condition).at_most(Firmness::Usual))
    }
}
