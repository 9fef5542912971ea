//! Changes to single lines of a string, such as Rasa's lists of examples.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::Document;
use super::node::{Node, Quoting, Value};
use super::splice::{Edit, edit};

#[derive(Default)]
pub struct Line {
    /// `Some(None)` removes it.
    pub new: Option<Option<String>>,
    pub added: Vec<String>,
}

impl Document {
    pub(super) fn edit_lines(&self, node: &Node, changes: &BTreeMap<usize, Line>) -> Vec<Edit> {
        let Value::Scalar(text, quoting) = &node.value else { return Vec::new() };
        let result = |index, old: &str| match changes.get(&index) {
            Some(line) => line
                .new
                .clone()
                .unwrap_or(Some(old.to_owned()))
                .into_iter()
                .chain(line.added.clone())
                .collect(),
            None => vec![old.to_owned()],
        };
        if *quoting != Quoting::Literal || self.is_alias(node) {
            let lines: Vec<String> =
                text.split('\n').enumerate().flat_map(|(at, old)| result(at, old)).collect();
            return vec![edit(node.span.clone(), Json::from(lines.join("\n")).to_string())];
        }
        // A literal block has a line of text for each line of its value.
        let (mut edits, mut start) = (Vec::new(), self.next_line(node.span.start));
        for (index, old) in text.split('\n').enumerate() {
            let (end, next) = (self.line_end(start), self.next_line(start));
            if changes.contains_key(&index) {
                let indent = " ".repeat((end - start).saturating_sub(old.len()));
                let lines: Vec<String> =
                    result(index, old).iter().map(|line| format!("{indent}{line}")).collect();
                edits.push(edit(
                    start..if lines.is_empty() { next } else { end },
                    lines.join(self.line_break),
                ));
            }
            start = next;
        }
        edits
    }
}
