//! What went wrong while the classes under test set themselves up.

use std::collections::{BTreeMap, BTreeSet};

use super::protocol::{Reply, Stop};

/// Ends the signature of a class's initializer.
const INITIALIZER: &str = "#<clinit>()";

/// All names are binary names.
#[derive(Debug, Default)]
pub struct SetUp {
    /// For a class that fails to initialize, what its initializer did: "threw ...".
    pub failures: BTreeMap<String, String>,
    /// The classes with tests that were left out, as setting up tried what could do damage outside the sandbox.
    pub withheld: BTreeSet<String>,
}

impl SetUp {
    /// Takes in what a reply tells of set-up, and gives the reply back if it is an answer. The callee is what the
    /// JVM was running, if it has stopped.
    pub(super) fn hear(&mut self, reply: Reply, callee: Option<&str>) -> Option<Reply> {
        match reply {
            Reply::Uninitialized { name, exception } => {
                add_failure(&mut self.failures, name, format!("threw {exception}"));
            }
            Reply::Withheld(class) => _ = self.withheld.insert(class),
            Reply::Stopped(stop @ (Stop::Hung | Stop::Exited | Stop::Crashed)) => {
                if let Some(class) = callee.and_then(|own| own.strip_suffix(INITIALIZER)) {
                    add_failure(&mut self.failures, class.into(), stop.deed().into());
                }
                return Some(reply);
            }
            answer => return Some(answer),
        }
        None
    }
}

/// Of two accounts it keeps the same one, whichever JVM or shard tells first.
pub fn add_failure(failures: &mut BTreeMap<String, String>, class: String, deed: String) {
    let known = failures.entry(class).or_insert_with(|| deed.clone());
    if deed < *known {
        *known = deed;
    }
}

/// "a.B fails to initialize: it threw ...".
pub fn describe_failure((class, deed): (&String, &String)) -> String {
    format!("{class} fails to initialize: it {deed}")
}
