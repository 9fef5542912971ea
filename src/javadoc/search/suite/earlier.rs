//! The tests that an earlier run wrote.

use super::goal::Goal;
use crate::javadoc::java::ClassName;
use crate::javadoc::search::case::Case;

#[derive(Default)]
pub struct Earlier {
    /// In the order of their files.
    pub tests: Vec<Written>,
    /// The goals of tests that have been edited or deleted since.
    pub lost: Vec<Goal>,
}

#[derive(Clone)]
pub struct Written {
    /// The class that it tests.
    pub class: ClassName,
    pub name: String,
    /// The sentences in its comment.
    pub claims: Vec<String>,
    /// The finding that it failed with: its rule, its id, a colon and what was observed.
    pub failure: Option<String>,
    pub case: Case,
    /// Empty in format 1, which did not store them.
    pub goals: Vec<Goal>,
}

impl Written {
    pub(super) fn finding(&self) -> Option<Goal> {
        Some(Goal::of_finding(self.failure.as_ref()?.split([' ', ':']).nth(1)?))
    }
}
