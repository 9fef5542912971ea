//! A call that makes some number of its receiver's larger or smaller.

use super::super::said::Said;
use crate::english::{Token, is_plural, singular, split_identifier};
use crate::javadoc::java::{Member, Primitive, Type};
use crate::javadoc::oracle::{Comparison, Condition, Firmness, Value, ValueKind};
use crate::javadoc::translate::ground::holdings::holds;
use crate::javadoc::translate::ground::profile::{Nouns, Profile, words_of};
use crate::javadoc::translate::ground::reading::Reading;
use crate::javadoc::translate::ground::referent::Focus;
use crate::javadoc::translate::ground::wording::summary_of;
use crate::javadoc::translate::language::{Form, List, Term};
use crate::javadoc::translate::sole;

impl Reading<'_> {
    /// With no step, it is one.
    pub(super) fn shifted(&self, thing: &Term, step: &Term, is_up: bool) -> Option<Said> {
        let step = self.step(step)?;
        let amount = self.amount_named(thing, &step)?;
        self.shift(amount, step, is_up, Condition::TRUE)
    }

    /// Of a summary: `deposit(cents)` adds them, and so does a member that takes "the amount to add".
    pub(super) fn named_shift(&self) -> Option<Said> {
        let member = self.scope.member;
        matches!(member.returns, Type::Void | Type::BOOLEAN).then_some(())?;
        let step = sole(self.checker.parameters().filter(|own| own.ty.number().is_some()))
            .filter(|own| matches!(own.ty, Type::INT | Type::LONG))?;
        let is_up = self.direction_of(&step)?;
        let this = self.changed_receiver().filter(|_| self.acts())?;
        let mut words = self.told().chain(self.description_of(&step));
        (!words.any(|own| self.lexicon.has(List::AmountDoubt, &own.word))).then_some(())?;
        let amount = self.amount_moved_by(&this, &step)?;
        let is_covered = if is_up {
            Condition::TRUE
        } else {
            Condition::compare(step.clone(), Comparison::LessOrEqual, amount.clone())
        };
        let mut said = self.shift(amount.clone(), step.clone(), is_up, is_covered)?;
        // All that is there is enough, and more is not.
        let is_if_enough = !is_up && self.told().any(|own| self.lexicon.has(List::AmountEnough, &own.word));
        if let Some(result) = self.checker.result().ok().filter(|_| is_if_enough && self.tells_success()) {
            let stands = |comparison| Condition::compare(step.clone(), comparison, amount.clone());
            let is_some = Condition::compare(step.clone(), Comparison::Greater, Value::int(0));
            said.ensure(Condition::and([is_some, stands(Comparison::Equal)]), holds(result.clone()), false);
            said.ensure(stands(Comparison::Greater), holds(result).negated(), false);
        }
        Some(said.at_most(Firmness::Usual))
    }

    /// Whether the member adds this argument or takes it away, by its name or by the argument's description.
    pub fn direction_of(&self, step: &Value) -> Option<bool> {
        let name = split_identifier(&self.scope.member.name);
        let verb = name.iter().find(|own| !self.lexicon.has(List::MethodTrying, own))?;
        let purpose = match self.description_of(step) {
            [.., to, verb] if self.lexicon.has(List::EffectOpensGoal, &to.word) => Some(&*verb.word),
            _ => None,
        };
        let of_summary = match self.summary() {
            [verb, to, ..] if self.lexicon.has(List::EffectOpensGoal, &to.word) => Some(singular(&verb.word)),
            _ => None,
        };
        let says = |list| {
            [Some(verb.as_str()), purpose, of_summary.as_deref()]
                .into_iter()
                .flatten()
                .any(|own| self.lexicon.has(list, own))
        };
        Some(says(List::MethodCrediting)).filter(|is_up| *is_up != says(List::MethodDebiting))
    }

    /// The one number of the receiver's that is called an amount, or is called as the argument is.
    pub fn amount_moved_by(&self, this: &Value, step: &Value) -> Option<Value> {
        let keys: Vec<_> = self.checker.parameters().filter(|own| own != step).collect();
        let (own, is_whole) =
            (self.names_of(step), |own: &Member| matches!(own.returns, Type::INT | Type::LONG));
        let is_amount = self.scope.profile_of(step)?.is_called_any(List::NounStep, self.lexicon)
            || own.iter().any(|word| {
                self.lexicon.has(List::NounQuantity, word) || self.lexicon.has(List::NounPrice, word)
            });
        // To spend points raises `getPointsSpent()`.
        let is_up = self.direction_of(step) == Some(true);
        // `addExpense` lowers a balance, and `add` what is left of a budget.
        let deed = words_of(&self.scope.member.name);
        let is_vague = deed.iter().any(|word| self.lexicon.has(List::MethodEitherWay, word));
        let is_amount = is_amount
            && !(is_vague && deed[1..].iter().any(|word| !self.lexicon.has(List::NounSupply, word)));
        let is_meant = |method: &Member| {
            let name = words_of(&method.name);
            if is_vague && name.iter().any(|word| self.lexicon.has(List::WordLeft, word)) {
                return false;
            }
            let is_supply = |word: &str| {
                [List::NounSupply, List::WordLeft].iter().any(|list| self.lexicon.has(*list, word))
            };
            let is_told = || !keys.is_empty() && summary_of(method).iter().any(|own| is_supply(&own.word));
            is_whole(method)
                && !name.iter().any(|word| {
                    self.lexicon.has(List::NounYardstick, word) || self.lexicon.has(List::AmountDoubt, word)
                })
                && (is_amount && (name.iter().any(|word| is_supply(word)) || is_told())
                    || is_plural(&self.scope.member.parameters[step.as_parameter().unwrap_or_default()].name)
                        && own.iter().all(|word| name.contains(word))
                        && (is_up
                            || name.iter().all(|word| {
                                own.contains(word)
                                    || self.lexicon.has(List::MethodOfSupply, word)
                                    || is_supply(word)
                            })))
        };
        // "The points to deduct" are taken from `getPoints()` by `redeem`, and not by `schedulePenalty`.
        let verbs = if is_up { List::MethodCrediting } else { List::MethodDebiting };
        let is_described = |method: &Member| match (self.description_of(step), deed.split_first()) {
            ([article, noun, to, purpose], Some((verb, rest))) => {
                self.lexicon.has(List::Article, &article.word)
                    && is_plural(&noun.word)
                    && self.lexicon.has(List::EffectOpensGoal, &to.word)
                    && self.lexicon.has(verbs, verb)
                    && self.lexicon.has(verbs, &purpose.word)
                    && (rest.is_empty() && !is_vague || rest == words_of(&noun.word))
                    && is_whole(method)
                    && self.naming(&method.name) == [noun.word.clone()]
            }
            _ => false,
        };
        let mut found = self.questions(this, &keys, is_meant);
        if found.is_empty() {
            found = self.questions(this, &keys, is_described);
        }
        if found.is_empty() { sole(self.told_answers(this, &keys, is_meant)) } else { sole(found) }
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
                if let Some(part) =
                    self.own_part(&this, head?).filter(|own| keys.is_empty() && own.ty == Type::INT)
                {
                    return Some(part);
                }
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
        let (guard, moved) =
            (Condition::and([guard, is_something]), self.same_amount(amount.clone(), expected));
        let mut said = Said::ensuring(guard.clone(), moved.clone());
        // To put the argument in the amount's place is right too, where that was 0.
        if is_up && step.as_parameter().is_some() && matches!(amount.ty, Type::INT | Type::LONG) {
            said.ensure(
                Condition::and([guard, Condition::compare(amount, Comparison::NotEqual, Value::int(0))]),
                moved,
                false,
            );
        }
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
