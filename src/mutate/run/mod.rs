//! Runs the tests on the original, then on each mutant, and says what became of it. Knows nothing of how a
//! mutant was made or of how a host runs a bot.

mod baseline;
mod journal;
mod judge;

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::bot::Bot;
use super::hosts::{Host, Pipeline, Rasa, RasaSettings, Tested};
use super::mutant::Mutant;
use super::search::NewTest;
use super::simulator::Simulator;
use super::suite::Suite;
use super::tree::Tree;
use crate::system::cache::Key;
use crate::system::threads::share_out;
use baseline::Baseline;
pub use baseline::Standing;
use journal::Journal;

/// Loading Rasa costs as much as this many mutants, so a worker must have them to pay.
const MUTANTS_PER_RASA: usize = 8;

pub struct Plan<'a> {
    pub tree: &'a Tree,
    pub bot: Option<&'a Bot>,
    pub mutants: &'a [Mutant],
    pub suite: &'a Suite,
    pub hosting: Option<Hosting>,
    /// In place of the suite. A hosted bot is served to it.
    pub command: Option<String>,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Killed,
    Survived,
    /// It does not load.
    Invalid,
    TimedOut,
    /// A test failed on it, and then passed.
    Flaky,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Verdict {
    pub status: Status,
    pub killed_by: Vec<Tested>,
    pub reason: Option<String>,
    /// It survived, and the search found no conversation that tells it from the original.
    pub probably_equivalent: bool,
    /// Each fails on it. In the end at most one is left, which has passed on the original.
    pub new_tests: Vec<NewTest>,
}

pub struct Outcome {
    /// What ran the bot, if anything did.
    pub host: Option<String>,
    pub tests: Vec<(Tested, Standing)>,
    /// One for each mutant.
    pub verdicts: Vec<Verdict>,
}

pub enum Event<'a> {
    Baseline(&'a [(Tested, Standing)]),
    /// So many verdicts come from an earlier run.
    Resumed(usize),
    Judged(Status),
}

type Hosted = Option<Box<dyn Host>>;

impl Plan<'_> {
    /// The same for runs that test alike, on any machine and whichever mutants they take.
    pub fn identity(&self) -> Key {
        let hosting = match &self.hosting {
            Some(Hosting::Rasa(settings)) => settings.identity(),
            Some(Hosting::Simulator(pipeline)) => format!("{pipeline:?}"),
            None => String::new(),
        };
        let settings = format!("{:?}", (&self.command, &self.validity, self.reruns, self.searches));
        Key::of([env!("CARGO_PKG_VERSION").to_owned(), hosting, settings].iter().chain(&self.suite.sources))
    }

    pub fn run(&self, tell: &(dyn Fn(Event) + Sync)) -> Result<Outcome> {
        let mut first = self.host();
        let baseline = Baseline::take(self, &mut first, tell)?;
        let host = first.as_ref().map(|host| host.name());
        // A kept verdict may also depend on any file that is there, and on the packages beside Rasa.
        let python =
            if let Some(Hosting::Rasa(settings)) = &self.hosting { Some(&settings.python) } else { None };
        let run = Key::of([format!(
            "{} {} {:?}",
            self.identity(),
            self.tree.digest(),
            (python, &host, &baseline.passing)
        )]);
        let journal = Journal::open(run, self.resumes);
        let key = |mutant: &Mutant| mutant.diff(self.tree).map(|diff| Key::of([diff]).to_string());
        let keys = self.mutants.iter().map(key).collect::<Result<Vec<_>>>()?;
        let verdicts: Vec<_> = keys.iter().map(|key| journal.get(key)).collect();
        let pending: Vec<_> = (0..keys.len()).filter(|&index| verdicts[index].is_none()).collect();
        tell(Event::Resumed(keys.len() - pending.len()));

        let is_rasa = matches!(self.hosting, Some(Hosting::Rasa(_)));
        let jobs = self.jobs.min(pending.len() / if is_rasa { MUTANTS_PER_RASA } else { 1 });
        let mut hosts: Vec<_> = [first].into_iter().chain((1..jobs).map(|_| self.host())).collect();
        let judged = share_out(&mut hosts, &pending, |host, &index| {
            let mutant = &self.mutants[index];
            let verdict = self
                .judge(mutant, host, &baseline)
                .with_context(|| format!("cannot test {} (the same command resumes the run)", mutant.id))?;
            journal.put(&keys[index], &verdict);
            tell(Event::Judged(verdict.status));
            Ok(verdict)
        })?;
        hosts.truncate(1);

        let mut judged = judged.into_iter();
        let mut verdicts: Vec<_> =
            verdicts.into_iter().filter_map(|kept| kept.or_else(|| judged.next())).collect();
        if let Some(host) = &mut hosts[0] {
            self.keep_sound_tests(&mut verdicts, &mut **host)?;
        }
        // Only of real Rasa is all known that decides a verdict: a command may read anything.
        if !is_rasa || self.command.is_some() {
            journal.discard();
        }
        Ok(Outcome { host, tests: baseline.tests, verdicts })
    }

    fn host(&self) -> Hosted {
        Some(match self.hosting.as_ref()? {
            Hosting::Rasa(settings) => Box::new(Rasa::new(settings.clone())),
            Hosting::Simulator(pipeline) => Box::new(Simulator::new(*pipeline)),
        })
    }
}
