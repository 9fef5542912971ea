//! Runs the tests on the original, then on each mutant, and says what became of it.

mod baseline;
mod journal;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::bot::Bot;
use super::hosts::{Host, Pipeline, Rasa, RasaSettings, Role, Tested, Tried, Trouble};
use super::mutant::Mutant;
use super::search::NewTest;
use super::simulator::Simulator;
use super::suite::{Suite, run_command, validate};
use super::tree::Tree;
use crate::system::cache::Key;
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

impl Verdict {
    fn new(status: Status, reason: Option<String>) -> Self {
        Self { status, killed_by: Vec::new(), reason, probably_equivalent: false, new_tests: Vec::new() }
    }
}

type Hosted = Option<Box<dyn Host>>;

impl Plan<'_> {
    /// The same for runs that must give the same verdicts, whichever mutants they take.
    pub fn identity(&self) -> Key {
        let hosting = match &self.hosting {
            Some(Hosting::Rasa(settings)) => settings.identity(),
            Some(Hosting::Simulator(pipeline)) => format!("{pipeline:?}"),
            None => String::new(),
        };
        let settings = format!("{:?}", (&self.command, &self.validity, self.reruns, self.searches));
        let own = [env!("CARGO_PKG_VERSION").to_owned(), self.tree.digest().to_string(), hosting, settings];
        Key::of(own.iter().chain(&self.suite.sources))
    }

    pub fn run(&self, tell: &(dyn Fn(Event) + Sync)) -> Result<Outcome> {
        let mut first = self.host();
        let baseline = Baseline::take(self, &mut first, tell)?;
        let host = first.as_ref().map(|host| host.name());
        let run = Key::of([self.identity().to_string(), format!("{host:?} {:?}", baseline.passing)]);
        let journal = Journal::open(run, self.resumes);
        let key = |mutant: &Mutant| mutant.diff(self.tree).map(|diff| Key::of([diff]).to_string());
        let keys = self.mutants.iter().map(key).collect::<Result<Vec<_>>>()?;
        let verdicts: Vec<_> = keys.iter().map(|key| journal.get(key)).collect();
        let pending: Vec<_> = (0..keys.len()).filter(|&index| verdicts[index].is_none()).collect();
        tell(Event::Resumed(keys.len() - pending.len()));

        let (verdicts, next) = (Mutex::new(verdicts), AtomicUsize::new(0));
        let work = |host: &mut Hosted| -> Result<()> {
            while let Some(&index) = pending.get(next.fetch_add(1, Ordering::Relaxed)) {
                let mutant = &self.mutants[index];
                let verdict = self
                    .judge(mutant, host, &baseline)
                    .inspect_err(|_| next.store(pending.len(), Ordering::Relaxed));
                let verdict = verdict.with_context(|| {
                    format!("cannot test {} (the same command resumes the run)", mutant.id)
                })?;
                // Another time limit, or a calmer machine, may give another answer.
                if verdict.status != Status::TimedOut {
                    journal.put(&keys[index], &verdict);
                }
                tell(Event::Judged(verdict.status));
                verdicts.lock().unwrap_or_else(PoisonError::into_inner)[index] = Some(verdict);
            }
            Ok(())
        };
        let is_rasa = matches!(self.hosting, Some(Hosting::Rasa(_)));
        let jobs = self.jobs.min(pending.len() / if is_rasa { MUTANTS_PER_RASA } else { 1 });
        std::thread::scope(|scope| {
            let others: Vec<_> = (1..jobs).map(|_| scope.spawn(|| work(&mut self.host()))).collect();
            let own = work(&mut first);
            others
                .into_iter()
                .map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .fold(own, Result::and)
        })?;

        let mut verdicts: Vec<_> =
            verdicts.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter().flatten().collect();
        if let Some(host) = &mut first {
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

    /// It leaves the bot open.
    fn test(&self, tree: &Tree, host: &mut Hosted, role: Role, limit: Duration) -> Tried<Vec<Tested>> {
        self.validity.iter().try_for_each(|command| validate(command, tree, limit))?;
        host.iter_mut().try_for_each(|host| host.open(tree, role, limit))?;
        match (&self.command, host) {
            (Some(command), Some(host)) => run_command(command, tree, Some(&mut **host), limit),
            (Some(command), None) => run_command(command, tree, None, limit),
            (None, Some(host)) => self.suite.run(&mut **host),
            (None, None) => Ok(Vec::new()),
        }
    }

    fn judge(&self, mutant: &Mutant, host: &mut Hosted, baseline: &Baseline) -> Result<Verdict> {
        let tree = mutant.apply(self.tree)?;
        let mut judge = || -> Tried<Verdict> {
            mutant.check(&tree).map_err(|error| Trouble::Invalid(format!("{error:#}")))?;
            let mut killers = baseline.killers(self.test(&tree, host, Role::Variant, baseline.limit)?)?;
            if killers.is_empty() {
                return self.survivor(mutant, &tree, host, baseline);
            }
            for _ in 0..baseline.reruns {
                let again = baseline.killers(self.test(&tree, host, Role::Variant, baseline.limit)?)?;
                let name = killers[0].name.clone();
                killers.retain(|test| {
                    again.iter().any(|own| (&own.file, &own.name) == (&test.file, &test.name))
                });
                if killers.is_empty() {
                    return Ok(Verdict::new(
                        Status::Flaky,
                        Some(format!("\"{name}\" failed, and then passed")),
                    ));
                }
            }
            Ok(Verdict { killed_by: killers, ..Verdict::new(Status::Killed, None) })
        };
        match judge() {
            Ok(verdict) => Ok(verdict),
            Err(Trouble::Invalid(reason)) => Ok(Verdict::new(Status::Invalid, Some(reason))),
            Err(Trouble::TimedOut) => Ok(Verdict::new(Status::TimedOut, None)),
            Err(Trouble::Broken(error)) => Err(error),
        }
    }

    fn survivor(
        &self,
        mutant: &Mutant,
        tree: &Tree,
        host: &mut Hosted,
        baseline: &Baseline,
    ) -> Tried<Verdict> {
        let unsearched = |reason| Ok(Verdict::new(Status::Survived, reason));
        let (Some(catalog), Some(host)) = (&baseline.catalog, host) else { return unsearched(None) };
        host.allow(baseline.search_limit);
        match catalog.search(mutant, tree, &mut **host) {
            Ok(new_tests) => {
                Ok(Verdict { probably_equivalent: true, new_tests, ..Verdict::new(Status::Survived, None) })
            }
            Err(Trouble::Invalid(reason)) => {
                unsearched(Some(format!("the search for a test failed: {reason}")))
            }
            Err(Trouble::TimedOut) => unsearched(Some("the search for a test timed out".to_owned())),
            Err(broken) => Err(broken),
        }
    }

    /// Runs the new tests, exactly as they will be written, on the original.
    fn keep_sound_tests(&self, verdicts: &mut [Verdict], host: &mut dyn Host) -> Result<()> {
        if verdicts.iter().all(|verdict| verdict.new_tests.is_empty()) {
            return Ok(());
        }
        let mut known = BTreeMap::new();
        let mut check = || -> Tried<()> {
            host.open(self.tree, Role::Variant, baseline::PATIENCE)?;
            for verdict in verdicts.iter_mut() {
                for test in std::mem::take(&mut verdict.new_tests) {
                    if !known.contains_key(&test.file) {
                        known.insert(test.file.clone(), test.passes(host)?);
                    }
                    if known[&test.file] {
                        (verdict.new_tests, verdict.probably_equivalent) = (vec![test], false);
                        break;
                    }
                }
            }
            Ok(())
        };
        check().map_err(baseline::fault).context("cannot check the new tests")
    }
}
