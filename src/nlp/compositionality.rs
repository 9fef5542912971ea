//! Pairwise compositionality: within one context, the model's entailment score orders problems as
//! its own hidden states order their word pairs.

use anyhow::{Result, ensure};
use rayon::prelude::*;
use serde_json::json;

use super::asking::{in_time, refused, unsaturated};
use super::probe::{Probe, chance, standardise};
use super::problems::{Context, Monotonicity, Problem, Scope, WordPair};
use super::reversals::{self, Reversal, apart};
use super::{Effort, Involved, Measure, Plot, Relation, Report, Step, Violation, order};
use crate::models::{Entailment, Model, Outcome, Scores, Spanned};

const FOLDS: usize = 5;
const LEAST_WORD_PAIRS: usize = 2 * FOLDS;
/// Their hidden states stay in memory.
const MOST_PROBLEMS: usize = 200_000;
/// More problems only repeat the same word pairs in other contexts.
const MOST_TRAINING_PROBLEMS: usize = 3000;
const GOOD_ACCURACY: f64 = 0.8;

struct Case<'a> {
    problem: &'a Problem<'a>,
    entailment: Entailment,
    /// The log-odds that the pair has the scope that the context needs, by a probe that never saw it.
    probe: f64,
}

pub fn test(
    model: &Model,
    contexts: &[Context],
    pairs: &[WordPair],
    layer: i32,
    effort: &Effort,
) -> Result<Report> {
    let fitting = contexts
        .iter()
        .flat_map(|own| pairs.iter().filter(|pair| own.takes(pair)).map(move |pair| (own, pair)));
    let problems: Vec<_> =
        fitting.take(MOST_PROBLEMS + 1).map(|(context, pair)| context.problem(pair)).collect();
    ensure!(
        problems.len() <= MOST_PROBLEMS,
        "{} contexts and {} word pairs give over {MOST_PROBLEMS} problems; take fewer contexts with --limit",
        contexts.len(),
        pairs.len() / 2
    );
    let mut report = Report { model: model.name().into(), ..Report::default() };
    for context in contexts.iter().filter(|context| !pairs.iter().any(|pair| context.takes(pair))) {
        report.skipped.add("no word pair fits it", context.place);
    }
    let (mut cases, mut features) = (Vec::new(), Vec::new());
    for (problem, answer) in problems.iter().zip(in_time(effort, &problems, |own| ask(model, own, layer))?) {
        report.silence.count(answer.is_err());
        match answer {
            Ok((states, entailment)) => {
                cases.push(Case { problem, entailment, probe: 0.0 });
                features.push(states);
            }
            Err(refusal) => {
                report.skipped.add(format!("with a word pair, {}", refused(&refusal)), problem.context.place)
            }
        }
    }
    report.inputs = cases.len();
    let is_alike = features.iter().all(|own| !own.is_empty() && own.len() == features[0].len());
    ensure!(is_alike, "the model {} gave hidden states of different sizes, or none", model.name());

    let mut obstacle = probe(&mut cases, features, effort).err();
    let (accuracy, guessing) = accuracy(&cases.iter().collect::<Vec<_>>());
    if obstacle.is_none() {
        let said = format!("{:.1}% right on word pairs that it had not seen", 100.0 * accuracy);
        if accuracy <= guessing {
            obstacle = Some(format!("the probe is only {said}, no better than a guess; try another --layer"));
        } else {
            let doubt =
                if accuracy < GOOD_ACCURACY { ", so many violations may be its own errors" } else { "" };
            report.notes.push(format!("the probe on layer {layer} is {said}{doubt}"));
        }
    }
    for (monotonicity, name, word) in [
        (Monotonicity::Up, "upward contexts", "broader"),
        (Monotonicity::Down, "downward contexts", "narrower"),
    ] {
        let about = format!(
            "The surer the probe is that the second word is {word}, the higher entailment must score."
        );
        let mut relation = Relation { not_run: obstacle.clone(), ..Relation::new(name, about) };
        let own: Vec<_> =
            cases.iter().filter(|case| case.problem.context.monotonicity == monotonicity).collect();
        if obstacle.is_none() && !own.is_empty() {
            tally(&mut relation, &own, word, effort);
        }
        report.relations.push(relation);
    }
    Ok(report)
}

