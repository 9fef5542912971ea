//! Settles which tests a suite has, by replaying the candidates and the earlier tests.

use std::collections::BTreeMap;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::candidate::Test;
use super::choice::choose;
use super::earlier::{Earlier, Written};
use super::gathering::gather;
use super::goal::Goal;
use super::keeping::{Kept, keep};
use super::material::Material;
use crate::javadoc::search::protocol::Ending;
use crate::javadoc::search::replay::Replayer;

#[derive(Default)]
pub struct Roster<'a> {
    /// In the order of their files.
    pub kept: Vec<Kept>,
    /// The passing tests of oracles that are to be added.
    pub tests: Vec<Test<'a>>,
    /// Earlier tests whose sentences stand, and which passed and now fail.
    pub regressed: Vec<Written>,
    /// For each finding that needs a new test, by its id.
    failing: FxHashMap<String, Vec<Goal>>,
    covered: FxHashSet<Goal>,
}

impl Roster<'_> {
    /// Whether a test that is kept, or one that gathers null checks, is there for this.
    pub fn covers(&self, goal: Goal) -> bool {
        self.covered.contains(&goal)
    }

    /// Those of the failing test for the finding with this id, or None if an earlier one is kept.
    pub fn goals_of_finding(&self, id: &str) -> Option<&[Goal]> {
        self.failing.get(id).map(Vec::as_slice)
    }
}

pub fn settle<'a>(
    material: &Material<'a, '_>,
    earlier: &Earlier,
    replayer: &mut Replayer,
) -> Result<Roster<'a>> {
    let failing = material.failing();
    let neighbours: Vec<_> = failing.iter().map(|own| (own.class, own.case)).collect();
    let (kept, regressed) = keep(&earlier.tests, material, &failing, replayer)?;
    let mut roster = Roster { kept, regressed, ..Roster::default() };

    let passing = || roster.kept.iter().filter(|own| own.test.failure.is_none()).map(|own| &own.test);
    roster.covered = passing().flat_map(|test| test.goals.iter().copied()).collect();
    let kept_findings: FxHashSet<_> = roster.kept.iter().filter_map(|own| own.test.finding()).collect();
    let unkept = failing.iter().filter(|own| !kept_findings.contains(&own.goals[0]));
    roster.failing = unkept.map(|own| (own.id.clone(), own.goals.clone())).collect();

    // Where a test has gone, there is no telling which branches went with it.
    let names: FxHashSet<_> = roster.kept.iter().map(|own| (&own.test.class, &own.test.name)).collect();
    let gone = earlier.tests.iter().filter(|test| !names.contains(&(&test.class, &test.name)));
    let lost: FxHashSet<_> = gone.flat_map(|test| &test.goals).chain(&earlier.lost).copied().collect();
    let settled = &roster.covered - &lost;

    let mut by_class = BTreeMap::<_, Vec<_>>::new();
    for candidates in material.candidates.chunk_by(|one, other| one.member() == other.member()) {
        by_class.entry(&candidates[0].member().class.name).or_default().extend(choose(candidates, &settled));
    }
    let mut gatherings = Vec::new();
    for (class, mut tests) in by_class {
        without_kept(
            &mut tests,
            roster.kept.iter_mut().map(|own| &mut own.test).filter(|own| own.class == *class),
        );
        let of_laws = material.laws.iter().filter(|own| own.class == *class).flat_map(|own| &own.tests);
        let of_laws = of_laws.filter(|own| !roster.covers(Goal::of_law(class, own.law)));
        gatherings.extend(gather(&mut tests, &of_laws.map(|own| (own.law, &own.case)).collect::<Vec<_>>()));
        roster.tests.extend(tests);
    }
    let cases: Vec<_> =
        gatherings.iter().map(|own| (&own.whole.member().class.name, &own.whole.case)).collect();
    let endings = replayer.replay(&cases, &neighbours)?;
    for (gathering, ending) in gatherings.into_iter().zip(endings) {
        let tests = if ending == Ending::Passed { vec![gathering.whole] } else { gathering.parts };
        roster.covered.extend(tests.iter().flat_map(Test::goals));
        roster.tests.extend(tests);
    }
    Ok(roster)
}

/// A test that repeats a kept one only adds its goals to that.
fn without_kept<'k>(tests: &mut Vec<Test>, kept: impl Iterator<Item = &'k mut Written>) {
    let mut kept: FxHashMap<_, _> = kept.map(|own| (own.case.text(), &mut own.goals)).collect();
    tests.retain(|test| {
        let Some(goals) = kept.get_mut(&test.case.text()) else { return true };
        let new: Vec<_> = test.goals().filter(|goal| !goals.contains(goal)).collect();
        goals.extend(new);
        false
    });
}
