//! The rulings for a tool that sees one call, which it did not choose and cannot repeat.
//!
//! There is one rule: a call is at fault only if it would be so whatever the tool cannot see.

use super::fact::{Fact, When};
use super::rulings::Breach;
use crate::javadoc::oracle::proposition::Proposition;

/// How a tool puts a fact in its own terms. None where it cannot see it.
pub struct Sight<F>(pub F);

impl<A: Clone + PartialEq, F: Fn(&Fact) -> Option<Proposition<A>>> Sight<F> {
    /// Where the tool can be sure of it.
    pub fn surely(&self, when: &When) -> Proposition<A> {
        when.surely(&self.0)
    }

    /// Where it can be sure that a valid call has this fault, and no excuse.
    pub fn fault(&self, breach: &Breach) -> Proposition<A> {
        // No call is to blame for what two sentences say of each other.
        if breach.opponent.is_some() {
            return Proposition::FALSE;
        }
        let is_absent = |(_, when): &(_, When)| match when.atoms().into_iter().any(Fact::needs_other_calls) {
            true => breach.is_evident.clone(),
            false => !when,
        };
        let is_unexcused = When::all(breach.excuses.iter().chain(&breach.doubts).map(is_absent));
        self.surely(&(breach.when.clone() & is_unexcused))
    }
}
