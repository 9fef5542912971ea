//! A project's oracles as a file to commit and review, and how two such files differ.
//!
//! It holds no line numbers and no sentences, so it changes only when what is demanded does.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;

use super::models::ModelsUsed;
use super::statements::{describe, tag_and_subject};
use crate::javadoc::java::class_of;
use crate::javadoc::oracle::{Contract, Statement};
use crate::system::terminal::printable;

const OPENING: &str = "# docoracle specification, format ";
const FORMAT: &str = "1";
const MODELS: &str = ", with the models ";

pub struct Specification {
    pub models: ModelsUsed,
    /// By member and tag.
    oracles: BTreeMap<(String, String), BTreeSet<String>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum DifferenceKind {
    Gained,
    Lost,
    Changed,
}

#[derive(Serialize)]
pub struct Difference<'a> {
    pub change: DifferenceKind,
    member: &'a str,
    tag: &'a str,
    old: Option<&'a str>,
    new: Option<&'a str>,
}

fn tag(statement: &Statement) -> String {
    match tag_and_subject(&statement.topic) {
        (tag @ "description", _) => tag.into(),
        (tag, None) => format!("@{tag}"),
        (tag, Some(subject)) => printable(&format!("@{tag} {subject}")).replace(": ", ":"),
    }
}

impl Specification {
    pub fn of(contracts: &[Contract], models: ModelsUsed) -> Self {
        let mut oracles = BTreeMap::<_, BTreeSet<_>>::new();
        for Contract { member, statements } in contracts {
            for statement in statements.iter().filter(|statement| !statement.oracles.is_empty()) {
                let lines = statement.oracles.iter().map(|oracle| printable(&describe(oracle, member)));
                oracles.entry((printable(&member.id()), tag(statement))).or_default().extend(lines);
            }
        }
        Self { models, oracles }
    }

    pub fn parse(text: &str, path: &Path) -> Result<Self> {
        let mut lines = text.lines().map(str::trim_end).enumerate();
        let header = lines.next().and_then(|(_, line)| line.strip_prefix(OPENING));
        let header = header
            .with_context(|| format!("{} is not a specification; choose another --out", path.display()))?;
        let (format, models) = header.split_once(MODELS).unwrap_or((header, ""));
        ensure!(
            format == FORMAT,
            "{} has format {format}, and this docoracle reads format {FORMAT}; upgrade docoracle",
            path.display()
        );
        let (mut member, mut oracles) = (None, BTreeMap::<_, BTreeSet<_>>::new());
        for (index, line) in lines.filter(|(_, line)| !line.is_empty()) {
            match (line.strip_prefix("  ").map(|line| line.split_once(": ")), member) {
                (None, _) if line.contains('#') && line.ends_with(')') => member = Some(line),
                (Some(Some((tag, oracle))), Some(member)) => {
                    oracles.entry((member.to_owned(), tag.to_owned())).or_default().insert(oracle.to_owned());
                }
                _ => bail!(
                    "{}:{} is neither a member nor an oracle; mend it, or remove the file and write it again",
                    path.display(),
                    index + 1
                ),
            }
        }
        Ok(Self { models: ModelsUsed(models.into()), oracles })
    }

    pub fn count(&self) -> usize {
        self.oracles.values().map(BTreeSet::len).sum()
    }

    /// Copies what `old` says of the classes, by qualified name, that were not read this time.
    pub fn keep(&mut self, old: &Self, is_unread: impl Fn(&str) -> bool) {
        let kept = old.oracles.iter().filter(|((member, _), _)| is_unread(class_of(member)));
        self.oracles.extend(kept.map(|(key, oracles)| (key.clone(), oracles.clone())));
    }

    /// An oracle has changed if its tag lost one and gained one of the same kind.
    pub fn differences<'a>(&'a self, new: &'a Self) -> Vec<Difference<'a>> {
        let mut differences = Vec::new();
        for key in self.oracles.keys().chain(new.oracles.keys()).collect::<BTreeSet<_>>() {
            let only_in = |one: &'a Self, other: &Self| -> Vec<&'a str> {
                let is_shared = |oracle| other.oracles.get(key).is_some_and(|others| others.contains(oracle));
                one.oracles
                    .get(key)
                    .into_iter()
                    .flatten()
                    .filter(|own| !is_shared(*own))
                    .map(String::as_str)
                    .collect()
            };
            let difference = |change, old, new| Difference { change, member: &key.0, tag: &key.1, old, new };
            let mut gained = only_in(new, self);
            for lost in only_in(self, new) {
                differences.push(
                    match gained.iter().position(|own| own.split(' ').next() == lost.split(' ').next()) {
                        Some(position) => {
                            difference(DifferenceKind::Changed, Some(lost), Some(gained.remove(position)))
                        }
                        None => difference(DifferenceKind::Lost, Some(lost), None),
                    },
                );
            }
            differences.extend(
                gained.into_iter().map(|oracle| difference(DifferenceKind::Gained, None, Some(oracle))),
            );
        }
        differences
    }
}

impl fmt::Display for Specification {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{OPENING}{FORMAT}{MODELS}{}", self.models.0)?;
        let mut previous = None;
        for ((member, tag), oracles) in &self.oracles {
            if previous.replace(member) != Some(member) {
                writeln!(f, "\n{member}")?;
            }
            oracles.iter().try_for_each(|oracle| writeln!(f, "  {tag}: {oracle}"))?;
        }
        Ok(())
    }
}

pub fn write_differences(out: &mut impl Write, differences: &[Difference]) -> io::Result<()> {
    for same in differences.chunk_by(|one, other| one.member == other.member) {
        writeln!(out, "{}", printable(same[0].member))?;
        for Difference { change, tag, old, new, .. } in same {
            let change = match change {
                DifferenceKind::Gained => "gained",
                DifferenceKind::Lost => "lost",
                DifferenceKind::Changed => "changed",
            };
            writeln!(out, "  {change} {}", printable(tag))?;
            old.iter().try_for_each(|oracle| writeln!(out, "    - {}", printable(oracle)))?;
            new.iter().try_for_each(|oracle| writeln!(out, "    + {}", printable(oracle)))?;
        }
        writeln!(out)?;
    }
    Ok(())
}
