//! What `check` and `merge` share: the baseline, suppressions and threshold, and the report's format.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use serde::Deserialize;

use super::config::{Config, read_text};
use super::output::{output_file, print, replaceable};
use super::{Exit, notice};
use crate::javadoc::report::check::baseline::{Baseline, Entry};
use crate::javadoc::report::check::findings::Detail;
use crate::javadoc::report::check::results::Results;
use crate::javadoc::report::check::verdict::Verdict;
use crate::javadoc::report::check::{github, html, sarif, suppressions};
use crate::javadoc::report::models::Models;
use crate::system::files::{folder_of, in_turn, write_atomically};

pub const VERDICT_FLAGS: [&str; 8] =
    ["format", "notes", "unreached", "html", "baseline", "update_baseline", "prune_baseline", "min_coverage"];

#[derive(clap::Args)]
pub struct VerdictArgs {
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// In text and annotations, show the notes in full
    #[arg(long)]
    notes: bool,
    /// List the oracles that were not exercised, and why
    #[arg(long)]
    unreached: bool,
    /// Also write a page of every sentence, its oracles and what became of them
    #[arg(long, value_name = "FILE", value_parser = output_file())]
    html: Option<PathBuf>,
    /// The errors that are known, and fail no run
    #[arg(long, value_name = "FILE", help_heading = "CI")]
    baseline: Option<PathBuf>,
    /// Add this run's errors to the baseline, creating it, and remove its stale entries
    #[arg(long, help_heading = "CI")]
    update_baseline: bool,
    /// Remove the baseline's stale entries, and add none
    #[arg(long, help_heading = "CI", conflicts_with = "update_baseline")]
    prune_baseline: bool,
    /// Exit with 1 if fewer of the sentences with a claim were tested
    #[arg(long, value_name = "PERCENT", help_heading = "CI", value_parser = percentage)]
    min_coverage: Option<Percentage>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Jsonl,
    /// SARIF 2.1.0
    Sarif,
    /// Annotations for GitHub Actions
    Github,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct CiConfig {
    baseline: Option<PathBuf>,
    min_coverage: Option<Percentage>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
struct Percentage(f64);

impl TryFrom<f64> for Percentage {
    type Error = &'static str;

    fn try_from(number: f64) -> Result<Self, Self::Error> {
        (0.0..=100.0).contains(&number).then_some(Self(number)).ok_or("give a percentage from 0 to 100")
    }
}

fn percentage(text: &str) -> Result<Percentage, &'static str> {
    text.trim_end_matches('%').parse().unwrap_or(f64::NAN).try_into()
}

/// It reads the baseline at once, so that a bad one costs no search.
pub struct Judge<'a> {
    arguments: &'a VerdictArgs,
    config: &'a Config,
    path: Option<PathBuf>,
    baseline: Option<Baseline>,
}

impl VerdictArgs {
    pub fn judge<'a>(&'a self, config: &'a Config) -> Result<Judge<'a>> {
        let path = config.path(&self.baseline, &config.ci.baseline);
        ensure!(
            path.is_some() || !(self.update_baseline || self.prune_baseline),
            "name the baseline with --baseline FILE, or as `baseline` under [ci] in docoracle.toml"
        );
        let mut judge = Judge { arguments: self, config, path, baseline: None };
        judge.read_baseline()?;
        Ok(judge)
    }
}

