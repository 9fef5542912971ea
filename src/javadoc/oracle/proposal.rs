//! What sets an oracle that a model proposed apart from one that the grammar read.

use super::Rule;
use crate::javadoc::java::Snippet;

#[derive(Clone, Debug, PartialEq)]
pub struct Proposal {
    /// Letters and digits, which tell it from the member's other proposals.
    pub id: String,
    /// It is new, and has yet to show that it could fail.
    pub is_on_trial: bool,
    pub fault: Option<Fault>,
}

/// A failure that a person has accepted. It is tried again, since a later search might not come upon it.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub rule: Rule,
    pub observed: String,
    pub reproducer: Vec<Snippet>,
    pub uses_folder: bool,
}
