//! Tests a question-answering model against its own answers: by asking recursively (Chen, Jin and
//! Xie, 2021), and by adding irrelevant sentences (Shen and others, 2022). Reads no reference answer.

mod ability;
mod added;
mod case;
mod family;
mod grade;
mod noise;
mod plan;
mod recursive;
mod stating;
mod tally;
mod trial;

use std::rc::Rc;

use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use self::added::Pool;
use self::case::Reply;
use self::family::Abilities;
pub use self::family::Family;
use self::noise::AnswerNoise;
use self::plan::Planner;
use self::trial::Trial;
use super::asking::{in_time, refused, said};
use super::passage::Passage;
use super::questions::Question;
use super::{Effort, Measure, Report};
use crate::english::{self, Existence, Form};
use crate::models::Model;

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

/// The report has one relation for each of `families`, in their order.
pub fn test(
    questions: &[Question],
    families: &[Family],
    follow_ups: usize,
    model: &Model,
    existence: &Existence,
    effort: &Effort,
) -> Result<Report> {
    let forms: Vec<_> =
        questions.par_iter().map(|question| english::Question::form_of(&question.text)).collect();
    let needs_yes_no = families.contains(&Family::Mr2)
        || families.contains(&Family::Mr3)
        || forms.contains(&Some(Form::YesNo));
    let answers_yes_no = needs_yes_no && ability::answers_yes_no(model, questions)?;
    let abilities = Abilities { answers_yes_no, takes_context: model.takes_context() };
    let mut report = Report {
        model: model.name().into(),
        inputs: questions.len(),
        relations: families.iter().map(|family| family.relation(&forms, abilities)).collect(),
        ..Report::default()
    };
    if needs_yes_no && !answers_yes_no && model.answers_yes_no().is_none() {
        report.notes.push(ability::NOT_FOUND.into());
    }
    if report.relations.iter().all(|relation| relation.not_run.is_some()) {
        return Ok(report);
    }
    let (passages, own) = read_passages(questions);
    let planner = Planner { pool: Pool::new(&passages), effort, follow_ups };
    // Under a time limit, the questions go through both rounds a few at a time.
    let step = if effort.has_deadline() { 8 } else { questions.len().max(1) };
    let (mut trials, mut asked, mut noise) = (Vec::new(), 0, AnswerNoise::default());
    for (questions, own) in questions.chunks(step).zip(own.chunks(step)) {
        let inputs: Vec<_> = questions.iter().map(|question| (&question.text, &question.context)).collect();
        let firsts = in_time(effort, &inputs, |inputs| model.answer(inputs))?;
        let (mut new, mut answered) = (Vec::new(), Vec::new());
        for ((question, &own), first) in questions.iter().zip(own).zip(firsts) {
            let form = forms[asked];
            asked += 1;
            report.silence.count(first.is_err());
            let first = match first {
                Ok(first) => {
                    said(first, &question.context).map(|text| Rc::new(Reply::new(&question.text, text, "")))
                }
                Err(refusal) => {
                    report.skipped.add(refused(&refusal), question.place);
                    continue;
                }
            };
            let first = first.filter(|reply| form != Some(Form::Wh) || !reply.is_yes_or_no());
            report.silence.count_abstention(first.is_none());
            for (&family, relation) in
                families.iter().zip(&mut report.relations).filter(|(_, it)| it.not_run.is_none())
            {
                let cases =
                    || first.as_ref().map(|first| planner.cases(family, question, first, &passages[own]));
                match family.obstacle(form, abilities).map(Err).or_else(cases) {
                    None => {
                        relation.abstentions += 1;
                        relation.first_abstentions += 1;
                    }
                    Some(Err(reason)) => relation.skipped.add(reason, question.place),
                    Some(Ok(cases)) => new.extend(cases.into_iter().map(|case| (case, &passages[own]))),
                }
            }
            answered.extend(first.map(|first| (question, first)));
        }
        let answered: Vec<_> = answered.iter().map(|(question, first)| (*question, &first.gist)).collect();
        noise.measure(&answered, model, existence, effort)?;
        trials.extend(Trial::run(new, model, existence, effort)?);
    }
    report.notes.extend(noise.note());
    for (&family, relation) in
        families.iter().zip(&mut report.relations).filter(|(_, it)| it.not_run.is_none())
    {
        let own: Vec<_> = trials.iter().filter(|trial| trial.case.family == family).collect();
        let followed = own.chunk_by(|one, next| std::ptr::eq(one.case.source, next.case.source)).count();
        relation
            .measures
            .push(Measure::share("questions with a follow-up", followed as f64 / asked.max(1) as f64));
        tally::add(relation, &own, effort);
    }
    Ok(report)
}

#[cfg(test)]
mod tests;
