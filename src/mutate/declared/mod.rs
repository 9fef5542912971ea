//! Operators that a user declares, in TOML, for any language that is written in JSON or YAML. Knows nothing
//! of bots.

mod operator;
mod primitives;
mod selector;

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use globset::{Glob, GlobSet};
use serde::Deserialize;

use super::document::{is_json, is_yaml};
use super::mutant::{Documents, Litter, Mutant, Reach};
use super::tree::Tree;
use operator::Operator;

const VERSION: u32 = 1;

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
