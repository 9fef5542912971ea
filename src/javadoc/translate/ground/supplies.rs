//! Grounds a shortage: "insufficient funds" is an amount that exceeds `getBalance()`.

use super::meaning::{Meaning, unknown};
use super::profile::{Nouns, Word, words_of};
use super::reading::Reading;
use super::referent::the_one;
use crate::english::Token;
use crate::javadoc::java::{Member, Primitive, Type};
use crate::javadoc::oracle::{Checked, Comparison, Reason, Target, Value};
use crate::javadoc::translate::language::List;
use crate::javadoc::translate::sole;

impl Reading<'_> {
    /// That the call asks for more than the owner has. A fee or a reserve may make less than that too much.
    pub fn shortage(&self, owner: &Value, words: &[Token]) -> Meaning {
        let nouns = Nouns::of(words, self.lexicon).words;
        let is_asked = |value: &Value| {
            let names = self.names_of(value);
            names.iter().any(|word| self.lexicon.has(List::NounQuantity, word) || nouns.contains(word))
        };
        let exceeds = self.stock(owner, words, true).and_then(|supply| {
            let is_alike =
                |value: &Value| value.ty == supply.ty || value.ty.number().and(supply.ty.number()).is_some();
            let mut asked = self.checker.parameters().filter(|value| is_alike(value) && is_asked(value));
            match (asked.next(), asked.next()) {
                (Some(amount), None) => self.checker.compare(amount, Comparison::Greater, supply.clone()),
                _ => Err(Reason::Ambiguous),
            }
        });
        Meaning::checked(exceeds).loosely()
    }

    /// "Would become negative" is a shortage only if the amount is taken away, and not added with its sign.
    pub fn exhaustion(&self, owner: &Value, words: &[Token]) -> Meaning {
        let name = words_of(&self.scope.member.name);
        let takes = name.first().is_some_and(|verb| self.lexicon.has(List::MethodSpending, verb));
        if takes { self.shortage(owner, words) } else { unknown(Reason::Ambiguous) }
    }

    /// How much the owner has left: `getBalance()`, `availableSeats()` or `quantityOf(sku)`.
    pub fn supply(&self, owner: &Value, words: &[Token]) -> Checked<Value> {
        self.stock(owner, words, false)
    }

    /// With `may_be_all`, `getSeats()` will do for the seats that are left, since no more than that can be.
    fn stock(&self, owner: &Value, words: &[Token], may_be_all: bool) -> Checked<Value> {
        let mut nouns = Nouns::of(words, self.lexicon).words;
        nouns.retain(|word| !self.lexicon.has(List::WordLeft, word));
        let kinds = [List::NounFunds, List::NounStock];
        let kind = kinds.into_iter().find(|kind| nouns.iter().all(|noun| self.lexicon.has(*kind, noun)));
        // With no noun, as in "more than is available", only the getter's own "available" tells.
        let kind = kind.filter(|_| !nouns.is_empty());
        let says_left =
            |method: &Member| words_of(&method.name).iter().any(|own| self.lexicon.has(List::WordLeft, own));
        let is_meant = |method: &Member| {
            let is_idle = |word: &Word| {
                [List::MethodOfSupply, List::WordLeft].iter().any(|list| self.lexicon.has(*list, word))
            };
            let mut name = words_of(&method.name);
            name.retain(|word| !is_idle(word));
            let is_akin = kind.is_some_and(|kind| name.iter().all(|word| self.lexicon.has(kind, word)));
            method.parameters.len() < 2
                && self.is_quantity(&method.returns)
                && (name == nouns || is_akin)
                && (says_left(method) || !name.is_empty() && (may_be_all || is_akin))
        };
        let target = Target::of(owner.clone());
        let mut methods = self.checker.methods_where(&target, is_meant);
        // Beside what is available, the whole stock is not meant. With an overdraft, neither is the balance.
        if methods.iter().any(says_left) || self.may_overdraw(owner) {
            methods.retain(says_left);
        }
        let call = |method: &Member| {
            let keys = method
                .parameters
                .iter()
                .map(|wanted| sole(self.checker.parameters().filter(|key| key.ty == wanted.ty)));
            self.checker.call(&target, &method.name, &keys.collect::<Option<Vec<_>>>()?).ok()
        };
        let mut calls: Vec<_> = methods.iter().filter_map(call).collect();
        if calls.iter().any(|call| call.operands().len() > 1) {
            calls.retain(|call| call.operands().len() > 1);
        }
        the_one(calls)
    }

    fn is_quantity(&self, ty: &Type) -> bool {
        ty.number().is_some_and(|number| number != Primitive::Char)
            || self.checker.is_a(ty, "java/lang/Comparable") && !ty.is_class("java/lang/String")
    }

    fn may_overdraw(&self, owner: &Value) -> bool {
        let Some(class) = owner.ty.class_name().and_then(|name| self.scope.symbols.class(name)) else {
            return false;
        };
        let fields = class.fields.iter().map(|field| &field.name);
        let getters = class.methods.iter().filter(|own| own.parameters.is_empty()).map(|own| &own.name);
        fields
            .chain(getters)
            .flat_map(|name| words_of(name))
            .any(|word| self.lexicon.has(List::NounAllowance, &word))
    }
}