/// The states of both words, end to end, and the model's verdict.
type Answer = (Vec<f32>, Entailment);

fn ask(model: &Model, problems: &[Problem], layer: i32) -> Result<Vec<Outcome<Answer>>> {
    let inputs = problems.iter().map(|Problem { sentences: [premise, hypothesis], .. }| Spanned {
        text: &premise.0,
        spans: vec![premise.1.clone()],
        pair: Some(&hypothesis.0),
        pair_spans: vec![hypothesis.1.clone()],
    });
    let states = model.states(&inputs.collect::<Vec<_>>(), layer)?;
    let own = states.iter().map(|own| match own {
        Ok(states) => states.scores.as_ref().and_then(Scores::entailment).map(Ok),
        Err(refusal) => Some(Err(refusal.clone())),
    });
    let entailments = match own.collect() {
        Some(entailments) => entailments,
        None => model
            .entail(&Vec::from_iter(problems.iter().map(|own| (&own.sentences[0].0, &own.sentences[1].0))))?,
    };
    Ok(states
        .into_iter()
        .zip(entailments)
        .map(|(states, own)| Ok((states?.vectors.concat(), own?)))
        .collect())
}

/// Scores each case with a probe that was trained on the other folds' word pairs. An error is a reason.
fn probe(cases: &mut [Case], mut features: Vec<Vec<f32>>, effort: &Effort) -> Result<(), String> {
    let mut numbers: Vec<_> = cases.iter().map(|case| case.problem.pair.number).collect();
    numbers.sort_unstable();
    numbers.dedup();
    if numbers.len() < LEAST_WORD_PAIRS {
        return Err(format!("the probe needs {LEAST_WORD_PAIRS} word pairs, and has {}", numbers.len()));
    }
    let mut folds = vec![0; numbers[numbers.len() - 1] + 1];
    effort.rng(&["folds"]).shuffle(&mut numbers);
    numbers.iter().enumerate().for_each(|(at, &number)| folds[number] = at % FOLDS);
    standardise(&mut features);

    let train = |(fold, scope): (usize, Scope)| {
        let unseen = cases.iter().zip(&features).filter(|(case, _)| folds[case.problem.pair.number] != fold);
        let mut examples: Vec<_> =
            unseen.map(|(case, own)| (&own[..], case.problem.pair.scope == scope)).collect();
        let mut rng = effort.rng(&["probe", &fold.to_string()]);
        rng.shuffle(&mut examples);
        examples.truncate(MOST_TRAINING_PROBLEMS);
        Probe::train(examples, &mut rng)
    };
    let probes: Vec<_> = (0..FOLDS)
        .into_par_iter()
        .map(|fold| [Scope::Narrower, Scope::Broader].map(|scope| train((fold, scope))))
        .collect();
    for (case, features) in cases.iter_mut().zip(&features) {
        let is_down = case.problem.context.monotonicity == Monotonicity::Down;
        case.probe = probes[folds[case.problem.pair.number]][usize::from(is_down)].log_odds(features);
    }
    match cases.iter().all(|case| case.probe.is_finite()) {
        true => Ok(()),
        false => Err("the hidden states are too large to compute with".into()),
    }
}

fn share(cases: &[&Case], test: impl Fn(&Case) -> bool) -> f64 {
    cases.iter().filter(|case| test(case)).count() as f64 / cases.len() as f64
}

/// The probe's, and that of always giving the commoner answer.
fn accuracy(cases: &[&Case]) -> (f64, f64) {
    let entailed = share(cases, |case| case.problem.is_entailed());
    (share(cases, |case| (case.probe > 0.0) == case.problem.is_entailed()), entailed.max(1.0 - entailed))
}

fn key(Entailment { entailment, neutral, contradiction }: Entailment) -> f64 {
    let (own, rest) = (f64::from(entailment), f64::from(neutral) + f64::from(contradiction));
    if (own + rest - 1.0).abs() < 1e-5 { unsaturated(own, rest) } else { own }
}

