//! Works out what runs the tests, and runs them. Knows nothing of how the mutants were chosen.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::bot::Bot;
use super::hosts::{Pipeline, RasaSettings, find_python};
use super::mutant::Mutant;
use super::options::Options;
use super::report::Run;
use super::run::{Hosting, Milestone, Outcome, Plan, Standing};
use super::settings::{Runner, Served};
use super::subject::Subject;
use super::suite::{Suite, TestCommand, is_misnamed};
use super::unread::{Unread, warn};
use crate::system::cache::Key;
use crate::system::notice::{Notice, Tell};
use crate::system::reading::load_text;
use crate::system::threads::default_workers;

pub struct Setup<'a> {
    options: &'a Options<'a>,
    suite: Suite,
    hosting: Option<Hosting>,
    command: Option<String>,
    /// To follow the host's name.
    training: &'static str,
    /// Of the bot and of its tests.
    unread: Vec<Unread>,
}

const FOR_FLOWS: &str =
    "only Rasa Pro runs CALM flows; give --command 'rasa train && rasa test e2e FOLDER', without --serve";

impl<'a> Setup<'a> {
    pub fn new(subject: &Subject, options: &'a Options, tell: Tell) -> Result<Self> {
        let Options { asked, settings, .. } = options;
        // Asking for a command overrides a runner in the settings.
        let kind =
            asked.runner.or(settings.runner.filter(|_| asked.command.is_none())).unwrap_or(Runner::Auto);
        let has_own_runner = matches!(kind, Runner::Rasa | Runner::Simulator);
        ensure!(
            !has_own_runner || asked.command.is_none() && asked.serve.is_none(),
            "--runner rasa and simulator run the tests themselves; to serve the bot to a command, use --serve"
        );
        let declared = subject.declarations.as_ref().and_then(|own| own.test.clone());
        let command =
            asked.command.clone().or(declared).or(settings.command.clone()).filter(|_| !has_own_runner);
        let needs_command = kind == Runner::Command || asked.serve.is_some() || subject.bot.is_none();
        ensure!(
            command.is_some() || !needs_command,
            "there is no test command; give --command, or --list to only see the mutants"
        );
        ensure!(
            command.is_none() || asked.tests.is_empty(),
            "a command finds its own tests; leave out --tests"
        );
        let calm = subject.bot.as_ref().and_then(Bot::calm);
        let is_hosted = command.is_none() || asked.serve.or(settings.serve).is_some();
        let suite = if command.is_none() { suite(subject, options)? } else { Suite::default() };
        let has_tests = command.is_some() || !suite.is_empty() || options.writes_tests;
        let flows = calm.iter().filter(|_| is_hosted).flat_map(|calm| &calm.files);
        let unread =
            [flows.map(|file| Unread::new(file, FOR_FLOWS)).collect(), unread(subject, &suite)].concat();
        warn(&unread, tell);
        let has_stories = subject.bot.as_ref().is_some_and(|bot| !bot.flows.is_empty());
        ensure!(
            calm.is_none() || !is_hosted || has_stories && has_tests,
            "cannot test {}: {FOR_FLOWS}; or see the mutants with --list",
            subject.name
        );
        ensure!(
            has_tests,
            "found no tests for {}: no test_*.yml with stories, and no *.convo.txt; name them with --tests, \
             give --command, have a first suite written with --write-tests DIR, or see the mutants with --list",
            subject.name
        );

        let project = subject.bot.as_ref().and_then(|bot| bot.rasa());
        let is_rasa = project.is_some();
        let named_python = asked.python.as_ref().or(settings.python.as_ref());
        let python = named_python.cloned().or_else(find_python);
        let served = match kind {
            _ if command.is_some() => asked.serve.or(settings.serve),
            Runner::Rasa => Some(Served::Rasa),
            // Rasa 3.6 cannot load a CALM bot's own configuration.
            Runner::Auto if calm.is_some() && named_python.is_none() => Some(Served::Simulator),
            Runner::Auto if is_rasa && python.is_some() => Some(Served::Rasa),
            Runner::Auto if is_rasa => {
                tell(Notice::Note(
                    "Rasa was not found, so the results are simulated; --python names the Python that has it"
                        .into(),
                ));
                Some(Served::Simulator)
            }
            _ => Some(Served::Simulator),
        };
        ensure!(
            served.is_none() || subject.bot.is_some(),
            "{} is not a bot, so it cannot be served",
            subject.name
        );
        let pipeline = asked.pipeline.or(settings.pipeline).filter(|_| is_rasa).unwrap_or_default();
        // Asking for a pipeline overrides a configuration in the settings.
        let rasa_config =
            asked.rasa_config.as_ref().or(settings.rasa_config.as_ref()).filter(|_| asked.pipeline.is_none());
        let mut training = if pipeline == Pipeline::Light { " with the light pipeline" } else { "" };
        let hosting = match served {
            Some(Served::Rasa) => {
                ensure!(is_rasa, "Rasa cannot run a Dialogflow agent; use the simulator");
                let python = python
                    .context("cannot find Rasa; install Rasa 3.6, and name its Python with --python")?;
                let own = rasa_config.map(|path| load_text(path)).transpose()?;
                if own.is_none()
                    && pipeline == Pipeline::Own
                    && project.is_some_and(|project| project.is_neural())
                {
                    tell(Notice::Note("the bot's own pipeline trains neural networks for each mutant; --pipeline light takes seconds".into()));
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
                    asked.rasa_config.is_none(),
                    "--rasa-config needs Rasa itself; name its Python with --python"
                );
                served.map(|_| Hosting::Simulator(pipeline))
            }
        };
        Ok(Self { options, suite, hosting, command, training, unread })
    }

