//! Operators that a user declares, in TOML, for any language that is written in JSON or YAML. Knows nothing
//! of bots.

mod primitives;
mod selector;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail, ensure};
use globset::{Glob, GlobSet};
use serde::Deserialize;
use serde_json::Value as Json;

use super::document::{is_json, is_yaml};
use super::mutant::{Documents, Litter, Mutant, Reach};
use super::tree::Tree;
use selector::Selector;

const VERSION: u32 = 1;
/// For one operator in one file.
const MUTANT_LIMIT: usize = 10_000;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Declarations {
    version: Option<u32>,
    /// Globs; every JSON and YAML file if there are none.
    #[serde(default)]
    files: Vec<String>,
    pub validate: Option<String>,
    pub test: Option<String>,
    #[serde(default, rename = "operator")]
    operators: Vec<Operator>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Operator {
    name: String,
    #[serde(default)]
    about: String,
    select: Selector,
    /// One mutant changes all that is selected.
    #[serde(default)]
    all: bool,
    #[serde(rename = "do")]
    primitive: Primitive,
    values: Option<Vec<Json>>,
    change: Option<Tweak>,
    to: Option<Selector>,
    with: Option<Selector>,
    fields: Option<[String; 2]>,
    key: Option<String>,
    value: Option<Json>,
    #[serde(default)]
    set: BTreeMap<String, Json>,
    #[serde(default)]
    vary: BTreeMap<String, Selector>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Primitive {
    Remove,
    Clone,
    Create,
    Modify,
    Swap,
    Redirect,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Tweak {
    Negate,
    Increment,
    Decrement,
    Empty,
    Null,
}

impl Operator {
    fn check(&self) -> Result<()> {
        let is_word = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
        ensure!(
            !self.name.is_empty() && self.name.chars().all(is_word),
            "a name has only ASCII letters, digits, `-` and `_`"
        );
        let given = [
            ("values", self.values.is_some()),
            ("change", self.change.is_some()),
            ("to", self.to.is_some()),
            ("with", self.with.is_some()),
            ("fields", self.fields.is_some()),
            ("key", self.key.is_some()),
            ("value", self.value.is_some()),
            ("set", !self.set.is_empty()),
            ("vary", !self.vary.is_empty()),
        ];
        let given: Vec<_> = given.into_iter().filter_map(|(key, is_given)| is_given.then_some(key)).collect();
        let (needed, others): (&[&str], &[&str]) = match self.primitive {
            Primitive::Remove => (&[], &[]),
            Primitive::Clone => (&[], &["key", "set", "vary"]),
            Primitive::Create => (&["value", "vary"], &["key"]),
            Primitive::Modify => (&["values", "change"], &[]),
            Primitive::Swap => (&[], &["with", "fields"]),
            Primitive::Redirect => (&["to"], &[]),
        };
        let primitive = format!("{:?}", self.primitive).to_lowercase();
        if let Some(key) = given.iter().find(|key| !needed.contains(key) && !others.contains(key)) {
            bail!("{primitive} takes no `{key}`");
        }
        ensure!(
            needed.is_empty() || needed.iter().any(|key| given.contains(key)),
            "{primitive} needs `{}`",
            needed.join("` or `")
        );
        ensure!(
            !(self.all && self.primitive == Primitive::Swap && self.fields.is_none()),
            "swap with `all` needs `fields`"
        );
        ensure!(self.with.is_none() || self.fields.is_none(), "swap takes `with` or `fields`, not both");
        ensure!(
            self.vary.is_empty() || self.value.as_ref().is_none_or(Json::is_object),
            "with `vary`, `value` must be a table"
        );
        ensure!(!self.select.is_for_keys, "`select` finds values; `~` is for `to` and `vary`");
        Ok(())
    }
}

impl Declarations {
    pub fn parse(text: &str) -> Result<Self> {
        let own: Self = toml::from_str(text)?;
        let version = own.version.unwrap_or(VERSION);
        ensure!(
            version == VERSION,
            "it has version {version}, and this docoracle reads version {VERSION}; upgrade docoracle"
        );
        ensure!(!own.operators.is_empty(), "it declares no [[operator]]");
        let mut names = BTreeSet::new();
        for operator in &own.operators {
            operator.check().with_context(|| format!("in the operator {}", operator.name))?;
            ensure!(names.insert(&operator.name), "two operators are named {}", operator.name);
        }
        Ok(own)
    }

    /// With their effects.
    pub fn names(&self) -> Vec<(String, String)> {
        self.operators.iter().map(|own| (own.name.clone(), own.about.clone())).collect()
    }

    /// `only` names the one file to mutate, in place of `files`.
    pub fn mutants(
        &self,
        tree: &Tree,
        only: Option<&str>,
        is_wanted: &dyn Fn(&str) -> bool,
    ) -> Result<Vec<Mutant>> {
        let globs =
            GlobSet::new(self.files.iter().map(|glob| Glob::new(glob)).collect::<Result<Vec<_>, _>>()?)?;
        let is_subject = |name: &&str| match only {
            Some(only) => only == *name,
            None if self.files.is_empty() => (is_json(name) || is_yaml(name)) && !name.starts_with('.'),
            None => globs.is_match(name),
        };
        let documents =
            tree.names().filter(is_subject).map(|name| Ok((name.to_owned(), tree.document(name)?)));
        let documents = Documents(documents.collect::<Result<_>>()?);
        ensure!(
            !documents.0.is_empty(),
            "no file matches `files` of the operators, which is relative to PATH"
        );
        let mut litter = Litter::new(&documents);
        for operator in self.operators.iter().filter(|own| is_wanted(&own.name)) {
            for document in documents.0.values() {
                let place = || format!("cannot apply the operator {} to {}", operator.name, document.file);
                for way in primitives::apply(operator, document).with_context(place)? {
                    litter.add(&operator.name, way.description, Reach::Anything, &way.changes);
                }
            }
        }
        Ok(litter.mutants)
    }
}

#[cfg(test)]
mod tests;
