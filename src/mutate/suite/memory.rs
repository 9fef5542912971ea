//! Botium's scripting memory: the `$name` placeholders of a convo, and the tables that give them values.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use regex::{Captures, Match, Regex, RegexBuilder};
use serde_json::Value as Json;

use super::assertion::normal;
use crate::mutate::tree::Tree;
use crate::system::reading::load_text;

static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\$[A-Za-z]\w*").expect("it is valid"));
/// Botium works these out itself, from the clock, from chance or from its settings.
static FUNCTION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"\$(?:(?:now|date|time|month|day_of)(?:_\w+)?|timestamp|tomorrow|yesterday|year|random(?:10)?|uniqid|projectname|test(?:session|case)name|env|cap|msg|func)\b",
    )
    .expect("it is valid")
});

const SETTINGS: &str = "botium.json";

/// Whether the `botium.json` nearest above a file of the tree leaves scripting memory on; `None` if there is none.
pub fn is_allowed_in(tree: &Tree, file: &str) -> Option<bool> {
    let folders = file.rmatch_indices('/').map(|(at, _)| &file[..=at]).chain([""]);
    folders.filter_map(|folder| tree.text(&format!("{folder}{SETTINGS}")).ok()).map(|own| allows(&own)).next()
}

/// The same for a path on the disk.
pub fn is_allowed_at(path: &Path) -> Option<bool> {
    path.ancestors().find_map(|folder| load_text(&folder.join(SETTINGS)).ok()).map(|own| allows(&own))
}

fn allows(settings: &str) -> bool {
    let settings: Json = serde_json::from_str(settings).unwrap_or_default();
    match &settings["botium"]["Capabilities"]["SCRIPTING_ENABLE_MEMORY"] {
        Json::Bool(is_on) => *is_on,
        Json::String(word) => !word.eq_ignore_ascii_case("false"),
        _ => true,
    }
}

/// Whether a file of Botium's, in any format, gives a placeholder a value or says one. A negated line does neither.
pub fn is_needed(text: &str) -> bool {
    let mut lines = text.lines().filter(|line| !line.trim().trim_start_matches('?').starts_with('!'));
    lines.any(|line| line.contains("SET_SCRIPTING_MEMORY") || placeholders(line).next().is_some())
}

/// A `$` right after a letter or a digit is only text, as in `US$`.
fn stands_free(text: &str, found: &Match) -> bool {
    !text[..found.start()].ends_with(char::is_alphanumeric)
}

fn placeholders(text: &str) -> impl Iterator<Item = Match<'_>> {
    PLACEHOLDER.find_iter(text).filter(move |found| stands_free(text, found))
}

/// The values, by their names with the `$`.
#[derive(Clone, Debug, Default)]
pub struct Memory(pub BTreeMap<String, String>);

impl Memory {
    /// As in Botium, the longest known name counts even if letters follow it, and an unknown one stays.
    pub fn fill(&self, text: &str) -> String {
        let value = |found: &Captures| {
            let is_free = found.get(0).is_some_and(|own| stands_free(text, &own));
            let known = self.0.iter().rfind(|(name, _)| is_free && found[0].starts_with(*name));
            known.map_or(found[0].to_owned(), |(name, value)| format!("{value}{}", &found[0][name.len()..]))
        };
        PLACEHOLDER.replace_all(text, value).into_owned()
    }

    /// Each placeholder in `expected` takes the word that the bot `said` in its place, even if it had a value.
    pub fn learn(&mut self, expected: &str, said: &str) {
        let expected = normal(expected);
        let names: Vec<_> = placeholders(&expected).collect();
        if names.is_empty() {
            return;
        }
        let literal = |part: &str| part.split('*').map(regex::escape).collect::<Vec<_>>().join(".*?");
        let starts = [0].into_iter().chain(names.iter().map(Match::end));
        let ends = names.iter().map(Match::start).chain([expected.len()]);
        let parts = starts.zip(ends).map(|(start, end)| literal(&expected[start..end]));
        let pattern = parts.collect::<Vec<_>>().join(r"(\S+)");
        let (pattern, said) = (RegexBuilder::new(&pattern).case_insensitive(true).build(), normal(said));
        if let Some(found) = pattern.ok().and_then(|pattern| pattern.captures(&said)) {
            self.0.extend(
                names
                    .iter()
                    .zip(1..)
                    .map(|(name, group)| (name.as_str().to_owned(), found[group].to_owned())),
            );
        }
    }
}

/// The first placeholder in a filled text that only Botium can fill.
pub fn function(text: &str) -> Option<&str> {
    FUNCTION.find_iter(text).find(|found| stands_free(text, found)).map(|found| found.as_str())
}

/// Its name, and its values.
pub type Case = (String, Memory);

/// The cases of all `*.scriptingmemory.txt` files, by the names that they fill.
#[derive(Debug, Default)]
pub struct Tables(BTreeMap<Vec<String>, Vec<Case>>);

impl Tables {
    /// The cases are the table's rows, or its columns if the rows begin with the names. Gives whether it has any.
    pub fn add(&mut self, lines: &[&str]) -> bool {
        let rows = lines.iter().filter(|line| line.contains(char::is_alphanumeric));
        let mut rows: Vec<Vec<_>> = rows.map(|line| line.split('|').map(str::trim).collect()).collect();
        if rows.get(1).is_some_and(|row| row[0].starts_with('$')) {
            let column = |at: usize| rows.iter().map(|row| row.get(at).copied().unwrap_or("")).collect();
            rows = (0..rows[0].len()).map(column).collect();
        }
        let Some((head, cases)) = rows.split_first() else { return false };
        let mut names: Vec<_> =
            head[1..].iter().filter(|name| !name.is_empty()).map(|name| name.to_string()).collect();
        names.sort();
        let case = |row: &Vec<&str>| {
            let cells =
                head.iter().zip(row).skip(1).filter(|(name, value)| !name.is_empty() && !value.is_empty());
            (
                row[0].to_owned(),
                Memory(cells.map(|(name, value)| (name.to_string(), value.to_string())).collect()),
            )
        };
        let is_table = !cases.is_empty() && names.iter().any(|name| name.starts_with('$'));
        self.0.entry(names).or_default().extend(cases.iter().map(case));
        is_table
    }

    /// The cases of each table that fills a placeholder in these texts.
    pub fn filling(&self, texts: &[&String]) -> Vec<&[Case]> {
        let is_used =
            |name: &String| texts.iter().flat_map(|text| placeholders(text)).any(|own| own.as_str() == name);
        let used = self.0.iter().filter(|(names, cases)| !cases.is_empty() && names.iter().any(is_used));
        used.map(|(_, cases)| &cases[..]).collect()
    }
}
