//! Keeps a member's promises apart where its text does not say which one wins.

use crate::javadoc::oracle::{Claim, Condition, Statement};

/// "Null if the input is null, empty if the length is negative" promises nothing new for a call
/// with both. A case for null wins, then the narrower case; otherwise neither is demanded.
/// Cases with the same guard are left to contradict each other, since then the docs do.
pub fn separate(statements: &mut [Statement]) {
    let oracles = statements.iter().flat_map(|statement| &statement.oracles);
    let cases: Vec<(Condition, Condition)> = oracles
        .filter_map(|oracle| match &oracle.claim {
            Claim::Ensures { guard, condition } if *guard != Condition::TRUE => {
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
            let Claim::Ensures { guard, condition } = &mut oracle.claim else { return true };
            if *guard != Condition::TRUE {
                let rivals: Vec<_> = cases
                    .iter()
                    .filter(|(_, other)| other != condition)
                    .flat_map(|(other, _)| other.disjuncts())
                    .collect();
                *guard = Condition::or(guard.disjuncts().iter().map(|own| {
                    let excluded =
                        rivals.iter().filter(|rival| yields(own, rival)).map(|rival| rival.not_true());
                    Condition::and(excluded.chain([own.clone()])).simplified()
                }));
            }
            *guard != Condition::Constant(false)
        });
    }
}

fn yields(own: &Condition, rival: &Condition) -> bool {
    let is_narrower = own.excludes(&rival.not_true());
    !own.excludes(rival) && !is_narrower && (rival.is_null_test() || !own.is_null_test())
}
