//! Asks the follow-ups, and asks again where a model's own randomness could pass for a violation.

use anyhow::Result;

use super::case::{Case, Expected, Reply};
use super::grade::{Answered, Grade, judge};
use crate::english::Existence;
use crate::models::Model;
use crate::nlp::Effort;
use crate::nlp::asking::{in_time, refused, said};
use crate::nlp::passage::Passage;

/// A violation's two questions are asked again so many times, and so many of those answers may be otherwise.
#[derive(Clone, Copy)]
struct Proof {
    rounds: usize,
    slips: usize,
}

/// A model that tosses a coin passes this one time in 64.
const STEADY: Proof = Proof { rounds: 3, slips: 0 };
/// It passes this one time in 478, while a fault that shows nine times in ten passes four times in five.
const SAMPLING: Proof = Proof { rounds: 8, slips: 2 };

pub struct Trial<'a> {
    pub case: Case<'a>,
    passage: &'a Passage,
    /// `None` if the model gave none.
    pub answer: Option<Reply>,
    pub grade: Grade,
    /// How many answers were otherwise when it was asked again.
    slips: usize,
}

impl<'a> Trial<'a> {
    /// A trial for as many of the first cases as there was time for.
    pub fn run(
        cases: Vec<(Case<'a>, &'a Passage)>,
        model: &Model,
        existence: &Existence,
        effort: &Effort,
    ) -> Result<Vec<Self>> {
        let mut trials = ask(cases, model, existence, effort)?;
        if !model.is_deterministic() {
            let (again, proof) = (model.afresh(), if model.samples() { SAMPLING } else { STEADY });
            (0..proof.rounds).try_for_each(|_| confirm(&mut trials, proof, &again, existence, effort))?;
        }
        Ok(trials)
    }
}

fn ask<'a>(
    cases: Vec<(Case<'a>, &'a Passage)>,
    model: &Model,
    existence: &Existence,
    effort: &Effort,
) -> Result<Vec<Trial<'a>>> {
    let inputs: Vec<_> = cases.iter().map(|(case, _)| (&case.question, case.context())).collect();
    let outcomes = in_time(effort, &inputs, |inputs| model.answer(inputs))?;
    let mut trials = Vec::new();
    for ((case, passage), outcome) in cases.into_iter().zip(outcomes) {
        let (answer, grade) = match outcome {
            Ok(answer) => (said(answer, &case.source.context).map(|text| case.read(text)), Grade::Abstained),
            Err(refusal) => (None, Grade::Refused(refused(&refusal))),
        };
        trials.push(Trial { case, passage, answer, grade, slips: 0 });
    }
    let answered = trials.iter().filter_map(|trial| {
        Some(Answered { case: &trial.case, passage: trial.passage, answer: trial.answer.as_ref()? })
    });
    let grades = judge(&answered.collect::<Vec<_>>(), existence)?;
    for (trial, grade) in trials.iter_mut().filter(|trial| trial.answer.is_some()).zip(grades) {
        trial.grade = grade;
    }
    Ok(trials)
}

/// A violation stands if the first question gets its answer again, and the follow-up fails again.
fn confirm(
    trials: &mut [Trial],
    proof: Proof,
    model: &Model,
    existence: &Existence,
    effort: &Effort,
) -> Result<()> {
    let open: Vec<_> = trials.iter_mut().filter(|trial| matches!(trial.grade, Grade::Violated(..))).collect();
    let mut cases = Vec::new();
    for Trial { case, passage, .. } in open.iter().map(|trial| &**trial) {
        let first = Case {
            question: case.source.text.clone(),
            added: None,
            expected: Expected::Same,
            ..case.clone()
        };
        cases.extend([(first, *passage), (case.clone(), *passage)]);
    }
    let repeats = if cases.is_empty() { Vec::new() } else { ask(cases, model, existence, effort)? };
    let mut repeats = repeats.chunks_exact(2);
    for trial in open {
        let slips = |pair: &[Trial]| {
            usize::from(pair[0].grade != Grade::Held)
                + usize::from(!matches!(pair[1].grade, Grade::Violated(..)))
        };
        let reason = match repeats.next().map(slips).inspect(|slips| trial.slips += slips) {
            Some(_) if trial.slips <= proof.slips => continue,
            Some(_) => "the model's answers vary when nothing changes",
            None => "--budget ran out before the violation could be repeated",
        };
        trial.grade = Grade::Skipped(reason.into());
    }
    Ok(())
}
