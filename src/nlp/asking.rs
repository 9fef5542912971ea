//! Asks a model within the budget, and reads its refusals and its scores.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::Effort;
use crate::english::abstains;
use crate::models::{Answer, Refusal, UNLABELLED};
use crate::system::data::Place;

/// A step that takes less makes the next one larger.
const STEP: Duration = Duration::from_millis(700);

#[derive(Clone, Debug)]
pub struct Input {
    pub place: Place,
    pub text: String,
    /// Its context, its hypothesis or the like. Empty where the task has one text.
    pub second: Box<str>,
}

/// The answers to as many of the first items as there was time for.
pub fn in_time<I, T>(effort: &Effort, items: &[I], ask: impl Fn(&[I]) -> Result<Vec<T>>) -> Result<Vec<T>> {
    if !effort.has_deadline() {
        return ask(items);
    }
    let (mut answers, mut size) = (Vec::new(), 4);
    while answers.len() < items.len() && !effort.is_spent() {
        let (start, rest) = (Instant::now(), &items[answers.len()..]);
        answers.extend(ask(&rest[..size.min(rest.len())])?);
        // Cached answers come at once, and say nothing of how long the next will take.
        size = match start.elapsed() {
            taken if taken < STEP / 50 => size.max(16),
            taken if taken < STEP => (size * 2).min(512),
            _ => (size / 2).max(4),
        };
    }
    Ok(answers)
}

/// The answer's text, or `None` if the model abstains or declines. Words of the context itself, such as "unknown",
/// are an answer.
pub fn said(answer: Answer, context: &str) -> Option<String> {
    let is_quoted = |text: &str| {
        let words = text.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
        !words.is_empty() && context.to_lowercase().contains(&words)
    };
    answer.text.filter(|text| !abstains(text) || is_quoted(text))
}

/// One reason for all that are too long, whatever their length, and one for all that a chat model declined in words.
pub fn refused(Refusal(why): &Refusal) -> String {
    let [before, after] = UNLABELLED;
    let reply = why.strip_prefix(before).and_then(|rest| rest.strip_suffix(after));
    match why.strip_prefix("it has ").and_then(|rest| rest.split_once(" tokens, and the model takes ")) {
        Some((_, most)) => format!("it is longer than the {most} tokens that the model takes"),
        None if reply.is_some_and(|reply| abstains(reply.trim_end_matches('.').trim_matches('"'))) => {
            "the model declined to answer".to_owned()
        }
        None => format!("the model refused it ({why})"),
    }
}

/// Orders as a probability does. Where that has too few digits left, the `rest` still tells answers apart.
pub fn unsaturated(probability: f64, rest: f64) -> f64 {
    if probability < 0.999 { probability } else { 1.0 - rest.max(f64::MIN_POSITIVE).ln() }
}
