//! A JSONPath (RFC 9535), run on the tree that knows where its nodes were written.

use serde::Deserialize;
use serde_json::Value as Json;
use serde_json_path::{JsonPath, PathElement};

use crate::mutate::document::At;

#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Selector {
    path: JsonPath,
    /// It ends in `~`, and stands for the keys of what it finds.
    pub is_for_keys: bool,
}

impl TryFrom<String> for Selector {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        // The parser backtracks at each level.
        let depths = text.chars().scan(0, |depth, c| {
            *depth += i32::from("([".contains(c)) - i32::from(")]".contains(c));
            Some(*depth)
        });
        if text.len() > 1000 || depths.max() > Some(8) {
            return Err("a path has at most 1,000 characters and 8 levels of brackets".to_owned());
        }
        let path = JsonPath::parse(text.strip_suffix('~').unwrap_or(&text));
        let path = path
            .map_err(|error| format!("this is no JSONPath, such as $.states[?@.final == true]: {error}"))?;
        Ok(Self { path, is_for_keys: text.ends_with('~') })
    }
}

/// A document's root, and its value.
pub struct Root<'a>(pub At<'a>, pub Json);

impl Selector {
    /// In the order of the text, each with its path.
    pub fn find<'a>(&self, Root(root, json): &Root<'a>) -> Vec<(At<'a>, String)> {
        let located = self.path.query_located(json);
        let found = located.locations().filter_map(|location| {
            location.iter().try_fold((root.clone(), "$".to_owned()), |(at, path), step| match step {
                PathElement::Name(name) => Some((at.get(name)?, format!("{path}.{name}"))),
                PathElement::Index(index) => Some((at.member(*index)?, format!("{path}[{index}]"))),
            })
        });
        let mut found: Vec<_> = found.collect();
        found.sort_by_cached_key(|(at, _)| at.spot());
        found.dedup_by_key(|(at, _)| at.spot());
        found
    }

    /// Each once.
    pub fn values(&self, root: &Root) -> Vec<Json> {
        let mut seen = std::collections::BTreeSet::new();
        let all = self
            .find(root)
            .into_iter()
            .map(|(at, _)| if self.is_for_keys { at.key().into() } else { at.json() });
        all.filter(|value: &Json| seen.insert(value.to_string())).collect()
    }
}
