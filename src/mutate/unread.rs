//! The parts of a bot, or of its tests, that a score says nothing about. Knows no platform.

use serde::{Deserialize, Serialize};

use super::tree::Tree;
use crate::system::notice::{Notice, Tell};
use crate::system::terminal::printable;

/// How many files a line for the terminal names.
pub const SHOWN: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Unread {
    pub file: String,
    /// What is left out, and how to bring it in where that can be done.
    pub reason: String,
}

impl Unread {
    pub fn new(file: &str, reason: impl Into<String>) -> Self {
        Self { file: file.to_owned(), reason: reason.into() }
    }
}

pub fn warn(unread: &[Unread], tell: Tell) {
    by_reason(unread, SHOWN).iter().for_each(|line| tell(Notice::Warning(printable(line))));
}

/// A line for each reason, which names at most `limit` of its files.
pub fn by_reason(unread: &[Unread], limit: usize) -> Vec<String> {
    let mut groups: Vec<(&str, Vec<&str>)> = Vec::new();
    for Unread { file, reason } in unread {
        match groups.iter_mut().find(|(own, _)| own == reason) {
            Some((_, files)) => files.push(file),
            None => groups.push((reason, vec![file])),
        }
    }
    groups.iter().map(|(reason, files)| format!("{}: {reason}", some_of(files, limit))).collect()
}

/// "a, b and 3 more".
pub fn some_of(names: &[&str], limit: usize) -> String {
    match names.split_at_checked(limit) {
        Some((first, rest)) if !rest.is_empty() => format!("{} and {} more", first.join(", "), rest.len()),
        _ => names.join(", "),
    }
}

/// Whether its name, or a folder's, says that it is a test.
pub fn is_among_tests(file: &str) -> bool {
    let is_test = |part: &str| {
        let mut words = part.split(['_', '-', '.']);
        words.any(|word| matches!(word, "test" | "tests" | "e2e" | "spec" | "convo" | "convos"))
    };
    file.to_lowercase().split('/').any(is_test)
}

/// Whether it is of a kind that holds neither a part of a bot nor a test: hidden, a report, a picture, a manual.
pub fn is_incidental(file: &str) -> bool {
    const STARTS: [&str; 8] = [
        "readme",
        "license",
        "__init__.",
        "conftest.",
        "botium.",
        "package.",
        "package-lock.",
        "requirements",
    ];
    const ENDINGS: [&str; 5] = [".png", ".jpg", ".svg", ".html", ".log"];
    let name = file.rsplit('/').next().unwrap_or(file).to_lowercase();
    file.starts_with("results/")
        || file.split('/').any(|part| part.starts_with('.'))
        || STARTS.iter().any(|start| name.starts_with(start))
        || ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// The keys at the top of a YAML file's documents. Those of a broken file are guessed from its lines.
pub fn sections(tree: &Tree, file: &str) -> Vec<String> {
    match tree.document(file) {
        Ok(own) => own.roots().flat_map(|root| root.members()).map(|at| at.key().to_owned()).collect(),
        Err(_) => {
            let text = tree.text(file).unwrap_or_default();
            text.lines().filter_map(|line| Some(line.split_once(':')?.0.to_owned())).collect()
        }
    }
}
