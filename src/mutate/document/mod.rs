//! YAML and JSON as one tree that knows where each node was written. Knows nothing of bots.

mod edit;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod json;
mod layout;
mod node;
mod splice;
mod string;
mod yaml;

use std::sync::Arc;

use anyhow::{Result, anyhow};

use super::lines::LineIndex;
pub use edit::{Change, edits};
pub use layout::yaml_text;
use node::{Node, Quoting, Value};
pub use splice::{Edit, apply};

#[derive(Debug)]
pub struct Document {
    pub file: Arc<str>,
    pub text: String,
    is_json: bool,
    line_break: &'static str,
    lines: LineIndex,
    /// A YAML file may hold several documents.
    roots: Vec<Node>,
}

/// A node, or one line of a string, that outlives the [`Document`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot {
    pub file: Arc<str>,
    /// Which root, then which member of each collection on the way down.
    path: Vec<usize>,
    line: Option<usize>,
}

impl Spot {
    /// A root is its own.
    pub fn parent(&self) -> Spot {
        Spot { file: self.file.clone(), path: self.path[..(self.path.len() - 1).max(1)].to_vec(), line: None }
    }

    pub fn is_line(&self) -> bool {
        self.line.is_some()
    }
}

/// A node, and the way to it.
#[derive(Clone, Debug)]
pub struct At<'a> {
    document: &'a Document,
    node: &'a Node,
    path: Vec<usize>,
}

pub fn is_json(file: &str) -> bool {
    file.to_ascii_lowercase().ends_with(".json")
}

pub fn is_yaml(file: &str) -> bool {
    [".yml", ".yaml"].iter().any(|ending| file.to_ascii_lowercase().ends_with(ending))
}

impl Document {
    /// A file whose name does not end in `.json` is read as YAML.
    pub fn parse(file: &str, text: String) -> Result<Document> {
        let is_json = is_json(file);
        let line_break = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let lines = LineIndex::of(&text);
        match if is_json { json::parse(&text) } else { yaml::parse(&text) } {
            Ok(roots) => Ok(Document { file: file.into(), text, is_json, line_break, lines, roots }),
            Err((at, fault)) => Err(anyhow!("cannot read {file}:{}: {fault}", lines.line(at))),
        }
    }

    pub fn roots(&self) -> impl Iterator<Item = At<'_>> {
        self.roots.iter().enumerate().map(|(index, node)| At { document: self, node, path: vec![index] })
    }

    pub fn root(&self) -> Option<At<'_>> {
        self.roots().next()
    }

    pub fn get(&self, key: &str) -> Option<At<'_>> {
        self.root()?.get(key)
    }

    pub fn at(&self, spot: &Spot) -> At<'_> {
        At { document: self, node: self.node(&spot.path), path: spot.path.clone() }
    }

    /// The line of a byte, from 1.
    pub fn line(&self, at: usize) -> usize {
        self.lines.line(at)
    }

    fn node(&self, path: &[usize]) -> &Node {
        path[1..].iter().fold(&self.roots[path[0]], |node, &index| &node.members()[index])
    }
}

impl<'a> At<'a> {
    pub fn spot(&self) -> Spot {
        Spot { file: self.document.file.clone(), path: self.path.clone(), line: None }
    }

    /// Empty outside a map.
    pub fn key(&self) -> &'a str {
        self.node.key.as_deref().unwrap_or("")
    }

    pub fn is_map(&self) -> bool {
        matches!(self.node.value, Value::Collection { is_map: true, .. })
    }

    pub fn is_list(&self) -> bool {
        matches!(self.node.value, Value::Collection { is_map: false, .. })
    }

    /// A list's items, or a map's values.
    pub fn members(&self) -> impl Iterator<Item = At<'a>> + use<'a> {
        let (document, path) = (self.document, self.path.clone());
        let members = self.node.members().iter().enumerate();
        members.map(move |(index, node)| At { document, node, path: [&path[..], &[index]].concat() })
    }

    pub fn member(&self, index: usize) -> Option<At<'a>> {
        let (node, path) = (self.node.members().get(index)?, [&self.path[..], &[index]].concat());
        Some(At { document: self.document, node, path })
    }

    /// It follows YAML's merge key.
    pub fn get(&self, key: &str) -> Option<At<'a>> {
        let own = |key| {
            self.member(self.node.members().iter().position(|member| member.key.as_deref() == Some(key))?)
        };
        own(key).or_else(|| {
            let merged = own("<<").filter(|_| !self.document.is_json)?;
            merged
                .get(key)
                .or_else(|| merged.members().filter(|_| merged.is_list()).find_map(|map| map.get(key)))
        })
    }

    /// The members of `key`, if it is there.
    pub fn each(&self, key: &str) -> impl Iterator<Item = At<'a>> + use<'a> {
        self.get(key).into_iter().flat_map(|found| found.members())
    }

    /// A scalar that is not null.
    pub fn text(&self) -> Option<&'a str> {
        match &self.node.value {
            Value::Scalar(text, Quoting::Plain) if matches!(&**text, "" | "~" | "null" | "Null" | "NULL") => {
                None
            }
            Value::Scalar(text, _) => Some(text),
            Value::Collection { .. } => None,
        }
    }

    pub fn text_of(&self, key: &str) -> Option<&'a str> {
        self.get(key)?.text()
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        self.text_of(key)?.to_ascii_lowercase().parse().ok()
    }

    /// Itself if it is a scalar, or else the scalars in it.
    pub fn scalars(&self) -> Vec<(&'a str, Spot)> {
        let all = if self.is_list() { self.members().collect() } else { vec![self.clone()] };
        all.iter().filter_map(|each| Some((each.text()?, each.spot()))).collect()
    }

    pub fn texts_of(&self, key: &str) -> Vec<String> {
        self.get(key).iter().flat_map(At::scalars).map(|(text, _)| text.to_owned()).collect()
    }

    pub fn lines(&self) -> impl Iterator<Item = (&'a str, Spot)> + use<'a> {
        let spot = self.spot();
        let lines = self.text().unwrap_or("").split('\n').enumerate();
        lines.map(move |(line, text)| (text, Spot { line: Some(line), ..spot.clone() }))
    }

    /// Typed as YAML 1.2 does it.
    pub fn json(&self) -> serde_json::Value {
        use serde_json::Value as Json;
        match &self.node.value {
            Value::Scalar(..) if self.text().is_none() => Json::Null,
            Value::Scalar(text, Quoting::Plain) => match &**text {
                "true" | "True" | "TRUE" => Json::Bool(true),
                "false" | "False" | "FALSE" => Json::Bool(false),
                _ => text.parse().map_or_else(|_| Json::String(text.clone()), Json::Number),
            },
            Value::Scalar(text, _) => Json::String(text.clone()),
            Value::Collection { is_map: false, .. } => self.members().map(|member| member.json()).collect(),
            Value::Collection { .. } => {
                Json::Object(self.members().map(|member| (member.key().to_owned(), member.json())).collect())
            }
        }
    }
}

#[cfg(test)]
mod tests;
