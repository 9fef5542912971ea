//! What a call leaves as it is: always, in some case, or when it is made again.

use super::super::said::Said;
use crate::javadoc::java::Type;
use crate::javadoc::oracle::effects::is_immutable;
use crate::javadoc::oracle::{
    Action, Claim, Condition, Firmness, Property, Reason, Rule, Target, Value, ValueKind,
};
use crate::javadoc::translate::ground::reading::Reading;
use crate::javadoc::translate::ground::referent::{Focus, Referent};
use crate::javadoc::translate::language::{List, Term, Words};
use crate::javadoc::translate::sole;

impl Reading<'_> {
    /// `may_be_case`: the sentence may go on with a case that the one before it has opened.
    pub(super) fn untouched(&self, things: &Term, may_be_case: bool) -> Option<Said> {
        let only_acts = matches!(self.scope.member.returns, Type::Void | Type::BOOLEAN)
            && !self.scope.member.is_constructor();
        if may_be_case && only_acts {
            return None;
        }
        let mut said = Said::default();
        for thing in values(&self.referent(things, Focus::default())) {
            said.absorb(
                thing.and_then(|own| self.kept(own)).unwrap_or_else(|| Said::lost(Reason::Ungrounded)),
            );
        }
        Some(said)
    }

    fn kept(&self, thing: &Value) -> Option<Said> {
        let member = self.scope.member;
        let ValueKind::Call { target: Target::Instance(owner), name, arguments } = &thing.kind else {
            // Such a member is there to change its receiver, so some part of that must be meant.
            let has_no_other_effect = thing.kind == ValueKind::This
                && member.returns == Type::Void
                && (member.parameters.is_empty()
                    || self.lexicon.starts(List::Mutator, &member.name)
                        && !self.lexicon.has_any(List::EffectBinding, self.tokens)
                        && self.checker.parameters().all(|own| is_immutable(&own.ty)));
            let unchanged =
                self.unchanged(thing).filter(|_| thing.slot().is_some() && !has_no_other_effect)?;
            return Some(Said::ensuring(self.is_unshared(thing), unchanged));
        };
        // Of a changed copy, "the year is unchanged" says that it has the receiver's.
        let said = match self.successor() {
            Some(copy)
                if copy.kind == ValueKind::Result
                    && owner.kind == ValueKind::This
                    && self.is_plain(&thing.ty) =>
            {
                Said::ensuring(
                    Condition::TRUE,
                    self.alike(self.any_call(&copy, name, arguments)?, thing.clone()),
                )
            }
            _ if self.gives_own_class() && self.changed_receiver().is_none() => return None,
            _ if self.is_plain(&thing.ty) && !matches!(thing.ty, Type::Array(_)) => {
                Said::ensuring(self.is_unshared(owner), self.alike(thing.clone(), thing.clone().old()))
            }
            _ => Said::ensuring(self.is_unshared(owner), self.unchanged(thing)?),
        };
        Some(said.at_most(if member.returns == Type::Void { Firmness::Stated } else { Firmness::Usual }))
    }

    /// A call that throws leaves these things as they were.
    pub(super) fn spared(&self, things: &Term) -> Option<Said> {
        let referent = if things.is_none() {
            Referent::checked(self.checker.this())
        } else {
            self.referent(things, Focus::default())
        };
        let kept = |own: &Value| match self.is_plain(&own.ty)
            && own.slot().is_none()
            && !matches!(own.ty, Type::Array(_))
        {
            true => Some(self.alike(own.clone(), own.clone().old())),
            false if own.kind == ValueKind::This => self.as_it_was(own),
            false => self.unchanged(own),
        };
        let condition =
            Condition::and(values(&referent).into_iter().map(|own| kept(own?)).collect::<Option<Vec<_>>>()?);
        let present = condition
            .parameters()
            .into_iter()
            .map(|index| Condition::null(self.checker.parameter(index)).negated());
        let guard = Condition::and(present);
        let action = Some(Action::Fails(self.own_call()?.uncast()));
        Some(Said::of_property(
            guard,
            Property { rule: Rule::UnwantedChange, applies: Condition::TRUE, action, condition },
        ))
    }

    pub(super) fn symmetric(&self) -> Option<Said> {
        let member = self.scope.member;
        let operands: Vec<_> = self.checker.this().into_iter().chain(self.checker.parameters()).collect();
        let ([left, right], result) = (operands.as_slice(), self.checker.result().ok()?) else { return None };
        (left.ty.erasure() == right.ty.erasure() && self.is_plain(&result.ty) && !member.is_constructor())
            .then_some(())?;
        let swapped = match self.own_call()?.uncast() {
            Value { kind: ValueKind::Call { target: target @ Target::Static(_), name, .. }, ty } => Value {
                kind: ValueKind::Call { target, name, arguments: vec![right.clone(), left.clone()] },
                ty,
            },
            _ => self.any_call(right, &member.name, std::slice::from_ref(left))?,
        };
        let present = self
            .checker
            .parameters()
            .filter(|own| own.ty.is_reference())
            .map(|own| Condition::null(own).negated());
        let property = Property {
            rule: Rule::BrokenEquivalence,
            applies: Condition::TRUE,
            action: None,
            condition: self.same_amount(result, swapped),
        };
        Some(Said::of_property(Condition::and(present), property))
    }

    /// Applied to its own result, the member gives what it started from.
    pub(super) fn undone(&self, words: Words) -> Option<Said> {
        let result = self.checker.result().ok().filter(|_| self.names_own_deed(self.tokens_of(words)))?;
        let start = sole(self.checker.this().into_iter().chain(self.checker.parameters()))?;
        (start.ty.erasure() == result.ty.erasure() && self.is_plain(&start.ty) && self.is_fixed(&start.ty))
            .then_some(())?;
        let Value { kind: ValueKind::Call { target, name, .. }, ty } = self.own_call()?.uncast() else {
            return None;
        };
        let (again, guard) = match start.kind {
            ValueKind::This => (self.any_call(&result, &name, &[])?, Condition::TRUE),
            _ => {
                let kind = ValueKind::Call { target, name, arguments: vec![result] };
                (Value { kind, ty }, Condition::null(start.clone()).negated())
            }
        };
        let condition = self.same_amount(again, start);
        Some(Said::of_property(
            guard,
            Property { rule: Rule::BrokenRoundTrip, applies: Condition::TRUE, action: None, condition },
        ))
    }

    /// "Does nothing if ...": it returns, and its receiver, or else its arguments, are as they were.
    pub(super) fn idle(&self, condition: &Term) -> Option<Said> {
        let case = self.meaning(condition, Focus::default());
        let guard = Some(case.sufficient.clone()).filter(|own| !own.looks_back())?;
        let subjects: Vec<_> = match self.checker.this() {
            Ok(_) => vec![self.changed_receiver()?],
            Err(_) if self.scope.member.returns == Type::Void => self.checker.parameters().collect(),
            Err(_) => return None,
        };
        let mut said = Said::default();
        subjects
            .iter()
            .filter_map(|own| self.unchanged(own))
            .for_each(|own| said.ensure(guard.clone(), own, case.model));
        said.claim(Claim::Accepts { guard }, case.model);
        said.note(&case);
        Some(said)
    }

    /// A second call returns. If it `is_idle`, it changes nothing either.
    pub(super) fn repeatable(&self, words: Words, is_idle: bool) -> Option<Said> {
        let again = self.own_call().filter(|_| self.names_own_deed(self.tokens_of(words)))?.uncast();
        let (action, condition) = match (self.changed_receiver(), self.scope.member.parameters.as_slice()) {
            (Some(this), _) => (Some(Action::Call(again)), self.unchanged(&this).filter(|_| is_idle)),
            // A function is applied to its own result.
            (None, [only]) if is_idle && only.ty == self.scope.member.returns && self.is_plain(&only.ty) => {
                let ValueKind::Call { target, name, .. } = again.kind else { return None };
                let result = self.checker.result().ok().filter(|_| self.checker.this().is_err())?;
                let kind = ValueKind::Call { target, name, arguments: vec![result.clone()] };
                (None, Some(self.alike(Value { kind, ty: again.ty }, result)))
            }
            _ => return None,
        };
        let condition = condition.unwrap_or(Condition::TRUE);
        let applies = Condition::and(condition.prerequisites().into_iter().filter(|_| action.is_none()));
        Some(Said::of_property(
            Condition::TRUE,
            Property { rule: Rule::UnwantedChange, applies, action, condition },
        ))
    }
}

/// Each of the things that is meant, or None for one that is not known.
fn values(referent: &Referent) -> Vec<Option<&Value>> {
    match referent {
        Referent::Group { members, .. } => members.iter().flat_map(values).collect(),
        other => vec![other.value()],
    }
}
