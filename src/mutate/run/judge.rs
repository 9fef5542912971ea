//! What becomes of one mutant: its tests, their reruns, and the search for a test that would kill it.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Context, Result};

use super::baseline::{self, Baseline};
use super::{Hosted, Plan, Status, Verdict};
use crate::mutate::hosts::{Host, Role, Tested, Tried, Trouble};
use crate::mutate::mutant::Mutant;
use crate::mutate::suite::{run_command, validate};
use crate::mutate::tree::Tree;

impl Verdict {
    fn new(status: Status, reason: Option<String>) -> Self {
        Self { status, killed_by: Vec::new(), reason, probably_equivalent: false, new_tests: Vec::new() }
    }
}

impl Plan<'_> {
    /// It leaves the bot open.
    pub(super) fn test(
        &self,
        tree: &Tree,
        host: &mut Hosted,
        role: Role,
        limit: Duration,
    ) -> Tried<Vec<Tested>> {
        self.validity.iter().try_for_each(|command| validate(command, tree, limit))?;
        host.iter_mut().try_for_each(|host| host.open(tree, role, limit))?;
        match (&self.command, host) {
            (Some(command), Some(host)) => run_command(command, tree, Some(&mut **host), limit),
            (Some(command), None) => run_command(command, tree, None, limit),
            (None, Some(host)) => self.suite.run(&mut **host),
            (None, None) => Ok(Vec::new()),
        }
    }

    pub(super) fn judge(&self, mutant: &Mutant, host: &mut Hosted, baseline: &Baseline) -> Result<Verdict> {
        let tree = mutant.apply(self.tree)?;
        let mut judge = || -> Tried<Verdict> {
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
                    return Ok(Verdict::new(
                        Status::Flaky,
                        Some(format!("\"{name}\" failed, and then passed")),
                    ));
                }
            }
            Ok(Verdict { killed_by: killers, ..Verdict::new(Status::Killed, None) })
        };
        match judge() {
            Ok(verdict) => Ok(verdict),
            Err(Trouble::Invalid(reason)) => Ok(Verdict::new(Status::Invalid, Some(reason))),
            Err(Trouble::TimedOut) => Ok(Verdict::new(Status::TimedOut, None)),
            Err(Trouble::Broken(error)) => Err(error),
        }
    }

    fn survivor(
        &self,
        mutant: &Mutant,
        tree: &Tree,
        host: &mut Hosted,
        baseline: &Baseline,
    ) -> Tried<Verdict> {
        let unsearched = |reason| Ok(Verdict::new(Status::Survived, reason));
        let (Some(catalog), Some(host)) = (&baseline.catalog, host) else { return unsearched(None) };
        host.allow(baseline.search_limit);
        match catalog.search(mutant, tree, &mut **host) {
            Ok(new_tests) => {
                Ok(Verdict { probably_equivalent: true, new_tests, ..Verdict::new(Status::Survived, None) })
            }
            Err(Trouble::Invalid(reason)) => {
                unsearched(Some(format!("the search for a test failed: {reason}")))
            }
            Err(Trouble::TimedOut) => unsearched(Some("the search for a test timed out".to_owned())),
            Err(broken) => Err(broken),
        }
    }

    /// Runs the new tests, exactly as they will be written, on the original.
    pub(super) fn keep_sound_tests(&self, verdicts: &mut [Verdict], host: &mut dyn Host) -> Result<()> {
        if verdicts.iter().all(|verdict| verdict.new_tests.is_empty()) {
            return Ok(());
        }
        let mut known = BTreeMap::new();
        let mut check = || -> Tried<()> {
            host.open(self.tree, Role::Variant, baseline::PATIENCE)?;
            for verdict in verdicts.iter_mut() {
                for test in std::mem::take(&mut verdict.new_tests) {
                    if !known.contains_key(&test.file) {
                        known.insert(test.file.clone(), test.passes(host)?);
                    }
                    if known[&test.file] {
                        (verdict.new_tests, verdict.probably_equivalent) = (vec![test], false);
                        break;
                    }
                }
            }
            Ok(())
        };
        check().map_err(baseline::fault).context("cannot check the new tests")
    }
}
