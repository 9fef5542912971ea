//! Asks an entailment model about the answers that the rules found nothing in and nothing against.

use anyhow::Result;

use super::judgement::{Comparison, Judgement, Reason, THRESHOLD};
use super::stance;
use super::terms::{self, Term};
use super::text::Text;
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
    let (mut owners, mut pairs) = (Vec::new(), Vec::new());
    for (at, Comparison { question, expected, answer }) in comparisons.iter().enumerate() {
        if judgements[at].reason != Reason::Missing || !is_short(answer) {
            continue;
        }
        let asked = terms::read(question);
        let question = question.trim().trim_end_matches('?');
        let said =
            |answer: &str| if question.is_empty() { answer.into() } else { format!("{question}? {answer}") };
        for expected in expected.iter().filter(|text| is_description(text, &asked)).take(MOST_ALTERNATIVES) {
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

fn is_short(text: &str) -> bool {
    text.split_whitespace().nth(LONGEST).is_none()
}

/// The model takes "Nigeria" for "Niger", and finds in any answer what the question already says.
/// So names, figures, yes, no and the question's own words are left to the rules.
fn is_description(expected: &str, question: &[Term]) -> bool {
    let text = Text::new(terms::read(expected), question);
    let opens_phrase = |at: usize| at == 0 && text.terms.len() > 1;
    let is_plain =
        |at: usize| !text.terms[at].is_figure() && (!text.terms[at].is_capitalised || opens_phrase(at));
    is_short(expected)
        && text.content().all(is_plain)
        && text.content().any(|at| text.is_new(at))
        && stance::polarity(&text.terms).is_none()
}
