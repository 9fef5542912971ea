//! A classifier's scores for the inputs of each task, and the labels that the user names.

use anyhow::{Context, Result};

use super::task::Task;
use super::trials::Asked;
use crate::models::{Entailment, Model, Outcome, Scores};

pub const ENTAILMENT: &str = "entailment";

pub fn scores(model: &Model, task: Task, asked: &[Asked]) -> Result<Vec<Outcome<Scores>>> {
    match task {
        Task::Entail => Ok(model.entail(asked)?.into_iter().map(|own| own.map(of_entailment)).collect()),
        Task::Pair => model.classify_pairs(asked),
        _ => model.classify(&Vec::from_iter(asked.iter().map(|own| &own.0))),
    }
}

/// A model need score only entailment, and what it leaves unsaid is neutral.
fn of_entailment(Entailment { entailment, neutral, contradiction }: Entailment) -> Scores {
    let neutral = if neutral > 0.0 { neutral } else { (1.0 - entailment - contradiction).max(0.0) };
    let all = [("contradiction", contradiction), (ENTAILMENT, entailment), ("neutral", neutral)];
    Scores(all.map(|(label, score)| (label.into(), score.into())).into())
}

/// The label as the model spells it.
pub fn find<'a>(scores: &'a Scores, name: &str) -> Result<&'a str> {
    let labels = || scores.0.iter().map(|own| own.0.as_str());
    let found = labels().find(|own| *own == name).or(labels().find(|own| own.eq_ignore_ascii_case(name)));
    found.with_context(|| {
        format!(
            "the model has no class {name:?}; give --label one of {}",
            Vec::from_iter(labels()).join(", ")
        )
    })
}

/// A wrong label should not cost a whole run, so one input is tried first.
pub fn check(model: &Model, task: Task, first: Option<Asked>, label: Option<&str>) -> Result<()> {
    if let Some((first, label)) = first.zip(label)
        && let Some(Ok(scores)) = scores(model, task, &[first])?.first()
    {
        find(scores, label)?;
    }
    Ok(())
}
