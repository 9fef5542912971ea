//! Drops the readings whose conditions no author could have meant: they have taken one thing for another.

use super::said::drop_misread;
use crate::english::split_identifier;
use crate::javadoc::java::{Literal, Primitive, Topic, Type};
use crate::javadoc::oracle::{Claim, Comparison, Condition, Statement, Target, Test, Value, ValueKind};
use crate::javadoc::translate::ground::reading::Scope;
use crate::javadoc::translate::language::List;

pub fn drop_absurd(scope: &Scope, statements: &mut [Statement]) {
    for statement in statements {
        let has_null_result = ends_in_null_result(scope, statement);
        let speaks_of_emptiness = scope.language.lexicon.is_mentioned(List::MentionEmpty, &statement.text);
        drop_misread(statement, |claim| {
            claim.guard().is_some_and(|guard| is_absurd(scope, claim, guard))
                || claim.postcondition().is_some_and(bounds_whole_by_fraction)
                || ignores_its_flag(scope, claim)
                || !speaks_of_emptiness && takes_none_for_empty(claim)
                || has_null_result
        });
    }
}

/// In "the entry if it is found or null", the null is no argument.
fn ends_in_null_result(scope: &Scope, statement: &Statement) -> bool {
    let lexicon = &scope.language.lexicon;
    let is_null = |word: &&str| lexicon.has(List::WordNull, word);
    let words = || statement.text.trim_end_matches('.').rsplit(' ');
    statement.topic == Topic::Return
        && scope.member.returns.is_reference()
        && statement.oracles.iter().all(|own| matches!(own.claim, Claim::Accepts { .. }))
        && words().next().is_some_and(|last| is_null(&last))
        && words().nth(1).is_some_and(|word| lexicon.has(List::WordOr, word))
        && words().filter(is_null).count() == 1
}

/// "If no payload is given", of a `NullPointerException`, is about a null and not about an empty array.
fn takes_none_for_empty(claim: &Claim) -> bool {
    let is_empty = |own: &Condition| {
        matches!(own, Condition::Compare { comparison: Comparison::Equal, left, right }
            if matches!(left.kind, ValueKind::Length(_)) && right.is_zero())
    };
    matches!(claim, Claim::Throws { guard, exception }
        if exception.is_class("java/lang/NullPointerException") && guard.conjuncts().iter().any(is_empty))
}

/// In "the number of good marks (>= 0.7)", the bound is on the marks.
fn bounds_whole_by_fraction(condition: &Condition) -> bool {
    condition.conjuncts().iter().any(|own| {
        matches!(own, Condition::Compare { left, right, .. }
            if left.kind == ValueKind::Result
                && left.ty.number() < Some(Primitive::Float)
                && right.number().is_some_and(|bound| bound.fract() != 0.0))
    })
}

/// "Marks it as sent", on `setSent(boolean)`, is what true does.
fn ignores_its_flag(scope: &Scope, claim: &Claim) -> bool {
    let member = scope.member;
    let is_setter = || {
        let verb = split_identifier(&member.name).into_iter().next();
        verb.is_some_and(|verb| scope.language.lexicon.has(List::MethodStoring, &verb))
    };
    matches!(&member.parameters[..], [only] if only.ty == Type::BOOLEAN)
        && matches!(claim, Claim::Ensures { guard, condition }
            if guard.parameters().is_empty()
                && condition.parameters().is_empty()
                && !condition.mentions(|value| value.kind == ValueKind::Result))
        && is_setter()
}

fn is_absurd(scope: &Scope, claim: &Claim, condition: &Condition) -> bool {
    let are_one = |left: &Value, right: &Value| left.slot().is_some() && left.kind == right.kind;
    let is_constant = |own: &Value| matches!(own.kind, ValueKind::Field { target: Target::Static(_), .. });
    match condition {
        Condition::And(parts) | Condition::Or(parts) => parts.iter().any(|own| is_absurd(scope, claim, own)),
        // Only NaN is unequal to itself.
        Condition::Compare { left, right, .. } if are_one(left, right) => {
            left.ty.number() < Some(Primitive::Float)
        }
        // In "if the `Clock.ZONE` is `Zones.UTC`", the first names a part of something.
        Condition::Compare { left, right, .. } if is_constant(left) && is_constant(right) => true,
        Condition::Test { test: Test::InstanceOf(value, ty), .. } => is_other_sort(scope, claim, value, ty),
        other => other.mentions(|value| match &value.kind {
            ValueKind::Call { target: Target::Instance(owner), arguments, .. } => {
                matches!(&arguments[..], [only] if are_one(owner, only) || is_own_term(scope, owner, only))
            }
            _ => false,
        }) || matches!(other, Condition::Test { test: Test::Equal(one, other), .. }
            if is_own_term(scope, one, other) || is_own_term(scope, other, one)),
    }
}

/// "This type is a `Map`" is about what the receiver describes, unless a `Map` is a kind of it. And a tag that only
/// repeats its exception's name says nothing of an argument.
fn is_other_sort(scope: &Scope, claim: &Claim, value: &Value, ty: &Type) -> bool {
    let class = &scope.member.class;
    match value.kind {
        ValueKind::This => {
            let is_kind = ty.class_name().is_some_and(|own| scope.symbols.is_subclass(own, &class.name));
            !is_kind && !class.modifiers.is_abstract
        }
        _ => {
            value.as_parameter().is_some()
                && matches!(claim, Claim::Throws { exception, .. } | Claim::Allows { exception, .. } if exception == ty)
        }
    }
}

/// The marks in `isOdd`'s "true if the object is "odd"" set off a term, and make no string of it.
fn is_own_term(scope: &Scope, text: &Value, object: &Value) -> bool {
    object.as_parameter().is_some()
        && object.ty.is_class("java/lang/Object")
        && matches!(&text.kind, ValueKind::Literal(Literal::String(term))
            if split_identifier(&scope.member.name).iter().any(|word| word.eq_ignore_ascii_case(term)))
}
