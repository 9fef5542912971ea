//! What becomes of one mutant: its tests, their reruns, and the search for a test that would kill it.

use std::collections::BTreeMap;

use anyhow::{Context, Result};

use super::baseline::{self, Baseline};
use super::outcome::{Fate, Status};
use super::plan::{Hosted, Plan};
use crate::mutate::hosts::{Host, Role, Tried, Trouble};
use crate::mutate::mutant::Mutant;
use crate::mutate::tree::Tree;

impl Plan<'_> {
    pub(super) fn judge(&self, mutant: &Mutant, host: &mut Hosted, baseline: &Baseline) -> Result<Fate> {
        let tree = mutant.apply(self.tree)?;
        let mut judge = || -> Tried<Fate> {
            mutant.check(&tree).map_err(|error| Trouble::Invalid(format!("{error:#}")))?;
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

    fn survivor(&self, mutant: &Mutant, tree: &Tree, host: &mut Hosted, baseline: &Baseline) -> Tried<Fate> {
        let unsearched = |reason| Ok(Fate::new(Status::Survived, reason));
        let (Some(catalog), Some(host)) = (&baseline.catalog, host) else { return unsearched(None) };
        host.allow(baseline.search_limit);
        match catalog.search(mutant, tree, &mut **host) {
            Ok(new_tests) => {
                Ok(Fate { probably_equivalent: true, new_tests, ..Fate::new(Status::Survived, None) })
            }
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
                        (fate.new_tests, fate.probably_equivalent) = (vec![test], false);
                        break;
                    }
                }
            }
            Ok(())
        };
        check().map_err(baseline::fault).context("cannot check the new tests")
    }
}
