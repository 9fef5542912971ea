//! Turns changes to the tree into the smallest edits of the text, so that all else keeps its bytes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde_json::Value as Json;

use super::layout::{shift, stays_plain};
use super::node::{Node, Quoting, Value};
use super::splice::{Edit, apply, edit};
use super::string::Line;
use super::{Document, Spot};

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Remove(Spot),
    /// Replaces a value, or a line of a string.
    Put(Spot, Json),
    /// Gives a map's member another key.
    Rename(Spot, &'static str),
    /// Adds a line after a line of a string, or a member at the end of a collection; a map's has a key.
    Add(Spot, Option<String>, Json),
    /// Writes a list's item again, as it was written, after another.
    Copy {
        from: Spot,
        after: Spot,
    },
    /// Writes a member again after itself, with these changes inside it; in a map, under a new key.
    Clone {
        spot: Spot,
        key: Option<String>,
        changes: Vec<Change>,
    },
    /// Exchanges two runs of members, each given by its first and its last.
    Swap([Spot; 2], [Spot; 2]),
    DeleteFile(Arc<str>),
}

/// The edits of each file, in order; `None` for a file that goes. A change inside what is removed is moot.
pub fn edits<'a>(
    changes: &[Change],
    document: &dyn Fn(&str) -> &'a Document,
) -> BTreeMap<Arc<str>, Option<Vec<Edit>>> {
    let mut found: Vec<(&Arc<str>, Edit)> = Vec::new();
    let mut removals: BTreeMap<_, BTreeSet<usize>> = BTreeMap::new();
    let mut lines: BTreeMap<_, BTreeMap<usize, Line>> = BTreeMap::new();
    for change in changes {
        match change {
            Change::Remove(Spot { file, path, line: Some(line) })
            | Change::Put(Spot { file, path, line: Some(line) }, _)
            | Change::Add(Spot { file, path, line: Some(line) }, ..) => {
                let line = lines.entry((file, path)).or_default().entry(*line).or_default();
                let text = |value: &Json| value.as_str().unwrap_or("").to_owned();
                match change {
                    Change::Put(_, value) => _ = line.new.get_or_insert(Some(text(value))),
                    Change::Add(.., value) => line.added.push(text(value)),
                    _ => line.new = Some(None),
                }
            }
            Change::Remove(Spot { file, path, .. }) => match &path[..] {
                [parent @ .., index] if !parent.is_empty() => {
                    removals.entry((file, parent)).or_default().insert(*index);
                }
                _ => found.push((file, edit(document(file).node(path).span.clone(), ""))),
            },
            Change::Put(Spot { file, path, .. }, value) => {
                let document = document(file);
                found.extend(document.put(document.node(path), value).into_iter().map(|edit| (file, edit)));
            }
            Change::Rename(Spot { file, path, .. }, key) => {
                found.extend(document(file).rename(path, key).map(|edit| (file, edit)));
            }
            Change::Add(Spot { file, path, .. }, key, value) => {
                found.extend(
                    document(file).add(path, key.as_deref(), value).into_iter().map(|edit| (file, edit)),
                );
            }
            Change::Clone { spot, key, changes } => {
                found.extend(
                    document(&spot.file).double(spot, key.as_deref(), changes).map(|edit| (&spot.file, edit)),
                );
            }
            Change::Copy { from, after } => {
                let (source, target) = (document(&from.file), document(&after.file));
                let node = source.node(&from.path);
                let text = &source.text[node.start..node.span.end];
                let column = target.column(target.node(&after.path).start);
                found.push((
                    &after.file,
                    target.insert(&after.path, &shift(text, source.column(node.start), column)),
                ));
            }
            Change::Swap(one, other) => {
                let run = |[first, last]: &[Spot; 2]| {
                    let document = document(&first.file);
                    let range = document.node(&first.path).start..document.node(&last.path).span.end;
                    (&document.text[range.clone()], document.column(range.start), range)
                };
                for (to, from) in [(one, other), (other, one)] {
                    let ((_, column, range), (text, own_column, _)) = (run(to), run(from));
                    found.push((&to[0].file, edit(range, shift(text, own_column, column))));
                }
            }
            Change::DeleteFile(_) => {}
        }
    }
    for ((file, parent), indexes) in removals {
        let document = document(file);
        found.extend(document.remove(document.node(parent), &indexes).into_iter().map(|edit| (file, edit)));
    }
    for ((file, path), lines) in lines {
        let document = document(file);
        found.extend(document.edit_lines(document.node(path), &lines).into_iter().map(|edit| (file, edit)));
    }

    found.sort_by_key(|(_, Edit { range, .. })| {
        (range.start, !range.is_empty(), std::cmp::Reverse(range.end))
    });
    let mut files: BTreeMap<_, Option<Vec<Edit>>> = BTreeMap::new();
    for (file, edit) in found {
        let edits = files.entry(file.clone()).or_default().get_or_insert_default();
        if edits.last().is_none_or(|last| last.range.end <= edit.range.start && *last != edit) {
            edits.push(edit);
        }
    }
    for change in changes {
        if let Change::DeleteFile(file) = change {
            files.insert(file.clone(), None);
        }
    }
    files
}

