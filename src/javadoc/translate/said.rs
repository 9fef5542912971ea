//! What a tag or sentence has been found to say.

use super::meaning::Meaning;
use crate::javadoc::oracle::{Claim, Condition, Oracle, Reason, Test, ValueKind};

#[derive(Debug, Default)]
pub struct Said {
    pub oracles: Vec<Oracle>,
    /// Why some claim in the text gave no oracle, or a weaker one.
    pub lost: Option<Reason>,
    /// How many tokens were not understood.
    pub unread: usize,
}

impl Said {
    pub fn lost(reason: Reason) -> Said {
        Said { lost: Some(reason), ..Said::default() }
    }

    /// Adds the claim, unless it is empty or a repeat.
    pub fn claim(&mut self, claim: Claim, model: bool) {
        let is_empty = match &claim {
            Claim::Requires { condition } => matches!(condition, Condition::Constant(_)),
            Claim::Ensures { guard, condition } => {
                let options = condition.disjuncts();
                let is_tautology = options.iter().any(|option| options.contains(&option.negated()));
                *guard == Condition::Constant(false)
                    || matches!(condition, Condition::Constant(_))
                    || is_tautology
            }
            Claim::Throws { guard, .. } | Claim::Allows { guard, .. } | Claim::Accepts { guard } => {
                *guard == Condition::Constant(false)
            }
            _ => false,
        };
        if !is_empty && self.oracles.iter().all(|oracle| oracle.claim != claim) {
            self.oracles.push(Oracle { claim, model });
        }
    }

    /// Notes what a meaning left unread.
    pub fn note(&mut self, meaning: &Meaning) {
        self.unread += meaning.unread;
        if !meaning.is_exact() {
            self.lost = self.lost.or(meaning.reason).or(Some(Reason::Ambiguous));
        }
    }

    pub fn absorb(&mut self, other: Said) {
        other.oracles.into_iter().for_each(|oracle| self.claim(oracle.claim, oracle.model));
        self.lost = self.lost.or(other.lost);
        self.unread += other.unread;
    }

    /// Text that names the result for an input permits that input. That is claimed only of null
    /// and empty arguments: a wider guard takes in calls that fail for reasons of their own.
    pub fn accept_named(&mut self, guard: &Condition, model: bool) {
        let is_special = |part: &&Condition| match part {
            Condition::Test { test: Test::Null(value), expected: true } => {
                matches!(value.kind, ValueKind::Parameter(_))
            }
            Condition::Test { test: Test::Holds(value), expected: true } => {
                matches!(&value.kind, ValueKind::Call { name, .. } if &**name == "isEmpty")
                    && !part.parameters().is_empty()
            }
            Condition::Compare { comparison: crate::javadoc::oracle::Comparison::Equal, left, right } => {
                let is_size = matches!(&left.kind, ValueKind::Length(_))
                    || matches!(&left.kind, ValueKind::Call { name, .. } if &**name == "length");
                is_size && right.is_zero() && !part.parameters().is_empty()
            }
            _ => false,
        };
        self.claim(
            Claim::Accepts { guard: Condition::or(guard.disjuncts().iter().filter(is_special).cloned()) },
            model,
        );
    }
}
