//! Decides which relations apply to a question and its first answer, and makes their cases.

use std::rc::Rc;

use super::added::Pool;
use super::case::{Case, Expected, Reply};
use super::family::Family;
use super::passage::Passage;
use super::recursive::{self, Skip};
use crate::english::{self, Form, Shape, Statement, Unreadable, affirms, yes_or_no};
use crate::nlp::Effort;
use crate::nlp::questions::Question;

pub struct Planner<'a> {
    pub pool: Pool,
    pub effort: &'a Effort,

    /// The most wh-questions for one statement.
    pub follow_ups: usize,
}

/// What a question and an answer state, and whether the answer affirmed it.
pub fn state(question: &str, answer: &str, passage: &Passage) -> Result<(Statement, bool), Skip> {
    let question = english::Question::read(&passage.recase(question)).map_err(Unreadable::reason)?;
    match (question.form, yes_or_no(answer)) {
        (Form::YesNo, Some(is_affirmed)) => Ok((question.affirmed(), is_affirmed)),
        (Form::YesNo, None) => Err("the answer is neither yes nor no"),
        (Form::EitherOr, Some(_)) => Err("yes or no does not say which alternative holds"),
        (Form::Wh, Some(_)) if answer.split_whitespace().count() == 1 => Err(Unreadable::Misfit.reason()),
        _ => Ok((question.answered(&passage.with_article(answer)).map_err(Unreadable::reason)?, true)),
    }
}

impl Planner<'_> {
    pub fn cases<'a>(
        &self,
        family: Family,
        source: &'a Question,
        first: &Rc<Reply>,
        passage: &Passage,
    ) -> Result<Vec<Case<'a>>, Skip> {
        let case = |question, expected| Case {
            family,
            source,
            first: first.clone(),
            statement: None,
            added: None,
            question,
            expected,
            is_open: false,
        };
        match family {
            Family::Mr1 | Family::Mr2 | Family::Mr3 => {
                let answer = match affirms(&source.text, &first.gist) {
                    Some(true) => "yes",
                    Some(false) => "no",
                    None if first.gist.shape == Shape::Explanation => {
                        return Err("the answer has no phrase, and no yes or no, to make a statement of");
                    }
                    None if first.gist.is_doubtful => {
                        return Err("it is not clear which of the model's words answer");
                    }
                    None => &first.gist.span,
                };
                let (statement, is_affirmed) = state(&source.text, answer, passage)?;
                let stated = |question, expected| Case {
                    statement: Some(statement.text()),
                    ..case(question, expected)
                };
                if family == Family::Mr2 {
                    return Ok(vec![stated(recursive::whether(&statement)?, Expected::Yes)]);
                }
                let expected = if is_affirmed { Expected::Present } else { Expected::Absent };
                let follow_ups =
                    recursive::about(&statement, is_affirmed, passage)?.into_iter().take(self.follow_ups);
                Ok(follow_ups
                    .map(|own| Case { is_open: own.is_open, ..stated(own.question, expected(own.target)) })
                    .collect())
            }
            Family::AddedToContext | Family::AddedToBoth if source.context.is_empty() => {
                Err("it has no context")
            }
            Family::AddedToQuestion | Family::AddedToContext | Family::AddedToBoth => {
                let addition = self.pool.choose(&source.text, &first.gist.span, passage, self.effort)?;
                let question =
                    if family == Family::AddedToContext { source.text.clone() } else { addition.question? };
                let added = (family != Family::AddedToQuestion).then_some(addition.to_context);
                Ok(vec![Case { added, ..case(question, Expected::Same) }])
            }
        }
    }
}
