//! Keeps a member's promises apart where its text does not say which one wins.

use crate::javadoc::oracle::{Claim, Condition, Fork, Oracle, Statement, ValueKind};
use crate::javadoc::translate::ground::forks::Forks;

/// "Null if the input is null, empty if the length is negative" promises nothing new for a call
/// with both. A case for null wins, then the narrower case; otherwise neither is demanded.
/// Cases with the same guard are left to contradict each other, since then the docs do.
pub fn separate(statements: &mut [Statement], usual: &[Claim], forks: &Forks) {
    let oracles = statements.iter().flat_map(|statement| &statement.oracles);
    let cases: Vec<(Condition, Condition)> = oracles
        .filter(|oracle| is_about_result(oracle))
        .filter_map(|oracle| match &oracle.claim {
            Claim::Ensures { guard, condition }
                if *guard != Condition::TRUE && !usual.contains(&oracle.claim) =>
            {
                Some((guard.clone(), condition.clone()))
            }
            _ => None,
        })
        .collect();
    if cases.len() < 2 {
        return;
    }
    for statement in statements {
        statement.oracles.retain_mut(|oracle| {
            if !is_about_result(oracle) || usual.contains(&oracle.claim) {
                return true;
            }
            let Claim::Ensures { guard, condition } = &mut oracle.claim else { return true };
            if *guard != Condition::TRUE {
                let position = cases.iter().position(|case| (&case.0, &case.1) == (guard, condition));
                let others: Vec<_> = cases
                    .iter()
                    .enumerate()
                    .filter(|(_, (_, other))| other != condition)
                    .flat_map(|(at, (other, _))| other.disjuncts().iter().map(move |case| (Some(at), case)))
                    .collect();
                *guard = Condition::or(guard.disjuncts().iter().map(|own| {
                    let wins = |(at, other): &&(_, &Condition)| {
                        let is_first = *at < position && own != *other && !own.excludes(other);
                        yields(own, other) || is_first && forks.turns(Fork::Order)
                    };
                    let excluded = others.iter().filter(wins).map(|(_, other)| other.not_true());
                    Condition::and(excluded.chain([own.clone()])).simplified()
                }));
            }
            *guard != Condition::Constant(false)
        });
    }
}

/// Two effects may both come about, and two results cannot.
fn is_about_result(oracle: &Oracle) -> bool {
    let mentions_result = |own: &Condition| own.mentions(|value| value.kind == ValueKind::Result);
    oracle.firmness.is_stated() && oracle.claim.postcondition().is_some_and(mentions_result)
}

fn yields(own: &Condition, other: &Condition) -> bool {
    let is_narrower = own.excludes(&other.not_true());
    let is_wider = other.excludes(&own.not_true());
    !own.excludes(other) && !is_narrower && (is_wider || other.is_null_test() || !own.is_null_test())
}
