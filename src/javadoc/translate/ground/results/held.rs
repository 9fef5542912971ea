//! Grounds what a result tells of the receiver: what it held before the call, and what it holds after it.

use super::building::demand;
use super::reckoning::comparison;
use crate::english::{Token, split_identifier};
use crate::javadoc::java::{Member, Parameter, Topic, Type};
use crate::javadoc::oracle::{Checker, Condition, Target, Value};
use crate::javadoc::translate::ground::holdings::holds;
use crate::javadoc::translate::ground::meaning::Meaning;
use crate::javadoc::translate::ground::profile::Nouns;
use crate::javadoc::translate::ground::reading::Reading;
use crate::javadoc::translate::language::{Form, List, Term};

impl Reading<'_> {
    pub fn of_receiver(&self, term: &Term, it: Option<&Value>) -> Option<Meaning> {
        let this = self.checker.this().ok()?;
        let name = split_identifier(&self.scope.member.name);
        // `previous()` moves back, and `previousValue(n)` searches.
        let changes = || !self.is_calm() || name.iter().any(|word| self.lexicon.has(List::Mutator, word));
        let steps = name.iter().any(|word| self.lexicon.has(List::ResultStep, word));
        // `getNewName()` is not `getName()`.
        let names_it_new = name.iter().skip(1).any(|word| self.lexicon.has(List::NounFresh, word));
        match term.form() {
            Form::Earlier(words) if changes() && !steps => {
                let it = it?;
                let value = self
                    .looked_up(&this, it)
                    .or_else(|| self.displaced())
                    .or_else(|| self.held_attribute(&this, self.tokens_of(words), it))?;
                Some(demand(&[], self.same_value(it, &value.old())?))
            }
            Form::Later(words) if changes() && !steps && !names_it_new && !self.is_fixed(&this.ty) => {
                let it = it?;
                Some(demand(
                    &[],
                    self.same_value(it, &self.held_attribute(&this, self.tokens_of(words), it)?)?,
                ))
            }
            Form::Held if !matches!(self.section.topic, Topic::Throws(_) | Topic::Param { .. }) => {
                self.holds_key(&this, &name).map(Meaning::exact)
            }
            Form::Resized(relation) if changes() && self.scope.member.returns == Type::BOOLEAN => {
                // With no argument, what "was removed" may be the receiver itself.
                let is_holder =
                    !self.scope.member.parameters.is_empty() || self.checker.elements(&this, 0).is_ok();
                let size = self.length_of(&this).or_else(|| self.bulk(&this)).filter(|_| is_holder)?;
                Some(Meaning::exact(Condition::compare(size.clone(), comparison(relation)?, size.old())))
            }
            _ => None,
        }
    }

    /// `get(key)`, where the member's first parameter is such a key and its result such a value.
    fn looked_up(&self, this: &Value, result: &Value) -> Option<Value> {
        let member = self.scope.member;
        let key = self.checker.parameters().next()?;
        let is_getter = |method: &Member| {
            self.lexicon.has(List::MethodTaking, &method.name)
                && matches!(method.parameters.as_slice(), [own] if own.ty.is_reference() == key.ty.is_reference())
        };
        let is_plain = self.naming(&member.name).iter().all(|word| self.lexicon.has(List::ResultKeyed, word));
        let target = Target::of(this.clone());
        let getters = self.checker.methods_where(&target, is_getter);
        let call = self.checker.call(&target, &getters.first().filter(|_| is_plain)?.name, &[key]).ok()?;
        (call.ty.erasure() == result.ty.erasure()).then_some(call)
    }

    /// The attribute that the words name. "The value" is `get()`, in a class that has a `set` to go with it.
    fn held_attribute(&self, this: &Value, words: &[Token], result: &Value) -> Option<Value> {
        let target = Target::of(this.clone());
        let held = || {
            let is_value = Nouns::of(words, self.lexicon)
                .words
                .iter()
                .all(|word| self.lexicon.has(List::AnyValue, word));
            let named = |list, count| {
                let is_it = |own: &Member| self.lexicon.has(list, &own.name) && own.parameters.len() == count;
                self.checker.methods_where(&target, is_it).into_iter().find(|own| own.throws.is_empty())
            };
            let getter =
                named(List::MethodSetter, 1).and(named(List::MethodTaking, 0)).filter(|_| is_value)?;
            let may_call = |method: &Member| method != self.scope.member;
            Checker { may_call: &may_call, ..self.checker }.call(&target, &getter.name, &[]).ok()
        };
        let is_alike = |own: &Value| own.ty.erasure() == result.ty.erasure();
        held().filter(is_alike).or_else(|| self.accessor(this, words, false).ok().filter(is_alike))
    }

    /// The receiver's own test for the member's one argument, beside which it may take a default: `containsKey(key)`, `has(name)`.
    pub fn holds_key(&self, this: &Value, name: &[impl AsRef<str>]) -> Option<Condition> {
        let (parameter, rest) = self.scope.member.parameters.split_first()?;
        let is_default = |own: &Parameter| {
            split_identifier(&own.name).iter().any(|word| self.lexicon.has(List::NounStandIn, word))
        };
        rest.iter().all(is_default).then_some(())?;
        // `getString(key, fallback)` looks in the same place as `get(key)`.
        let sort =
            self.scope.member.returns.erased_name().rsplit('.').next().unwrap_or_default().to_lowercase();
        let is_plain = name.iter().map(AsRef::as_ref).all(|word| {
            self.lexicon.has(List::ResultKeyed, word)
                || !rest.is_empty() && (word == sort || self.lexicon.has(List::NounStandIn, word))
        });
        let is_test = |method: &Member| {
            let [own] = method.parameters.as_slice() else { return false };
            method.returns == Type::BOOLEAN
                && self.lexicon.has(List::ResultHolding, &method.name.to_lowercase())
                && own.ty.is_reference() == parameter.ty.is_reference()
                && (is_plain || own.name == parameter.name && name.len() == 1)
        };
        let target = Target::of(this.clone());
        // A test is not defined by its sibling, and of two tests either may be meant.
        let mut tests = self.checker.methods_where(&target, is_test);
        tests.dedup_by_key(|own| own.name.clone());
        let [test] = tests.as_slice() else { return None };
        let is_sibling = self.scope.member.returns == Type::BOOLEAN && self.is_calm();
        let call = self.checker.call(&target, &test.name, &[self.checker.parameter(0)]).ok();
        call.filter(|_| !is_sibling).map(holds)
    }
}
