//! Finds out whether a model can answer yes or no, which one that only picks words from the context cannot.

use anyhow::Result;

use crate::english::{Gist, Shape, affirms};
use crate::models::Model;
use crate::nlp::asking::said;
use crate::nlp::questions::Question;

const CONTEXT: &str = "The ferry leaves at dawn. It is painted red.";
const QUESTIONS: [&str; 2] = ["Is the ferry red?", "Does the ferry leave at dusk?"];
/// So many of the data's questions are tried on a model that does not say yes or no about the ferry.
const OWN_QUESTIONS: usize = 8;

pub const NOT_FOUND: &str = "the model gave neither yes nor no to two trial questions, nor a sentence of its own, \
    so it is asked no yes/no question; --yes-no on overrules that";

/// A service may know nothing of ferries. But if it answers in sentences of its own, it can say yes.
pub fn answers_yes_no(model: &Model, questions: &[Question]) -> Result<bool> {
    if let Some(known) = model.answers_yes_no() {
        return Ok(known);
    }
    let shows_it = |asked: &[(&str, &str)]| {
        let is_own = |((question, context), answer): (&(&str, &str), _)| {
            let Some(text) = Result::ok(answer).and_then(|answer| said(answer, context)) else {
                return false;
            };
            let gist = Gist::of(question, &text, "");
            !context.contains(text.trim_end_matches('.'))
                && (gist.shape != Shape::Phrase || gist.span != text || affirms(question, &gist).is_some())
        };
        anyhow::Ok(asked.iter().zip(model.answer(asked)?).any(is_own))
    };
    let own: Vec<_> = questions.iter().take(OWN_QUESTIONS).map(|own| (&*own.text, &*own.context)).collect();
    Ok(!model.takes_context() || shows_it(&QUESTIONS.map(|question| (question, CONTEXT)))? || shows_it(&own)?)
}
