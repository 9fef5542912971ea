//! What is refused "above 100" is not refused at 100: the last value within a limit is permitted.

use crate::english::{TokenKind, tokenize};
use crate::javadoc::java::{Topic, Type};
use crate::javadoc::oracle::{Claim, Comparison, Condition, Statement, Target, Test, Value, ValueKind};
use crate::javadoc::translate::ground::profile::words_of;
use crate::javadoc::translate::ground::reading::Scope;
use crate::javadoc::translate::language::List;

/// Adds to each `@throws` that was read in full.
pub fn add(scope: &Scope, statements: &mut [Statement]) {
    let all: Vec<_> = statements.iter().flat_map(refused).collect();
    let unread: Vec<_> = statements.iter().filter(|own| own.partial).map(|own| own.topic.clone()).collect();
    for statement in statements.iter_mut().filter(|own| !own.partial && !scope.member.modifiers.is_abstract) {
        let Topic::Throws(exception) = &statement.topic else { continue };
        let (cases, blames_argument) =
            (refused(statement), exception.is_class("java/lang/IllegalArgumentException"));
        for case in &cases {
            let of_argument =
                || at_limit(case, &cases).or_else(|| same_moment(case)).filter(|_| blames_argument);
            let Some(edge) = whole_supply(scope, case).or_else(of_argument) else { continue };
            if may_be_ruled_out(scope, &edge, &unread, &statement.text) {
                continue;
            }
            let others =
                all.iter().filter(|own| *own != case && !edge.excludes(own) && !is_of_same_number(own, case));
            let guard = Condition::and([edge.clone()].into_iter().chain(others.map(Condition::not_true)));
            statement.oracles.push(Claim::Accepts { guard: guard.simplified() }.into());
        }
    }
}

/// Whether what was not read of the edge's own `@param` has a word that restricts, or a number that the `@throws` has not.
fn may_be_ruled_out(scope: &Scope, edge: &Condition, unread: &[Topic], refusal: &str) -> bool {
    let is_own = |topic: &Topic| matches!(topic, Topic::Param { index: Some(at), .. } if edge.parameters().contains(at));
    let tags = scope.sections.iter().filter(|(own, _)| is_own(&own.topic) && unread.contains(&own.topic));
    tags.flat_map(|(_, sentences)| sentences).flat_map(|own| &own.tokens).any(|token| {
        scope.language.lexicon.has(List::LimitDoubt, &token.word)
            || token.kind == TokenKind::Code && !token.is_name
            || token.kind == TokenKind::Number && !tokenize(refusal).iter().any(|own| own.text == token.text)
    })
}

/// The cases in which it demands an exception.
pub(super) fn refused(statement: &Statement) -> Vec<Condition> {
    let guards =
        statement.oracles.iter().filter(|own| matches!(own.claim, Claim::Throws { .. }) && !own.model);
    guards.flat_map(|own| own.claim.cases().to_vec()).collect()
}

/// A lower limit counts only beside an upper one, since "if it is negative" is often said of what may not be zero either.
fn at_limit(case: &Condition, cases: &[Condition]) -> Option<Condition> {
    let Condition::Compare { comparison: Comparison::Greater | Comparison::Less, left, right } = case else {
        return None;
    };
    let is_cap = |own: &Condition| matches!(own, Condition::Compare { comparison: Comparison::Greater, left: capped, right } if capped == left && is_fixed(right));
    (is_whole_argument(left) && is_fixed(right) && cases.iter().any(is_cap))
        .then(|| Condition::compare(left.clone(), Comparison::Equal, right.clone()))
}

/// For "the amount exceeds the balance", that it is all of the balance.
fn whole_supply(scope: &Scope, case: &Condition) -> Option<Condition> {
    let Condition::Compare { comparison: Comparison::Greater, left, right } = case else { return None };
    let ValueKind::Call { name, .. } = &right.kind else { return None };
    let is_supply = words_of(name).iter().any(|word| scope.language.lexicon.has(List::NounSupply, word));
    (is_supply && is_whole_argument(left)).then(|| {
        let is_some = Condition::compare(left.clone(), Comparison::Greater, Value::int(0));
        Condition::and([is_some, Condition::compare(left.clone(), Comparison::Equal, right.clone())])
    })
}

pub(super) fn is_whole_argument(value: &Value) -> bool {
    value.as_parameter().is_some() && matches!(value.ty, Type::INT | Type::LONG)
}

pub(super) fn is_fixed(limit: &Value) -> bool {
    matches!(limit.kind, ValueKind::Literal(_) | ValueKind::Field { target: Target::Static(_), .. })
}

/// For "the start is after the end", that they are the same.
fn same_moment(case: &Condition) -> Option<Condition> {
    let last = case
        .conjuncts()
        .split_last()
        .filter(|(_, rest)| rest.iter().all(|own| own.negated().is_null_test()))?
        .0;
    let Condition::Test { test: Test::Holds(call), expected: true } = last else { return None };
    let ValueKind::Call { target: Target::Instance(one), name, arguments } = &call.kind else { return None };
    let [other] = arguments.as_slice() else { return None };
    let is_time = one.ty.is_of_time();
    (is_time
        && matches!(&**name, "isAfter" | "isBefore")
        && one.as_parameter().and(other.as_parameter()).is_some())
    .then(|| {
        Condition::and([
            Condition::null((**one).clone()).negated(),
            Condition::test(Test::Equal((**one).clone(), other.clone().uncast())),
        ])
    })
}

fn is_of_same_number(one: &Condition, other: &Condition) -> bool {
    matches!((one, other), (Condition::Compare { left: a, right, .. }, Condition::Compare { left: b, .. }) if a == b && is_fixed(right))
}
