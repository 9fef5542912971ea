//! The flags that `check` and `merge` share: the baseline, the threshold and the report's format.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::ValueEnum;

use super::exit::Exit;
use super::output::{output_file, print, tell};
use crate::javadoc::jobs::gate::{self, Gate, Upkeep};
use crate::javadoc::report::check::detail::Detail;
use crate::javadoc::report::check::results::Results;
use crate::javadoc::report::check::verdict::{Verdict, flaw};
use crate::javadoc::report::check::{github, html, sarif};
use crate::javadoc::settings::{Percentage, Settings};
use crate::system::files::write_atomically;
use crate::system::terminal::notice;

pub const VERDICT_FLAGS: [&str; 10] = [
    "format",
    "notes",
    "unreached",
    "excused",
    "html",
    "sarif",
    "baseline",
    "update_baseline",
    "prune_baseline",
    "min_coverage",
];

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
    /// List the failures that are not reported, each with its excuse
    #[arg(long)]
    excused: bool,
    /// Also write a page of every sentence, its oracles and what became of them
    #[arg(long, value_name = "FILE", value_parser = output_file())]
    html: Option<PathBuf>,
    /// Also write SARIF, beside any format
    #[arg(long, value_name = "FILE", value_parser = output_file())]
    sarif: Option<PathBuf>,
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

fn percentage(text: &str) -> Result<Percentage, &'static str> {
    text.trim_end_matches('%').parse().unwrap_or(f64::NAN).try_into()
}

impl VerdictArgs {
    /// The `usual` baseline is for when no other is named, and need not be there.
    pub fn gate<'a>(&self, settings: &'a Settings, usual: Option<PathBuf>) -> Result<Gate<'a>> {
        let upkeep = match (self.update_baseline, self.prune_baseline) {
            (true, _) => Upkeep::Update,
            (_, true) => Upkeep::Prune,
            _ => Upkeep::Leave,
        };
        let usual = usual.filter(|path| path.exists() || upkeep == Upkeep::Update);
        let options = gate::Options {
            baseline: self.baseline.clone().or_else(|| settings.baseline()).or(usual),
            upkeep,
            min_coverage: self.min_coverage.or(settings.ci.min_coverage),
        };
        Gate::open(options, settings)
    }

    pub fn conclude(&self, gate: Gate, results: Results) -> Result<Exit> {
        let verdict = gate.verdict(results, &tell)?;
        print(|out| self.report(out, &verdict))?;
        if let Some(path) = &self.html {
            write_atomically(path, html::render(&verdict).context("cannot render the page")?.as_bytes())?;
        }
        if let Some(path) = &self.sarif {
            let mut bytes = Vec::new();
            sarif::write(&mut bytes, &verdict)?;
            write_atomically(path, &bytes)?;
        }
        if let Some(flaw) = flaw(&verdict.results) {
            bail!(flaw);
        }
        Ok(if verdict.passes() { Exit::Clean } else { Exit::Findings })
    }

    fn report(&self, out: &mut impl Write, verdict: &Verdict) -> io::Result<()> {
        let VerdictArgs { format, notes, unreached, excused, .. } = *self;
        let colour = io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|v| v.is_empty());
        let detail = Detail { notes, unreached, excused, colour };
        // These formats have no list of the unreached or the excused for the summary to point to.
        let brief = Detail { unreached: true, excused: true, ..detail };
        match format {
            Format::Text => verdict.write_text(out, detail)?,
            Format::Jsonl => verdict.write_records(out, detail)?,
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
