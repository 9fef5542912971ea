//! Times the exact count of reversed pairs against a loop over every pair, and against a plain sort.
//!
//! usage: cargo bench --bench counting -- [CASES.jsonl]
//!
//! CASES.jsonl is what `docoracle nlp systematicity --export` wrote. Its first change is timed too.

#[path = "../src/nlp/order.rs"]
mod order;

use std::hint::black_box;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

const RUNS: usize = 5;
/// Beyond this, the loop over every pair takes too long.
const MOST_FOR_EVERY_PAIR: usize = 20_000;

fn main() -> Result<()> {
    if let Some(path) = std::env::args().skip(1).find(|argument| !argument.starts_with("--")) {
        let text = std::fs::read_to_string(&path).with_context(|| format!("cannot read {path}"))?;
        let cases: Vec<Value> = text.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
        let own = cases.iter().filter(|case| case["relation"] == cases[0]["relation"]);
        let scores = own.map(|case| case["score"].as_f64().zip(case["changed_score"].as_f64()));
        compare(&path, &scores.collect::<Option<Vec<_>>>().context("a case has no scores")?)?;
    }
    let mut rng = fastrand::Rng::with_seed(1);
    for size in [10_000, 1_000_000] {
        compare("random", &Vec::from_iter((0..size).map(|_| (rng.f64(), rng.f64()))))?;
    }
    Ok(())
}

fn compare(name: &str, scores: &[(f64, f64)]) -> Result<()> {
    let (seconds, counted) = fastest(|| order::count(scores, 0.0));
    let (sorting, _) = fastest(|| {
        let mut sorted = scores.to_vec();
        sorted.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
        sorted
    });
    let order::Disorder { tests, violations, ties, shares } = counted;
    println!("{name}: {} scores, {tests} tests, {violations} violations, {ties} ties", shares.len());
    println!("  {seconds:.4} s of CPU time, {:.1} times one sort", seconds / sorting);
    if scores.len() <= MOST_FOR_EVERY_PAIR {
        let (slow, expected) = fastest(|| every_pair(scores));
        ensure!(expected == (tests, violations), "the loop over every pair counts {expected:?}");
        println!("  {:.0} times as fast as a loop over every pair, with the same counts", slow / seconds);
    }
    Ok(())
}

fn every_pair(scores: &[(f64, f64)]) -> (u64, u64) {
    let (mut tests, mut violations) = (0, 0);
    for (at, one) in scores.iter().enumerate() {
        for other in &scores[..at] {
            let is_test = one.0 != other.0 && one.1 != other.1;
            tests += u64::from(is_test);
            violations += u64::from(is_test & ((one.0 > other.0) != (one.1 > other.1)));
        }
    }
    (tests, violations)
}

fn fastest<T>(job: impl Fn() -> T) -> (f64, T) {
    let timed = |_| {
        let start = cpu_seconds();
        let result = black_box(job());
        (cpu_seconds() - start, result)
    };
    (0..RUNS).map(timed).min_by(|one, other| one.0.total_cmp(&other.0)).expect("there are runs")
}

fn cpu_seconds() -> f64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the pointer is to a live `timespec`.
    unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time) };
    time.tv_sec as f64 + time.tv_nsec as f64 / 1e9
}
