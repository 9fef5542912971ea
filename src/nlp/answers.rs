//! What a model answers, and whether two answers to one question are the same answer.

use anyhow::Result;

use super::asking::said;
use crate::english::{Comparison, Existence};
use crate::models::{Model, Outcome};

/// For each question and its context. None is an abstention.
pub fn replies(
    model: &Model,
    asked: &[(impl AsRef<str>, impl AsRef<str>)],
) -> Result<Vec<Outcome<Option<String>>>> {
    let answers = model.answer(asked)?.into_iter().zip(asked);
    Ok(answers.map(|(answer, (_, context))| answer.map(|answer| said(answer, context.as_ref()))).collect())
}

/// For each question and its two answers: how far either exists in the other, and whether one does. A longer or a
/// shorter span of the same answer is the same answer. None if either is an abstention.
pub fn agreements<'a>(
    judge: &Existence,
    all: impl Iterator<Item = (&'a str, Option<&'a str>, Option<&'a str>)> + Clone,
) -> Result<Vec<Option<(f32, bool)>>> {
    let both = |(question, one, other): (&str, Option<&str>, Option<&str>)| {
        let (one, other) = one.zip(other).filter(|(one, other)| one != other)?;
        Some([Comparison::new(question, one, other), Comparison::new(question, other, one)])
    };
    let judgements = judge.judge_all(&Vec::from_iter(all.clone().filter_map(both).flatten()))?;
    let mut judgements = judgements.chunks(2);
    let agreement = |(_, one, other): (_, Option<&str>, Option<&str>)| match one? == other? {
        true => Some((1.0, true)),
        false => {
            judgements.next().map(|both| (both[0].score.max(both[1].score), both[0].exists || both[1].exists))
        }
    };
    Ok(all.map(agreement).collect())
}
