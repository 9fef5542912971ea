//! Picks, among pairs that two scores put in opposite orders, some that leave no doubt.

use super::order::Disorder;

/// How many items of each promising sort look for a partner.
const CANDIDATES: usize = 20;

/// `higher` has the higher first score and the lower second one.
#[derive(Clone, Copy, Debug)]
pub struct Reversal {
    pub higher: usize,
    pub lower: usize,
    /// The smaller of the two gaps.
    pub clarity: f64,
}

/// No item appears twice. `is_reversed(higher, lower)` has the last word, as `shown` may hide a tie.
pub fn clearest(
    shown: &[(f64, f64)],
    disorder: &Disorder,
    count: usize,
    is_reversed: impl Fn(usize, usize) -> bool,
) -> Vec<Reversal> {
    let mut involved: Vec<_> = (0..shown.len()).filter(|&item| disorder.shares[item].1 > 0).collect();
    // Both gaps are wide only if one item fell far or the other rose far.
    let fall = |item: usize| shown[item].0 - shown[item].1;
    involved.sort_by(|&one, &other| fall(one).total_cmp(&fall(other)));
    let ends = count.max(CANDIDATES);
    let is_at_an_end = |&(at, _): &(usize, _)| at < ends || involved.len() - at <= ends;
    let candidates: Vec<_> =
        involved.iter().enumerate().filter(is_at_an_end).map(|(_, &item)| item).collect();
    involved.sort_unstable();

    let mut is_used = vec![false; shown.len()];
    let best_with = |item: usize, is_used: &[bool]| {
        let mut best: Option<Reversal> = None;
        for &other in involved.iter().filter(|&&other| !is_used[other]) {
            for (higher, lower) in [(item, other), (other, item)] {
                let clarity = (shown[higher].0 - shown[lower].0).min(shown[lower].1 - shown[higher].1);
                let is_better = best.map_or(clarity >= 0.0, |best| clarity > best.clarity);
                if is_better && is_reversed(higher, lower) {
                    best = Some(Reversal { higher, lower, clarity });
                }
            }
        }
        Some((item, best?))
    };
    let mut waiting: Vec<_> = candidates.iter().filter_map(|&item| best_with(item, &is_used)).collect();
    let mut chosen = Vec::new();
    while chosen.len() < count {
        waiting.sort_by(|one, other| one.1.clarity.total_cmp(&other.1.clarity));
        let Some((item, reversal)) = waiting.pop() else { break };
        if !is_used[reversal.higher] && !is_used[reversal.lower] {
            (is_used[reversal.higher], is_used[reversal.lower]) = (true, true);
            chosen.push(reversal);
        } else if !is_used[item] {
            waiting.extend(best_with(item, &is_used));
        }
    }
    chosen
}

/// Both numbers, with as many decimals as it takes to tell them apart.
pub fn apart(one: f64, other: f64) -> (String, String) {
    let written = |decimals: usize| (format!("{one:.decimals$}"), format!("{other:.decimals$}"));
    (3..=17).map(written).find(|(one, other)| one != other).unwrap_or_else(|| written(3))
}
