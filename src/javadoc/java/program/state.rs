//! What is known of a sample from the statements that have been read so far.

use std::collections::{BTreeMap, BTreeSet};

use crate::javadoc::java::{Class, ClassName, Symbols};

/// Why some text is no statement that could be run.
#[derive(Clone, Debug, PartialEq)]
pub enum Flaw {
    NotJava,
    Undeclared(String),
}

/// Reads the statements of one sample, in their order.
pub struct Program<'a> {
    pub(super) symbols: &'a Symbols,
    /// The class in whose comments it stands.
    pub(super) class: &'a Class,
    /// Whether any new object of that class will do where the sample names one that it has not declared.
    pub(super) has_stand_in: bool,
    pub(super) imports: BTreeMap<String, ClassName>,
    pub(super) static_imports: Vec<ClassName>,
    pub(super) variables: BTreeSet<String>,
    /// The names of all the methods that it calls.
    pub calls: Vec<String>,
    pub has_null_variable: bool,
}

/// The state of reading one text.
pub struct Source<'s> {
    pub(super) text: &'s str,
    /// Those that it declares, at any depth.
    pub(super) names: BTreeSet<&'s str>,
    pub(super) uses_variables: bool,
}

impl<'a> Program<'a> {
    pub fn new(symbols: &'a Symbols, class: &'a Class, has_stand_in: bool) -> Self {
        Self {
            symbols,
            class,
            has_stand_in,
            imports: BTreeMap::new(),
            static_imports: Vec::new(),
            variables: BTreeSet::new(),
            calls: Vec::new(),
            has_null_variable: false,
        }
    }

    pub fn has_variable(&self, name: &str) -> bool {
        self.variables.contains(name)
    }
}
