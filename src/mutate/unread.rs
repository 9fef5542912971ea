//! The parts of a bot, or of its tests, that a score says nothing about. Knows no platform.

use serde::{Deserialize, Serialize};

use super::document::is_yaml;
use super::tree::Tree;
use crate::system::notice::{Notice, Tell};
use crate::system::terminal::printable;

/// How many files a line for the terminal names.
pub const SHOWN: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Unread {
    pub file: String,
    /// Where it is not the whole file: the names of its sections, stories, responses or tests.
    pub parts: Vec<String>,
    /// What is left out, and how to bring it in where that can be done.
    pub reason: String,
}

impl Unread {
    pub fn new(file: &str, reason: &str) -> Self {
        Self { file: file.to_owned(), parts: Vec::new(), reason: reason.to_owned() }
    }

    /// Nothing if there are none.
    pub fn parts<'a>(file: &str, parts: impl IntoIterator<Item = &'a str>, reason: &str) -> Option<Self> {
        let parts: Vec<_> = parts.into_iter().map(str::to_owned).collect();
        (!parts.is_empty()).then(|| Self { parts, ..Self::new(file, reason) })
    }
}

pub fn warn(unread: &[Unread], tell: Tell) {
    by_reason(unread, SHOWN).iter().for_each(|line| tell(Notice::Warning(printable(line))));
}

/// A line for each reason, which names at most `limit` files, and as many parts of each.
pub fn by_reason(unread: &[Unread], limit: usize) -> Vec<String> {
    let mut groups: Vec<(&str, Vec<String>)> = Vec::new();
    for Unread { file, parts, reason } in unread {
        let place =
            if parts.is_empty() { file.clone() } else { format!("{file} ({})", some_of(parts, limit)) };
        match groups.iter_mut().find(|(own, _)| own == reason) {
            Some((_, places)) => places.push(place),
            None => groups.push((reason, vec![place])),
        }
    }
    groups.iter().map(|(reason, places)| format!("{}: {reason}", some_of(places, limit))).collect()
}

/// "a, b and 3 more".
fn some_of(names: &[String], limit: usize) -> String {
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

/// Whether it is of a kind that holds neither a part of a bot nor a test: hidden, a report, a picture, a manual,
/// or a tool's settings. YAML may hold either, whatever its name.
pub fn is_incidental(file: &str) -> bool {
    const STEMS: [&str; 10] = [
        "dockerfile",
        "jenkinsfile",
        "makefile",
        "license",
        "__init__",
        "conftest",
        "botium",
        "package",
        "package-lock",
        "requirements",
    ];
    const ENDINGS: [&str; 9] = ["png", "jpg", "svg", "html", "log", "ini", "cfg", "toml", "dockerfile"];
    let name = file.rsplit('/').next().unwrap_or(file).to_lowercase();
    let (stem, ending) = name.rsplit_once('.').unwrap_or((&name, ""));
    file.starts_with("results/")
        || file.split('/').any(|part| part.starts_with('.'))
        || ending == "txt" && stem.contains("requirements")
        || !is_yaml(file) && (STEMS.contains(&stem) || stem.contains("readme") || ENDINGS.contains(&ending))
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
