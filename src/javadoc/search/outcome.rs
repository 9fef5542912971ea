//! What a search found, less what did not survive its replay.

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::case::Case;
use super::finding::Finding;
use super::laws::LawOutcome;
use super::protocol::Ending;
use super::reach::{Obstacle, Reach};
use super::replay::{Replayer, excuse};
use super::rule::{Level, Rule};
use super::set_up::SetUp;
use super::settings::Settings;
use super::suite::{Material, Roster, Test, settle};
use crate::javadoc::java::Member;
use crate::javadoc::oracle::{Contract, Excuse, Oracle, Statement};

/// How far the search got with one oracle.
pub struct Coverage<'a> {
    pub member: &'a Member,
    pub statement: &'a Statement,
    pub oracle: &'a Oracle,
    pub reach: Reach,
    pub obstacle: Option<Obstacle>,
    /// In words, why a sample did not run, or what the member did that had to be stopped.
    pub cause: Option<String>,
}

/// The calls that broke one oracle and are not reported, for one reason.
pub struct Excused<'a> {
    pub member: &'a Member,
    /// None, like the oracle, for crashes of which the documentation does not speak.
    pub statement: Option<&'a Statement>,
    pub oracle: Option<&'a Oracle>,
    pub excuse: Excuse,
    pub calls: usize,
    /// Whether the oracle is known to have held on some other call.
    pub has_held: bool,
    /// One of the calls. It has not been replayed, and may not be safe to run.
    pub example: Option<Case>,
    /// How the example ended.
    pub observed: String,
}

impl<'a> Excused<'a> {
    pub(super) fn of(finding: &Finding<'a>, excuse: Excuse) -> Self {
        let Finding { member, statement, oracle, .. } = *finding;
        let (example, observed) = (finding.case.clone(), finding.observed.clone());
        Self { member, statement, oracle, excuse, calls: 1, has_held: false, example, observed }
    }
}

/// A witness that did not survive its replay.
pub struct Dropped<'a> {
    pub member: &'a Member,
    pub case: Case,
    pub why: String,
}

#[derive(Default)]
pub struct Outcome<'a> {
    /// In the order of the contracts.
    pub findings: Vec<Finding<'a>>,
    /// Empty unless tests were asked for.
    pub roster: Roster<'a>,
    pub coverage: Vec<Coverage<'a>>,
    pub excused: Vec<Excused<'a>>,
    pub dropped: Vec<Dropped<'a>>,
    /// For each class that some law is about.
    pub laws: Vec<LawOutcome>,
    pub members: usize,
    pub set_up: SetUp,
    /// False if the budget ran out.
    pub is_complete: bool,
}

impl<'a> Outcome<'a> {
    pub fn has_errors(&self) -> bool {
        let of_laws = self.laws.iter().flat_map(|own| &own.violations).map(|violation| violation.level);
        self.findings.iter().map(|finding| finding.level).chain(of_laws).any(|level| level == Level::Error)
    }

    /// Keeps the findings whose reproducers fail as the search saw them fail, one for each id. They are
    /// replayed apart from the tests, so that `check` and `junit` cannot differ on them.
    pub(super) fn confirm_findings(&mut self, replayer: &mut Replayer) -> Result<()> {
        let findings = std::mem::take(&mut self.findings);
        let replayable =
            |finding: &Finding| finding.case.clone().filter(|_| finding.rule.former() != Rule::NotRun);
        let cases: Vec<_> =
            findings.iter().filter_map(|f| Some((&f.member.class.name, replayable(f)?))).collect();
        let mut endings = replayer
            .replay(&cases.iter().map(|(class, case)| (*class, case)).collect::<Vec<_>>(), &[])?
            .into_iter();
        let mut ids = FxHashSet::default();
        for finding in findings {
            if let Some((case, ending)) = replayable(&finding).and_then(|case| Some((case, endings.next()?)))
            {
                let thrown = finding.thrown.as_ref().map(|thrown| &*thrown.class);
                if let Some(excuse) = excuse(&ending, finding.rule, thrown) {
                    self.excuse(&finding, excuse);
                    self.drop_case(finding.member, case, ending);
                    continue;
                }
            }
            if ids.insert(finding.id()) {
                self.findings.push(finding);
            }
        }
        Ok(())
    }

    /// Settles the suite. The candidates are replayed apart from the earlier tests, so that which of them pass does
    /// not depend on what the last run wrote.
    pub(super) fn confirm_tests(
        &mut self,
        candidates: Vec<Test<'a>>,
        contracts: &[&'a Contract],
        settings: &Settings,
        replayer: &mut Replayer,
    ) -> Result<()> {
        let mut seen = FxHashSet::default();
        let cases = candidates.iter().map(|test| (&test.member().class.name, &test.case));
        let cases: Vec<_> = cases.filter(|case| seen.insert(*case)).collect();
        let failing = self.findings.iter().filter_map(|f| Some((&f.member.class.name, f.failing_test()?)));
        let endings = replayer.replay(&cases, &failing.collect::<Vec<_>>())?;
        let endings: FxHashMap<_, _> = cases.into_iter().zip(endings).collect();
        let mut passing = Vec::new();
        for test in &candidates {
            match &endings[&(&test.member().class.name, &test.case)] {
                Ending::Passed => passing.push(test.clone()),
                other => self.drop_case(test.member(), test.case.clone(), other.clone()),
            }
        }
        let material = Material {
            contracts,
            candidates: &passing,
            findings: &self.findings,
            laws: &self.laws,
            levels: &settings.levels,
        };
        self.roster = settle(&material, &settings.earlier, replayer)?;
        Ok(())
    }

    fn excuse(&mut self, finding: &Finding<'a>, excuse: Excuse) {
        let Finding { member, oracle, .. } = *finding;
        let is_same = |own: &&mut Excused| {
            let is_own_oracle = own.oracle.map(std::ptr::from_ref) == oracle.map(std::ptr::from_ref);
            own.excuse == excuse && own.member == member && is_own_oracle
        };
        match self.excused.iter_mut().find(is_same) {
            Some(known) => known.calls += 1,
            None => self.excused.push(Excused::of(finding, excuse)),
        }
    }

    fn drop_case(&mut self, member: &'a Member, case: Case, ending: Ending) {
        let why = match ending {
            Ending::OutOfTime => {
                self.is_complete = false;
                return;
            }
            Ending::Passed | Ending::Observed(_) => "it passed".into(),
            Ending::Failed => "it failed".into(),
            Ending::Threw(class) => format!("it threw {class}"),
            Ending::Unsteady => "it does not always end the same way, or is not safe to run".into(),
            Ending::DoesNotCompile(message) => format!("it does not compile: {message}"),
        };
        self.dropped.push(Dropped { member, case, why });
    }
}
