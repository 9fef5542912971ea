//! What a result or a stored argument shares with others: a copy, an unmodifiable view, a live view.

use super::super::said::Said;
use crate::javadoc::java::{ClassKind, Literal, Member, Type};
use crate::javadoc::oracle::{
    Action, Comparison, Condition, Firmness, Property, Rule, Target, Value, ValueKind,
};
use crate::javadoc::translate::effects::is_pure;
use crate::javadoc::translate::ground::reading::Reading;
use crate::javadoc::translate::ground::referent::Focus;
use crate::javadoc::translate::ground::wording::summary_of;
use crate::javadoc::translate::language::{List, Term};

const CHANGES_LIMIT: usize = 2;

impl Reading<'_> {
    /// An empty collection may let itself be cleared, so only one with elements is tried.
    pub(super) fn sealed(&self) -> Option<Said> {
        let result = self.returned().filter(|own| self.is_container(&own.ty))?;
        let action = Action::Refused(self.any_call(&result, "clear", &[])?);
        Some(unwanted(Condition::TRUE, self.has_elements(&result)?, Some(action), Condition::TRUE))
    }

    pub(super) fn copy(&self, source: &Term) -> Option<Said> {
        let source = self.referent(source, Focus::default()).value().cloned();
        if self.gives_own_class() {
            return self.copy_of_object(source);
        }
        let result = self.returned()?;
        // Asked again, the member shows what its receiver still has.
        let again = self.own_call().filter(|_| {
            self.checker.this().is_ok() && is_pure(self.scope.member, self.scope.symbols, self.lexicon)
        });
        if !self.is_container(&result.ty) {
            let is_mutable_value = self.content(&result, true).len() == 1;
            let others = self.checker.parameters().chain(again).filter(|_| is_mutable_value);
            let differs = Condition::and(
                others.filter_map(|other| Some(self.checker.same(result.clone(), other).ok()?.negated())),
            );
            let applies = self.has_elements(&result).unwrap_or_else(|| Condition::null(result).negated());
            return (differs != Condition::TRUE).then(|| unwanted(Condition::TRUE, applies, None, differs));
        }
        let sources: Vec<_> = self.checker.parameters().filter(|own| self.is_container(&own.ty)).collect();
        let keeps_size = |own: &Value| self.size_of(own).map(|size| self.alike(size.clone(), size.old()));
        let are_whole = Condition::and(sources.iter().chain(&again).filter_map(keeps_size));
        let guard = Condition::and(sources.into_iter().map(|own| Condition::null(own).negated()));
        let (applies, clearing) = (self.has_elements(&result)?, self.clearing(&result)?);
        let mut said = (are_whole != Condition::TRUE)
            .then(|| unwanted(guard, applies.clone(), Some(clearing), are_whole))?;
        // A read-only view would pass that, and still follow the receiver.
        for change in self.changes().into_iter().filter(|_| again.is_some()) {
            let applies = if matches!(change.operand().operands().as_slice(), [_]) {
                applies.clone()
            } else {
                Condition::null(result.clone()).negated()
            };
            said.absorb(unwanted(Condition::TRUE, applies, Some(change), keeps_size(&result)?));
        }
        Some(said)
    }

    /// A copy may leave out a part, such as its place in a tree, and a constant may stand for its own copy.
    fn copy_of_object(&self, source: Option<Value>) -> Option<Said> {
        let (member, result) = (self.scope.member, self.checker.result().ok()?);
        let operands: Vec<_> = self.checker.this().into_iter().chain(self.checker.parameters()).collect();
        let [original] = operands.as_slice() else { return None };
        let is_meant = source.as_ref().map_or(member.is_constructor(), |named| named == original);
        (is_meant && original.ty.erasure() == result.ty.erasure()).then_some(())?;
        let pairs = self.observations(&result).into_iter().zip(self.observations(original));
        // A deep copy has parts of its own, and their `equals` may go by identity.
        let is_value = |ty: &Type| {
            let class = ty.class_name().and_then(|name| self.scope.symbols.class(name));
            class.is_none_or(|own| {
                own.kind != ClassKind::Class
                    || own.modifiers.is_final && own.fields.iter().all(|field| field.modifiers.is_final)
                    || self.scope.symbols.is_in_jdk_package(&own.name)
            })
        };
        let holds_values = |seen: &Value| {
            let mut holds = true;
            seen.walk(&mut |part| {
                holds &= self.checker.elements(part, 0).ok().is_none_or(|(_, element)| is_value(&element.ty));
            });
            holds
        };
        let pairs = pairs.filter(|(own, _)| is_value(&own.ty) && holds_values(own));
        let looks_alike = Condition::and(pairs.map(|(own, its)| self.alike(own.uncloned(), its.uncloned())));
        Some(Said::ensuring(Condition::TRUE, looks_alike).at_most(Firmness::Usual))
    }

    /// "The array is copied": a later change to it does not show in the object that was given it.
    pub(super) fn detached(&self, argument: &Term) -> Option<Said> {
        let argument = self
            .referent(argument, Focus::default())
            .value()
            .filter(|own| own.as_parameter().is_some())?
            .clone();
        let holder = self.successor()?;
        let action = match &argument.ty {
            Type::Array(_) => Action::Overwrite(argument.clone()),
            ty if self.is_container(ty) => self.clearing(&argument)?,
            _ => return None,
        };
        let guard =
            Condition::and([Condition::null(argument.clone()).negated(), self.is_unshared(&argument)]);
        Some(unwanted(guard, self.has_elements(&argument)?, Some(action), self.unchanged(&holder)?))
    }

    /// A view of nothing is empty.
    pub(super) fn backed(&self, backer: &Term) -> Option<Said> {
        let result = self.returned().filter(|own| self.is_container(&own.ty))?;
        let backer =
            self.referent(backer, Focus::default()).value().filter(|own| own.slot().is_some())?.clone();
        let has_other = self.checker.parameters().any(|own| own != backer && self.size_of(&own).is_some());
        let condition = Condition::or([self.has_elements(&backer)?, self.emptiness(&result)?]);
        let property = Property {
            rule: Rule::BrokenPostcondition,
            applies: self.has_elements(&result)?,
            action: Some(self.clearing(&backer).filter(|_| !has_other)?),
            condition,
        };
        let guard =
            if backer.kind == ValueKind::This { Condition::TRUE } else { Condition::null(backer).negated() };
        Some(Said::of_property(guard, property))
    }

    /// After a change to the receiver, the result has as much as a new one would.
    pub(super) fn live(&self) -> Option<Said> {
        let result = self.returned().filter(|own| self.is_container(&own.ty))?;
        let again =
            self.own_call().filter(|_| is_pure(self.scope.member, self.scope.symbols, self.lexicon))?;
        let condition = self.alike(self.size_of(&result)?, self.size_of(&again)?);
        let mut said = Said::default();
        for change in self.changes() {
            let applies = Condition::null(result.clone()).negated();
            let property = Property {
                rule: Rule::BrokenPostcondition,
                applies,
                action: Some(change),
                condition: condition.clone(),
            };
            said.absorb(Said::of_property(Condition::TRUE, property));
        }
        Some(said)
    }

    /// A few calls that may change what the receiver holds: `clear()`, or else some that take only words and numbers.
    fn changes(&self) -> Vec<Action> {
        let Ok(this) = self.checker.this() else { return Vec::new() };
        let sample = |ty: &Type| match ty {
            &Type::INT | &Type::LONG => Some(Value::int(1)),
            _ => ty.is_class("java/lang/String").then(|| Value::literal(Literal::String("a".into()))),
        };
        // Where no argument can be made up, a member that takes none may still take something out.
        let takes_out = |own: &Member| {
            own.class.name == self.scope.member.class.name
                && own.parameters.is_empty()
                && !own.modifiers.is_static
                && own.throws.is_empty()
                && summary_of(own).iter().any(|word| {
                    self.lexicon.has(List::VerbRemove, &word.word)
                        || self.lexicon.has(List::VerbClear, &word.word)
                        || self.lexicon.has(List::WordParting, &word.word)
                })
                && !self.lexicon.opens(List::SummaryTelling, &summary_of(own))
        };
        let is_change = |own: &Member| {
            own.class.name == self.scope.member.class.name
                && matches!(own.returns, Type::Void | Type::BOOLEAN)
                && !is_pure(own, self.scope.symbols, self.lexicon)
        };
        let methods = self.checker.methods_where(&Target::of(this.clone()), is_change);
        let calls = methods
            .iter()
            .filter(|own| !own.modifiers.is_static && own.throws.is_empty())
            .filter_map(|own| {
                let arguments = own.parameters.iter().map(|it| sample(&it.ty)).collect::<Option<Vec<_>>>()?;
                self.any_call(&this, &own.name, &arguments).filter(|_| !arguments.is_empty())
            });
        let removal = || {
            let methods = self.checker.methods_where(&Target::of(this.clone()), takes_out);
            methods.iter().find_map(|own| self.any_call(&this, &own.name, &[])).map(Value::uncast)
        };
        let others = || calls.take(CHANGES_LIMIT).chain(removal()).map(Action::Attempt).collect();
        self.clearing(&this).map_or_else(others, |own| vec![own])
    }

    fn returned(&self) -> Option<Value> {
        self.checker.result().ok().filter(|_| !self.scope.member.is_constructor())
    }

    fn has_elements(&self, value: &Value) -> Option<Condition> {
        let by_size =
            self.size_of(value).map(|size| Condition::compare(size, Comparison::NotEqual, Value::int(0)));
        by_size.or_else(|| Some(self.emptiness(value)?.negated()))
    }

    fn clearing(&self, value: &Value) -> Option<Action> {
        self.any_call(value, "clear", &[]).filter(|call| call.ty == Type::Void).map(Action::Attempt)
    }
}

fn unwanted(guard: Condition, applies: Condition, action: Option<Action>, condition: Condition) -> Said {
    Said::of_property(guard, Property { rule: Rule::UnwantedChange, applies, action, condition })
}
