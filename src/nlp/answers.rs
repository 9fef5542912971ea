//! What a model answers, and whether two answers to one question are the same answer.

use anyhow::Result;

use super::asking::said;
use crate::english::{Existence, Gist, Pair};
use crate::models::{Model, Outcome};

/// For each question and its context. None is an abstention.
pub fn replies(
    model: &Model,
    asked: &[(impl AsRef<str>, impl AsRef<str>)],
) -> Result<Vec<Outcome<Option<String>>>> {
    let answers = model.answer(asked)?.into_iter().zip(asked);
    Ok(answers.map(|(answer, (_, context))| answer.map(|answer| said(answer, context.as_ref()))).collect())
}

/// For each question and its two answers: how far they agree, and whether they may be one. A longer or a shorter
/// span of the same answer is the same answer. None if either is an abstention.
pub fn agreements<'a>(
    judge: &Existence,
    all: impl Iterator<Item = (&'a str, Option<&'a str>, Option<&'a str>)> + Clone,
) -> Result<Vec<Option<(f32, bool)>>> {
    let read = |(question, one, other): (&'a str, Option<&str>, Option<&str>)| {
        let (one, other) = one.zip(other).filter(|(one, other)| one != other)?;
        Some((question, [one, other].map(|reply| Gist::of(question, reply, ""))))
    };
    let gists = Vec::from_iter(all.clone().filter_map(read));
    let pairs = gists.iter().map(|(question, [first, second])| Pair { question, first, second });
    let mut compared = judge.compare_all(&Vec::from_iter(pairs))?.into_iter();
    let agreement = |(_, one, other): (_, Option<&str>, Option<&str>)| match one? == other? {
        true => Some((1.0, true)),
        false => compared.next().map(|own| (own.score, !own.agreement.differs())),
    };
    Ok(all.map(agreement).collect())
}