    pub fn has_command(&self) -> bool {
        self.command.is_some()
    }

    pub fn run(
        self,
        subject: &Subject,
        mutants: &[Mutant],
        run: &mut Run,
        watch: impl Fn(Milestone) + Sync,
        tell: Tell,
    ) -> Result<Outcome> {
        let Options { asked, settings, .. } = self.options;
        let declared = subject.declarations.as_ref().and_then(|own| own.validate.clone());
        let plan = Plan {
            tree: &subject.tree,
            bot: subject.bot.as_ref(),
            mutants,
            suite: &self.suite,
            hosting: self.hosting,
            command: self.command.map(|script| TestCommand::new(script, &subject.tree)),
            validity: asked.validate.clone().or(declared).or(settings.validate.clone()),
            jobs: asked.jobs.or(settings.jobs).map_or_else(default_workers, |jobs| jobs.get().into()),
            timeout: asked
                .timeout
                .or(settings.timeout)
                .map(|seconds| Duration::from_secs(seconds.get().into())),
            reruns: asked.reruns.or(settings.reruns).map(usize::from),
            searches: self.options.searches,
            resumes: self.options.resumes,
        };
        let outcome = plan.run(&watch)?;
        drop(watch);
        let reported: Vec<_> = outcome.tests.iter().map(|(test, _)| test).collect();
        let unreported =
            plan.command.as_ref().map_or(Vec::new(), |command| command.unread(&subject.tree, &reported));
        warn(&unreported, tell);
        run.unread = [self.unread, unreported].concat();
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
        Ok(outcome)
    }
}

fn suite(subject: &Subject, options: &Options) -> Result<Suite> {
    let Options { asked, settings, .. } = options;
    let paths = if asked.tests.is_empty() { &settings.tests } else { &asked.tests };
    let mut suite = Suite::default();
    if paths.is_empty() {
        suite.add_own(&subject.tree)?;
    }
    for path in paths {
        suite.add_path(path, &subject.tree)?;
    }
    Ok(suite)
}

/// A file that the bot's reader passed over may have been read as a test, and the other way round.
fn unread(subject: &Subject, suite: &Suite) -> Vec<Unread> {
    let is_test = |own: &Unread| subject.tree.text(&own.file).is_ok_and(|text| suite.sources.contains(&text));
    let mut unread = subject.unread();
    unread.retain(|own| !is_test(own));
    let is_data = |file: &str| subject.bot.iter().any(|bot| bot.documents.0.contains_key(file));
    let is_told = |file: &str| match is_data(file) {
        true => !is_misnamed(&subject.tree, file),
        false => unread.iter().any(|own| own.file == file),
    };
    let tests: Vec<_> = suite.unread().into_iter().filter(|own| !is_told(&own.file)).collect();
    [unread, tests].concat()
}
