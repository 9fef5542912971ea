//! The errors that a team knows of, as JSON Lines: a header, then one sorted line for each.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::marks::was_judged;
use super::results::{Results, Standing};
use crate::javadoc::java::class_of;
use crate::javadoc::report::models::ModelsUsed;
use crate::javadoc::search::{Level, Rule};
use crate::system::files::write_atomically;
use crate::system::records::{SCHEMA, write_record};
use crate::system::terminal::printable;

pub struct Baseline {
    pub models: ModelsUsed,
    pub entries: BTreeSet<Entry>,
}

/// Only the id is matched. The rest is for readers, and tells which runs can call the entry stale.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub struct Entry {
    member: String,
    rule: Rule,
    text: String,
    id: String,
    /// Of the member's class, from the top of the repository.
    file: String,
}

#[derive(Deserialize)]
struct Version {
    schema: u32,
}

#[derive(Deserialize)]
#[serde(tag = "record", rename_all = "kebab-case")]
enum Line {
    Baseline { models: ModelsUsed },
    Known(Entry),
}

impl Baseline {
    pub fn parse(text: &str, path: &Path) -> Result<Self> {
        let (mut header, mut entries) = (None, BTreeSet::new());
        for (index, line) in text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()) {
            let place = format!("{}:{}", path.display(), index + 1);
            let foreign = || format!("{place} is not a line of a baseline; mend it, or name another file");
            let Version { schema } = serde_json::from_str(line).with_context(foreign)?;
            ensure!(
                schema == SCHEMA,
                "{place} has format {schema}, and this docoracle reads format {SCHEMA}; upgrade docoracle"
            );
            match serde_json::from_str(line).with_context(foreign)? {
                Line::Baseline { .. } if header.is_some() => {
                    bail!("{place} starts a second baseline; remove one")
                }
                Line::Baseline { models } => header = Some(models),
                Line::Known(entry) => _ = entries.insert(entry),
            }
        }
        let models = header.with_context(|| {
            format!(
                "{} lacks a baseline's first line; remove it and run with --update-baseline",
                path.display()
            )
        })?;
        Ok(Self { models, entries })
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        let mut bytes = Vec::new();
        write_record(&mut bytes, "baseline", serde_json::json!({"models": self.models}))?;
        self.entries.iter().try_for_each(|entry| write_record(&mut bytes, "known", entry))?;
        write_atomically(path, &bytes)
    }

    /// Takes in every error that is not suppressed, and gives how many had no entry.
    pub fn accept(&mut self, results: &Results) -> usize {
        let mut by_id: BTreeMap<_, _> =
            std::mem::take(&mut self.entries).into_iter().map(|entry| (entry.id.clone(), entry)).collect();
        let before = by_id.len();
        for (class, member) in
            results.classes.iter().flat_map(|own| own.members.iter().map(move |m| (own, m)))
        {
            let errors = member.findings.iter().filter(|finding| finding.level == Level::Error);
            for finding in errors.filter(|finding| finding.standing != Standing::Suppressed) {
                let sentence = finding.sentence.and_then(|position| member.sentences.get(position));
                let entry = Entry {
                    member: member.id.clone(),
                    rule: finding.rule,
                    text: sentence.map(|own| own.text.clone()).or(finding.law.clone()).unwrap_or_default(),
                    id: finding.id.clone(),
                    file: class.file.clone(),
                };
                by_id.insert(finding.id.clone(), entry);
            }
        }
        self.entries = by_id.into_values().collect();
        self.entries.len() - before
    }

    pub fn mark(&self, results: &mut Results) {
        let ids: BTreeSet<_> = self.entries.iter().map(|entry| &entry.id).collect();
        for finding in results.members_mut().flat_map(|member| &mut member.findings) {
            if finding.standing == Standing::New && ids.contains(&finding.id) {
                finding.standing = Standing::Baselined;
            }
        }
    }

    /// The entries that this run looked for and did not find.
    pub fn stale(&self, results: &Results) -> Vec<Entry> {
        let found = results.finding_ids();
        let classes: BTreeMap<_, _> =
            results.classes.iter().map(|class| (class.name().qualified(), class)).collect();
        let was_sought = |entry: &Entry| match classes.get(class_of(&entry.member)) {
            None => results.scope.would_find(class_of(&entry.member), &entry.file),
            Some(class) if entry.rule == Rule::BrokenLaw => {
                let is_off = |family: &String| entry.text.split('.').next() == Some(family);
                let is_lost = results.scope.troubled.contains(&class.file) || class.is_hidden;
                results.is_complete
                    && !results.scope.families_off.iter().any(is_off)
                    && class.laws.as_ref().map_or(!is_lost, |laws| laws.has_cleared(&entry.text))
            }
            Some(class) => match class.members.iter().find(|member| member.id == entry.member) {
                // When the budget runs out, a finding may be lost between the search and its replay.
                Some(member) => results.is_complete && was_judged(member, &entry.text),
                None => {
                    !class.hidden.contains(&entry.member) && !results.scope.troubled.contains(&class.file)
                }
            },
        };
        self.entries
            .iter()
            .filter(|entry| !results.scope.rules_off.contains(&entry.rule))
            .filter(|entry| !found.contains(&*entry.id) && was_sought(entry))
            .cloned()
            .collect()
    }
}

impl Entry {
    pub fn describe(&self) -> String {
        let text = if self.text.is_empty() { String::new() } else { format!(": {}", self.text) };
        printable(&format!("{} in {}{text}", self.rule, self.member))
    }
}
