//! An input for which the text names a result is permitted.

use super::limits::{is_fixed, is_whole_argument, refused};
use crate::javadoc::java::{Topic, Type};
use crate::javadoc::oracle::effects::is_immutable;
use crate::javadoc::oracle::{Claim, Comparison, Condition, Statement, Value, ValueKind};
use crate::javadoc::translate::ground::reading::Scope;
use crate::javadoc::translate::language::List;
use crate::javadoc::translate::sole;

/// A member that names its result for a zero, a short text or an empty receiver does not crash on that.
pub fn add(scope: &Scope, statements: &mut [Statement]) {
    let member = scope.member;
    let is_function = member.modifiers.is_static && member.parameters.iter().all(|own| is_immutable(&own.ty));
    let may_refuse = || {
        member.modifiers.is_abstract
            || !member.throws.is_empty()
            || statements.iter().any(|own| matches!(own.topic, Topic::Throws(_)))
    };
    if matches!(member.returns, Type::Void | Type::BOOLEAN)
        || !is_function && (!member.parameters.is_empty() || may_refuse())
    {
        return;
    }
    let is_measure = |value: &Value| match &value.kind {
        ValueKind::Call { name, .. } => scope.language.lexicon.has(List::MethodMeasuring, name),
        _ => false,
    };
    let is_edge = |case: &Condition| match case {
        Condition::Compare { comparison: Comparison::Equal, left, right } if right.is_zero() => {
            if is_function {
                is_whole_argument(left) && member.parameters.iter().all(|own| !own.ty.is_reference())
            } else {
                is_measure(left)
            }
        }
        Condition::Compare { comparison: Comparison::LessOrEqual, left, right } => {
            member.parameters.len() == 1 && is_measure(left) && is_fixed(right)
        }
        _ => false,
    };
    let refused: Vec<_> = statements.iter().flat_map(refused).collect();
    for statement in statements.iter_mut().filter(|own| own.inherited_from.is_none()) {
        let named = statement.oracles.iter().filter_map(|own| match &own.claim {
            Claim::Ensures { guard, .. } if own.firmness.is_stated() && !own.model => {
                sole(guard.conjuncts().iter().filter(|it| !it.negated().is_null_test()))
                    .is_some_and(is_edge)
                    .then(|| guard.clone())
            }
            _ => None,
        });
        let Some(guard) = sole(named)
            .filter(|_| !statement.oracles.iter().any(|own| matches!(own.claim, Claim::Accepts { .. })))
        else {
            continue;
        };
        let guard = Condition::and([guard].into_iter().chain(refused.iter().map(Condition::not_true)));
        statement.oracles.push(Claim::Accepts { guard: guard.simplified() }.into());
    }
}
