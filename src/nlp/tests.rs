//! The counts, against brute force, and the intervals, against simulation.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::gate::{Confidence, interval};
use super::order::{self, Disorder};
use super::probe::{Probe, standardise};
use super::reversals;
use super::share::{Share, Tally};
use super::triples::{self, Link, Triples};

fn every_pair(scores: &[(f64, f64)], tolerance: f64) -> Disorder {
    let mut disorder = Disorder { shares: vec![(0, 0); scores.len()], ..Disorder::default() };
    for (one, other) in (0..scores.len()).flat_map(|one| (0..one).map(move |other| (one, other))) {
        let (first, second) = (scores[one].0 - scores[other].0, scores[one].1 - scores[other].1);
        if first.abs() <= tolerance || second.abs() <= tolerance {
            disorder.ties += 1;
            continue;
        }
        let is_violated = (first > 0.0) != (second > 0.0);
        disorder.tests += 1;
        disorder.violations += u64::from(is_violated);
        for item in [one, other] {
            disorder.shares[item].0 += 1;
            disorder.shares[item].1 += u32::from(is_violated);
        }
    }
    disorder
}

fn every_triple(size: usize, link: impl Fn(usize, usize) -> Link) -> Triples {
    let mut triples = Triples { shares: vec![(0, 0); size], ..Triples::default() };
    for (a, b, c) in (0..size.pow(3)).map(|own| (own / size / size, own / size % size, own % size)) {
        if a == b || b == c || a == c || link(a, b) != Link::Yes || link(b, c) != Link::Yes {
            continue;
        }
        match link(a, c) {
            Link::Tied => triples.ties += 1,
            Link::Unknown => triples.unknown += 1,
            conclusion => {
                let violations = u64::from(conclusion == Link::No);
                triples.tests += 1;
                triples.violations += violations;
                for item in [a, b, c] {
                    triples.shares[item] = (triples.shares[item].0 + 1, triples.shares[item].1 + violations);
                }
            }
        }
    }
    triples
}

/// Few enough values for many ties, among any others.
fn score() -> impl Strategy<Value = f64> {
    prop_oneof![(-4..=4).prop_map(|own| f64::from(own) / 10.0), Just(-0.0), -1.0..1.0]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn pairs_are_counted_as_by_brute_force(
        scores in prop::collection::vec((score(), score()), 0..200),
        tolerance in prop::sample::select(&[0.0, 0.0, 0.1, 0.25][..]),
    ) {
        prop_assert_eq!(order::count(&scores, tolerance), every_pair(&scores, tolerance));
    }

    #[test]
    fn triples_are_counted_as_by_brute_force(size in prop_oneof![9 => 0..12usize, 1 => 62..68usize], seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let choices = [Link::Yes, Link::Yes, Link::No, Link::No, Link::Tied, Link::Unknown];
        let links: Vec<_> = (0..size * size).map(|_| choices[rng.usize(..choices.len())]).collect();
        let link = |one, other| links[one * size + other];
        prop_assert_eq!(triples::count(size, link), every_triple(size, link));
    }

    #[test]
    fn the_reversals_shown_are_violations_and_start_with_the_clearest(
        scores in prop::collection::vec((score(), score()), 0..40),
    ) {
        let gap = |high: usize, low: usize| (scores[high].0 - scores[low].0).min(scores[low].1 - scores[high].1);
        let shown = reversals::clearest(&scores, &order::count(&scores, 0.0), 3, |high, low| gap(high, low) > 0.0);
        let widest = triples::pairs(scores.len()).map(|(high, low)| gap(high, low)).filter(|&own| own > 0.0);
        prop_assert_eq!(shown.first().map(|own| own.clarity), widest.reduce(f64::max));
        prop_assert!(shown.iter().all(|own| gap(own.higher, own.lower) > 0.0));
    }
}

