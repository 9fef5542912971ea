//! One follow-up, and what its answer must be.

use std::rc::Rc;

use super::family::Family;
use crate::english::Gist;
use crate::nlp::Step;
use crate::nlp::questions::Question;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expected {
    Present(String),
    Absent(String),
    Yes,
    /// The model's first answer.
    Same,
}

/// A reply as the model gave it, and as it was read.
#[derive(Debug)]
pub struct Reply {
    pub text: String,
    pub gist: Gist,
}

impl Reply {
    /// `aside` are the sentences that were added to the question and its context.
    pub fn new(question: &str, text: String, aside: &str) -> Self {
        Self { gist: Gist::of(question, &text, aside), text }
    }

    /// To a wh-question, that is no answer, however often it is repeated.
    pub fn is_yes_or_no(&self) -> bool {
        let mut words = self.gist.span.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        words.all(|word| ["yes", "or", "no"].contains(&&*word.to_lowercase()))
            && self.gist.span.contains(char::is_alphabetic)
    }

    /// Shows which words were taken for the answer, unless all were.
    fn step(&self, label: &str) -> Step {
        let (step, span) = (Step::new(label, &self.text), &self.gist.span);
        if span.eq_ignore_ascii_case(&self.text) || span.eq_ignore_ascii_case(self.text.trim_end_matches('.'))
        {
            step
        } else {
            step.noting(span)
        }
    }
}

#[derive(Clone, Debug)]
pub struct Case<'a> {
    pub family: Family,
    pub source: &'a Question,
    pub first: Rc<Reply>,
    /// What the first answer said, for a relation that asks recursively.
    pub statement: Option<String>,
    /// The sentence that was added to the context.
    pub added: Option<String>,
    pub question: String,
    pub expected: Expected,
    /// Another noun phrase than the expected one might be right as well.
    pub is_open: bool,
}

impl Case<'_> {
    pub fn context(&self) -> String {
        let context = self.source.context.trim_end();
        match &self.added {
            None => self.source.context.clone(),
            Some(added) if context.ends_with(['.', '?', '!', '"', '”']) => format!("{context} {added}"),
            Some(added) => format!("{context}. {added}"),
        }
    }

    /// The question without any added sentence, which is no part of what was asked.
    pub fn asked(&self) -> &str {
        if self.expected == Expected::Same { &self.source.text } else { &self.question }
    }

    /// The sentences that were added to the question and its context.
    pub fn aside(&self) -> String {
        let before = self.question.strip_suffix(self.asked()).unwrap_or_default();
        format!("{before} {}", self.added.as_deref().unwrap_or_default())
    }

    pub fn read(&self, reply: String) -> Reply {
        Reply::new(self.asked(), reply, &self.aside())
    }

    pub fn expectation(&self) -> String {
        match &self.expected {
            Expected::Present(target) => target.clone(),
            Expected::Absent(target) => format!("anything but {target}"),
            Expected::Yes => "yes".into(),
            Expected::Same => self.first.text.clone(),
        }
    }

    /// The whole chain of questions and answers.
    pub fn steps(&self, answer: &Reply) -> Vec<Step> {
        let mut steps = vec![Step::new("question", &self.source.text), self.first.step("answer")];
        let label = if matches!(self.expected, Expected::Absent(_)) { "denied" } else { "statement" };
        steps.extend(self.statement.iter().map(|statement| Step::new(label, statement)));
        steps.extend(self.added.iter().map(|added| Step::new("added to the context", added)));
        steps.extend((self.question != self.source.text).then(|| Step::new("follow-up", &self.question)));
        steps.extend((self.expected != Expected::Same).then(|| Step::new("expected", self.expectation())));
        steps.push(answer.step("new answer"));
        steps
    }
}
