//! What runs the tests.

use std::num::{NonZeroU16, NonZeroU32};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use serde::Deserialize;

use super::choice::Subject;
use super::progress::Progress;
use crate::cli::config::{Config, read_text};
use crate::cli::notice;
use crate::mutate::report::Run;
use crate::mutate::{
    Hosting, Mutant, Outcome, Pipeline, Plan, RasaSettings, Standing, Status, Suite, Tree, find_python,
};
use crate::system::cache::Key;
use crate::system::terminal::printable;
use crate::system::threads::default_workers;

#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct RunnerArgs {
    /// Test stories and Botium convos: a file or a folder (repeatable) [default: those in PATH]
    #[arg(long, value_name = "PATH")]
    tests: Vec<PathBuf>,
    /// [default: the command if there is one, else Rasa if it is installed, else the simulator]
    #[arg(long, value_enum)]
    runner: Option<Kind>,
    /// Test each mutant with this shell command, in a copy of PATH; it may print TAP or JUnit XML
    #[arg(long, value_name = "COMMAND")]
    command: Option<String>,
    /// Serve each mutant to the command at $DOCORACLE_URL, and give Botium the way there
    #[arg(long, value_enum, value_name = "HOST")]
    serve: Option<Served>,
    /// A mutant for which this shell command fails is invalid
    #[arg(long, value_name = "COMMAND")]
    validate: Option<String>,
    /// The Python that has Rasa [default: $DOCORACLE_RASA_PYTHON, or that of `rasa` on the PATH]
    #[arg(long, value_name = "FILE")]
    python: Option<PathBuf>,
    /// How a Rasa bot is trained [default: own]
    #[arg(long, value_enum)]
    pipeline: Option<Pipeline>,
    /// Train with this configuration, in place of the bot's config.yml
    #[arg(long, value_name = "FILE", conflicts_with = "pipeline")]
    rasa_config: Option<PathBuf>,
    /// How many mutants run at once [default: the cores, up to 8]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroU16>,
    /// For each mutant [default: 20, and five times what the original took]
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<NonZeroU32>,
    /// How often a kill must repeat [default: 1 for a command or where a test wavers, else 0]
    #[arg(long, value_name = "N")]
    reruns: Option<u8>,
    /// Do not look for tests that kill the survivors
    #[arg(long)]
    pub no_search: bool,
    /// Do not resume from the verdicts of an earlier run
    #[arg(long)]
    fresh: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Auto,
    Rasa,
    Simulator,
    Command,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Served {
    Rasa,
    Simulator,
}

pub struct Setup<'a> {
    arguments: &'a RunnerArgs,
    config: &'a Config,
    suite: Suite,
    hosting: Option<Hosting>,
    command: Option<String>,
    /// To follow the host's name.
    training: &'static str,
}

impl RunnerArgs {
    pub fn set_up<'a>(&'a self, subject: &Subject, config: &'a Config) -> Result<Setup<'a>> {
        let settings = &config.mutate;
        // A flag that asks for a command overrides a runner in the settings.
        let kind = self.runner.or(settings.runner.filter(|_| self.command.is_none())).unwrap_or(Kind::Auto);
        let has_own_runner = matches!(kind, Kind::Rasa | Kind::Simulator);
        ensure!(
            !has_own_runner || self.command.is_none() && self.serve.is_none(),
            "--runner rasa and simulator run the tests themselves; to serve the bot to a command, use --serve"
        );
        let declared = subject.declarations.as_ref().and_then(|own| own.test.clone());
        let command =
            self.command.clone().or(declared).or(settings.command.clone()).filter(|_| !has_own_runner);
        let needs_command = kind == Kind::Command || self.serve.is_some() || subject.bot.is_none();
        ensure!(
            command.is_some() || !needs_command,
            "there is no test command; give --command, or --list to only see the mutants"
        );
        ensure!(
            command.is_none() || self.tests.is_empty(),
            "a command finds its own tests; leave out --tests"
        );
        let suite = if command.is_none() { self.suite(subject, config)? } else { Suite::default() };

        let project = subject.bot.as_ref().and_then(|bot| bot.rasa());
        let is_rasa = project.is_some();
        let python = config.path(&self.python, &settings.python).or_else(find_python);
        let served = match kind {
            _ if command.is_some() => self.serve.or(settings.serve),
            Kind::Rasa => Some(Served::Rasa),
            Kind::Auto if is_rasa && python.is_some() => Some(Served::Rasa),
            Kind::Auto if is_rasa => {
                notice(
                    "note: Rasa was not found, so the results are simulated; --python names the Python that has it",
                );
                Some(Served::Simulator)
            }
            _ => Some(Served::Simulator),
        };
        ensure!(
            served.is_none() || subject.bot.is_some(),
            "{} is not a bot, so it cannot be served",
            subject.name
        );
        let pipeline = self.pipeline.or(settings.pipeline).filter(|_| is_rasa).unwrap_or_default();
        // The flag for a pipeline overrides a configuration in the settings.
        let rasa_config =
            config.path(&self.rasa_config, &settings.rasa_config).filter(|_| self.pipeline.is_none());
        let mut training = if pipeline == Pipeline::Light { " with the light pipeline" } else { "" };
        let hosting = match served {
            Some(Served::Rasa) => {
                ensure!(is_rasa, "Rasa cannot run a Dialogflow agent; use the simulator");
                let python = python
                    .context("cannot find Rasa; install Rasa 3.6, and name its Python with --python")?;
                let own = rasa_config.as_deref().map(read_text).transpose()?;
                if own.is_none()
                    && pipeline == Pipeline::Own
                    && project.is_some_and(|project| project.is_neural())
                {
                    notice(
                        "note: the bot's own pipeline trains neural networks for each mutant; --pipeline light takes seconds",
                    );
                }
                training = if own.is_some() { " with another configuration" } else { training };
                Some(Hosting::Rasa(Arc::new(RasaSettings::new(
                    &python,
                    pipeline,
                    own,
                    subject.seed,
                    &suite.stories,
                )?)))
            }
            _ => {
                ensure!(
                    self.rasa_config.is_none(),
                    "--rasa-config needs Rasa itself; name its Python with --python"
                );
                served.map(|_| Hosting::Simulator(pipeline))
            }
        };
        Ok(Setup { arguments: self, config, suite, hosting, command, training })
    }

