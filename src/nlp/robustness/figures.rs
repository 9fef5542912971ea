//! The tables and plots of a change. Decides nothing.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::judge::Case;
use crate::nlp::{Cell, Plot, Tabulation};

const MOST_NAMES: usize = 10;

/// Shows whether some names or places upset the model more than others do.
pub fn by_new_name<R>(cases: &[Case<R>]) -> Option<Tabulation> {
    let mut counts = BTreeMap::<&str, (u64, u64)>::new();
    for Case { trial, verdict } in cases.iter().filter(|case| case.verdict.is_test()) {
        for (_, new) in trial.variant.swap().iter().flat_map(|swap| &swap.words) {
            let count = counts.entry(new).or_default();
            *count = (count.0 + u64::from(verdict.is_violated()), count.1 + 1);
        }
    }
    let mut counts: Vec<_> = counts.into_iter().filter(|(_, count)| count.0 > 0).collect();
    counts.sort_by_key(|&(_, (violations, tests))| (Reverse(violations), tests));
    let row = |&(name, (violations, tests)): &(&str, _)| {
        vec![Cell::Text(name.into()), Cell::Count(violations), Cell::Count(tests)]
    };
    (counts.len() > 2).then(|| Tabulation {
        title: "the new names most often involved".into(),
        columns: ["name", "violations", "tests"].map(String::from).into(),
        rows: counts.iter().take(MOST_NAMES).map(row).collect(),
    })
}

/// With one or two kinds of violation, the examples say as much.
pub fn by_kind(title: &str, column: &str, kinds: impl Iterator<Item = String>) -> Option<Tabulation> {
    let mut counts = BTreeMap::<_, u64>::new();
    kinds.for_each(|kind| *counts.entry(kind).or_default() += 1);
    (counts.len() > 2).then(|| Tabulation {
        title: title.into(),
        columns: vec![column.into(), "violations".into()],
        rows: counts.into_iter().map(|(kind, count)| vec![Cell::Text(kind), Cell::Count(count)]).collect(),
    })
}

/// Shows whether only the inputs that the model was unsure of change class.
pub fn by_lead<R>(cases: &[Case<R>], lead: impl Fn(&R) -> f64) -> Plot {
    let bands = [
        ("under 0.5", f64::MIN..0.5),
        ("0.5 to 0.9", 0.5..0.9),
        ("0.9 to 0.99", 0.9..0.99),
        ("over 0.99", 0.99..f64::MAX),
    ];
    let bar = |(name, band): (&str, std::ops::Range<f64>)| {
        let tests =
            cases.iter().filter(|case| case.verdict.is_test() && band.contains(&lead(&case.trial.before)));
        let (violations, tests) =
            (tests.clone().filter(|case| case.verdict.is_violated()).count(), tests.count());
        (tests > 0).then(|| (name.to_owned(), 100.0 * violations as f64 / tests as f64))
    };
    let bars = bands.into_iter().filter_map(bar).collect();
    Plot::bars("Violations by how sure the model was", "the original class's lead", "% violated", bars)
}
