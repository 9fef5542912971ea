//! What a run could not look at: files that were left out, classes that did not load, and hidden classes.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use crate::javadoc::search::{add_failure, describe_failure};
use crate::system::terminal::printable;
use crate::system::wording::counted;

/// How many files or classes a message names.
const NAMED: usize = 10;

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Gaps {
    /// By the file's name.
    pub left_out: BTreeMap<String, LeftOut>,
    /// For the binary name of a class that fails to initialize, what its initializer did.
    pub uninitialized: BTreeMap<String, String>,
    /// How many classes `--visibility` hides.
    pub hidden_classes: usize,
}

#[derive(Deserialize, Serialize)]
pub struct LeftOut {
    pub line: u32,
    pub why: String,
    /// Whether the project's own build compiles it.
    pub is_built: bool,
}

impl Gaps {
    /// Adds those of another shard.
    pub fn merge(&mut self, other: Self) {
        self.left_out.extend(other.left_out);
        for (class, deed) in other.uninitialized {
            add_failure(&mut self.uninitialized, class, deed);
        }
        self.hidden_classes += other.hidden_classes;
    }

    /// A line for each class.
    pub fn failures(&self) -> impl Iterator<Item = String> {
        self.uninitialized.iter().map(|failure| printable(&describe_failure(failure)))
    }

    /// Says which files were left out though the project's build compiles them, if any were.
    pub fn loss(&self) -> Option<String> {
        let built = self.left_out.iter().filter(|(_, own)| own.is_built);
        let lines: Vec<_> =
            built.map(|(file, own)| printable(&format!("{file}:{}: {}", own.line, own.why))).collect();
        (!lines.is_empty()).then(|| {
            format!(
                "left out {} of the project's build:{}\nMend what is broken there. If the build compiles it, run \
                 docoracle in the project's folder, give the build's classes with --classpath, or choose other \
                 classes with --class.",
                counted(lines.len(), "file"),
                listed(lines)
            )
        })
    }

    pub fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        self.failures().try_for_each(|line| writeln!(out, "{line}"))?;
        if !self.left_out.is_empty() {
            writeln!(
                out,
                "left out: {} that cannot be read or compiled",
                counted(self.left_out.len(), "file")
            )?;
        }
        match self.hidden_classes {
            0 => Ok(()),
            count => writeln!(out, "not checked: {} that --visibility hides", counted(count, "class")),
        }
    }
}

/// Each on a line of its own, after a heading.
pub fn listed(lines: Vec<String>) -> String {
    let more = (lines.len() > NAMED).then(|| format!("and {} more", lines.len() - NAMED));
    lines.into_iter().take(NAMED).chain(more).map(|line| format!("\n  {line}")).collect()
}
