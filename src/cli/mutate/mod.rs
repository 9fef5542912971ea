//! `docoracle mutate`.

mod choice;
mod progress;
mod runner;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::config::Config;
use super::flags::Format;
use super::output::{output_file, output_folder, print};
use super::{Exit, notice};
use crate::mutate::Pipeline;
use crate::mutate::report::{Entry, Fate, Report, Run, percent};
use crate::system::files::{write_atomically, write_folder, write_together};
use crate::system::shards::Shard;
use crate::system::wording::counted;
use choice::{ChoiceArgs, Subject};
use runner::{Kind, RunnerArgs, Served};

#[derive(clap::Args)]
pub struct Arguments {
    /// A Rasa project, a Dialogflow ES export (folder or zip), or, with --operators-file, a folder or a file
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
    /// Write the tests that kill survivors to this folder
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

/// `[mutate]` in the settings.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct MutateConfig {
    operators: Vec<String>,
    operators_file: Option<PathBuf>,
    seed: Option<u64>,
    tests: Vec<PathBuf>,
    runner: Option<Kind>,
    command: Option<String>,
    serve: Option<Served>,
    validate: Option<String>,
    python: Option<PathBuf>,
    pipeline: Option<Pipeline>,
    rasa_config: Option<PathBuf>,
    jobs: Option<std::num::NonZeroU16>,
    timeout: Option<std::num::NonZeroU32>,
    reruns: Option<u8>,
    min_score: Option<Score>,
}

/// From 0 to 1.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
struct Score(f64);

impl TryFrom<f64> for Score {
    type Error = &'static str;

    /// Above 1, it is a percentage.
    fn try_from(number: f64) -> Result<Self, Self::Error> {
        let share = if number > 1.0 { number / 100.0 } else { number };
        (0.0..=1.0)
            .contains(&share)
            .then_some(Score(share))
            .ok_or("write a score from 0 to 100%, such as 80% or 0.8")
    }
}

impl std::str::FromStr for Score {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| text.trim().parse().unwrap_or(f64::NAN);
        let percentage =
            text.strip_suffix('%').map(number).map(|own| if own > 100.0 { f64::NAN } else { own / 100.0 });
        percentage.unwrap_or_else(|| number(text)).try_into()
    }
}

pub fn run(arguments: &Arguments, config: &Config) -> Result<Exit> {
    let report = match arguments.merge.is_empty() {
        true => arguments.report(config)?,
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
    write_tests(&report, arguments.write_tests.as_deref())?;
    conclude(&report, arguments.min_score.or(config.mutate.min_score))
}

impl Arguments {
    fn report(&self, config: &Config) -> Result<Report> {
        let subject = Subject::read(&self.path, &self.choice, config)?;
        let setup = (!self.list && self.export.is_none())
            .then(|| self.runner.set_up(&subject, config))
            .transpose()?;
        let chosen = self.choice.choose(&subject, config)?;
        let mut run = Run {
            subject: subject.name.clone(),
            runner: None,
            simulated: false,
            similarity: chosen.similarity.clone(),
            shard: self.choice.shard.unwrap_or(Shard::WHOLE),
            digest: chosen.digest.clone(),
        };
        let entry = |(mutant, number): (&crate::mutate::Mutant, &usize)| {
            Ok(Entry {
                id: mutant.id.clone(),
                operator: mutant.operator.clone(),
                number: *number,
                description: mutant.description.clone(),
                file: mutant.file.clone(),
                line: mutant.line,
                fate: None,
                diff: mutant.diff(&subject.tree)?,
            })
        };
        let mut mutants =
            chosen.mutants.iter().zip(&chosen.numbers).map(entry).collect::<Result<Vec<_>>>()?;
        if let Some(folder) = &self.export {
            let is_free =
                std::fs::read_dir(folder).map_or(!folder.exists(), |mut entries| entries.next().is_none());
            ensure!(is_free, "{} is not an empty folder; name a new one for the mutants", folder.display());
            write_folder(folder, |draft| {
                subject.tree.write(&draft.join("original"))?;
                let mut mutants = chosen.mutants.iter();
                mutants.try_for_each(|mutant| mutant.apply(&subject.tree)?.write(&draft.join(&mutant.id)))
            })?;
        }
        let mut tests = Vec::new();
        if let Some(setup) = setup {
            let outcome = setup.run(&subject, &chosen.mutants, &mut run)?;
            for (entry, verdict) in mutants.iter_mut().zip(outcome.verdicts) {
                entry.fate = Some(Fate::new(verdict, run.simulated));
            }
            tests = outcome.tests;
        }
        Ok(Report { run, operators: chosen.operators, tests, mutants })
    }
}

fn write_tests(report: &Report, folder: Option<&Path>) -> Result<()> {
    let tests = report.new_tests();
    let count = counted(tests.len(), "new test");
    match folder {
        Some(folder) => {
            let (mut files, all) = (Vec::new(), tests.len());
            for test in tests {
                // The name may come from a shard's file.
                let name = Path::new(&test.file).file_name().context("a new test has no name")?;
                // The name follows from the text, so a file that differs holds the user's edits.
                let path = Some(folder.join(name)).filter(|path| !path.exists());
                files.extend(path.map(|path| (path, test.text.as_bytes())));
            }
            write_together(folder, &files)?;
            let there =
                if files.len() < all { format!("; it had {} already", all - files.len()) } else { "".into() };
            notice(format_args!("wrote {} to {}{there}", counted(files.len(), "new test"), folder.display()));
        }
        None if !tests.is_empty() => notice(format_args!("note: --write-tests DIR writes the {count}")),
        None => {}
    }
    Ok(())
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
        None if tally.survived > tally.probably_equivalent => Ok(Exit::Findings),
        _ => Ok(Exit::Clean),
    }
}