    fn suite(&self, subject: &Subject, config: &Config) -> Result<Suite> {
        let configured: Vec<_> = config.mutate.tests.iter().map(|path| config.folder.join(path)).collect();
        let paths = if self.tests.is_empty() { &configured } else { &self.tests };
        let mut suite = Suite::default();
        if paths.is_empty() {
            suite.add(&subject.tree, "", false)?;
        }
        for path in paths {
            let is_file = path.is_file() && !crate::mutate::is_zip(path);
            let folder = if is_file { path.parent().unwrap_or(Path::new("")) } else { path };
            suite.add(&Tree::read(path)?, &folder.join("").to_string_lossy(), is_file)?;
        }
        for file in &suite.unread {
            notice(format_args!(
                "warning: {} is not read: only YAML stories and Botium's text format are",
                printable(file)
            ));
        }
        ensure!(
            !suite.is_empty(),
            "found no tests for {}: no test_*.yml with stories, and no *.convo.txt; name them with --tests, \
             give --command, or see the mutants with --list",
            subject.name
        );
        Ok(suite)
    }
}

impl Setup<'_> {
    pub fn run(self, subject: &Subject, mutants: &[Mutant], run: &mut Run) -> Result<Outcome> {
        let (arguments, settings) = (self.arguments, &self.config.mutate);
        let declared = subject.declarations.as_ref().and_then(|own| own.validate.clone());
        let plan = Plan {
            tree: &subject.tree,
            bot: subject.bot.as_ref(),
            mutants,
            suite: &self.suite,
            hosting: self.hosting,
            command: self.command,
            validity: arguments.validate.clone().or(declared).or(settings.validate.clone()),
            jobs: arguments.jobs.or(settings.jobs).map_or_else(default_workers, |jobs| jobs.get().into()),
            timeout: arguments
                .timeout
                .or(settings.timeout)
                .map(|seconds| Duration::from_secs(seconds.get().into())),
            reruns: arguments.reruns.or(settings.reruns).map(usize::from),
            searches: !arguments.no_search,
            resumes: !arguments.fresh,
        };
        let progress = Progress::new(mutants.len());
        let outcome = plan.run(&|event| progress.show(event));
        drop(progress);
        let outcome = outcome?;
        let host = outcome.host.as_ref().map(|name| format!("{name}{}", self.training));
        run.runner = match (&plan.command, host) {
            (Some(_), Some(host)) => Some(format!("the command, served by {host}")),
            (_, host) => host.or(Some("the command".to_owned())),
        };
        run.simulated = matches!(plan.hosting, Some(Hosting::Simulator(_)));
        let counted_tests =
            outcome.tests.iter().filter(|own| own.1 == Standing::Passed).map(|own| own.0.name.clone());
        let parts = [plan.identity().to_string(), run.digest.clone(), run.runner.clone().unwrap_or_default()];
        run.digest = Key::of(parts.into_iter().chain(counted_tests)).to_string();
        if plan.command.is_some()
            && mutants.len() > 1
            && outcome.verdicts.iter().all(|own| own.status == Status::Survived)
        {
            notice(
                "warning: every mutant survived; the command must test the copy in its working folder, or the served bot",
            );
        }
        Ok(outcome)
    }
}
