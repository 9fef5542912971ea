//! Tests a question-answering model against its own answers: by asking recursively (Chen, Jin and
//! Xie, 2021), and by adding irrelevant sentences (Shen and others, 2022). Reads no reference answer.

mod added;
mod case;
mod passage;
mod plan;
mod recursive;
mod tally;
mod trial;
mod verdict;

use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use self::added::Pool;
use self::passage::Passage;
use self::plan::Planner;
use self::trial::Trial;
use super::asking::{in_time, refused};
use super::questions::Question;
use super::{Effort, Measure, Relation, Report};
use crate::english::{self, Existence, Form, abstains};
use crate::models::Model;

const NO_YES_NO: &str = "the model cannot answer yes or no";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Mr1,
    Mr2,
    Mr3,
    AddedToQuestion,
    AddedToContext,
    AddedToBoth,
}

impl Kind {
    pub const ALL: [Kind; 6] =
        [Kind::Mr1, Kind::Mr2, Kind::Mr3, Kind::AddedToQuestion, Kind::AddedToContext, Kind::AddedToBoth];

    pub fn name(self) -> &'static str {
        match self {
            Kind::Mr1 => "MR1",
            Kind::Mr2 => "MR2",
            Kind::Mr3 => "MR3",
            Kind::AddedToQuestion => "added-to-question",
            Kind::AddedToContext => "added-to-context",
            Kind::AddedToBoth => "added-to-both",
        }
    }

    fn about(self) -> &'static str {
        match self {
            Kind::Mr1 => "Asked about another phrase of its own statement, the model gives that phrase.",
            Kind::Mr2 => "Asked whether its own statement is true, the model says yes.",
            Kind::Mr3 => {
                "Asked about a phrase of what it affirmed, the model gives it; of what it denied, it does not."
            }
            Kind::AddedToQuestion => "An irrelevant sentence before the question leaves the answer the same.",
            Kind::AddedToContext => "An irrelevant sentence after the context leaves the answer the same.",
            Kind::AddedToBoth => {
                "Irrelevant sentences in both question and context leave the answer the same."
            }
        }
    }

    /// Why the relation does not apply to a question of this form.
    fn obstacle(self, form: Option<Form>, answers_yes_no: bool) -> Option<&'static str> {
        match (self, form) {
            (Kind::Mr2, _) if !answers_yes_no => Some(NO_YES_NO),
            (Kind::Mr1 | Kind::Mr2, Some(Form::YesNo | Form::EitherOr)) => Some("it needs a wh-question"),
            (Kind::Mr3, Some(Form::Wh) | None) if !answers_yes_no => {
                Some("it needs an either/or question, or a model that can answer yes or no")
            }
            (Kind::Mr3, Some(Form::Wh) | None) => Some("it needs a yes/no or either/or question"),
            (_, Some(Form::YesNo)) if !answers_yes_no => Some(NO_YES_NO),
            _ => None,
        }
    }

    fn relation(self, forms: &[Option<Form>], answers_yes_no: bool) -> Relation {
        let obstacles: Option<Vec<_>> =
            forms.iter().map(|&form| self.obstacle(form, answers_yes_no)).collect();
        let reason = obstacles
            .and_then(|all| all.iter().copied().find(|&own| own == NO_YES_NO).or(all.first().copied()));
        Relation { not_run: reason.map(String::from), ..Relation::new(self.name(), self.about()) }
    }
}

/// Each distinct context, read once, and the index of each question's own.
fn read_passages(questions: &[Question]) -> (Vec<Passage>, Vec<usize>) {
    let (mut texts, mut indices) = (Vec::new(), FxHashMap::default());
    let own = questions.iter().map(|question| {
        *indices.entry(&question.context).or_insert_with(|| {
            texts.push(&question.context);
            texts.len() - 1
        })
    });
    let own = own.collect();
    (texts.par_iter().map(|text| Passage::new(text)).collect(), own)
}

/// What each question and its first reference answer state, or why they state nothing.
pub fn statements(questions: &[Question]) -> Vec<Result<String, &'static str>> {
    let (passages, own) = read_passages(questions);
    let state = |(question, own): (&Question, usize)| {
        let answer = question.references.first().ok_or("it has no answer")?;
        let (statement, is_affirmed) = plan::state(&question.text, answer, &passages[own])?;
        Ok(if is_affirmed { statement.text() } else { statement.denial() })
    };
    questions.par_iter().zip(own).map(state).collect()
}

/// The report has one relation for each of `kinds`, in their order.
pub fn test(
    questions: &[Question],
    kinds: &[Kind],
    follow_ups: usize,
    model: &Model,
    existence: &Existence,
    effort: &Effort,
) -> Result<Report> {
    let forms: Vec<_> =
        questions.par_iter().map(|question| english::Question::form_of(&question.text)).collect();
    let needs_yes_no =
        kinds.contains(&Kind::Mr2) || kinds.contains(&Kind::Mr3) || forms.contains(&Some(Form::YesNo));
    let answers_yes_no = needs_yes_no && model.answers_yes_no()?;
    let mut report = Report {
        model: model.name().into(),
        inputs: questions.len(),
        relations: kinds.iter().map(|kind| kind.relation(&forms, answers_yes_no)).collect(),
        ..Report::default()
    };
    if report.relations.iter().all(|relation| relation.not_run.is_some()) {
        return Ok(report);
    }
    let (passages, own) = read_passages(questions);
    let planner = Planner { pool: Pool::new(&passages), effort, follow_ups };
    // Under a time limit, the questions go through both rounds a few at a time.
    let step = if effort.has_deadline() { 8 } else { questions.len().max(1) };
    let (mut trials, mut asked) = (Vec::new(), 0);
    for (questions, own) in questions.chunks(step).zip(own.chunks(step)) {
        let inputs: Vec<_> = questions.iter().map(|question| (&question.text, &question.context)).collect();
        let firsts = in_time(effort, &inputs, |inputs| model.answer(inputs))?;
        let mut new = Vec::new();
        for ((question, &own), first) in questions.iter().zip(own).zip(firsts) {
            let form = forms[asked];
            asked += 1;
            let first = match first {
                Ok(first) => first.text.filter(|text| !abstains(text)),
                Err(refusal) => {
                    report.skipped.add(refused(&refusal), question.place);
                    continue;
                }
            };
            for (&kind, relation) in
                kinds.iter().zip(&mut report.relations).filter(|(_, it)| it.not_run.is_none())
            {
                let cases =
                    || first.as_ref().map(|first| planner.cases(kind, question, first, &passages[own]));
                match kind.obstacle(form, answers_yes_no).map(Err).or_else(cases) {
                    None => relation.abstentions += 1,
                    Some(Err(reason)) => relation.skipped.add(reason, question.place),
                    Some(Ok(cases)) => new.extend(cases.into_iter().map(|case| (case, &passages[own]))),
                }
            }
        }
        trials.extend(Trial::run(new, model, existence, effort)?);
    }
    for (&kind, relation) in kinds.iter().zip(&mut report.relations).filter(|(_, it)| it.not_run.is_none()) {
        let own: Vec<_> = trials.iter().filter(|trial| trial.case.kind == kind).collect();
        let followed = own.chunk_by(|one, next| std::ptr::eq(one.case.source, next.case.source)).count();
        relation
            .measures
            .push(Measure::share("questions with a follow-up", followed as f64 / asked.max(1) as f64));
        tally::add(relation, &own, effort);
    }
    Ok(report)
}