impl Judge<'_> {
    fn read_baseline(&mut self) -> Result<()> {
        self.baseline = None;
        if let Some(path) = self.path.as_ref().filter(|path| path.exists() || !self.arguments.update_baseline)
        {
            ensure!(
                path.exists(),
                "the baseline {} is not there; --update-baseline writes it",
                path.display()
            );
            self.baseline = Some(Baseline::parse(&read_text(path)?, path)?);
        }
        Ok(())
    }

    /// A run that `covers_all` classes may update the baseline under other models.
    pub fn ensure_models(&self, models: &Models, covers_all: bool) -> Result<()> {
        match self.path.as_ref().zip(self.baseline.as_ref()) {
            Some((path, baseline)) if !(self.arguments.update_baseline && covers_all) => {
                models.ensure_wrote(path, &baseline.models, "run --update-baseline on the whole project")
            }
            _ => Ok(()),
        }
    }

    pub fn conclude(mut self, mut results: Results) -> Result<Exit> {
        let (scope, arguments) = (&results.scope, self.arguments);
        let covers_all = scope.is_whole() && scope.globs == self.config.classes && results.is_complete;
        self.ensure_models(&scope.models, covers_all)?;
        let mut min_coverage = arguments.min_coverage.or(self.config.ci.min_coverage).map(|least| least.0);
        if !scope.is_whole() && min_coverage.take().is_some() {
            notice("note: the minimum coverage is not applied to a part of the project");
        }
        for unused in suppressions::apply(&self.config.suppress, &mut results).iter().filter(|_| covers_all) {
            notice(format_args!("warning: the suppression of {} matches no finding", unused.member.text));
        }
        let stale = self.apply_baseline(&mut results, covers_all)?;

        let verdict = Verdict { results, stale, min_coverage };
        print(|out| self.report(out, &verdict))?;
        if let Some(path) = &arguments.html {
            write_atomically(path, html::render(&verdict).context("cannot render the page")?.as_bytes())?;
        }
        if !verdict.passes() {
            return Ok(Exit::Findings);
        }
        ensure!(!verdict.is_idle(), "the budget ran out before any oracle was exercised; raise --budget");
        Ok(Exit::Clean)
    }

    /// Gives the stale entries that stay in the file.
    fn apply_baseline(&mut self, results: &mut Results, covers_all: bool) -> Result<Vec<Entry>> {
        if self.arguments.update_baseline || self.arguments.prune_baseline {
            self.rewrite_baseline(results, covers_all)?;
        }
        let Some(baseline) = &self.baseline else { return Ok(Vec::new()) };
        let stale = baseline.stale(results);
        baseline.mark(results);
        Ok(stale)
    }

    fn rewrite_baseline(&mut self, results: &Results, covers_all: bool) -> Result<()> {
        let Some(path) = self.path.clone() else { return Ok(()) };
        let file = replaceable(&path)?;
        in_turn(folder_of(&file), || {
            // The user, or another run, may have changed it during the search.
            self.read_baseline()?;
            self.ensure_models(&results.scope.models, covers_all)?;
            let entries = self.baseline.take().map(|baseline| baseline.entries).unwrap_or_default();
            let baseline = self.baseline.insert(Baseline { models: results.scope.models.clone(), entries });
            let removed =
                baseline.stale(results).iter().filter(|entry| baseline.entries.remove(entry)).count();
            let added = if self.arguments.update_baseline { baseline.accept(results) } else { 0 };
            baseline.write(&file)?;
            let (path, all) = (path.display(), baseline.entries.len());
            notice(format_args!("wrote {path}: {added} added, {removed} removed, {all} in all"));
            Ok(())
        })
    }

    fn report(&self, out: &mut impl Write, verdict: &Verdict) -> io::Result<()> {
        let VerdictArgs { format, notes, unreached, .. } = *self.arguments;
        let colour = io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|v| v.is_empty());
        let detail = Detail { notes, unreached, colour };
        // These formats have no list of the unreached for the summary to point to.
        let brief = Detail { unreached: true, ..detail };
        match format {
            Format::Text => verdict.write_text(out, detail)?,
            Format::Jsonl => verdict.write_records(out, unreached)?,
            Format::Sarif => sarif::write(out, verdict)?,
            Format::Github => github::write(out, verdict, brief)?,
        }
        out.flush()?;
        if matches!(format, Format::Jsonl | Format::Sarif) {
            verdict.warnings().for_each(|warning| notice(format_args!("warning: {warning}")));
            verdict.shortfall().into_iter().for_each(notice);
        }
        Ok(())
    }
}
