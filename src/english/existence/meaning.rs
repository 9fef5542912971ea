//! Asks an entailment model about the answers that the rules found nothing in and nothing against.

use anyhow::Result;

use super::terms::{self, Term};
use super::{Comparison, Judgement, Reason, THRESHOLD};
use crate::models::Model;

/// The model must be surer than this.
const SURE: f32 = 0.75;
/// The model learnt from single sentences. In words.
const LONGEST: usize = 40;
/// Each costs time, and is one more chance of a wrong yes.
const MOST_ALTERNATIVES: usize = 3;

pub fn review(
    comparisons: &[Comparison],
    mut judgements: Vec<Judgement>,
    model: &Model,
) -> Result<Vec<Judgement>> {
    let is_short = |text: &str| text.split_whitespace().nth(LONGEST).is_none();
    let has_no_figure = |text: &str| !terms::read(text).iter().any(Term::is_figure);
    let (mut owners, mut pairs) = (Vec::new(), Vec::new());
    for (at, Comparison { question, expected, answer }) in comparisons.iter().enumerate() {
        if judgements[at].reason != Reason::Missing || !is_short(answer) {
            continue;
        }
        let question = question.trim().trim_end_matches('?');
        let said =
            |answer: &str| if question.is_empty() { answer.into() } else { format!("{question}? {answer}") };
        let open =
            expected.iter().filter(|text| !text.trim().is_empty() && is_short(text) && has_no_figure(text));
        for expected in open.take(MOST_ALTERNATIVES) {
            owners.push(at);
            pairs.push((said(answer), said(expected)));
        }
    }
    for (at, outcome) in owners.into_iter().zip(model.entail(&pairs)?) {
        let Ok(outcome) = outcome else { continue };
        // The model's scale is bent so that SURE falls on the threshold.
        let score = match outcome.entailment {
            sure if sure > SURE => THRESHOLD + (sure - SURE) / (1.0 - SURE) * (1.0 - THRESHOLD),
            unsure => unsure / SURE * THRESHOLD,
        };
        if score > judgements[at].score {
            judgements[at] =
                Judgement::new(score, if score > THRESHOLD { Reason::Meaning } else { Reason::Missing });
        }
    }
    Ok(judgements)
}
