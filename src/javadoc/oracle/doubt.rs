//! What may speak against a statement's oracles once a call has broken them. It can only lower a finding's level.

use serde::Serialize;

/// How surely the text makes a claim.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Firmness {
    #[default]
    Stated,
    /// It is what the verb means, and members often adjust some values without a word: "Sets the name" may trim it.
    /// So it is broken only if it never holds.
    Usual,
    /// Only the names suggest it, as `parse` and `toString` do. If it never holds, they were not meant so.
    Suggested,
}

impl Firmness {
    pub fn is_stated(&self) -> bool {
        *self == Self::Stated
    }
}

/// A choice in the reading of a text that could have gone another way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fork {
    /// A noun that was taken for the parameter at this position fits something else too.
    Referent(usize),
    /// Of two cases that overlap, the one that is written first may win.
    Order,
    /// A case whose condition was not understood may take some inputs from the others.
    DroppedCase,
    /// A word that was taken strictly may be meant loosely: "sorted by rank" may put the highest first.
    Loose,
    /// Places that were taken to be numbered from 0 may be numbered from 1.
    Origin,
}

/// Why there is another reading.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Doubt {
    Fork(Fork),
    /// This other sentence has its own word on some values, which the claim may not be meant for.
    Named(String),
}

impl Doubt {
    /// Whether the other reading only asks less, so that it holds wherever the first one does.
    pub fn is_weakening(&self) -> bool {
        !matches!(self, Doubt::Fork(Fork::Referent(_) | Fork::Origin))
    }
}

/// Another sentence that takes some of a claim back, without saying for which calls.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hedge {
    pub sentence: String,
    pub spares: Spared,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spared {
    /// "Subclasses may grow instead."
    Overrides,
    /// "This is not guaranteed." It does not cover a claim that never holds.
    SomeCalls,
}
