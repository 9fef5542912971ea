//! Judges a model that answers questions. After a swap of names, it expects the answer with the same swap.

use anyhow::Result;
use serde_json::{Value, json};

use super::judge::{Judge, Stability};
use crate::english::{Agreement, Compared, Existence, Gist, Pair};
use crate::models::{Model, Outcome};
use crate::nlp::answers::{agreements, replies};
use crate::nlp::conflict::Rivals;
use crate::nlp::passage::Passage;
use crate::nlp::trials::{Asked, Trial};

pub struct Answers(pub Existence);

/// None is an abstention.
type Said = Option<String>;

fn expected(trial: &Trial<Said>) -> Said {
    let answer = trial.before.as_deref()?;
    trial.variant.swap().and_then(|swap| swap.apply(answer)).or_else(|| Some(answer.into()))
}

/// An answer that is not the expected text.
struct Change {
    question: String,
    context: String,
    /// What a prefix or a suffix added to the question.
    aside: String,
    expected: Gist,
    given: Gist,
}

impl Change {
    fn of(trial: &Trial<Said>) -> Option<Change> {
        let (expected, given) =
            expected(trial).zip(trial.after.as_ref()).filter(|(one, other)| one != *other)?;
        let (original, (changed, context)) = (&trial.input.text, trial.changed());
        let aside = changed
            .split_once(original)
            .map(|(before, after)| format!("{before} {after}"))
            .unwrap_or_default();
        // The question as it was has no typo to mislead the judge.
        let question = if trial.variant.swap().is_some() { changed } else { original.clone() };
        let (expected, given) = (Gist::of(&question, &expected, ""), Gist::of(&question, given, &aside));
        Some(Change { question, context, aside, expected, given })
    }

    fn pair(&self) -> Pair<'_> {
        Pair { question: &self.question, first: &self.expected, second: &self.given }
    }

    fn verdict(&self, Compared { agreement, score, .. }: Compared) -> Stability {
        if agreement == Agreement::Same {
            return Stability::Held;
        }
        let (Pair { question, first, second }, passage) = (self.pair(), &Passage::new(&self.context));
        let rivals =
            Rivals { question, first, second, agreement, aside: &self.aside, passage, is_open: false };
        rivals.conflict().map_or(Stability::Undecided, |_| Stability::Violated(1.0 - f64::from(score)))
    }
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
        let changes: Vec<_> = trials.iter().map(Change::of).collect();
        let pairs: Vec<_> = changes.iter().flatten().map(Change::pair).collect();
        let mut compared = self.0.compare_all(&pairs)?.into_iter();
        let verdict = |(trial, change): (&Trial<Said>, &Option<Change>)| match change
            .as_ref()
            .and_then(|change| Some((change, compared.next()?)))
        {
            Some((change, compared)) => change.verdict(compared),
            None if trial.before.is_some() && trial.after.is_some() => Stability::Held,
            None => Stability::Abstained,
        };
        Ok(trials.iter().zip(&changes).map(verdict).collect())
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
