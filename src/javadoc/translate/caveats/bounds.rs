//! "From 0 to `limit`" takes for granted that the limit is not below 0, since no result could then be right.

use crate::javadoc::oracle::{
    Claim, Comparison, Condition, Doubt, Fork, Oracle, Rival, Statement, Value, ValueKind,
};

/// The rival asks the same only where the bounds leave room.
pub fn add_rival(statement: &mut Statement) {
    let narrowed = |oracle: &Oracle| {
        let mut oracle = oracle.clone();
        if let Claim::Ensures { guard, condition } = &mut oracle.claim
            && let Some(room) = room(condition)
        {
            *guard = Condition::and([guard.clone(), room]);
        }
        oracle
    };
    if statement.oracles.iter().any(|own| own.claim.postcondition().and_then(room).is_some()) {
        let oracles = statement.oracles.iter().map(narrowed).collect();
        statement.rivals.push(Rival { doubt: Doubt::Fork(Fork::Loose), oracles });
    }
}

fn room(condition: &Condition) -> Option<Condition> {
    let bound = |loose, strict| {
        condition.conjuncts().iter().find_map(|part| match part {
            Condition::Compare { comparison, left, right }
                if left.kind == ValueKind::Result && [loose, strict].contains(comparison) =>
            {
                Some((right, *comparison == strict))
            }
            _ => None,
        })
    };
    let (low, is_above) = bound(Comparison::GreaterOrEqual, Comparison::Greater)?;
    let (high, is_below) = bound(Comparison::LessOrEqual, Comparison::Less)?;
    let order = if is_above || is_below { Comparison::Less } else { Comparison::LessOrEqual };
    let room = Condition::compare(Value::clone(low), order, high.clone());
    (!room.looks_back() && !room.parameters().is_empty()).then_some(room)
}
