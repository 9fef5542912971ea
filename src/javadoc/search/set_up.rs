//! What went wrong while the classes under test set themselves up.

use std::collections::{BTreeMap, BTreeSet};

/// All names are binary names.
#[derive(Clone, Debug, Default)]
pub struct SetUp {
    /// For a class that fails to initialize, what its initializer did: "threw ...".
    pub failures: BTreeMap<String, String>,
    /// The classes with tests that were left out, as setting up tried what could do damage outside the sandbox.
    pub withheld: BTreeSet<String>,
}

impl SetUp {
    /// Of two accounts it keeps the same one, whichever JVM tells first.
    pub(super) fn add_failure(&mut self, class: String, deed: String) {
        let known = self.failures.entry(class).or_insert_with(|| deed.clone());
        if deed < *known {
            *known = deed;
        }
    }
}

/// "a.B fails to initialize: it threw ...".
pub fn describe_failure((class, deed): (&String, &String)) -> String {
    format!("{class} fails to initialize: it {deed}")
}
