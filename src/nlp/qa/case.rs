//! One follow-up, and what its answer must be.

use super::family::Family;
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

#[derive(Clone, Debug)]
pub struct Case<'a> {
    pub family: Family,
    pub source: &'a Question,
    pub first: String,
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

    pub fn expectation(&self) -> String {
        match &self.expected {
            Expected::Present(target) => target.clone(),
            Expected::Absent(target) => format!("anything but {target}"),
            Expected::Yes => "yes".into(),
            Expected::Same => self.first.clone(),
        }
    }

    /// The whole chain of questions and answers.
    pub fn steps(&self, answer: &str) -> Vec<Step> {
        let mut steps = vec![Step::new("question", &self.source.text), Step::new("answer", &self.first)];
        let label = if matches!(self.expected, Expected::Absent(_)) { "denied" } else { "statement" };
        steps.extend(self.statement.iter().map(|statement| Step::new(label, statement)));
        steps.extend(self.added.iter().map(|added| Step::new("added to the context", added)));
        steps.extend((self.question != self.source.text).then(|| Step::new("follow-up", &self.question)));
        steps.extend((self.expected != Expected::Same).then(|| Step::new("expected", self.expectation())));
        steps.push(Step::new("new answer", answer));
        steps
    }
}
