//! What becomes of one mutant: its tests, their reruns, and the search for a test that would kill it.

use std::collections::BTreeMap;

use anyhow::{Context, Result};

use super::baseline::{self, Baseline};
use super::outcome::{Fate, Status};
use super::plan::{Hosted, Plan};
use crate::mutate::bot::{Bot, Project};
use crate::mutate::hosts::{Host, Role, Tried, Trouble};
use crate::mutate::mutant::{Mutant, Reach};
use crate::mutate::search::Finding;
use crate::mutate::tree::Tree;

impl Plan<'_> {
    pub(super) fn judge(&self, mutant: &Mutant, host: &mut Hosted, baseline: &Baseline) -> Result<Fate> {
        if host.is_some() && self.changes_flows(mutant) {
            return Ok(Fate::new(Status::Untested, None));
        }
        let tree = mutant.apply(self.tree)?;
        let mut judge = || -> Tried<Fate> {
            mutant.check(&tree).map_err(|error| Trouble::Invalid(format!("{error:#}")))?;
            self.flow_fault(&tree).map_or(Ok(()), |fault| Err(Trouble::Invalid(fault)))?;
            let mut killers = baseline.killers(self.test(&tree, host, Role::Variant, baseline.limit)?)?;
            if killers.is_empty() {
                return self.survivor(mutant, &tree, host, baseline);
            }
            for _ in 0..baseline.reruns {
                let again = baseline.killers(self.test(&tree, host, Role::Variant, baseline.limit)?)?;
                let name = killers[0].name.clone();
                killers.retain(|test| {
                    again.iter().any(|own| (&own.file, &own.name) == (&test.file, &test.name))
                });
                if killers.is_empty() {
                    return Ok(Fate::new(Status::Flaky, Some(format!("\"{name}\" failed, and then passed"))));
                }
            }
            Ok(Fate { killed_by: killers, ..Fate::new(Status::Killed, None) })
        };
        match judge() {
            Ok(fate) => Ok(fate),
            Err(Trouble::Invalid(reason)) => Ok(Fate::new(Status::Invalid, Some(reason))),
            Err(Trouble::TimedOut) => Ok(Fate::new(Status::TimedOut, None)),
            Err(Trouble::Broken(error)) => Err(error),
        }
    }

    /// A declared operator's mutant does so if its file holds nothing else.
    fn changes_flows(&self, mutant: &Mutant) -> bool {
        let is_for_flows = |project: &Project| {
            project.calm.files.contains(&mutant.file)
                && !project.data.contains(&mutant.file)
                && !project.domain.contains(&mutant.file)
        };
        mutant.reach == Reach::Calm || self.bot.and_then(Bot::rasa).is_some_and(is_for_flows)
    }

    /// A command that gives only its exit status would take a flow that Rasa refuses for a kill.
    fn flow_fault(&self, mutated: &Tree) -> Option<String> {
        self.bot?.calm().filter(|original| original.fault().is_none())?;
        Bot::read(mutated).ok()??.calm()?.fault()
    }

    fn survivor(&self, mutant: &Mutant, tree: &Tree, host: &mut Hosted, baseline: &Baseline) -> Tried<Fate> {
        let unsearched = |reason| Ok(Fate::new(Status::Survived, reason));
        let (Some(catalog), Some(bot), Some(host)) = (&baseline.catalog, self.bot, host) else {
            return unsearched(None);
        };
        host.allow(baseline.search_limit);
        match catalog.search(bot, mutant, tree, &mut **host) {
            Ok(Finding { tests, doubt, confidence_fall }) => Ok(Fate {
                probably_equivalent: doubt.is_none(),
                confidence_fall,
                new_tests: tests,
                ..Fate::new(Status::Survived, doubt)
            }),
            Err(Trouble::Invalid(reason)) => {
                unsearched(Some(format!("the search for a test failed: {reason}")))
            }
            Err(Trouble::TimedOut) => unsearched(Some("the search for a test timed out".to_owned())),
            Err(broken) => Err(broken),
        }
    }

    /// Runs the new tests, exactly as they will be written, on the original.
    pub(super) fn keep_sound_tests(&self, fates: &mut [Fate], host: &mut dyn Host) -> Result<()> {
        if fates.iter().all(|fate| fate.new_tests.is_empty()) {
            return Ok(());
        }
        let mut known = BTreeMap::new();
        let mut check = || -> Tried<()> {
            host.open(self.tree, Role::Variant, baseline::PATIENCE)?;
            for fate in fates.iter_mut() {
                for test in std::mem::take(&mut fate.new_tests) {
                    if !known.contains_key(&test.file) {
                        known.insert(test.file.clone(), test.passes(host)?);
                    }
                    if known[&test.file] {
                        (fate.new_tests, fate.probably_equivalent, fate.reason) = (vec![test], false, None);
                        break;
                    }
                }
            }
            Ok(())
        };
        check().map_err(baseline::fault).context("cannot check the new tests")
    }
}