impl Document {
    fn remove(&self, parent: &Node, gone: &BTreeSet<usize>) -> Vec<Edit> {
        let Value::Collection { members, is_map, is_flow } = &parent.value else { return Vec::new() };
        let kept = || (0..members.len()).filter(|index| !gone.contains(index));
        let lines = |member: &Node| edit(self.line_start(member.start)..self.next_line(member.span.end), "");
        let Some((first_kept, last_kept)) = kept().next().zip(kept().next_back()) else {
            let empty = if *is_map { "{}" } else { "[]" };
            let is_below_its_key = parent.key.is_some() && self.starts_line(parent.span.start);
            return match !is_flow && is_below_its_key && !self.is_alias(parent) {
                true => {
                    let brackets = edit(parent.lead..parent.lead, format!(" {empty}"));
                    members.iter().map(lines).chain([brackets]).collect()
                }
                false => vec![edit(parent.span.clone(), empty)],
            };
        };
        let removal = |&index: &usize| {
            let member = &members[index];
            let is_open_line = index < first_kept && !self.starts_line(members[0].start);
            match index < last_kept {
                _ if !is_flow && !is_open_line => lines(member),
                true => edit(member.start..members[index + 1].start, ""),
                false => edit(members[index - 1].span.end..member.span.end, ""),
            }
        };
        gone.iter().map(removal).collect()
    }

    fn put(&self, node: &Node, value: &Json) -> Vec<Edit> {
        let spelt = match (&node.value, value) {
            (Value::Scalar(old, Quoting::Literal), Json::String(new))
                if old.split('\n').count() == new.split('\n').count() && !self.is_alias(node) =>
            {
                let pairs = old.split('\n').zip(new.split('\n')).enumerate();
                let changed = pairs.filter(|(_, (old, new))| old != new).collect::<Vec<_>>();
                if changed.iter().all(|(_, (old, new))| !old.is_empty() && !new.starts_with(' ')) {
                    let line = |new: &str| Line { new: Some(Some(new.to_owned())), added: Vec::new() };
                    return self
                        .edit_lines(node, &changed.iter().map(|(at, (_, new))| (*at, line(new))).collect());
                }
                value.to_string()
            }
            (Value::Scalar(old, Quoting::Plain), Json::String(new))
                if !self.is_json && stays_plain(old, new) =>
            {
                new.clone()
            }
            (Value::Scalar(_, quoting), _) => self.spell(value, *quoting),
            _ => self.spell(value, Quoting::Plain),
        };
        let is_block = matches!(node.value, Value::Collection { is_flow: false, .. }) && node.key.is_some();
        match is_block || node.span.is_empty() {
            true => vec![edit(node.lead..node.span.end, format!(" {spelt}"))],
            false => vec![edit(node.span.clone(), spelt)],
        }
    }

    fn rename(&self, path: &[usize], key: &str) -> Option<Edit> {
        let node = Some(self.node(path)).filter(|node| node.key.is_some())?;
        // An anchor may follow the colon, and a key may hold one.
        let lead = self.text.get(node.start..node.lead)?;
        let colon = node.start + lead.strip_suffix(':').map(str::len).or(lead.rfind(": "))?;
        Some(edit(node.start..colon, self.spell(&key.into(), Quoting::Plain)))
    }

    fn add(&self, path: &[usize], key: Option<&str>, value: &Json) -> Vec<Edit> {
        let parent = self.node(path);
        let Value::Collection { members, is_flow, is_map } = &parent.value else { return Vec::new() };
        let text = match key {
            Some(key) => self.entry(key, value),
            None => format!("{}{}", if *is_flow { "" } else { "- " }, self.spell(value, Quoting::Plain)),
        };
        let (start, end) = (parent.span.start, parent.span.end);
        match members.len().checked_sub(1) {
            // The map in `[a: b]` needs braces to hold more.
            Some(_) if *is_flow && *is_map && !self.text[start..].starts_with(['{', '*']) => {
                vec![edit(start..start, "{"), edit(end..end, format!(", {text}}}"))]
            }
            Some(last) => vec![self.insert(&[path, &[last]].concat(), &text)],
            None if self.is_alias(parent) => Vec::new(),
            None => vec![edit(end - 1..end - 1, text)],
        }
    }

    fn insert(&self, after: &[usize], member: &str) -> Edit {
        let (sibling, parent) = (self.node(after), self.node(&after[..(after.len() - 1).max(1)]));
        let (end, line_break) = (sibling.span.end, self.line_break);
        match (
            matches!(parent.value, Value::Collection { is_flow: true, .. }),
            self.starts_line(sibling.start),
        ) {
            (true, true) => {
                let indent = &self.text[self.line_start(sibling.start)..sibling.start];
                edit(end..end, format!(",{line_break}{indent}{member}"))
            }
            (true, false) => edit(end..end, format!(", {member}")),
            (false, _) => {
                let (end, indent) = (self.line_end(end), " ".repeat(self.column(sibling.start)));
                edit(end..end, format!("{line_break}{indent}{member}"))
            }
        }
    }

    fn double(&self, spot: &Spot, key: Option<&str>, changes: &[Change]) -> Option<Edit> {
        let changed = match edits(changes, &|_| self).pop_first() {
            Some((_, edits)) => Some(Document::parse(&self.file, apply(&self.text, &edits?)).ok()?),
            None => None,
        };
        let source = changed.as_ref().unwrap_or(self);
        // A change to odd YAML can reshape it.
        let root = source.roots.get(spot.path[0])?;
        let node = spot.path[1..].iter().try_fold(root, |node, &index| node.members().get(index))?;
        let text = match key {
            Some(key) => {
                let (key, gap) =
                    (self.spell(&key.into(), Quoting::Plain), if self.is_json { " " } else { "" });
                format!("{key}:{gap}{}", &source.text[node.lead..node.span.end])
            }
            None => source.text[node.start..node.span.end].to_owned(),
        };
        Some(self.insert(&spot.path, &text))
    }
}
