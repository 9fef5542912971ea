//! What is known of a phrase that may be understood only in part.

use crate::javadoc::oracle::{Checked, Condition, Quantifier, Reason};

/// A phrase's truth, held between two conditions. A guard uses the one that implies the phrase,
/// and a demand the one that the phrase implies, so that each stays true to the text.
#[derive(Clone, Debug)]
pub struct Meaning {
    /// Where this holds, the phrase is true.
    pub sufficient: Condition,
    /// Where the phrase is true, this holds.
    pub necessary: Condition,
    /// How many tokens were not understood. Of several parses, the one with the fewest wins.
    pub unread: usize,
    /// Why the first of them was not.
    pub reason: Option<Reason>,
    pub model: bool,
}

pub fn unknown(reason: Reason) -> Meaning {
    Meaning::unknown(reason, 1)
}

impl Meaning {
    pub fn exact(condition: Condition) -> Meaning {
        Meaning { sufficient: condition.clone(), necessary: condition, unread: 0, reason: None, model: false }
    }

    pub fn unknown(reason: Reason, tokens: usize) -> Meaning {
        Meaning {
            sufficient: Condition::Constant(false),
            necessary: Condition::TRUE,
            unread: tokens.max(1),
            reason: Some(reason),
            model: false,
        }
    }

    pub fn checked(condition: Checked<Condition>) -> Meaning {
        condition.map_or_else(|reason| Meaning::unknown(reason, 1), Meaning::exact)
    }

    pub fn is_exact(&self) -> bool {
        self.sufficient == self.necessary
    }

    pub fn is_unknown(&self) -> bool {
        self.sufficient == Condition::Constant(false) && self.necessary == Condition::TRUE
    }

    /// The phrase may be true in more cases than those known.
    pub fn loosely(self) -> Meaning {
        Meaning { necessary: Condition::TRUE, ..self }
    }

    pub fn negated(self) -> Meaning {
        Meaning { sufficient: self.necessary.negated(), necessary: self.sufficient.negated(), ..self }
    }

    pub fn and(self, other: Meaning) -> Meaning {
        self.join(other, Quantifier::All)
    }

    pub fn or(self, other: Meaning) -> Meaning {
        self.join(other, Quantifier::Any)
    }

    pub fn join(self, other: Meaning, quantifier: Quantifier) -> Meaning {
        let join = if quantifier == Quantifier::All { Condition::and } else { Condition::or };
        Meaning {
            sufficient: join([self.sufficient, other.sufficient]),
            necessary: join([self.necessary, other.necessary]),
            unread: self.unread + other.unread,
            reason: self.reason.or(other.reason),
            model: self.model || other.model,
        }
    }

    pub fn map(self, change: impl Fn(Condition) -> Condition) -> Meaning {
        Meaning { sufficient: change(self.sufficient), necessary: change(self.necessary), ..self }
    }
}
