//! "If the index is out of range" does not say where the range starts: columns and lines often count from 1.

use super::words::has;
use crate::english::tokenize;
use crate::javadoc::oracle::{Claim, Comparison, Condition, Doubt, Fork, Oracle, Rival, Statement};

/// The rival moves both ends of each range up by one, so a check that is off at one end fits neither reading.
pub fn add_rival(statement: &mut Statement) {
    let shifted = |oracle: &Oracle| {
        let mut oracle = oracle.clone();
        if let Claim::Throws { guard, .. } = &mut oracle.claim {
            *guard = counted_from_one(guard);
        }
        oracle
    };
    let is_of_range = |own: &Oracle| match &own.claim {
        Claim::Throws { guard, .. } => guard.disjuncts().iter().any(|case| is_end_of_range(case, guard)),
        _ => false,
    };
    if statement.oracles.iter().any(is_of_range) && !names_the_start(&statement.text) {
        let oracles = statement.oracles.iter().map(shifted).collect();
        statement.rivals.push(Rival { doubt: Doubt::Fork(Fork::Origin), oracles });
    }
}

fn names_the_start(text: &str) -> bool {
    let tokens = tokenize(text);
    has("zero", &tokens) || has("negative", &tokens) || text.contains('0')
}

/// Whether the case is one of a pair such as `i < 0 || i >= size`.
fn is_end_of_range(case: &Condition, guard: &Condition) -> bool {
    let Condition::Compare { left: index, .. } = case else { return false };
    let end = |own: &Condition| match own {
        Condition::Compare { comparison: Comparison::Less, left, right } if left == index => {
            right.is_zero().then_some(Comparison::Less)
        }
        Condition::Compare { comparison: Comparison::GreaterOrEqual, left, .. } if left == index => {
            Some(Comparison::GreaterOrEqual)
        }
        _ => None,
    };
    end(case).is_some_and(|own| guard.disjuncts().iter().filter_map(end).any(|other| other != own))
}

fn counted_from_one(guard: &Condition) -> Condition {
    Condition::or(guard.disjuncts().iter().map(|case| match case {
        Condition::Compare { comparison, left, right } if is_end_of_range(case, guard) => {
            let is_start = *comparison == Comparison::Less;
            let moved = if is_start { Comparison::LessOrEqual } else { Comparison::Greater };
            Condition::compare(left.clone(), moved, right.clone())
        }
        _ => case.clone(),
    }))
}
