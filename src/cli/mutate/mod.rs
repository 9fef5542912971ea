//! `docoracle mutate`.

mod flags;
mod progress;

use std::path::PathBuf;

use anyhow::{Context, Result};

use self::flags::{ChoiceArgs, RunnerArgs};
use self::progress::watch;
use super::config::Config;
use super::exit::Exit;
use super::flags::Format;
use super::output::{output_file, output_folder, print, tell};
use crate::mutate::report::{Report, percent};
use crate::mutate::{self, Options, Purpose, Score, Settings};
use crate::system::files::write_atomically;
use crate::system::shards::Shard;
use crate::system::terminal::notice;

#[derive(clap::Args)]
pub struct Arguments {
    /// A Rasa project (classic or CALM), a Dialogflow ES export (folder or zip), or, with --operators-file, a folder or a file
    #[arg(value_name = "PATH", default_value = ".")]
    path: PathBuf,
    /// Print the mutants, and run nothing
    #[arg(long, conflicts_with_all = ["html", "write_tests", "min_score"])]
    list: bool,
    /// Write the original and each mutant to a folder of its own in this one, and run nothing
    #[arg(long, value_name = "DIR", conflicts_with_all = ["html", "write_tests", "min_score"])]
    export: Option<PathBuf>,
    #[command(flatten)]
    choice: ChoiceArgs,
    #[command(flatten)]
    runner: RunnerArgs,
    #[arg(long, value_enum, default_value = "text", help_heading = "Reports")]
    format: Format,
    /// Show every mutant, whole diffs and the new tests
    #[arg(long, short, help_heading = "Reports")]
    verbose: bool,
    /// Also write the report as one page
    #[arg(long, value_name = "FILE", value_parser = output_file(), help_heading = "Reports")]
    html: Option<PathBuf>,
    /// Write the tests that kill survivors to this folder; for a bot without tests, its first suite
    #[arg(long, value_name = "DIR", conflicts_with = "no_search", value_parser = output_folder(), help_heading = "Reports")]
    write_tests: Option<PathBuf>,
    /// Exit with 1 only below this score over all valid mutants, such as 80% or 0.8
    #[arg(long, value_name = "SCORE", help_heading = "Reports")]
    min_score: Option<Score>,
    /// Run nothing, but report on these outputs of `--shard I/N --format jsonl`
    #[arg(long, value_name = "FILE", num_args = 1.., help_heading = "Reports",
          conflicts_with_all = ["path", "list", "export", "ChoiceArgs", "RunnerArgs"])]
    merge: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments, config: &Config) -> Result<Exit> {
    let report = match arguments.merge.is_empty() {
        true => mutate::run(&arguments.options(config), watch, &tell)?,
        false => Report::merge(&arguments.merge)?,
    };
    print(|out| match arguments.format {
        Format::Text => report.write_text(out, arguments.verbose),
        Format::Jsonl => report.write_records(out),
    })?;
    if report.run.runner.is_none() {
        return Ok(Exit::Clean);
    }
    if let Some(path) = &arguments.html {
        write_atomically(path, report.html()?.as_bytes())?;
    }
    mutate::write_tests(&report, arguments.write_tests.as_deref(), &tell)?;
    conclude(&report, arguments.min_score.or(config.mutate.min_score))
}

impl Arguments {
    fn options<'a>(&self, config: &'a Config) -> Options<'a> {
        let (choice, runner) = (&self.choice, &self.runner);
        let asked = Settings {
            operators: choice.operators.clone(),
            operators_file: choice.operators_file.clone(),
            seed: choice.seed,
            tests: runner.tests.clone(),
            runner: runner.runner,
            command: runner.command.clone(),
            serve: runner.serve,
            validate: runner.validate.clone(),
            python: runner.python.clone(),
            pipeline: runner.pipeline,
            rasa_config: runner.rasa_config.clone(),
            jobs: runner.jobs,
            timeout: runner.timeout,
            reruns: runner.reruns,
            min_score: self.min_score,
        };
        Options {
            path: self.path.clone(),
            asked,
            settings: &config.mutate,
            models: config.models.with(choice.models, choice.device),
            mutants: choice.mutants.clone(),
            sample: choice.sample,
            shard: choice.shard.unwrap_or(Shard::WHOLE),
            purpose: self
                .export
                .clone()
                .map_or(if self.list { Purpose::List } else { Purpose::Test }, Purpose::Export),
            searches: !runner.no_search,
            writes_tests: self.write_tests.is_some(),
            resumes: !runner.fresh,
        }
    }
}

fn conclude(report: &Report, least: Option<Score>) -> Result<Exit> {
    let tally = report.tally(None);
    if report.run.shard != Shard::WHOLE {
        return Ok(Exit::Clean);
    }
    let score =
        tally.score.context("no mutant is valid, so there is no score; --verbose shows why each is not")?;
    match least {
        Some(Score(least)) if score + 1e-9 < least => {
            notice(format_args!("the score, {}, is below {}", percent(Some(score)), percent(Some(least))));
            Ok(Exit::Findings)
        }
        None if tally.survived > tally.probably_equivalent
            || tally.untested > 0
            || report.tests.is_empty() =>
        {
            Ok(Exit::Findings)
        }
        _ => Ok(Exit::Clean),
    }
}
