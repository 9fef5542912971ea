//! How much each rule matters, and how widely a finding breaks one.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::javadoc::laws::{Family, book};
pub use crate::javadoc::oracle::Rule;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Level {
    Error,
    Note,
    Off,
}

/// The levels that a user has set.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Levels {
    pub rules: BTreeMap<Rule, Level>,
    /// A family's own level goes before that of [`Rule::BrokenLaw`].
    pub families: BTreeMap<FamilyName, Level>,
}

/// The name of a family of laws that there is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(try_from = "String")]
pub struct FamilyName(String);

impl TryFrom<String> for FamilyName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let names: Vec<_> = book().families.iter().map(|family| &*family.name).collect();
        match names.contains(&&*name) {
            true => Ok(Self(name)),
            false => Err(format!("`{name}` is no family of laws; they are {}", names.join(", "))),
        }
    }
}

impl fmt::Display for FamilyName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Levels {
    pub fn of(&self, rule: Rule) -> Level {
        let default = match rule {
            _ if rule.former() != rule => Level::Off,
            _ if rule < Rule::UndocumentedException => Level::Error,
            _ => Level::Note,
        };
        self.rules.get(&rule).copied().unwrap_or(default)
    }

    /// Settings that name only a rule which was split may be older than its parts, and mean those too.
    pub fn rule_for(&self, rule: Rule) -> Rule {
        let is_split = self.rules.contains_key(&rule) || !self.rules.contains_key(&rule.former());
        if is_split { rule } else { rule.former() }
    }

    pub fn of_family(&self, family: &Family) -> Level {
        let own = self.families.get(&FamilyName(family.name.clone()));
        own.copied().unwrap_or_else(|| self.of(Rule::BrokenLaw))
    }

    pub fn families_off(&self) -> impl Iterator<Item = &'static Family> {
        book().families.iter().filter(|family| self.of_family(family) == Level::Off)
    }

    pub fn has_laws(&self) -> bool {
        self.families_off().count() < book().families.len()
    }
}

/// Which of the calls that tried an oracle broke it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Extent {
    Always,
    Sometimes,
    /// With a trait that all those calls had, such as `n == 0`.
    OnlyWhen(String),
}

impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Always => f.write_str("always"),
            Self::Sometimes => f.write_str("on some inputs"),
            Self::OnlyWhen(condition) => write!(f, "only when {condition}"),
        }
    }
}
