//! What a run tests, and how the tests are run once. Judges nothing.

use std::sync::Arc;
use std::time::Duration;

use crate::mutate::bot::Bot;
use crate::mutate::hosts::{Host, Pipeline, Rasa, RasaSettings, Role, Tested, Tried};
use crate::mutate::mutant::Mutant;
use crate::mutate::simulator::Simulator;
use crate::mutate::suite::{Suite, TestCommand, validate};
use crate::mutate::tree::Tree;
use crate::system::cache::Key;

pub struct Plan<'a> {
    pub tree: &'a Tree,
    pub bot: Option<&'a Bot>,
    pub mutants: &'a [Mutant],
    pub suite: &'a Suite,
    pub hosting: Option<Hosting>,
    /// In place of the suite. A hosted bot is served to it.
    pub command: Option<TestCommand>,
    pub validity: Option<String>,
    pub jobs: usize,
    /// For each mutant; by default it follows from the original's time.
    pub timeout: Option<Duration>,
    /// How often a kill must repeat; by default once, if chance may play a part.
    pub reruns: Option<usize>,
    pub searches: bool,
    pub resumes: bool,
}

pub enum Hosting {
    Rasa(Arc<RasaSettings>),
    Simulator(Pipeline),
}

pub type Hosted = Option<Box<dyn Host>>;

impl Plan<'_> {
    /// The same for runs that test alike, on any machine and whichever mutants they take.
    pub fn identity(&self) -> Key {
        let hosting = match &self.hosting {
            Some(Hosting::Rasa(settings)) => settings.identity(),
            Some(Hosting::Simulator(pipeline)) => format!("{pipeline:?}"),
            None => String::new(),
        };
        let script = self.command.as_ref().map(|command| &command.script);
        let settings = format!("{:?}", (script, &self.validity, self.reruns, self.searches));
        Key::of([env!("CARGO_PKG_VERSION").to_owned(), hosting, settings].iter().chain(&self.suite.sources))
    }

    /// Whether there are no tests yet, so that the search writes the first.
    pub(super) fn starts_suite(&self) -> bool {
        self.command.is_none() && self.suite.is_empty()
    }

    /// It leaves the bot open.
    pub(super) fn test(
        &self,
        tree: &Tree,
        host: &mut Hosted,
        role: Role,
        limit: Duration,
    ) -> Tried<Vec<Tested>> {
        self.validity.iter().try_for_each(|command| validate(command, tree, limit))?;
        host.iter_mut().try_for_each(|host| host.open(tree, role, limit))?;
        match (&self.command, host) {
            (Some(command), Some(host)) => command.run(tree, Some(&mut **host), limit),
            (Some(command), None) => command.run(tree, None, limit),
            (None, Some(host)) => self.suite.run(&mut **host),
            (None, None) => Ok(Vec::new()),
        }
    }

    pub(super) fn host(&self) -> Hosted {
        Some(match self.hosting.as_ref()? {
            Hosting::Rasa(settings) => Box::new(Rasa::new(settings.clone())),
            Hosting::Simulator(pipeline) => Box::new(Simulator::new(*pipeline)),
        })
    }
}
