//! A call that makes some number of its receiver's larger or smaller.

use super::super::said::Said;
use crate::english::Token;
use crate::javadoc::java::{Member, Primitive, Type};
use crate::javadoc::oracle::{Comparison, Condition, Firmness, Value, ValueKind};
use crate::javadoc::translate::ground::profile::{Nouns, Profile, words_of};
use crate::javadoc::translate::ground::reading::Reading;
use crate::javadoc::translate::ground::referent::Focus;
use crate::javadoc::translate::language::{Form, List, Term};
use crate::javadoc::translate::sole;

impl Reading<'_> {
    /// With no step, it is one.
    pub(super) fn shifted(&self, thing: &Term, step: &Term, is_up: bool) -> Option<Said> {
        let step = self.step(step)?;
        let amount = self.amount_named(thing, &step)?;
        self.shift(amount, step, is_up, Condition::TRUE)
    }

    pub(super) fn moved(&self, step: &Term, from: &Term, to: &Term) -> Option<Said> {
        let step = self.step(step)?;
        let owner = |thing: &Term| match thing.is_none() {
            true => self.changed_receiver(),
            false => self.referent(thing, Focus::default()).value().cloned(),
        };
        let (from, to) = (owner(from)?, owner(to)?);
        let differ = self.checker.same(from.clone(), to.clone()).ok()?.negated();
        let mut said =
            self.shift(self.amount_of(&from, &step.ty, &[])?, step.clone(), false, differ.clone())?;
        said.absorb(self.shift(self.amount_of(&to, &step.ty, &[])?, step, true, differ)?);
        Some(said)
    }

    /// "Extends the due date by 14 days."
    pub(super) fn postponed(&self, date: &Term, days: &Term, firmness: Firmness) -> Option<Said> {
        let this = self.changed_receiver()?;
        let date = self.thing(date, Focus::default()).filter(|own| own.operands().first() == Some(&&this))?;
        let (days, moved) = (self.step(days)?, self.days_between(&date.clone().old(), &date)?);
        Some(
            Said::ensuring(Condition::TRUE, self.compared(&moved, Comparison::Equal, &days)?)
                .at_most(firmness),
        )
    }

    pub(super) fn zeroed(&self, owner: &Term, firmness: Firmness) -> Option<Said> {
        let amount =
            self.amount_of(&self.changed_receiver().filter(|_| self.is_receiver(owner))?, &Type::INT, &[])?;
        Some(self.reached(Condition::compare(amount, Comparison::Equal, Value::int(0)), firmness))
    }

    fn step(&self, term: &Term) -> Option<Value> {
        match term.form() {
            Form::None => Some(Value::int(1))
                .filter(|_| self.scope.member.parameters.iter().all(|own| own.ty.number().is_none())),
            Form::SoleAmount => {
                sole(self.checker.parameters().filter(|own| self.sum(own, own, true).is_some()))
            }
            _ => self.referent(term, Focus::default()).value().cloned(),
        }
    }

    fn amount_named(&self, thing: &Term, step: &Value) -> Option<Value> {
        let this = self.changed_receiver()?;
        let keys: Vec<_> = self.checker.parameters().filter(|own| own != step).collect();
        let head =
            self.tokens[thing.extent()].split(|word| self.lexicon.has(List::Preposition, &word.word)).next();
        let keyed = || self.keyed_amount(&this, head?, &keys);
        match self.referent(thing, Focus::default()).value() {
            Some(own) if own.kind == ValueKind::This => {
                // What is added to an object may be an element, whatever its type.
                let is_called_so = |own: &Profile| own.is_called_any(List::NounStep, self.lexicon);
                let is_amount = self.lexicon.has_any(List::WordBy, self.tokens)
                    || self.scope.profile_of(step).is_none_or(is_called_so);
                is_amount.then(|| self.amount_of(own, &step.ty, &keys))?
            }
            Some(own) if own.operands().first() == Some(&&this) => keyed().or(Some(own.clone())),
            Some(_) => keyed(),
            // "The stock" of a product may be its `quantityOf`.
            None => keyed().or_else(|| {
                let is_stock = self.lexicon.has_any(List::NounStock, head?) && !keys.is_empty();
                self.amount_of(&this, &step.ty, &keys).filter(|own| is_stock && own.operands().len() > 1)
            }),
        }
    }

    /// "The stock of the product": `getStock(product)`.
    fn keyed_amount(&self, owner: &Value, words: &[Token], keys: &[Value]) -> Option<Value> {
        let nouns = Nouns::of(words, self.lexicon).words;
        let is_named =
            |method: &Member| nouns.last().is_some_and(|noun| words_of(&method.name).contains(noun));
        sole(self.questions(owner, keys, is_named)).filter(|_| !keys.is_empty())
    }

    /// What "this account" or "this counter" amounts to: the one getter that is called an amount and has this type.
    fn amount_of(&self, owner: &Value, ty: &Type, keys: &[Value]) -> Option<Value> {
        let is_amount = |method: &Member| {
            let mut words = words_of(&method.name);
            words.retain(|word| !self.lexicon.has(List::MethodFiller, word));
            let is_real = |ty: &Type| ty.number().map(|own| own >= Primitive::Float);
            matches!(words.as_slice(), [] | [_])
                && words.iter().all(|word| self.lexicon.has(List::NounAmount, word))
                && (method.returns.erasure() == ty.erasure()
                    || is_real(ty).is_some_and(|own| is_real(&method.returns) >= Some(own)))
        };
        sole(self.questions(owner, keys, is_amount)).or_else(|| sole(self.questions(owner, &[], is_amount)))
    }

    fn shift(&self, amount: Value, step: Value, is_up: bool, guard: Condition) -> Option<Said> {
        let expected = self.sum(&amount.clone().old(), &step, is_up)?;
        let is_something = match step.kind {
            ValueKind::Literal(_) => Condition::TRUE,
            _ => (self.checker.compare(step.clone(), Comparison::NotEqual, Value::int(0)).ok()).or_else(
                || Some(self.same_amount(self.sum(&amount, &step, is_up)?, amount.clone()).negated()),
            )?,
        };
        let said = Said::ensuring(Condition::and([guard, is_something]), self.same_amount(amount, expected));
        Some(said.at_most(Firmness::Usual))
    }

    /// As Java computes it, or else by the amount's own method.
    fn sum(&self, amount: &Value, step: &Value, is_up: bool) -> Option<Value> {
        if let (Some(left), Some(right)) = (amount.ty.number(), step.ty.number()) {
            let (symbol, ty) =
                (if is_up { "+" } else { "-" }, Type::Primitive(left.max(right).max(Primitive::Int)));
            let kind =
                ValueKind::Operation { symbol, left: amount.clone().into(), right: step.clone().into() };
            return Some(Value { kind, ty });
        }
        let names = self.lexicon.words(if is_up { List::MethodAdding } else { List::MethodSubtracting });
        let mut sums =
            names.iter().filter_map(|name| self.any_call(amount, name, std::slice::from_ref(step)));
        sums.find(|sum| sum.ty.erasure() == amount.ty.erasure() && self.is_plain(&sum.ty))
    }

    /// 2.0 and 2.00 are the same amount.
    pub fn same_amount(&self, actual: Value, expected: Value) -> Condition {
        let order = || self.any_call(&actual, "compareTo", std::slice::from_ref(&expected));
        match actual.ty.is_class("java/math/BigDecimal").then(order).flatten() {
            Some(order) => Condition::compare(order, Comparison::Equal, Value::int(0)),
            None if actual.ty.number().is_some() && actual.ty.unboxed() != expected.ty.unboxed() => {
                Condition::compare(actual, Comparison::Equal, expected)
            }
            None => self.alike(actual, expected),
        }
    }
}
