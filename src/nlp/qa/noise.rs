//! Measures how often a model that is not held to temperature 0 gives another answer when nothing changes.

use anyhow::Result;

use crate::english::{Existence, Gist, Pair};
use crate::models::Model;
use crate::nlp::Effort;
use crate::nlp::asking::{in_time, said};
use crate::nlp::questions::Question;

const MOST_QUESTIONS: usize = 32;

#[derive(Default)]
pub struct AnswerNoise {
    asked: usize,
    varied: usize,
}

impl AnswerNoise {
    /// Asks these questions again, until a few dozen have been. Each comes with its first answer.
    pub fn measure(
        &mut self,
        answered: &[(&Question, &Gist)],
        model: &Model,
        existence: &Existence,
        effort: &Effort,
    ) -> Result<()> {
        if !model.samples() {
            return Ok(());
        }
        let (sample, again) = (&answered[..answered.len().min(MOST_QUESTIONS - self.asked)], model.afresh());
        let inputs: Vec<_> = sample.iter().map(|(question, _)| (&question.text, &question.context)).collect();
        let answers = in_time(effort, &inputs, |inputs| again.answer(inputs))?;
        self.asked += answers.len();
        let mut seconds = Vec::new();
        for (&(question, first), answer) in sample.iter().zip(answers) {
            match answer.ok().and_then(|answer| said(answer, &question.context)) {
                Some(text) => seconds.push((&question.text, first, Gist::of(&question.text, &text, ""))),
                None => self.varied += 1,
            }
        }
        let pairs: Vec<_> =
            seconds.iter().map(|(question, first, second)| Pair { question, first, second }).collect();
        self.varied += existence.compare_all(&pairs)?.iter().filter(|own| own.agreement.differs()).count();
        Ok(())
    }

    pub fn note(&self) -> Option<String> {
        let Self { asked, varied } = self;
        (*asked > 0).then(|| {
            format!("the model's own noise: of {asked} questions asked twice, {varied} got another answer; a violation counts only if it recurs")
        })
    }
}
