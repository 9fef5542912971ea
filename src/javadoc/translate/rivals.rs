//! Finds the rival readings of a member's statements: it has the text read again for each choice that could have
//! gone another way. So a rival is what the grammar itself makes of the text, and nothing else.

use std::collections::BTreeSet;

use super::ground::forks::Forks;
use crate::javadoc::oracle::{Doubt, Fork, Oracle, Rival, Statement};

pub fn with_rivals(read: impl Fn(&Forks) -> Vec<Statement>) -> Vec<Statement> {
    let forks = Forks::default();
    let mut statements = read(&forks);
    if statements.iter().all(|statement| statement.oracles.is_empty()) {
        return statements;
    }
    for fork in forks.met() {
        let others = read(&Forks::turning_at(fork));
        if fork == Fork::Loose {
            // Read loosely, a sentence of the description may claim nothing, and is then no statement at all.
            let is_gone = |own: &&mut Statement| others.iter().all(|other| other.text != own.text);
            for own in statements.iter_mut().filter(is_gone).filter(|own| !own.oracles.is_empty()) {
                own.rivals.push(Rival { doubt: Doubt::Fork(fork), oracles: Vec::new() });
            }
        }
        for other in others {
            let doubt = Doubt::Fork(fork);
            let is_same = |own: &&mut Statement| (&own.topic, &own.text) == (&other.topic, &other.text);
            let Some(own) = statements.iter_mut().find(is_same) else { continue };
            let is_rival = match doubt.is_weakening() {
                true => other.oracles != own.oracles,
                // To leave a noun unread is not to read it in another way.
                false => {
                    other.partial <= own.partial && !slots(&other.oracles).is_subset(&slots(&own.oracles))
                }
            };
            if is_rival && !own.oracles.is_empty() {
                own.rivals.push(Rival { doubt, oracles: other.oracles });
            }
        }
    }
    statements
}

fn slots(oracles: &[Oracle]) -> BTreeSet<usize> {
    let claims = oracles.iter().map(|oracle| &oracle.claim);
    claims
        .flat_map(|claim| claim.guard().into_iter().chain(claim.postcondition()))
        .flat_map(|own| own.slots())
        .collect()
}
