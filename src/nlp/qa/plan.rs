//! Decides which relations apply to a question and its first answer, and makes their cases.

use std::rc::Rc;

use super::added::Pool;
use super::case::{Case, Expected, Reply};
use super::family::Family;
use super::recursive::{self, Skip};
use super::stating;
use crate::english::{self, Form, Gist, Shape, Statement, Unreadable, affirms, stems, yes_or_no};
use crate::nlp::Effort;
use crate::nlp::passage::Passage;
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

fn state_reply(question: &str, reply: &Gist, passage: &Passage) -> Result<(Statement, bool), Skip> {
    let answer = match affirms(question, reply) {
        Some(true) => "yes",
        Some(false) => "no",
        None if reply.shape == Shape::Explanation => {
            return Err("the answer has no phrase, and no yes or no, to make a statement of");
        }
        None if reply.is_doubtful => return Err("it is not clear which of the model's words answer"),
        None => &reply.span,
    };
    let (statement, is_affirmed) = state(question, answer, passage)?;
    stating::check(&statement, question, reply)?;
    Ok((statement, is_affirmed))
}

/// The statement of MR2, and its question. The model's own sentence wins over one that is worded otherwise.
fn whether(question: &str, reply: &Gist, passage: &Passage) -> Result<(String, String), Skip> {
    let made = state_reply(question, reply, passage)
        .and_then(|(statement, _)| Ok((statement.text(), recursive::whether(&statement)?)));
    match stating::quoted(question, reply) {
        Some((own, asked)) if !made.as_ref().is_ok_and(|(text, _)| text.eq_ignore_ascii_case(own)) => {
            Ok((own.into(), asked))
        }
        _ => made,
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
            Family::Mr2 => {
                let (statement, question) = whether(&source.text, &first.gist, passage)?;
                Ok(vec![Case { statement: Some(statement), ..case(question, Expected::Yes) }])
            }
            Family::Mr1 | Family::Mr3 => {
                let (statement, is_affirmed) = state_reply(&source.text, &first.gist, passage)?;
                let stated = |question, expected| Case {
                    statement: Some(statement.text()),
                    ..case(question, expected)
                };
                let expected = if is_affirmed { Expected::Present } else { Expected::Absent };
                let mut follow_ups = recursive::about(&statement, is_affirmed, passage)?;
                // "What is 40 metres?" has nothing left of the question.
                let answer = stems(&first.gist.span);
                follow_ups.retain(|own| {
                    family == Family::Mr3 || stems(&own.question).iter().any(|stem| !answer.contains(stem))
                });
                if follow_ups.is_empty() {
                    return Err("a follow-up would have no word but those of the answer");
                }
                Ok(follow_ups
                    .into_iter()
                    .take(self.follow_ups)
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
