//! What the laws showed of each class, less what its documentation explains and what did not survive its replay.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};

use super::protocol::{LawCase, LawName, LawReport};
use super::standing::{Standing, standing};
use super::violation::{Target, Violation};
use crate::javadoc::java::{ClassName, Symbols};
use crate::javadoc::laws::{Law, book};
use crate::javadoc::oracle::{Excuse, Rule};
use crate::javadoc::search::case::Case;
use crate::javadoc::search::code::Code;
use crate::javadoc::search::leniency::Leniency;
use crate::javadoc::search::protocol::{Ending, gist};
use crate::javadoc::search::reach::Reach;
use crate::javadoc::search::replay::{Replayer, excuse};
use crate::javadoc::search::rule::{Level, Levels};

/// Of a class that some law is about.
pub struct LawOutcome {
    pub class: ClassName,
    pub reach: Reach,
    /// The names of the laws that held or were broken.
    pub exercised: BTreeSet<String>,
    /// For the name of a law and an excuse, how many failures were discarded.
    pub excused: BTreeMap<(String, Excuse), usize>,
    pub violations: Vec<Violation>,
    pub tests: Vec<LawTest>,
    /// The start of the trace, if the harness itself failed.
    pub fault: Option<String>,
}

/// Values on which a law held.
pub struct LawTest {
    pub law: Law<'static>,
    pub target: Target,
    pub case: Case,
}

impl LawOutcome {
    pub(in crate::javadoc::search) fn new(
        class: &ClassName,
        report: LawReport,
        levels: &Levels,
        symbols: &Symbols,
    ) -> Result<Option<Self>> {
        let Some(reach) = report.reach else { return Ok(None) };
        let mut outcome = Self {
            class: class.clone(),
            reach,
            exercised: report.exercised.iter().map(|name| Ok(law(name)?.name())).collect::<Result<_>>()?,
            excused: BTreeMap::new(),
            violations: Vec::new(),
            tests: Vec::new(),
            fault: report.fault.as_deref().map(gist),
        };
        for own in report.excused {
            outcome.excuse(law(&own.law)?, own.excuse, own.count);
        }
        report.cases.into_iter().try_for_each(|found| outcome.add(found, levels, symbols))?;
        outcome.violations.sort_by_key(|violation| violation.level);
        Ok(Some(outcome))
    }

    fn add(&mut self, found: LawCase, levels: &Levels, symbols: &Symbols) -> Result<()> {
        let law = law(&found.law)?;
        let case = case(law, &found);
        let target = Target::new(found.culprit, symbols);
        let Some(breach) = found.breach else {
            self.tests.push(LawTest { law, target, case });
            return Ok(());
        };
        let leniency = match standing(law, &breach, &target, symbols) {
            Standing::ByDesign => {
                self.excuse(law, Excuse::DocumentedDifference, 1);
                return Ok(());
            }
            Standing::Disclaimed(sentence) => Some(Leniency::Disclaimed(sentence)),
            Standing::Unexplained if breach.is_doubtful => Some(Leniency::OddObject),
            Standing::Unexplained => law.is_advice(breach.thrown.as_deref()).then_some(Leniency::Advice),
        };
        let ceiling = if leniency.is_some() { Level::Note } else { Level::Error };
        self.violations.push(Violation {
            law,
            level: levels.of_family(law.family).max(ceiling),
            class: self.class.clone(),
            place: target.place(&self.class, symbols),
            target,
            observed: breach.observed,
            thrown: breach.thrown,
            origin: breach.origin,
            expected_another: breach.expected_another,
            leniency,
            case,
        });
        Ok(())
    }

    fn excuse(&mut self, law: Law, excuse: Excuse, count: usize) {
        *self.excused.entry((law.name(), excuse)).or_default() += count;
    }

    /// Keeps the violations that repeat, and of those that blame one member the first, an error before a note.
    fn confirm(&mut self, endings: &mut impl Iterator<Item = Ending>) {
        let mut causes = BTreeSet::new();
        for (violation, ending) in std::mem::take(&mut self.violations).into_iter().zip(endings) {
            match excuse(&ending, Rule::BrokenLaw, violation.thrown.as_deref()) {
                Some(why) => self.excuse(violation.law, why, 1),
                None if causes.insert(violation.blamed()) && causes.insert(violation.id()) => {
                    self.violations.push(violation);
                }
                None => self.excuse(violation.law, Excuse::AlreadyBroken, 1),
            }
        }
    }

    /// Whether the budget left all its work done.
    pub fn is_complete(&self) -> bool {
        self.reach != Reach::OutOfTime && self.excused.keys().all(|(_, excuse)| *excuse != Excuse::OutOfTime)
    }
}

/// Runs each case as the source that users will see. The violations go apart from the tests, so that `check` and
/// `junit` cannot differ on them.
pub(in crate::javadoc::search) fn confirm(
    outcomes: &mut [LawOutcome],
    replayer: &mut Replayer,
) -> Result<()> {
    let violations = || outcomes.iter().flat_map(|own| &own.violations);
    let cases: Vec<_> = violations().map(|own| (&own.class, &own.case)).collect();
    let mut endings = replayer.replay(&cases, &[])?.into_iter();
    outcomes.iter_mut().for_each(|outcome| outcome.confirm(&mut endings));

    let tests = outcomes.iter().flat_map(|own| own.tests.iter().map(|test| (&own.class, &test.case)));
    let failing = outcomes
        .iter()
        .flat_map(|own| &own.violations)
        .filter_map(|own| Some((&own.class, own.failing_test()?)));
    let mut endings = replayer.replay(&tests.collect::<Vec<_>>(), &failing.collect::<Vec<_>>())?.into_iter();
    outcomes.iter_mut().for_each(|own| own.tests.retain(|_| endings.next() == Some(Ending::Passed)));
    Ok(())
}

fn law(name: &LawName) -> Result<Law<'static>> {
    let found = book().law(&name.holder, &name.method);
    found.with_context(|| {
        format!("the search's harness named {}#{}, which is no law", name.holder, name.method)
    })
}

fn case(law: Law, found: &LawCase) -> Case {
    let last_line = found.breach.as_ref().map(|breach| breach.line).filter(|line| *line > 0);
    let body = law.lines(&found.types, last_line, &Code::class).into_iter().map(Code);
    Case {
        statements: found.setup.iter().cloned().chain(body).collect(),
        call: Code(String::new()),
        only_returns: false,
        uses_folder: found.uses_folder,
        throws_anything: found.throws_anything,
    }
}
