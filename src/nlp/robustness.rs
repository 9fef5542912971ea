//! Robustness: a change that keeps the meaning keeps the class.

use std::collections::BTreeMap;

use anyhow::Result;
use serde_json::json;

use super::asking::{Input, in_time};
use super::change::Variants;
use super::trials::{self, Trial, Trials};
use super::{Cell, Effort, Involved, Plot, Relation, Report, Step, Tabulation, Violation};
use crate::models::{Model, Scores};

pub const CLAIM: &str = "The class must stay the same";
/// How often a model whose answers vary must repeat a violation.
const CONFIRMATIONS: usize = 4;

struct Case<'a> {
    input: &'a Input,
    changed: &'a str,
    before: &'a Scores,
    after: &'a Scores,
    verdict: Stability,
}

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
enum Stability {
    Held,
    Violated,
    /// Two classes share the top score.
    Tied,
    /// The model did not repeat its answers.
    Unsteady,
}

/// How far the top class is ahead of the next.
fn lead(scores: &Scores) -> f64 {
    let (label, top) = scores.top();
    let next = scores.0.iter().filter(|own| own.0 != label).map(|own| own.1).reduce(f64::max);
    top - next.unwrap_or(0.0)
}

impl<'a> Case<'a> {
    fn of(Trial { input, changed, before, after }: &'a Trial) -> Self {
        let verdict = match before.top().0 == after.top().0 {
            _ if lead(before) == 0.0 || lead(after) == 0.0 => Stability::Tied,
            true => Stability::Held,
            false => Stability::Violated,
        };
        Self { input, changed, before, after, verdict }
    }
}

pub fn test(model: &Model, inputs: &[Input], all: &[Variants], effort: &Effort) -> Result<Report> {
    let Trials { mut report, by_change, noise } = trials::run(model, inputs, all, effort)?;
    if by_change.iter().flatten().any(|trial| trial.before.0.len() < 2) {
        let reason = "the model scores one class alone, so the class cannot change";
        report.relations.iter_mut().for_each(|relation| relation.not_run = Some(reason.into()));
        return Ok(report);
    }
    let mut cases: Vec<Vec<_>> =
        by_change.iter().map(|trials| trials.iter().map(Case::of).collect()).collect();
    if !model.is_deterministic() {
        confirm(&model.afresh(), &mut cases, noise.widest > 0.0, effort)?;
    }
    for (relation, cases) in report.relations.iter_mut().zip(&cases) {
        tally(relation, cases, effort);
    }
    let mut shares = BTreeMap::<_, (u64, u64)>::new();
    for case in
        cases.iter().flatten().filter(|case| matches!(case.verdict, Stability::Held | Stability::Violated))
    {
        let share = shares.entry((case.input.place, &case.input.text)).or_default();
        *share = (share.0 + 1, share.1 + u64::from(case.verdict == Stability::Violated));
    }
    for ((place, text), (tests, violations)) in shares {
        report.involved.push(Involved { place, text: text.clone(), violations, tests });
    }
    Ok(report)
}

/// Asks each violation again, so that the model's own randomness is not taken for one.
fn confirm(model: &Model, cases: &mut [Vec<Case>], mut varies: bool, effort: &Effort) -> Result<()> {
    for _ in 0..CONFIRMATIONS {
        let mut open: Vec<_> =
            cases.iter_mut().flatten().filter(|own| own.verdict == Stability::Violated).collect();
        let texts: Vec<_> = open.iter().flat_map(|case| [case.input.text.as_str(), case.changed]).collect();
        let answers = in_time(effort, &texts, |texts| model.classify(texts))?;
        for (case, [before, after]) in open.iter_mut().zip(answers.as_chunks().0) {
            let tops = before.iter().chain(after).map(|scores| scores.top().0);
            if !tops.eq([case.before.top().0, case.after.top().0]) {
                (case.verdict, varies) = (Stability::Unsteady, true);
            }
        }
        if !varies {
            break;
        }
    }
    Ok(())
}

fn tally(relation: &mut Relation, cases: &[Case], effort: &Effort) {
    let mut flips = BTreeMap::<_, u64>::new();
    let mut falls = Vec::new();
    for own in cases.chunk_by(|one, other| std::ptr::eq(one.input, other.input)) {
        let count = |verdict| own.iter().filter(|case| case.verdict == verdict).count() as u64;
        relation.tests += count(Stability::Violated) + count(Stability::Held);
        relation.violations += count(Stability::Violated);
        relation.ties += count(Stability::Tied);
        let violated = own.iter().filter(|case| case.verdict == Stability::Violated);
        relation.clearest.extend(violated.map(violation).max_by(|a, b| a.clarity.total_cmp(&b.clarity)));
    }
    for case in cases {
        let (label, score) = case.before.top();
        falls.push(score - case.after.get(label).unwrap_or(0.0));
        match case.verdict {
            Stability::Violated => *flips.entry((label, case.after.top().0)).or_default() += 1,
            Stability::Unsteady => {
                relation.skipped.add("the model answers otherwise when asked again", case.input.place)
            }
            Stability::Held | Stability::Tied => {}
        }
        if effort.keeps_cases {
            relation.cases.push(json!({
                "place": case.input.place, "text": case.input.text, "changed": case.changed,
                "class": label, "changed_class": case.after.top().0, "verdict": case.verdict,
            }));
        }
    }
    if flips.len() > 2 {
        let row = |((from, to), count)| vec![Cell::Text(format!("{from} to {to}")), Cell::Count(count)];
        let (columns, rows) =
            (vec!["class".into(), "violations".into()], flips.into_iter().map(row).collect());
        relation.tables.push(Tabulation { title: "which way the class changed".into(), columns, rows });
    }
    relation.plots.push(Plot::histogram("How far the original class's score fell", "fall", &falls));
    relation.plots.push(by_lead(cases));
}

/// Shows whether only the inputs that the model was unsure of change class.
fn by_lead(cases: &[Case]) -> Plot {
    let bands = [
        ("under 0.5", f64::MIN..0.5),
        ("0.5 to 0.9", 0.5..0.9),
        ("0.9 to 0.99", 0.9..0.99),
        ("over 0.99", 0.99..f64::MAX),
    ];
    let bar = |(name, band): (&str, std::ops::Range<f64>)| {
        let within = cases.iter().filter(|case| band.contains(&lead(case.before)));
        let count = |verdict| within.clone().filter(|case| case.verdict == verdict).count() as f64;
        let (violations, tests) =
            (count(Stability::Violated), count(Stability::Violated) + count(Stability::Held));
        (tests > 0.0).then(|| (name.to_owned(), 100.0 * violations / tests))
    };
    let bars = bands.into_iter().filter_map(bar).collect();
    Plot::bars("Violations by how sure the model was", "the original class's lead", "% violated", bars)
}

fn violation(case: &Case) -> Violation {
    let step = |label, text: &str, scores: &Scores| {
        let (class, score) = scores.top();
        Step::new(label, text).noting(format!("{class} {score:.3}"))
    };
    Violation {
        places: vec![case.input.place],
        clarity: lead(case.before).min(lead(case.after)),
        steps: vec![
            step("original", &case.input.text, case.before),
            step("changed", case.changed, case.after),
        ],
    }
}
