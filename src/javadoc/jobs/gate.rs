//! Holds a run's results against the baseline, the suppressions and the least coverage, and keeps the
//! baseline up. Knows nothing of how the verdict is shown.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::javadoc::report::check::baseline::{Baseline, Entry};
use crate::javadoc::report::check::results::Results;
use crate::javadoc::report::check::verdict::Verdict;
use crate::javadoc::report::check::{notes, suppressions};
use crate::javadoc::report::models::ModelsUsed;
use crate::javadoc::settings::{Percentage, Settings};
use crate::system::files::{folder_of, in_turn, replaceable};
use crate::system::notice::{Notice, Tell};
use crate::system::reading::load_text;

pub struct Options {
    pub baseline: Option<PathBuf>,
    pub upkeep: Upkeep,
    pub min_coverage: Option<Percentage>,
}

/// What a run does to the baseline.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Upkeep {
    Leave,
    /// Removes the stale entries.
    Prune,
    /// Also adds the run's errors, and creates the file.
    Update,
}

pub struct Gate<'a> {
    options: Options,
    settings: &'a Settings,
    baseline: Option<Baseline>,
}

impl<'a> Gate<'a> {
    /// It reads the baseline at once, so that a bad one costs no search.
    pub fn open(options: Options, settings: &'a Settings) -> Result<Self> {
        ensure!(
            options.baseline.is_some() || options.upkeep == Upkeep::Leave,
            "name the baseline with --baseline FILE, or as `baseline` under [ci] in docoracle.toml"
        );
        let mut gate = Self { options, settings, baseline: None };
        gate.read_baseline()?;
        Ok(gate)
    }

    fn updates(&self) -> bool {
        self.options.upkeep == Upkeep::Update
    }

    fn read_baseline(&mut self) -> Result<()> {
        self.baseline = None;
        if let Some(path) = self.options.baseline.as_ref().filter(|path| path.exists() || !self.updates()) {
            ensure!(
                path.exists(),
                "the baseline {} is not there; --update-baseline writes it",
                path.display()
            );
            self.baseline = Some(Baseline::parse(&load_text(path)?, path)?);
        }
        Ok(())
    }

    /// A run that `covers_all` classes may update the baseline under other models.
    pub fn ensure_models(&self, models: &ModelsUsed, covers_all: bool) -> Result<()> {
        match self.options.baseline.as_ref().zip(self.baseline.as_ref()) {
            Some((path, baseline)) if !(self.updates() && covers_all) => {
                models.ensure_wrote(path, &baseline.models, "run --update-baseline on the whole project")
            }
            _ => Ok(()),
        }
    }

    pub fn verdict(mut self, mut results: Results, tell: Tell) -> Result<Verdict> {
        let scope = &results.scope;
        let covers_all = scope.is_whole() && scope.globs == self.settings.classes && results.is_complete;
        self.ensure_models(&scope.models, covers_all)?;
        let mut min_coverage = self.options.min_coverage.map(|least| least.0);
        if !scope.is_whole() && min_coverage.take().is_some() {
            tell(Notice::Note("the minimum coverage is not applied to a part of the project".into()));
        }
        let sees_all = covers_all && !scope.shares_settings;
        for unused in
            suppressions::apply(&self.settings.suppressions, &mut results).iter().filter(|_| sees_all)
        {
            tell(Notice::Warning(format!("the suppression of {} matches no finding", unused.member.text)));
        }
        let stale = self.apply_baseline(&mut results, covers_all, tell)?;
        notes::sift(&mut results);

        Ok(Verdict { results, stale, min_coverage })
    }

    /// Gives the stale entries that stay in the file.
    fn apply_baseline(&mut self, results: &mut Results, covers_all: bool, tell: Tell) -> Result<Vec<Entry>> {
        if self.options.upkeep != Upkeep::Leave {
            self.rewrite_baseline(results, covers_all, tell)?;
        }
        let Some(baseline) = &self.baseline else { return Ok(Vec::new()) };
        let stale = baseline.stale(results);
        baseline.mark(results);
        Ok(stale)
    }

    fn rewrite_baseline(&mut self, results: &Results, covers_all: bool, tell: Tell) -> Result<()> {
        let Some(path) = self.options.baseline.clone() else { return Ok(()) };
        let (file, updates) = (replaceable(&path)?, self.updates());
        in_turn(folder_of(&file), || {
            // The user, or another run, may have changed it during the search.
            self.read_baseline()?;
            self.ensure_models(&results.scope.models, covers_all)?;
            let entries = self.baseline.take().map(|baseline| baseline.entries).unwrap_or_default();
            let baseline = self.baseline.insert(Baseline { models: results.scope.models.clone(), entries });
            let removed =
                baseline.stale(results).iter().filter(|entry| baseline.entries.remove(entry)).count();
            let added = if updates { baseline.accept(results) } else { 0 };
            baseline.write(&file)?;
            let (path, all) = (path.display(), baseline.entries.len());
            tell(Notice::Done(format!("wrote {path}: {added} added, {removed} removed, {all} in all")));
            Ok(())
        })
    }
}