#[test]
fn a_probe_finds_one_small_feature_among_large_noise() {
    let mut rng = fastrand::Rng::with_seed(1);
    let labels: Vec<_> = (0..400).map(|_| rng.bool()).collect();
    let mut noisy = |&label: &bool| {
        let signal = 5.0 + 0.001 * f32::from(u8::from(label));
        (0..20).map(|_| 100.0 * rng.f32()).chain([signal, 7.0]).collect()
    };
    let mut features: Vec<Vec<f32>> = labels.iter().map(&mut noisy).collect();
    standardise(&mut features);
    let examples: Vec<_> = features.iter().map(Vec::as_slice).zip(labels).collect();
    let probe = Probe::train(examples[..300].to_vec(), &mut rng);
    assert!(examples[300..].iter().all(|&(features, label)| (probe.log_odds(features) > 0.0) == label));
}

fn shares(counts: impl Iterator<Item = (u64, u64)>) -> Vec<Share> {
    counts.zip(0..).map(|((tests, violations), id)| Share { id, tests, violations }).collect()
}

/// Each test is in the share of `arity` inputs.
fn tally(shares: &[Share], arity: u64) -> Tally<'_> {
    let total = |of: fn(&Share) -> u64| shares.iter().map(of).sum::<u64>() / arity;
    Tally { tests: total(|own| own.tests), violations: total(|own| own.violations), shares }
}

/// The share of 400 draws whose interval holds the truth.
fn coverage(truth: f64, mut draw: impl FnMut(&mut fastrand::Rng) -> interval::Interval) -> f64 {
    let rng = &mut fastrand::Rng::with_seed(1);
    (0..400).map(|_| draw(rng)).filter(|own| (own.low..=own.high).contains(&truth)).count() as f64 / 400.0
}

#[test]
fn independent_tests_get_wilsons_interval() {
    let of = |violations: u64, tests: u64| {
        let shares = shares((0..tests).map(|at| (1, u64::from(at < violations))));
        let own = interval::of_rate(&tally(&shares, 1), Confidence::NinetyFive);
        format!("{:.3} {:.3}", own.low, own.high)
    };
    assert_eq!([of(0, 20), of(200, 2000)], ["0.000 0.161", "0.088 0.114"]);
}

#[test]
fn intervals_hold_the_truth_as_often_as_they_claim() {
    let level = Confidence::NinetyFive;
    // One input in five is brittle, and then breaks most of its tests.
    let brittle = |rng: &mut fastrand::Rng, is_brittle: bool, chance: f64| {
        (6, (0..6).filter(|_| is_brittle && rng.f64() < chance).count() as u64)
    };
    let of_inputs = coverage(0.16, |rng| {
        let shares = shares(
            (0..60).map(|_| (rng.f64() < 0.2, rng.fork())).map(|(own, mut rng)| brittle(&mut rng, own, 0.8)),
        );
        interval::of_rate(&tally(&shares, 1), level)
    });
    // The second score is the first plus as much again at random, which reverses a quarter of the pairs.
    let of_pairs = coverage(0.25, |rng| {
        let scores: Vec<_> =
            (0..60).map(|_| (rng.f64(), rng.f64())).map(|(own, more)| (own, own + more)).collect();
        let shares =
            shares(order::count(&scores, 0.0).shares.into_iter().map(|own| (own.0.into(), own.1.into())));
        interval::of_rate(&tally(&shares, 2), level)
    });
    let of_rises = coverage(0.06, |rng| {
        let kinds: Vec<_> = (0..100).map(|_| rng.f64() < 0.2).collect();
        let [now, then] = [0.8, 0.5].map(|chance| shares(kinds.iter().map(|&own| brittle(rng, own, chance))));
        interval::of_difference(&tally(&now, 1), &tally(&then, 1), level)
    });
    let all = [of_inputs, of_pairs, of_rises];
    println!("held: {all:?}");
    assert!(all.iter().all(|own| (0.92..0.99).contains(own)), "{all:?}");
}
