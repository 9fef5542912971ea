//! Answers grounding's questions with the models.
//!
//! Embeddings pick the nearest candidate. They cannot tell "open" from "closed", so entailment
//! then decides between that candidate, its denial, and neither.

use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::models::Models;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Kind {
    Wording,
    Noun,
    Clause,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Question {
    pub kind: Kind,
    /// The words that are not understood, which are what is embedded.
    pub key: String,
    /// Those words in a sentence, which is what entailment is tried on.
    pub sentence: String,
    pub candidates: Vec<Candidate>,
    /// By candidate, a number that it shares with those that mean the same.
    pub groups: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Candidate {
    pub key: String,
    pub sentence: String,
    pub denial: Option<String>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Answer {
    pub nearest: usize,
    pub similarity: f32,
    /// How much nearer it is than any candidate that means something else.
    pub margin: f32,
    /// That the text entails the candidate or its denial, and the reverse.
    pub entailment: [f32; 2],
    pub is_denied: bool,
    pub is_accepted: bool,
}

pub type Answers = FxHashMap<Question, Answer>;

/// Each of the two sentences must entail the other at least this surely.
const LEAST_ENTAILMENT: f32 = 0.95;

impl Kind {
    /// The least cosine and margin at which entailment is tried. Below these, the entailment model
    /// is as sure of wrong answers as of right ones.
    fn least_nearness(self) -> (f32, f32) {
        match self {
            Kind::Wording => (0.55, 0.0),
            Kind::Noun => (0.4, 0.2),
            Kind::Clause => (0.68, 0.01),
        }
    }
}

pub fn answer(questions: Vec<Question>, models: &Models) -> Result<Answers> {
    let mut answers = rank(&questions, models)?;
    let is_near = |index: &usize| {
        let (similarity, margin) = questions[*index].kind.least_nearness();
        answers[*index].similarity >= similarity && answers[*index].margin >= margin
    };
    let mut trials = Vec::new();
    for index in (0..answers.len()).filter(is_near) {
        let (text, candidate) =
            (&questions[index].sentence, &questions[index].candidates[answers[index].nearest]);
        let readings = [(false, &candidate.sentence)]
            .into_iter()
            .chain(candidate.denial.iter().map(|denial| (true, denial)));
        trials.extend(
            readings.map(|(is_denied, reading)| (index, is_denied, (written(text), written(reading)))),
        );
    }
    let forward = models.entail(&trials.iter().map(|(.., pair)| pair.clone()).collect::<Vec<_>>())?;
    let mut passed = Vec::new();
    for ((index, is_denied, (text, reading)), scores) in trials.into_iter().zip(forward) {
        if scores.entailment > answers[index].entailment[0] {
            answers[index] = Answer { entailment: [scores.entailment, 0.0], is_denied, ..answers[index] };
            passed.pop_if(|(earlier, _)| *earlier == index);
            passed.extend((scores.entailment >= LEAST_ENTAILMENT).then_some((index, (reading, text))));
        }
    }
    let (passed, reversed): (Vec<_>, Vec<_>) = passed.into_iter().unzip();
    for (index, scores) in passed.into_iter().zip(models.entail(&reversed)?) {
        answers[index].entailment[1] = scores.entailment;
        answers[index].is_accepted = scores.entailment >= LEAST_ENTAILMENT;
    }
    Ok(questions.into_iter().zip(answers).collect())
}

fn rank(questions: &[Question], models: &Models) -> Result<Vec<Answer>> {
    let keys = questions.iter().flat_map(|question| {
        question.candidates.iter().map(|candidate| &candidate.key).chain([&question.key])
    });
    let mut keys: Vec<String> = keys.collect::<FxHashSet<_>>().into_iter().cloned().collect();
    keys.sort_unstable();
    let vectors: FxHashMap<_, _> = keys.iter().zip(models.embed(&keys)?).collect();
    let cosine = |a: &String, b: &String| dot(&vectors[a], &vectors[b]);
    let ranked = questions.par_iter().map(|question| {
        let cosines: Vec<_> =
            question.candidates.iter().map(|candidate| cosine(&question.key, &candidate.key)).collect();
        let (nearest, similarity) =
            cosines.iter().copied().enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
        let rivals =
            cosines.iter().zip(&question.groups).filter(|(_, group)| **group != question.groups[nearest]);
        Answer {
            nearest,
            similarity,
            margin: similarity - rivals.map(|(cosine, _)| *cosine).fold(0.0, f32::max),
            ..Answer::default()
        }
    });
    Ok(ranked.collect())
}

/// In eight running sums, which the compiler can keep in vector registers.
fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut sums = [0.0; 8];
    for (a, b) in a.chunks(sums.len()).zip(b.chunks(sums.len())) {
        sums.iter_mut().zip(a.iter().zip(b)).for_each(|(sum, (x, y))| *sum += x * y);
    }
    sums.iter().sum()
}

/// With the capital and the full stop that the model was trained on.
fn written(clause: &str) -> String {
    let mut letters = clause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
