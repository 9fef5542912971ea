//! The flags that the `nlp` commands share: the data, the effort, the threshold and the reports.

use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use serde::Deserialize;

use super::data::DataArgs;
use crate::cli::config::Config;
use crate::cli::flags::seconds;
use crate::cli::output::{output_file, print};
use crate::cli::{Exit, notice};
use crate::models::Model;
use crate::nlp::report::{Verdict, html, junit, records, text};
use crate::nlp::{Effort, Report, Skips};
use crate::system::data::{Column, Table};
use crate::system::files::write_atomically;
use crate::system::terminal::printable;
use crate::system::wording::INCOMPLETE;

const EXAMPLES: usize = 3;
/// A page has room for more.
const EXAMPLES_ON_A_PAGE: usize = 10;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct NlpConfig {
    seed: Option<u64>,
    max_rate: Option<Rate>,
    examples: Option<usize>,
}

#[derive(clap::Args)]
pub struct Common {
    #[command(flatten)]
    pub data: DataArgs,
    /// Test a seeded sample of this many inputs
    #[arg(long, value_name = "N", help_heading = "Data")]
    limit: Option<NonZero<usize>>,
    /// The same seed gives the same cases [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop asking the model after this long, and report an incomplete run
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    budget: Option<Duration>,
    #[arg(long, value_enum, default_value_t = Format::Text, help_heading = "Report")]
    format: Format,
    /// Also write a page with plots
    #[arg(long, value_name = "FILE", value_parser = output_file(), help_heading = "Report")]
    html: Option<PathBuf>,
    /// Also write the generated cases, as JSON Lines
    #[arg(long, value_name = "FILE", value_parser = output_file(), help_heading = "Report")]
    export: Option<PathBuf>,
    /// Exit with 1 if more of a relation's tests are violated: 0.05 or 5% [default: 0]
    #[arg(long, value_name = "RATE", value_parser = rate, help_heading = "Report")]
    max_rate: Option<Rate>,
    /// How many violations and inputs to show for each relation [default: 3, and 10 on the page]
    #[arg(long, value_name = "N", help_heading = "Report")]
    examples: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Jsonl,
    /// JUnit XML
    Junit,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
struct Rate(f64);

impl TryFrom<f64> for Rate {
    type Error = &'static str;

    fn try_from(share: f64) -> Result<Self, Self::Error> {
        (0.0..=1.0).contains(&share).then_some(Self(share)).ok_or("give a share from 0 to 1, as 0.05 or 5%")
    }
}

fn rate(text: &str) -> Result<Rate, &'static str> {
    // Dividing by 100 would round differently from writing the share.
    let share = text.strip_suffix('%').map_or(text.to_owned(), |percent| format!("{percent}e-2"));
    share.parse().unwrap_or(f64::NAN).try_into()
}

impl Common {
    /// Starts the clock.
    pub fn effort(&self, config: &Config) -> Effort {
        let mut effort = Effort::within(self.budget);
        effort.seed = self.seed.or(config.nlp.seed).unwrap_or(0);
        effort.examples = self.examples.or(config.nlp.examples).unwrap_or(EXAMPLES_ON_A_PAGE);
        effort.keeps_cases = self.export.is_some();
        effort.limit = self.limit.map(NonZero::get);
        effort
    }

    /// Whether the input came from the command line.
    pub fn is_tried(&self) -> bool {
        self.data.data.is_none()
    }

    /// Every row, for a command whose inputs are not its rows.
    pub fn read_all(&self, columns: &[Column]) -> Result<Table> {
        let data = self.data.data.as_ref().and_then(|path| path.canonicalize().ok());
        for path in self.html.iter().chain(&self.export) {
            let is_data = data.is_some() && path.canonicalize().ok() == data;
            ensure!(!is_data, "writing {} would replace the data; name another file", path.display());
        }
        ensure!(self.html.is_none() || self.html != self.export, "--html and --export name the same file");
        self.data.read(columns)
    }

    /// The rows that `--limit` leaves.
    pub fn read(&self, columns: &[Column], effort: &Effort) -> Result<Table> {
        let mut table = self.read_all(columns)?;
        let all = table.rows.len();
        table.rows = effort.sample(table.rows);
        if table.rows.len() < all {
            table.notes.push(format!("--limit chose {} of {all} rows", table.rows.len()));
        }
        Ok(table)
    }

    pub fn conclude(
        &self,
        command: &str,
        model: &Model,
        table: &Table,
        mut report: Report,
        effort: &Effort,
        config: &Config,
    ) -> Result<Exit> {
        if !effort.is_complete() {
            model.leave_unfinished();
        }
        let mut blank = Skips::default();
        table.blank.iter().for_each(|&place| blank.add("it is empty", place));
        report.skipped.merge(&blank, "");
        report.notes.splice(..0, table.notes.iter().cloned());
        let mut verdict = Verdict {
            command: command.into(),
            data: self.data.name(),
            seed: effort.seed,
            max_rate: self.max_rate.or(config.nlp.max_rate).map_or(0.0, |rate| rate.0),
            is_complete: effort.is_complete(),
            report,
        };
        verdict.report.keep_best(effort.examples);
        // A file that cannot be written should not cost the report.
        let written = self.write_files(&verdict);
        verdict.report.keep_best(self.examples.or(config.nlp.examples).unwrap_or(EXAMPLES));
        print(|out| self.report(out, &verdict))?;
        written?;
        if let Some(shortfall) = verdict.shortfall() {
            bail!(printable(&shortfall));
        }
        Ok(if verdict.fails() { Exit::Findings } else { Exit::Clean })
    }

    fn write_files(&self, verdict: &Verdict) -> Result<()> {
        if let Some(path) = &self.html {
            write_atomically(path, html::render(verdict).context("cannot render the page")?.as_bytes())?;
        }
        if let Some(path) = &self.export {
            let mut cases = Vec::new();
            records::write_cases(&mut cases, verdict)?;
            write_atomically(path, &cases)?;
        }
        Ok(())
    }

    fn report(&self, out: &mut impl Write, verdict: &Verdict) -> io::Result<()> {
        match self.format {
            Format::Text => text::write(out, verdict)?,
            Format::Jsonl => records::write(out, verdict)?,
            Format::Junit => out.write_all(junit::render(verdict).map_err(io::Error::other)?.as_bytes())?,
        }
        if self.format != Format::Text && !verdict.is_complete {
            notice(format_args!("warning: {INCOMPLETE}"));
        }
        Ok(())
    }
}
