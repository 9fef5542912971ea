//! The flags that the `nlp` commands share: the data, the effort, the threshold and the reports.

use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;

use super::data::DataArgs;
use crate::cli::config::Config;
use crate::cli::exit::Exit;
use crate::cli::flags::seconds;
use crate::cli::output::{output_file, print};
use crate::nlp::report::{Conclusion, html, junit, records, text};
use crate::nlp::{Effort, Job, Rate, Settings};
use crate::system::files::write_atomically;
use crate::system::terminal::{notice, printable};
use crate::system::wording::INCOMPLETE;

#[derive(clap::Args)]
pub struct Common {
    #[command(flatten)]
    data: DataArgs,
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

fn rate(text: &str) -> Result<Rate, &'static str> {
    // Dividing by 100 would round differently from writing the share.
    let share = text.strip_suffix('%').map_or(text.to_owned(), |percent| format!("{percent}e-2"));
    share.parse().unwrap_or(f64::NAN).try_into()
}

impl Common {
    fn settings(&self, config: &Config) -> Settings {
        Settings {
            seed: self.seed.unwrap_or(config.nlp.seed),
            max_rate: self.max_rate.unwrap_or(config.nlp.max_rate),
            examples: self.examples.or(config.nlp.examples),
        }
    }

    /// Starts the clock.
    pub fn begin(&self, config: &Config) -> Result<Job> {
        let (source, settings) = (self.data.source(), self.settings(config));
        let data = source.path().and_then(|path| path.canonicalize().ok());
        for path in self.html.iter().chain(&self.export) {
            let is_data = data.is_some() && path.canonicalize().ok() == data;
            ensure!(!is_data, "writing {} would replace the data; name another file", path.display());
        }
        ensure!(self.html.is_none() || self.html != self.export, "--html and --export name the same file");
        let mut effort = Effort::within(self.budget);
        effort.seed = settings.seed;
        effort.examples = settings.examples_on_a_page();
        effort.keeps_cases = self.export.is_some();
        effort.limit = self.limit.map(NonZero::get);
        Ok(Job { source, effort, max_rate: settings.max_rate })
    }

    pub fn conclude(&self, mut conclusion: Conclusion, config: &Config) -> Result<Exit> {
        // A file that cannot be written should not cost the report.
        let written = self.write_files(&conclusion);
        conclusion.report.keep_best(self.settings(config).examples_in_text());
        print(|out| self.report(out, &conclusion))?;
        written?;
        if let Some(shortfall) = conclusion.shortfall() {
            bail!(printable(&shortfall));
        }
        Ok(if conclusion.fails() { Exit::Findings } else { Exit::Clean })
    }

    fn write_files(&self, conclusion: &Conclusion) -> Result<()> {
        if let Some(path) = &self.html {
            write_atomically(path, html::render(conclusion).context("cannot render the page")?.as_bytes())?;
        }
        if let Some(path) = &self.export {
            let mut cases = Vec::new();
            records::write_cases(&mut cases, conclusion)?;
            write_atomically(path, &cases)?;
        }
        Ok(())
    }

    fn report(&self, out: &mut impl Write, conclusion: &Conclusion) -> io::Result<()> {
        match self.format {
            Format::Text => text::write(out, conclusion)?,
            Format::Jsonl => records::write(out, conclusion)?,
            Format::Junit => {
                out.write_all(junit::render(conclusion).map_err(io::Error::other)?.as_bytes())?
            }
        }
        if self.format != Format::Text && !conclusion.is_complete {
            notice(format_args!("warning: {INCOMPLETE}"));
        }
        Ok(())
    }
}
