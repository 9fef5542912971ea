//! Hands each term of everyday wordings to the file that grounds it.

use super::bounds::Side;
use super::characters::Share;
use super::meaning::{Meaning, unknown};
use super::profile::{Nouns, words_of};
use super::reading::Reading;
use super::referent::{Focus, Referent, the_one};
use crate::english::{Token, is_plural, singular, tokenize};
use crate::javadoc::java::Type;
use crate::javadoc::oracle::{Fork, Reason, Value, ValueKind};
use crate::javadoc::translate::language::{Form, List, Term};

impl Reading<'_> {
    pub fn everyday_quality(&self, term: &Term, it: &Value, focus: Focus) -> Meaning {
        match term.form() {
            Form::Missing if !self.trusts_state && it.as_parameter().is_none() => unknown(Reason::Ambiguous),
            Form::InReceiver
            | Form::SoleKey
            | Form::HoldsKey(..)
            | Form::Missing
            | Form::Lacks(_)
            | Form::RunsOut(_)
                if !self.asks_of_before() =>
            {
                unknown(Reason::Ambiguous)
            }
            Form::SoleKey => self.sole_key(it),
            Form::Outgrows(words) => {
                self.outgrows(it, self.tokens_of(words)).unwrap_or_else(|| unknown(Reason::Ungrounded))
            }
            Form::InReceiver => self.held(it),
            Form::HoldsKey(words, key) => {
                let nouns = Nouns::of(self.tokens_of(words), self.lexicon).words;
                let key = self.referent(key, Focus { is_subject: false, ..focus });
                self.over(&key, focus, &|key, _| Meaning::checked(self.lookup(it, key, &nouns)))
            }
            Form::Missing => self.missing(it),
            Form::AtSource => Meaning::checked(self.source_state(it).ok_or(Reason::Ungrounded)),
            Form::Lacks(words) => self.shortage(it, self.tokens_of(words)),
            Form::RunsOut(words) => self.exhaustion(it, self.tokens_of(words)),
            Form::Able(words) => Meaning::checked(self.ability(it, self.tokens_of(words))),
            Form::OutOfBounds => self.past_its_bounds(it, Side::Both),
            Form::TooSmall => self.past_its_bounds(it, Side::Lower),
            Form::TooLarge => self.past_its_bounds(it, Side::Upper),
            Form::InSpan(words) => self.span(self.tokens_of(words), it),
            Form::EveryCharacter(classes) => self.characters(it, Share::Every, classes),
            Form::SomeCharacter(classes) => self.characters(it, Share::Some, classes),
            Form::FirstCharacter(classes) => self.characters(it, Share::First, classes),
            Form::LastCharacter(classes) => self.characters(it, Share::Last, classes),
            Form::StateAt(thing, state) => {
                Meaning::checked(self.state_at_arguments(self.tokens_of(thing), self.tokens_of(state)))
            }
            Form::Matching(words) => self.matching(it, self.tokens_of(words)),
            Form::Shaped(words) => self.shaped(it, self.tokens_of(words)),
            Form::GivesNull(inputs) => self.gives_null(it, inputs, focus),
            Form::OrLaxly(strict, lax) => {
                let is_lax = it.kind == ValueKind::Result && self.scope.forks.turns(Fork::Loose);
                self.meaning(if is_lax { lax } else { strict }, focus)
            }
            _ => unknown(Reason::NoParse),
        }
    }

    pub fn everyday_thing(&self, term: &Term, focus: Focus) -> Referent {
        let it = focus.it.and_then(Referent::value).ok_or(Reason::Ungrounded);
        let likely = |found: Option<Value>| Referent::checked(found.ok_or(Reason::Ungrounded));
        match term.form() {
            Form::Fill => Referent::checked(it.and_then(|it| self.fill_of(it))),
            Form::Level => likely(it.ok().and_then(|it| self.level_of(it))),
            Form::Supply(words) => {
                Referent::checked(it.and_then(|it| self.supply(it, self.tokens_of(words))))
            }
            Form::Many(words) => {
                let words = self.tokens_of(words);
                let is_many = |value: &Value| {
                    self.checker.elements(value, 0).is_ok()
                        || self.checker.is_a(&value.ty, "java/util/Map")
                        || value
                            .as_parameter()
                            .is_some_and(|at| is_plural(&self.scope.member.parameters[at].name))
                };
                let found = self.parameter(words, focus).value().filter(|value| is_many(value)).cloned();
                Referent::checked(found.ok_or(Reason::Ungrounded))
            }
            Form::Likewise(owner) => self
                .referent(owner, Focus { is_subject: false, ..focus })
                .map(&|owner| Referent::checked(self.likewise(owner, focus))),
            Form::InUnits(number, unit) => {
                self.in_units(self.referent(number, focus), self.tokens_of(unit), focus)
            }
            Form::Counting(words, _)
                if it.is_ok_and(|it| self.is_another_sort(self.tokens_of(words), it)) =>
            {
                Referent::Unknown(Reason::Ambiguous)
            }
            Form::Most(words) => Referent::checked(self.most(self.tokens_of(words))),
            Form::Least(words) => likely(it.ok().and_then(|it| {
                self.limit_names(List::NounLeast, self.tokens_of(words))
                    .find_map(|name| self.accessor(it, &name, false).ok())
            })),
            Form::TheIndex => self.sole(|value| {
                value.ty == Type::INT
                    && self.names_of(value).iter().any(|word| self.lexicon.has(List::IndexPlain, word))
            }),
            Form::Divisor
                if self.lexicon.has(
                    List::MethodDividing,
                    &words_of(&self.scope.member.name).into_iter().next().unwrap_or_default(),
                ) =>
            {
                self.sole(|value| {
                    value.ty.number().is_some() || self.checker.is_a(&value.ty, "java/lang/Number")
                })
            }
            Form::Times(words) => Referent::checked(
                it.and_then(|it| self.times(it, self.tokens_of(words)).ok_or(Reason::Ungrounded)),
            ),
            Form::MostTimes(words) => {
                let count = it.ok().and_then(|it| self.times(it, self.tokens_of(words)));
                let name = count.as_ref().map(|own| tokenize(&self.names_of(own).join(" ")));
                Referent::checked(name.ok_or(Reason::Ungrounded).and_then(|name| self.most(&name)))
            }
            Form::SoleNumber if self.scope.member.parameters.len() == 1 => {
                self.sole(|value| value.ty.number().is_some())
            }
            form @ (Form::LowerLimit | Form::UpperLimit) => {
                let list = if matches!(form, Form::LowerLimit) {
                    List::NounLowerLimit
                } else {
                    List::NounUpperLimit
                };
                self.sole(|value| self.names_of(value).iter().any(|word| self.lexicon.has(list, word)))
            }
            Form::InSight(words) => likely(self.in_sight(self.tokens_of(words))),
            Form::QuantityThatIs(words) => likely(self.quantity_that_is(self.tokens_of(words))),
            Form::Incumbent(words) => {
                likely(it.ok().and_then(|it| self.incumbent(it, self.tokens_of(words))))
            }
            Form::CountGiven(words) => {
                let nouns = Nouns::of(self.tokens_of(words), self.lexicon).words;
                let is_count = |value: &Value| {
                    let name = value.as_parameter().map_or("", |at| &self.scope.member.parameters[at].name);
                    matches!(value.ty, Type::INT | Type::LONG) && is_plural(name) && words_of(name) == nouns
                };
                self.sole(is_count)
            }
            Form::SoleArgument => self.sole(|value| value.ty.is_reference()),
            Form::Counting(_, size) => self.referent(size, focus),
            _ => Referent::Unknown(Reason::Ungrounded),
        }
    }

    fn sole(&self, is_such: impl Fn(&Value) -> bool) -> Referent {
        the_one(self.checker.parameters().filter(is_such)).map_or_else(Referent::Unknown, Referent::Likely)
    }

    /// Where there is a class `Element`, the "elements" of a list of nodes may be only some of them.
    fn is_another_sort(&self, words: &[Token], holder: &Value) -> bool {
        let Some(word) = words.last() else { return false };
        let noun = singular(&word.word);
        let name: String =
            noun.chars().take(1).flat_map(char::to_uppercase).chain(noun.chars().skip(1)).collect();
        let class = self.checker.class_named(&name).filter(|class| class.package_path() != "java/lang");
        class.is_some_and(|class| {
            let held = self.checker.elements(holder, 0).ok().map(|(_, element)| element.ty.erasure());
            let held = held.as_ref().and_then(Type::class_name);
            let is_subclass = held.is_some_and(|own| {
                own.package() == class.package() && self.scope.symbols.is_subclass(&class, own)
            });
            let is_kin = class.outer().is_none()
                && holder.ty.class_name().is_some_and(|own| own.package() == class.package());
            held != Some(&class) && (is_subclass || is_kin)
        })
    }
}
