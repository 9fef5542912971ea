//! Lines, indentation, and how a value is spelt. Knows nothing of what is being changed.

use serde_json::Value as Json;

use super::Document;
use super::node::{Node, Quoting};

impl Document {
    pub(super) fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |found| found + 1)
    }

    /// Before the line break.
    pub(super) fn line_end(&self, at: usize) -> usize {
        self.text[at..].find(['\r', '\n']).map_or(self.text.len(), |found| at + found)
    }

    pub(super) fn next_line(&self, at: usize) -> usize {
        self.text[at..].find('\n').map_or(self.text.len(), |found| at + found + 1)
    }

    pub(super) fn column(&self, at: usize) -> usize {
        at - self.line_start(at)
    }

    pub(super) fn starts_line(&self, at: usize) -> bool {
        self.text[self.line_start(at)..at].trim_start().is_empty()
    }

    pub(super) fn is_alias(&self, node: &Node) -> bool {
        self.text[node.span.clone()].starts_with('*')
    }

    /// On one line, and quoted as its neighbour is if that keeps the meaning.
    pub(super) fn spell(&self, value: &Json, quoting: Quoting) -> String {
        let join = |members: Vec<String>| members.join(", ");
        match value {
            Json::Array(items) => {
                format!("[{}]", join(items.iter().map(|item| self.spell(item, quoting)).collect()))
            }
            Json::Object(map) => {
                format!("{{{}}}", join(map.iter().map(|(key, value)| self.entry(key, value)).collect()))
            }
            Json::String(text) if !self.is_json && quoting == Quoting::Plain && is_plain(text) => {
                text.clone()
            }
            Json::String(text) if quoting == Quoting::Single && !text.contains(char::is_control) => {
                format!("'{}'", text.replace('\'', "''"))
            }
            _ => value.to_string(),
        }
    }

    pub(super) fn entry(&self, key: &str, value: &Json) -> String {
        format!("{}: {}", self.spell(&key.into(), Quoting::Plain), self.spell(value, Quoting::Plain))
    }
}

/// A string as a YAML scalar, on one line.
pub fn yaml_text(text: &str) -> String {
    if is_plain(text) { text.to_owned() } else { Json::from(text).to_string() }
}

/// Whether YAML 1.1 and 1.2 both read it, unquoted and anywhere, as this string.
fn is_plain(text: &str) -> bool {
    const WORDS: [&str; 9] = ["true", "false", "null", "yes", "no", "on", "off", "y", "n"];
    text.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && !text.ends_with(' ')
        && text.chars().all(|c| c.is_alphanumeric() || " _-./'!".contains(c))
        && !WORDS.contains(&&*text.to_lowercase())
}

/// Whether `new` may stand unquoted where `old` did. It has several words, and no new mark that YAML heeds.
pub fn stays_plain(old: &str, new: &str) -> bool {
    let is_safe =
        |c: char| c.is_alphanumeric() || " _-./!()<>=".contains(c) || old.contains(c) && !c.is_control();
    new.starts_with(char::is_alphabetic)
        && new.contains(' ')
        && !new.ends_with([' ', ':'])
        && ![": ", " #"].iter().any(|mark| new.contains(mark))
        && new.chars().all(is_safe)
}

/// Moves every line but the first from one column to another.
pub fn shift(text: &str, from: usize, to: usize) -> String {
    let mut lines = text.split_inclusive('\n');
    let first = lines.next().unwrap_or("").to_owned();
    lines.fold(first, |shifted, line| {
        let indent = line.len() - line.trim_start_matches(' ').len();
        match line.trim().is_empty() || from == to {
            true => shifted + line,
            false => shifted + &" ".repeat((indent + to).saturating_sub(from)) + &line[indent..],
        }
    })
}
