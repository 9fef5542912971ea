//! Pairwise systematicity: one change to two texts keeps the order of their scores.

use anyhow::{Context, Result};
use serde_json::json;

use super::asking::{Input, unsaturated};
use super::change::Variants;
use super::reversals::{self, Reversal, apart};
use super::trials::{self, Trial, Trials};
use super::{Effort, Involved, Plot, Relation, Report, Step, Violation, order};
use crate::models::{Model, Scores};

pub const CLAIM: &str = "Two texts' scores must keep their order";

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The class whose score is compared.
    pub label: Option<String>,
    /// Scores that differ by no more are tied.
    pub tolerance: Option<f64>,
}

/// How texts are compared.
struct Scale<'a> {
    label: &'a str,
    tolerance: f64,
    has_probabilities: bool,
}

impl Scale<'_> {
    fn score(&self, scores: &Scores) -> f64 {
        scores.get(self.label).unwrap_or(0.0)
    }

    fn key(&self, scores: &Scores) -> f64 {
        let score = self.score(scores);
        if !self.has_probabilities || self.tolerance > 0.0 {
            return score;
        }
        unsaturated(score, scores.0.iter().filter(|own| own.0 != self.label).map(|own| own.1).sum())
    }
}

fn are_probabilities(scores: &Scores) -> bool {
    let values = || scores.0.iter().map(|own| own.1);
    scores.0.len() > 1 && values().all(|own| own >= 0.0) && (values().sum::<f64>() - 1.0).abs() < 1e-6
}

/// The label as the model spells it: the user's, the positive one, or the last.
fn label<'a>(scores: &'a Scores, wanted: Option<&str>) -> Result<&'a str> {
    let labels = || scores.0.iter().map(|own| own.0.as_str());
    let find = |name: &str| {
        labels().find(|own| *own == name).or(labels().find(|own| own.eq_ignore_ascii_case(name)))
    };
    let found = match wanted {
        Some(name) => find(name),
        None => find("positive").or(find("pos")).or(labels().next_back()),
    };
    let all = labels().collect::<Vec<_>>().join(", ");
    found.with_context(|| {
        format!("the model has no class {:?}; give --label one of {all}", wanted.unwrap_or_default())
    })
}

pub fn test(
    model: &Model,
    inputs: &[Input],
    all: &[Variants],
    options: &Options,
    effort: &Effort,
) -> Result<Report> {
    // A wrong label should not cost a whole run.
    if let Some(wanted) = &options.label
        && let Some(input) = inputs.first()
        && let Some(Ok(scores)) = model.classify(&[&input.text])?.first()
    {
        label(scores, Some(wanted))?;
    }
    let Trials { mut report, by_change, noise } = trials::run(model, inputs, all, effort)?;
    let Some(first) = by_change.iter().flatten().next() else { return Ok(report) };
    let scale = Scale {
        label: label(&first.before, options.label.as_deref())?,
        // Each of two scores may be off by the noise.
        tolerance: options.tolerance.unwrap_or(2.0 * noise.widest),
        has_probabilities: by_change
            .iter()
            .flatten()
            .all(|trial| are_probabilities(&trial.before) && are_probabilities(&trial.after)),
    };
    if options.label.is_none() && first.before.0.len() > 2 {
        report.notes.push(format!("the score of {} was compared; --label chooses another", scale.label));
    }
    if options.tolerance.is_none() && scale.tolerance > 0.0 {
        report
            .notes
            .push(format!("scores within {:.1e} count as tied; --tolerance sets that", scale.tolerance));
    }
    for (relation, trials) in report.relations.iter_mut().zip(&by_change) {
        tally(relation, trials, &scale, effort);
    }
    Ok(report)
}

fn tally(relation: &mut Relation, trials: &[Trial], scale: &Scale, effort: &Effort) {
    let both = |of: &dyn Fn(&Scores) -> f64| -> Vec<_> {
        trials.iter().map(|trial| (of(&trial.before), of(&trial.after))).collect()
    };
    let (keys, scores) = (both(&|own| scale.key(own)), both(&|own| scale.score(own)));
    let disorder = order::count(&keys, scale.tolerance);
    (relation.tests, relation.violations, relation.ties) =
        (disorder.tests, disorder.violations, disorder.ties);

    for (trial, &(tests, violations)) in trials.iter().zip(&disorder.shares).filter(|own| own.1.1 > 0) {
        let (place, text) = (trial.input.place, trial.input.text.clone());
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
            step("now lower", first.changed, after.0),
            step("lower", &second.input.text, before.1),
            step("now higher", second.changed, after.1),
        ];
        relation.clearest.push(Violation {
            places: vec![first.input.place, second.input.place],
            clarity,
            steps,
        });
    }
    if effort.keeps_cases {
        let case = |(trial, scores): (&Trial, &(f64, f64))| {
            json!({
                "place": trial.input.place, "text": trial.input.text, "changed": trial.changed,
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
