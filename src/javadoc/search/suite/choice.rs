//! Picks, of one member's candidates, those that earn their place by a new case, branch or boundary.

use rustc_hash::FxHashSet;

use super::candidate::{Test, Weakness};
use super::goal::Goal;

/// How many calls beyond its cases a member gets if they show no more than that it returns, or returns non-null.
const WEAK_EXTRAS: usize = 2;

/// The `settled` goals have their tests already, and those for branches and boundaries too.
pub fn choose<'a>(candidates: &[Test<'a>], settled: &FxHashSet<Goal>) -> Vec<Test<'a>> {
    let is_weak = |test: &Test| test.checks[0].weakness() >= Weakness::Returns;
    let mut order: Vec<_> = candidates.iter().enumerate().collect();
    order.sort_by_key(|(_, test)| (is_weak(test), test.is_extra, test.checks[0].weakness()));
    let (mut goals, mut marks) = (FxHashSet::default(), FxHashSet::<u32>::default());
    let mut weak_extras = 0;
    let mut chosen = Vec::new();
    for (position, test) in order {
        let is_settled = settled.contains(&test.checks[0].goal);
        let new_check = test.goals().position(|goal| !settled.contains(&goal) && !goals.contains(&goal));
        let has_new_mark = !is_settled
            && test.marks.iter().any(|mark| !marks.contains(mark))
            && (!is_weak(test) || weak_extras < WEAK_EXTRAS);
        // A weak check that is new can wait for a candidate of its own, and need not repeat a settled test.
        let is_for_case = new_check.is_some_and(|index| {
            index == 0 || test.checks[index].weakness() < Weakness::Returns || is_weak(test)
        });
        if is_for_case || has_new_mark {
            let mut test = Test { is_extra: !is_for_case, ..test.clone() };
            weak_extras += usize::from(test.is_extra && is_weak(&test));
            let own = new_check.filter(|&index| test.checks[index].weakness() == test.checks[0].weakness());
            test.checks[..=own.unwrap_or(0)].rotate_right(1);
            goals.extend(test.goals());
            marks.extend(&test.marks);
            chosen.push((position, test));
        } else if is_settled {
            marks.extend(&test.marks);
        }
    }
    chosen.sort_by_key(|(position, _)| *position);
    chosen.into_iter().map(|(_, test)| test).collect()
}
