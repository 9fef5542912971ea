//! Runs the tests on the original, then on each mutant, and says what became of it. Knows nothing of how a
//! mutant was made or of how a host runs a bot.

mod baseline;
mod journal;
mod judge;
mod outcome;
mod plan;

use anyhow::{Context, Result};

use self::baseline::Baseline;
use self::journal::Journal;
pub use self::outcome::{Fate, Milestone, Outcome, Standing, Status};
pub use self::plan::{Hosting, Plan};
use super::mutant::Mutant;
use crate::system::cache::Key;
use crate::system::threads::share_out;

/// Loading Rasa costs as much as this many mutants, so a worker must have them to pay.
const MUTANTS_PER_RASA: usize = 8;

impl Plan<'_> {
    pub fn run(&self, tell: &(dyn Fn(Milestone) + Sync)) -> Result<Outcome> {
        let mut first = self.host();
        let baseline = Baseline::take(self, &mut first, tell)?;
        let host = first.as_ref().map(|host| host.name());
        // A kept fate may also depend on any file that is there, and on the packages beside Rasa.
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
        let fates: Vec<_> = keys.iter().map(|key| journal.get(key)).collect();
        let pending: Vec<_> = (0..keys.len()).filter(|&index| fates[index].is_none()).collect();
        tell(Milestone::Resumed(keys.len() - pending.len()));

        let is_rasa = matches!(self.hosting, Some(Hosting::Rasa(_)));
        let jobs = self.jobs.min(pending.len() / if is_rasa { MUTANTS_PER_RASA } else { 1 });
        let mut hosts: Vec<_> = [first].into_iter().chain((1..jobs).map(|_| self.host())).collect();
        let judged = share_out(&mut hosts, &pending, |host, &index| {
            let mutant = &self.mutants[index];
            let fate = self
                .judge(mutant, host, &baseline)
                .with_context(|| format!("cannot test {} (the same command resumes the run)", mutant.id))?;
            journal.put(&keys[index], &fate);
            tell(Milestone::Judged(fate.status));
            Ok(fate)
        })?;
        hosts.truncate(1);

        let mut judged = judged.into_iter();
        let mut fates: Vec<_> = fates.into_iter().filter_map(|kept| kept.or_else(|| judged.next())).collect();
        if let Some(host) = &mut hosts[0] {
            self.keep_sound_tests(&mut fates, &mut **host)?;
        }
        // Only of real Rasa is all known that decides a fate: a command may read anything.
        if !is_rasa || self.command.is_some() {
            journal.discard();
        }
        Ok(Outcome { host, tests: baseline.tests, fates })
    }
}
