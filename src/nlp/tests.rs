//! The counts, against brute force.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::order::{self, Disorder};
use super::probe::{Probe, standardise};
use super::reversals;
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
