//! One declared operator, and whether its keys fit together. Mutates nothing.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use serde::Deserialize;
use serde_json::Value as Json;

use super::selector::Selector;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Operator {
    pub name: String,
    #[serde(default)]
    pub about: String,
    pub select: Selector,
    /// One mutant changes all that is selected.
    #[serde(default)]
    pub all: bool,
    #[serde(rename = "do")]
    pub primitive: Primitive,
    pub values: Option<Vec<Json>>,
    pub change: Option<Tweak>,
    pub to: Option<Selector>,
    pub with: Option<Selector>,
    pub fields: Option<[String; 2]>,
    pub key: Option<String>,
    pub value: Option<Json>,
    #[serde(default)]
    pub set: BTreeMap<String, Json>,
    #[serde(default)]
    pub vary: BTreeMap<String, Selector>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Primitive {
    Remove,
    Clone,
    Create,
    Modify,
    Swap,
    Redirect,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tweak {
    Negate,
    Increment,
    Decrement,
    Empty,
    Null,
}

impl Operator {
    pub fn check(&self) -> Result<()> {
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
