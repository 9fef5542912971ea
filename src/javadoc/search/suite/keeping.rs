//! Finds the earlier tests whose goals stand, and which end as they should.

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::earlier::Written;
use super::goal::{Goal, Rank};
use super::material::{Failing, Material};
use super::standing::Standing;
use crate::javadoc::search::protocol::Ending;
use crate::javadoc::search::replay::Replayer;

pub struct Kept {
    pub test: Written,
    pub rank: Rank,
}

/// An earlier test, and what would be kept of it for each way that it may end.
struct Prospect<'w> {
    before: &'w Written,
    if_passing: Option<Kept>,
    if_failing: Option<Kept>,
    ending: Ending,
}

/// Gives those that are kept, in their order, and those whose goals stand but which have stopped passing.
pub fn keep(
    earlier: &[Written],
    material: &Material,
    failing: &[Failing],
    replayer: &mut Replayer,
) -> Result<(Vec<Kept>, Vec<Written>)> {
    if earlier.is_empty() {
        return Ok(Default::default());
    }
    let standing = Standing::new(material);
    let mut findings: FxHashMap<_, _> = material.reported().map(|goal| (goal, None)).collect();
    findings.extend(failing.iter().map(|own| (own.goals[0], Some(own))));
    let prospect = |before| Prospect {
        before,
        if_passing: as_passing(before, &standing),
        if_failing: as_failing(before, &standing, &findings),
        ending: Ending::OutOfTime,
    };
    let mut prospects: Vec<_> = earlier.iter().map(prospect).collect();
    prospects.retain(|own| own.if_passing.is_some() || own.if_failing.is_some());
    replay(&mut prospects, material, failing, replayer)?;

    let (mut kept, mut regressed) = (Vec::new(), Vec::new());
    for Prospect { before, if_passing, if_failing, ending } in prospects {
        let is_adopted = before.goals.is_empty() && before.failure.is_none();
        match ending {
            Ending::Passed => kept.extend(if_passing.map(|own| (own, is_adopted))),
            Ending::Failed | Ending::Threw(_) if before.failure.is_none() => regressed.push(before.clone()),
            Ending::Failed | Ending::Threw(_) => kept.extend(if_failing.map(|own| (own, false))),
            Ending::Unsteady | Ending::Observed(_) | Ending::DoesNotCompile(_) | Ending::OutOfTime => {}
        }
    }
    standing.credit(kept.iter_mut().filter(|own| own.1).map(|own| &mut own.0.test));
    Ok((kept.into_iter().map(|own| own.0).collect(), regressed))
}

/// The test of a fault that has been mended stays too, for its oracle.
fn as_passing(before: &Written, standing: &Standing) -> Option<Kept> {
    let mut test = Written { failure: None, ..before.clone() };
    if before.goals.is_empty() {
        standing.adopt(&mut test);
    } else if before.failure.is_some() {
        test.goals = before.goals.get(2..)?.to_vec();
    }
    let ranks: Vec<_> = test.goals.iter().map(|goal| standing.rank(*goal)).collect::<Option<_>>()?;
    let first = *ranks.first()?;
    let is_gathered =
        test.case.only_checks_null() && ranks.iter().any(|rank| rank.member() != first.member());
    Some(Kept { rank: if is_gathered { Rank::WholeClass } else { first }, test })
}

/// The findings have their tests if they are errors.
fn as_failing(
    before: &Written,
    standing: &Standing,
    findings: &FxHashMap<Goal, Option<&Failing>>,
) -> Option<Kept> {
    let stands = |goal: &Goal| standing.rank(*goal);
    before.goals.iter().skip(2).try_for_each(|goal| stands(goal).map(drop))?;
    match findings.get(&before.finding()?) {
        Some(&error) => {
            Some(Kept { test: Written { goals: error?.goals.clone(), ..before.clone() }, rank: error?.rank })
        }
        // This search has missed it, and nothing has changed that could make it less than an error.
        None => Some(Kept { rank: stands(before.goals.get(1)?)?, test: before.clone() }),
    }
}

/// Those that may fail go apart from the others. What this run has found again has been replayed already.
fn replay(
    prospects: &mut [Prospect],
    material: &Material,
    failing: &[Failing],
    replayer: &mut Replayer,
) -> Result<()> {
    let neighbours: Vec<_> = failing.iter().map(|own| (own.class, own.case)).collect();
    let failed = neighbours.iter().map(|&(class, case)| ((class, case.text()), Ending::Failed));
    let passed = material.passing().map(|(class, case)| ((class, case.text()), Ending::Passed));
    let known: FxHashMap<_, _> = failed.chain(passed).collect();
    let mut unknown = Vec::new();
    for prospect in prospects {
        match known.get(&(&prospect.before.class, prospect.before.case.text())) {
            Some(ending) => prospect.ending = ending.clone(),
            None => unknown.push(prospect),
        }
    }
    let (apart, others): (Vec<_>, Vec<_>) = unknown.into_iter().partition(|own| own.before.failure.is_some());
    for (group, company) in [(apart, &[][..]), (others, &neighbours[..])] {
        let cases: Vec<_> = group.iter().map(|own| (&own.before.class, &own.before.case)).collect();
        let endings = replayer.replay(&cases, company)?;
        group.into_iter().zip(endings).for_each(|(own, ending)| own.ending = ending);
    }
    Ok(())
}