fn tally(relation: &mut Relation, cases: &[&Case], word: &str, effort: &Effort) {
    let (mut within_class, mut rates) = ((0, 0), Vec::new());
    for own in cases.chunk_by(|one, other| std::ptr::eq(one.problem.context, other.problem.context)) {
        let keys: Vec<_> = own.iter().map(|case| (case.probe, key(case.entailment))).collect();
        let disorder = order::count(&keys, 0.0);
        let (context, tests, violations) = (own[0].problem.context, disorder.tests, disorder.violations);
        relation.tests += tests;
        relation.violations += violations;
        relation.ties += disorder.ties;
        relation.involved.push(Involved {
            place: context.place,
            text: context.text.clone(),
            violations,
            tests,
        });
        rates.push(100.0 * violations as f64 / tests as f64);
        for class in [true, false] {
            let alike = own.iter().zip(&keys).filter(|(case, _)| case.problem.is_entailed() == class);
            let alike = order::count(&Vec::from_iter(alike.map(|(_, keys)| *keys)), 0.0);
            within_class = (within_class.0 + alike.tests, within_class.1 + alike.violations);
        }

        let shown: Vec<_> = own.iter().map(|case| case.shown()).collect();
        let is_reversed = |high: usize, low: usize| keys[high].0 > keys[low].0 && keys[high].1 < keys[low].1;
        // Where the word pairs' labels side with the probe, the fault is surely the model's.
        let is_sure = |high: usize, low: usize| {
            is_reversed(high, low) && own[high].problem.is_entailed() && !own[low].problem.is_entailed()
        };
        let sure = reversals::clearest(&shown, &disorder, 1, is_sure).pop();
        let doubtful = || {
            let reversal = reversals::clearest(&shown, &disorder, 1, is_reversed).pop()?;
            Some(Reversal { clarity: reversal.clarity - 1.0, ..reversal })
        };
        if let Some(Reversal { higher, lower, clarity }) = sure.or_else(doubtful) {
            let (probes, scores) =
                (apart(shown[higher].0, shown[lower].0), apart(shown[higher].1, shown[lower].1));
            let steps = |case: &Case, probe, score| {
                let [premise, hypothesis] = &case.problem.sentences;
                let note = format!("{word} {probe}, entailment {score}");
                [Step::new("premise", &premise.0), Step::new("hypothesis", &hypothesis.0).noting(note)]
            };
            let steps =
                [steps(own[higher], probes.0, scores.0), steps(own[lower], probes.1, scores.1)].concat();
            relation.clearest.push(Violation { places: vec![context.place], clarity, steps });
        }
    }
    let (accuracy, guessing) = accuracy(cases);
    let is_right = |case: &Case| {
        let Entailment { entailment, neutral, contradiction } = case.entailment;
        (entailment > neutral.max(contradiction)) == case.problem.is_entailed()
    };
    let across = (relation.violations - within_class.1) as f64 / (relation.tests - within_class.0) as f64;
    relation.measures = vec![
        Measure::count("problems", cases.len() as u64),
        Measure::share("probe's accuracy on unseen word pairs", accuracy),
        Measure::share("accuracy of a constant guess", guessing),
        Measure::share("model's accuracy on the problems", share(cases, is_right)),
        Measure::share("violated where just one of the two is an entailment", across),
    ];
    let (points, x) =
        (cases.iter().map(|case| case.shown()).collect(), format!("probe: the second word is {word}"));
    relation.plots.push(Plot::scatter("The problems", &x, "entailment", points));
    relation.plots.push(Plot::histogram("Contexts by their violations", "% of a context's pairs", &rates));
    if effort.keeps_cases {
        relation.cases = cases.iter().map(|case| case.export()).collect();
    }
}

impl Case<'_> {
    fn shown(&self) -> (f64, f64) {
        (chance(self.probe), self.entailment.entailment.into())
    }

    fn export(&self) -> serde_json::Value {
        let Problem { context, pair, sentences: [premise, hypothesis] } = self.problem;
        json!({
            "place": context.place, "monotonicity": context.monotonicity, "words": pair.words,
            "first_word_is": pair.scope, "premise": premise.0, "hypothesis": hypothesis.0,
            "probe": self.probe, "entailment": self.entailment.entailment,
        })
    }
}
