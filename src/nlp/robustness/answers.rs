//! Judges a model that answers questions. After a swap of names, it expects the answer with the same swap.

use anyhow::Result;
use serde_json::{Value, json};

use super::judge::{Judge, Stability};
use crate::english::Existence;
use crate::models::{Model, Outcome};
use crate::nlp::answers::{agreements, replies};
use crate::nlp::trials::{Asked, Trial};

pub struct Answers(pub Existence);

/// None is an abstention.
type Said = Option<String>;

fn expected(trial: &Trial<Said>) -> Said {
    let answer = trial.before.as_deref()?;
    trial.variant.swap().and_then(|swap| swap.apply(answer)).or_else(|| Some(answer.into()))
}

impl Judge for Answers {
    type Reply = Said;

    const REPLY: &'static str = "answer";

    fn ask(&self, model: &Model, asked: &[Asked]) -> Result<Vec<Outcome<Said>>> {
        replies(model, asked)
    }

    fn abstains(said: &Said) -> bool {
        said.is_none()
    }

    fn verdicts(&self, trials: &[Trial<Said>]) -> Result<Vec<Stability>> {
        // The question as it was has no typo to mislead the judge.
        let question = |trial: &Trial<Said>| {
            trial.variant.swap().map_or(trial.input.text.clone(), |_| trial.changed().0)
        };
        let wanted: Vec<_> = trials.iter().map(|trial| (question(trial), expected(trial))).collect();
        let all = wanted.iter().zip(trials);
        let all = all
            .map(|((question, expected), trial)| (&**question, expected.as_deref(), trial.after.as_deref()));
        let verdict = |agreement: Option<(f32, bool)>| match agreement {
            Some((score, agrees)) => Stability::violated_if(!agrees, 1.0 - f64::from(score)),
            None => Stability::Abstained,
        };
        Ok(agreements(&self.0, all)?.into_iter().map(verdict).collect())
    }

    fn repeats(&self, all: &[(&str, &Said, &Said)]) -> Result<Vec<bool>> {
        let all = all.iter().map(|(question, one, other)| (*question, one.as_deref(), other.as_deref()));
        Ok(agreements(&self.0, all)?.into_iter().map(|own| own.is_some_and(|(_, agrees)| agrees)).collect())
    }

    fn notes(&self, trial: &Trial<Said>) -> [String; 2] {
        let [before, after] = [&*trial.before, &trial.after].map(|said| said.clone().unwrap_or_default());
        match expected(trial).filter(|expected| *expected != before) {
            Some(expected) => [before, format!("{after} (expected: {expected})")],
            None => [before, after],
        }
    }

    fn exported(&self, said: &Said) -> Value {
        json!(said)
    }
}
