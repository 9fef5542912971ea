//! Pairwise systematicity: one change to two texts keeps the order of their scores.

use std::cell::{Cell, OnceCell};
use std::cmp::Reverse;

use anyhow::Result;
use serde_json::json;

use super::asking::{Input, unsaturated};
use super::noise::Noise;
use super::reversals::{self, Reversal, apart};
use super::task::Task;
use super::trials::{self, Asked, Trial, Trials, unchanged};
use super::variant::Variants;
use super::{Effort, Involved, Plot, Relation, Report, Share, Step, Violation, labels, order};
use crate::models::{Model, Scores};

pub const CLAIM: &str = "Two texts' scores must keep their order";

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The class whose score is compared.
    pub label: Option<String>,
    /// Scores that differ by no more are tied.
    pub tolerance: Option<f64>,
}

/// All that is kept of an answer, however many classes it scores.
struct Standing {
    score: f64,
    /// The sum of the other classes' scores.
    rest: f64,
}

/// How texts are compared.
struct Scale<'a> {
    label: &'a str,
    tolerance: f64,
    has_probabilities: bool,
}

impl Scale<'_> {
    fn key(&self, &Standing { score, rest }: &Standing) -> f64 {
        if self.has_probabilities && self.tolerance == 0.0 { unsaturated(score, rest) } else { score }
    }
}

fn are_probabilities(scores: &Scores) -> bool {
    let values = || scores.0.iter().map(|own| own.1);
    scores.0.len() > 1 && values().all(|own| own >= 0.0) && (values().sum::<f64>() - 1.0).abs() < 1e-6
}

/// The label as the model spells it: the user's, the positive one, or the last.
fn label<'a>(scores: &'a Scores, wanted: Option<&str>) -> Result<&'a str> {
    let last = || labels::find(scores, scores.0.last().map_or("", |own| &own.0));
    match wanted {
        Some(name) => labels::find(scores, name),
        None => labels::find(scores, "positive").or_else(|_| labels::find(scores, "pos")).or_else(|_| last()),
    }
}

pub fn test(
    model: &Model,
    inputs: &[Input],
    all: &[Variants],
    options: &Options,
    effort: &Effort,
) -> Result<Report> {
    labels::check(model, Task::Classify, inputs.first().map(unchanged), options.label.as_deref())?;
    let ask = |model: &Model, asked: &[Asked]| labels::scores(model, Task::Classify, asked);
    let (chosen, has_probabilities) = (OnceCell::new(), Cell::new(true));
    let standings = |asked: &[Asked]| {
        let answers = ask(model, asked)?;
        if let (None, Some(first)) = (chosen.get(), answers.iter().flatten().next()) {
            _ = chosen.set((label(first, options.label.as_deref())?.to_owned(), first.0.len()));
        }
        has_probabilities.set(has_probabilities.get() && answers.iter().flatten().all(are_probabilities));
        let label = chosen.get().map_or("", |own| &own.0);
        let standing = |scores: Scores| Standing {
            score: scores.get(label).unwrap_or(0.0),
            rest: scores.0.iter().filter(|own| own.0 != label).map(|own| own.1).sum(),
        };
        Ok(answers.into_iter().map(|answer| answer.map(standing)).collect())
    };
    let Trials { mut report, by_change, answered } =
        trials::run(model, inputs, all, effort, standings, |_| false)?;
    let Some((label, classes)) = chosen.get() else { return Ok(report) };
    let noise = Noise::measure(model, &answered, effort, ask)?;
    report.notes.extend(noise.note());
    // Each of two scores may be off by the noise.
    let tolerance = options.tolerance.unwrap_or(2.0 * noise.widest);
    let scale = Scale { label, tolerance, has_probabilities: has_probabilities.get() };
    if options.label.is_none() && *classes > 2 {
        report.notes.push(format!("the score of {label} was compared; --label chooses another"));
    }
    if options.tolerance.is_none() && tolerance > 0.0 {
        report.notes.push(format!("scores within {tolerance:.1e} count as tied; --tolerance sets that"));
    }
    for (relation, trials) in report.relations.iter_mut().zip(by_change) {
        tally(relation, &trials, &scale, effort);
    }
    Ok(report)
}

fn tally(relation: &mut Relation, trials: &[Trial<Standing>], scale: &Scale, effort: &Effort) {
    let both = |of: &dyn Fn(&Standing) -> f64| -> Vec<_> {
        trials.iter().map(|trial| (of(&trial.before), of(&trial.after))).collect()
    };
    let (keys, scores) = (both(&|own| scale.key(own)), both(&|own| own.score));
    let disorder = order::count(&keys, scale.tolerance);
    (relation.tests, relation.violations, relation.ties) =
        (disorder.tests, disorder.violations, disorder.ties);

    let shares = trials.iter().map(|trial| trial.input).zip(&disorder.shares);
    let share = |(input, &(tests, violations)): (&Input, &(u32, u32))| {
        Share::new(&[&input.text], tests.into(), violations.into())
    };
    relation.shares = shares.map(share).collect();
    // Nearly every text is involved, and only the first few are worth a copy.
    let rank = |&at: &u32| (Reverse(disorder.shares[at as usize].1), disorder.shares[at as usize].0, at);
    let mut involved = Vec::from_iter(0..trials.len() as u32);
    involved.sort_unstable_by_key(rank);
    for at in involved.into_iter().take(effort.examples).map(|at| at as usize) {
        let (input, (tests, violations)) = (trials[at].input, disorder.shares[at]);
        let (place, text) = (input.place, input.text.clone());
        relation.involved.push(Involved { place, text, violations: violations.into(), tests: tests.into() });
    }
    let is_reversed = |higher: usize, lower: usize| {
        (keys[higher].0 - keys[lower].0).min(keys[lower].1 - keys[higher].1) > scale.tolerance
    };
    for Reversal { higher, lower, clarity } in
        reversals::clearest(&scores, &disorder, effort.examples, is_reversed)
    {
        let (before, after) =
            (apart(scores[higher].0, scores[lower].0), apart(scores[higher].1, scores[lower].1));
        let step =
            |label, text: &str, score| Step::new(label, text).noting(format!("{} {score}", scale.label));
        let (first, second) = (&trials[higher], &trials[lower]);
        let steps = vec![
            step("higher", &first.input.text, before.0),
            step("now lower", &first.changed().0, after.0),
            step("lower", &second.input.text, before.1),
            step("now higher", &second.changed().0, after.1),
        ];
        relation.clearest.push(Violation {
            places: vec![first.input.place, second.input.place],
            clarity,
            steps,
        });
    }
    if effort.keeps_cases {
        let case = |(trial, scores): (&Trial<Standing>, &(f64, f64))| {
            json!({
                "place": trial.input.place, "text": trial.input.text, "changed": trial.changed().0,
                "label": scale.label, "score": scores.0, "changed_score": scores.1,
            })
        };
        relation.cases = trials.iter().zip(&scores).map(case).collect();
    }
    let title = format!("The score of {}", scale.label);
    relation.plots.push(Plot::scatter(&title, "before the change", "after the change", scores));
    let rates =
        disorder.shares.iter().map(|&(tests, violations)| 100.0 * f64::from(violations) / f64::from(tests));
    relation.plots.push(Plot::histogram(
        "Inputs by their violations",
        "% of an input's pairs",
        &Vec::from_iter(rates),
    ));
}
