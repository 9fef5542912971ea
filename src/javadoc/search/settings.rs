//! What a user asks of a search.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use super::rule::Levels;
use super::sandbox::Sandbox;
use super::suite::Earlier;
use super::surroundings::{Property, Variable};
use crate::javadoc::java::{Class, ClassName};
use crate::system::store::Reuse;

pub struct Settings {
    pub seed: u32,
    /// Random calls for each member, beyond the systematic ones.
    pub attempts: u32,
    pub jvms: usize,
    /// The wall time that is left.
    pub budget: Option<Duration>,
    pub is_sandboxed: bool,
    /// Which one, if it is sandboxed.
    pub sandbox: Sandbox,
    pub reuse: Reuse,
    /// Classes whose static methods and fields give inputs.
    pub factories: Vec<ClassName>,
    pub environment: Vec<Variable>,
    pub properties: Vec<Property>,
    pub levels: Levels,
    /// The classes to hold to the laws.
    pub lawful: Vec<Arc<Class>>,
    /// Whether to keep calls on which an oracle held.
    pub wants_tests: bool,
    /// The tests that an earlier run wrote.
    pub earlier: Arc<Earlier>,
    /// The classes to search, if not all. The others' contracts still govern the calls that build inputs.
    pub part: Option<BTreeSet<ClassName>>,
}

impl Settings {
    pub fn searches(&self, class: &ClassName) -> bool {
        self.part.as_ref().is_none_or(|part| part.contains(class))
    }
}
