//! Classifies each input before and after each change, and finds out whether the model agrees with
//! itself when nothing changes. Judges nothing.

use std::rc::Rc;

use anyhow::Result;

use super::asking::{Input, in_time, refused};
use super::change::Variants;
use super::{Effort, Report};
use crate::models::{Model, Scores};

const MOST_REPEATS: usize = 32;

pub struct Trial<'a> {
    pub input: &'a Input,
    pub changed: &'a str,
    pub before: Rc<Scores>,
    pub after: Scores,
}

pub struct Trials<'a> {
    /// With a relation for each change, and all that was skipped.
    pub report: Report,
    pub by_change: Vec<Vec<Trial<'a>>>,
    pub noise: Noise,
}

pub fn run<'a>(
    model: &Model,
    inputs: &'a [Input],
    all: &'a [Variants],
    effort: &Effort,
) -> Result<Trials<'a>> {
    // An input's texts stay together, so that a run that is cut short has whole tests.
    let texts_of =
        |at: usize| [&inputs[at].text].into_iter().chain(all.iter().flat_map(move |own| own.of(at)));
    let texts: Vec<_> = (0..inputs.len()).flat_map(texts_of).collect();
    let mut answers = in_time(effort, &texts, |texts| model.classify(texts))?.into_iter();

    let relations = all.iter().map(|variants| variants.relation.clone()).collect();
    let mut report = Report { model: model.name().into(), relations, ..Report::default() };
    let mut by_change: Vec<_> = all.iter().map(|_| Vec::new()).collect();
    let mut answered = Vec::new();
    for (at, input) in inputs.iter().enumerate() {
        let count = texts_of(at).count();
        let Some(first) = answers.next().filter(|_| answers.len() + 1 >= count) else { break };
        let mut afters = answers.by_ref().take(count - 1).collect::<Vec<_>>().into_iter();
        let before = match first {
            Ok(scores) => Rc::new(scores),
            Err(refusal) => {
                report.skipped.add(refused(&refusal), input.place);
                continue;
            }
        };
        for ((variants, relation), trials) in all.iter().zip(&mut report.relations).zip(&mut by_change) {
            if variants.texts.get(at).is_some_and(Vec::is_empty) {
                relation.skipped.add("the change does not apply", input.place);
            }
            for (changed, after) in variants.of(at).iter().zip(&mut afters) {
                match after {
                    Ok(after) => trials.push(Trial { input, changed, before: before.clone(), after }),
                    Err(why) => relation.skipped.add(format!("once changed, {}", refused(&why)), input.place),
                }
            }
        }
        answered.push((input.text.as_str(), before));
    }
    report.inputs = answered.len();
    let noise = Noise::measure(model, &answered, effort)?;
    report.notes.extend(noise.note());
    Ok(Trials { report, by_change, noise })
}

/// How a model's answers to the same texts differ from one time to the next.
#[derive(Clone, Copy, Debug, Default)]
pub struct Noise {
    asked: usize,
    other_class: usize,
    /// The most that a score moved.
    pub widest: f64,
}

impl Noise {
    /// Asks a tenth of the texts again, and no more than a few dozen.
    fn measure(model: &Model, answered: &[(&str, Rc<Scores>)], effort: &Effort) -> Result<Self> {
        let mut noise = Self::default();
        if model.is_deterministic() || answered.is_empty() || !effort.is_complete() {
            return Ok(noise);
        }
        let sample: Vec<_> = answered.iter().step_by(answered.len().div_ceil(MOST_REPEATS).max(10)).collect();
        let (again, texts) = (model.afresh(), sample.iter().map(|own| own.0).collect::<Vec<_>>());
        for ((_, before), after) in sample.iter().zip(in_time(effort, &texts, |texts| again.classify(texts))?)
        {
            let Ok(after) = after else { continue };
            noise.asked += 1;
            noise.other_class += usize::from(before.top().0 != after.top().0);
            let moves = before.0.iter().map(|(label, score)| (score - after.get(label).unwrap_or(0.0)).abs());
            noise.widest = moves.fold(noise.widest, f64::max);
        }
        Ok(noise)
    }

    fn note(&self) -> Option<String> {
        let Self { asked, other_class, widest } = self;
        (*widest > 0.0).then(|| {
            format!(
                "the model's answers vary: of {asked} texts asked twice, {other_class} changed class, and a \
                 score moved by up to {widest:.1e}"
            )
        })
    }
}
