//! Asks the models whether a wording that no rule or name matches means something known.
//!
//! Grounding only notes its questions. They are answered together, in batches, and the members
//! that asked are then translated again.

use std::cell::RefCell;

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::meaning::Meaning;
use super::nouns::{Focus, Referent};
use super::reading::Reading;
use crate::english::{self, Token, TokenKind, split_identifier};
use crate::java::Type;
use crate::models::Models;
use crate::oracle::{Condition, Target, Test, Value, ValueKind};

/// Below this cosine, a candidate is about something else.
const LEAST_SIMILARITY: f32 = 0.45;
/// Each of the two sentences must entail the other at least this surely.
const LEAST_ENTAILMENT: f32 = 0.9;
const LONGEST_WORDING: usize = 7;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Question {
    /// "The account".
    pub subject: String,
    /// "has been shut".
    pub wording: String,
    /// "is closed", each with its denial.
    pub candidates: Vec<(String, String)>,
}

#[derive(Clone, Debug, Default)]
pub struct Answer {
    /// The nearest candidate, and its cosine.
    pub nearest: usize,
    pub similarity: f32,
    /// The weaker direction of entailment, for the candidate or its denial, whichever is higher.
    pub entailment: f32,
    pub is_denied: bool,
}

pub type Answers = FxHashMap<Question, Answer>;

pub struct Paraphrases<'a> {
    pub answers: &'a Answers,
    pub asked: RefCell<Vec<Question>>,
}

impl Answer {
    pub fn is_accepted(&self) -> bool {
        self.entailment >= LEAST_ENTAILMENT
    }
}

impl Reading<'_> {
    pub fn paraphrase(&self, words: &[Token], focus: Focus) -> Option<Meaning> {
        let paraphrases = self.scope.paraphrases?;
        let subject = focus.it.and_then(Referent::value)?;
        let is_plain = |token: &Token| token.kind == TokenKind::Word && !token.is_name && !token.is("null");
        if words.len() > LONGEST_WORDING || !words.iter().all(is_plain) || !self.trusts_state {
            return None;
        }
        let (candidates, meanings): (Vec<_>, Vec<_>) = self.candidates(subject, focus).into_iter().unzip();
        if candidates.is_empty() {
            return None;
        }
        let question = Question {
            subject: noun_for(subject),
            wording: english::join(words).to_lowercase().into(),
            candidates,
        };
        let answer = paraphrases.answers.get(&question).cloned();
        paraphrases.asked.borrow_mut().push(question);
        let answer = answer.filter(Answer::is_accepted)?;
        let meaning = Meaning { model: true, ..Meaning::exact(meanings.into_iter().nth(answer.nearest)?) };
        Some(if answer.is_denied { meaning.negated() } else { meaning })
    }

    /// All that can be said of the subject and type-checks, in words and as a condition.
    fn candidates(&self, subject: &Value, focus: Focus) -> Vec<((String, String), Condition)> {
        let mut found = Vec::new();
        for (wording, denial, term) in &self.scope.language.paraphrases {
            let meaning = self.meaning(term, focus);
            found.extend(meaning.is_exact().then(|| ((wording.clone(), denial.clone()), meaning.sufficient)));
        }
        let target = Target::of(subject.clone());
        for method in self
            .checker
            .methods_where(&target, |method| method.parameters.is_empty() && method.returns == Type::BOOLEAN)
        {
            let words = split_identifier(&method.name);
            let rest = words[1..].join(" ");
            let denial = match words[0].as_str() {
                "is" => format!("is not {rest}"),
                "has" => format!("has no {rest}"),
                "can" => format!("can not {rest}"),
                _ => continue,
            };
            let wording = words.join(" ");
            if let Ok(call) = self.checker.call(&target, &method.name, &[])
                && !rest.is_empty()
                && found.iter().all(|((known, _), _)| *known != wording)
            {
                found.push(((wording, denial), Condition::test(Test::Holds(call))));
            }
        }
        found
    }
}

fn noun_for(subject: &Value) -> String {
    match (&subject.ty, subject.ty.class_name()) {
        (Type::Array(_), _) => "The array".into(),
        (_, Some(class)) if subject.ty.unboxed().is_none() => {
            format!("The {}", split_identifier(class.simple()).pop().unwrap_or_default())
        }
        _ if matches!(subject.kind, ValueKind::Result) => "The result".into(),
        _ => "The number".into(),
    }
}

/// Embeddings pick the nearest candidate. They cannot tell "open" from "closed", so entailment
/// then decides between it and its denial, and must hold in both directions.
pub fn answer(questions: Vec<Question>, models: &Models) -> Result<Answers> {
    let mut texts: Vec<String> = questions
        .iter()
        .flat_map(|q| q.candidates.iter().map(|(wording, _)| wording).chain([&q.wording]))
        .cloned()
        .collect();
    texts.sort_unstable();
    texts.dedup();
    let vectors: FxHashMap<_, _> = texts.iter().zip(models.embed(&texts)?).collect();
    let cosine = |a: &String, b: &String| vectors[a].iter().zip(&vectors[b]).map(|(x, y)| x * y).sum::<f32>();
    let mut answers: Vec<Answer> = questions
        .iter()
        .map(|question| {
            let scored = question
                .candidates
                .iter()
                .map(|(candidate, _)| cosine(&question.wording, candidate))
                .enumerate();
            let (nearest, similarity) = scored.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
            Answer { nearest, similarity, ..Answer::default() }
        })
        .collect();
    let sentences = |index: usize, is_denied: bool| {
        let (question, answer): (&Question, &Answer) = (&questions[index], &answers[index]);
        let (candidate, denial) = &question.candidates[answer.nearest];
        let sentence = |wording: &str| format!("{} {wording}.", question.subject);
        (sentence(&question.wording), sentence(if is_denied { denial } else { candidate }))
    };
    let near = (0..answers.len()).filter(|index| answers[*index].similarity >= LEAST_SIMILARITY);
    let trials: Vec<_> = near.flat_map(|index| [(index, false), (index, true)]).collect();
    let forward = models
        .entail(&trials.iter().map(|&(index, is_denied)| sentences(index, is_denied)).collect::<Vec<_>>())?;
    let passed: Vec<_> =
        trials.into_iter().zip(forward).filter(|(_, scores)| scores.entailment >= LEAST_ENTAILMENT).collect();
    let reversed: Vec<_> = passed
        .iter()
        .map(|&((index, is_denied), _)| sentences(index, is_denied))
        .map(|(a, b)| (b, a))
        .collect();
    for (((index, is_denied), forward), backward) in passed.into_iter().zip(models.entail(&reversed)?) {
        let entailment = forward.entailment.min(backward.entailment);
        if entailment > answers[index].entailment {
            answers[index] = Answer { entailment, is_denied, ..answers[index] };
        }
    }
    Ok(questions.into_iter().zip(answers).collect())
}
