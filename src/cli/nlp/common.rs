//! The flags that the `nlp` commands share: the data, the effort, the gate and the reports.

use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;

use super::data::DataArgs;
use super::gate::GateArgs;
use super::model::ModelArguments;
use crate::cli::config::Config;
use crate::cli::exit::Exit;
use crate::cli::flags::seconds;
use crate::cli::output::{output_file, print, tell};
use crate::models::Model;
use crate::nlp::gate::Reference;
use crate::nlp::report::{Conclusion, html, junit, records, text};
use crate::nlp::{Effort, Job, Report, Settings};
use crate::system::files::write_atomically;
use crate::system::notice::Tell;
use crate::system::platform::RealPath;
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
    /// How many violations and inputs to show for each relation [default: 3, and 10 on the page]
    #[arg(long, value_name = "N", help_heading = "Report")]
    examples: Option<usize>,
    #[command(flatten)]
    gate: GateArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Jsonl,
    /// JUnit XML
    Junit,
}

/// Opens the model that a run is to test.
pub type Open<'a> = &'a dyn Fn() -> Result<Model>;

impl Common {
    fn settings(&self, config: &Config) -> Settings {
        Settings {
            seed: self.seed.unwrap_or(config.nlp.seed),
            examples: self.examples.or(config.nlp.examples),
            ..config.nlp.clone()
        }
    }

    /// Starts the clock.
    pub fn begin(&self, config: &Config) -> Result<Job> {
        let source = self.data.source();
        let data = source.path().and_then(|path| path.real_path().ok());
        let files: Vec<_> = self.html.iter().chain(&self.export).chain(&self.gate.baseline).collect();
        for (at, path) in files.iter().enumerate() {
            let is_data = data.is_some() && path.real_path().ok() == data;
            ensure!(!is_data, "writing {} would replace the data; name another file", path.display());
            ensure!(!files[..at].contains(path), "two of --html, --export and --baseline name the same file");
        }
        Ok(Job { source, effort: self.effort(config) })
    }

    /// Of one model's run. Two models share the budget.
    fn effort(&self, config: &Config) -> Effort {
        let (settings, runs) = (self.settings(config), 1 + u32::from(self.gate.has_rival()));
        let mut effort = Effort::within(self.budget.map(|budget| budget / runs));
        effort.seed = settings.seed;
        effort.examples = settings.examples_on_a_page();
        effort.keeps_cases = self.export.is_some();
        effort.limit = self.limit.map(NonZero::get);
        effort
    }

    /// Tests the model, and then the one that it is held against, if there is one.
    pub fn run(
        &self,
        command: &str,
        model: &ModelArguments,
        config: &Config,
        test: impl Fn(&Job, Open, Tell) -> Result<Report>,
    ) -> Result<Exit> {
        let mut job = self.begin(config)?;
        let (mut reference, (model, rival)) = (self.gate.known(command)?, self.gate.sides(model)?);
        let rival = rival.map(|rival| rival.open(config)).transpose()?;
        let mut report = test(&job, &|| model.open(config), &tell)?;
        if let Some(rival) = rival {
            job.effort = self.effort(config);
            // The first run has told all that there is to tell of the data.
            let theirs = test(&job, &|| Ok(rival.clone()), &drop)?;
            report.is_complete &= theirs.is_complete;
            reference = Some(Reference::of(&theirs, rival.name().into()));
        }
        if self.gate.update_baseline {
            reference = Some(Reference::of(&report, "the new baseline".into()));
        }
        self.conclude(Conclusion::new(report, self.gate.gate(&config.nlp), reference), config)
    }

    fn conclude(&self, mut conclusion: Conclusion, config: &Config) -> Result<Exit> {
        // A file that cannot be written should not cost the report.
        let written = self.write_files(&conclusion);
        conclusion.report.keep_best(self.settings(config).examples_in_text());
        print(|out| self.report(out, &conclusion))?;
        written?;
        if let Some(shortfall) = conclusion.shortfall() {
            bail!(printable(&shortfall));
        }
        self.gate.update(&conclusion)?;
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
        if self.format != Format::Text && !conclusion.report.is_complete {
            notice(format_args!("warning: {INCOMPLETE}"));
        }
        Ok(())
    }
}
