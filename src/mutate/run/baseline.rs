//! The tests' results on the original. Only a test that passes there every time can kill a mutant.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail, ensure};

use super::outcome::{Milestone, Standing};
use super::plan::{Hosted, Hosting, Plan};
use crate::mutate::hosts::{Role, Tested, Tried, Trouble};
use crate::mutate::search::Catalog;
use crate::mutate::suite::is_collective;

/// For the original, whose time is not known yet.
pub const PATIENCE: Duration = Duration::from_secs(6 * 3600);

/// The file, the name, and how many tests before it have both.
type Id = (String, String, usize);

pub struct Baseline {
    pub tests: Vec<(Tested, Standing)>,
    pub passing: Vec<Id>,
    pub limit: Duration,
    pub search_limit: Duration,
    pub reruns: usize,
    pub catalog: Option<Catalog>,
}

fn identify(tests: Vec<Tested>) -> Vec<(Id, Tested)> {
    let mut counts = BTreeMap::new();
    let with_id = |test: Tested| {
        let count =
            counts.entry((test.file.clone(), test.name.clone())).and_modify(|count| *count += 1).or_insert(0);
        ((test.file.clone(), test.name.clone(), *count), test)
    };
    tests.into_iter().map(with_id).collect()
}

pub fn fault(trouble: Trouble) -> anyhow::Error {
    match trouble {
        Trouble::Invalid(reason) => {
            anyhow!("the original does not load, or its tests do not; mend that first: {reason}")
        }
        Trouble::TimedOut => anyhow!("the tests timed out on the original; raise --timeout"),
        Trouble::Broken(error) => error,
    }
}

fn allowance(spent: Duration) -> Duration {
    Duration::from_secs(20) + 5 * spent
}

impl Baseline {
    pub fn take(plan: &Plan, host: &mut Hosted, tell: &dyn Fn(Milestone)) -> Result<Self> {
        let mut run = |role| -> Result<(Vec<(Id, Tested)>, Duration)> {
            let start = Instant::now();
            let tests = plan.test(plan.tree, host, role, plan.timeout.unwrap_or(PATIENCE)).map_err(fault)?;
            Ok((identify(tests), start.elapsed()))
        };
        let (first, spent) = run(Role::Original)?;
        ensure!(
            !first.is_empty() || plan.starts_suite(),
            "the test files hold no test; write a test story or a Botium convo"
        );
        let is_certain = plan.command.is_none() && matches!(plan.hosting, Some(Hosting::Simulator(_)));
        let (second, spent) = if is_certain { (first.clone(), spent) } else { run(Role::Afresh)? };

        let mut second: BTreeMap<_, _> = second.into_iter().collect();
        let (mut tests, mut passing) = (Vec::new(), Vec::new());
        for (id, mut test) in first {
            let again = second.remove(&id);
            let standing =
                match (test.failure.is_none(), again.as_ref().is_some_and(|own| own.failure.is_none())) {
                    (true, true) => Standing::Passed,
                    (false, false) => Standing::Failed,
                    _ => Standing::Flaky,
                };
            test.failure = test.failure.or_else(|| again?.failure);
            passing.extend((standing == Standing::Passed).then_some(id));
            tests.push((test, standing));
        }
        // A command may name a test only when it fails, and so only in the second run.
        let late = second.into_values().filter(|test| test.failure.is_some());
        tests.extend(late.map(|test| (test, Standing::Flaky)));
        if passing.is_empty() && !tests.is_empty() {
            let Tested { name, failure, .. } = &tests[0].0;
            let cure = match plan.command {
                Some(_) if tests.len() == 1 => {
                    "mend it, or have the command print TAP or JUnit XML so that the tests that pass can count"
                }
                _ => "mend the tests first",
            };
            bail!(
                "no test passes on the original ({name}: {}); {cure}",
                failure.as_deref().unwrap_or("flaky")
            );
        }
        tell(Milestone::Baseline(&tests));

        let start = Instant::now();
        let catalog = match (plan.bot.filter(|_| plan.searches), host) {
            (Some(bot), Some(host)) => {
                host.allow(PATIENCE);
                let has_stories = plan.command.is_none() && bot.rasa().is_some();
                Some(Catalog::make(bot, has_stories, &mut **host).map_err(fault)?)
            }
            _ => None,
        };
        let is_chancy =
            plan.command.is_some() || tests.iter().any(|(_, standing)| *standing == Standing::Flaky);
        Ok(Self {
            tests,
            passing,
            limit: plan.timeout.unwrap_or(allowance(spent)),
            search_limit: allowance(start.elapsed() + spent),
            reruns: plan.reruns.unwrap_or(usize::from(is_chancy)),
            catalog,
        })
    }

    /// The tests that passed on the original and not here.
    pub fn killers(&self, tests: Vec<Tested>) -> Tried<Vec<Tested>> {
        // A command may name only the tests that fail.
        if self.passing.iter().any(|id| is_collective(&id.1)) {
            let is_known = |test: &Tested| {
                self.tests.iter().any(|(own, _)| (&own.file, &own.name) == (&test.file, &test.name))
            };
            let is_new = |test: &&Tested| test.failure.is_some() && !test.file.is_empty() && !is_known(test);
            let killers: Vec<_> = tests.iter().filter(is_new).cloned().collect();
            if !killers.is_empty() {
                return Ok(killers);
            }
        }
        let mut tests: BTreeMap<_, _> = identify(tests).into_iter().collect();
        let failure = tests.values().find_map(|test| test.failure.clone());
        if !self.passing.is_empty() && self.passing.iter().all(|id| !tests.contains_key(id)) {
            return Err(Trouble::Invalid(format!(
                "no test ran: {}",
                failure.unwrap_or("none was reported".to_owned())
            )));
        }
        // A command that stops at the first failure has not failed the rest.
        let is_cut_short =
            self.passing.iter().any(|id| tests.get(id).is_some_and(|test| test.failure.is_some()));
        let killer = |id: &Id| match tests.remove(id) {
            Some(test) => test.failure.is_some().then_some(test),
            None if is_cut_short => None,
            None => Some(Tested {
                file: id.0.clone(),
                name: id.1.clone(),
                failure: Some("it did not finish".to_owned()),
            }),
        };
        let mut killers: Vec<_> = self.passing.iter().filter_map(killer).collect();
        // Where nothing failed on the original, any failure is new, such as the command's own after its last test.
        if killers.is_empty() && self.passing.len() == self.tests.len() {
            killers.extend(tests.into_values().filter(|test| test.failure.is_some()));
        }
        Ok(killers)
    }
}
