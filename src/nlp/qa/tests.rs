use std::rc::Rc;

use super::added::Pool;
use super::case::{Case, Expected, Reply};
use super::grade::{Answered, Grade, judge};
use super::*;

fn follow_up(family: Family, question: &Question, reply: &str) -> Option<String> {
    let (passage, effort) = (Passage::new(&question.context), Effort::default());
    let planner = Planner { pool: Pool::new(&[]), effort: &effort, follow_ups: 1 };
    let first = Rc::new(Reply::new(&question.text, reply.into(), ""));
    planner.cases(family, question, &first, &passage).ok().map(|mut cases| cases.remove(0).question)
}

fn question(text: &str, context: &str) -> Question {
    Question {
        place: crate::system::data::Place::Line(1),
        text: text.into(),
        context: context.into(),
        references: Vec::new(),
    }
}

/// The lines whose last field is not what `made` gives for the others.
fn wrong(file: &str, made: impl Fn(&[&str]) -> String) -> String {
    let lines = file.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let wrong = lines.filter_map(|line| {
        let fields: Vec<_> = line.split(" | ").collect();
        let (wanted, given) = fields.split_last().unwrap();
        Some(made(given)).filter(|made| made != wanted).map(|made| format!("{line}\n    gave {made}"))
    });
    wrong.collect::<Vec<_>>().join("\n")
}

#[test]
fn a_follow_up_says_what_the_reply_said_or_is_not_asked() {
    let made = |fields: &[&str]| {
        let [relation, asked, reply] = fields else { panic!("{fields:?}") };
        let family = if *relation == "MR1" { Family::Mr1 } else { Family::Mr2 };
        follow_up(family, &question(asked, ""), reply).unwrap_or("none".into())
    };
    let wrong = wrong(include_str!("follow_ups.txt"), made);
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn two_answers_are_a_violation_only_on_evidence() {
    let made = |fields: &[&str]| {
        let [context, asked, first, second] = fields else { panic!("{fields:?}") };
        let asked = question(asked, context.trim_start_matches('-'));
        let case = &Case {
            family: Family::AddedToQuestion,
            source: &asked,
            first: Rc::new(Reply::new(&asked.text, (*first).into(), "")),
            statement: None,
            added: None,
            question: format!("I heard that moss grows slowly on a wall. {}", asked.text),
            expected: Expected::Same,
            is_open: false,
        };
        let (passage, answer) = (&Passage::new(&asked.context), &case.read((*second).into()));
        match &judge(&[Answered { case, passage, answer }], &Existence::rules()).unwrap()[0] {
            Grade::Violated(_, conflict) => serde_json::json!(conflict).as_str().unwrap().into(),
            Grade::Undecided(_) => "undecided".into(),
            other => format!("{other:?}").to_lowercase(),
        }
    };
    let wrong = wrong(include_str!("conflicts.txt"), made);
    assert!(wrong.is_empty(), "{wrong}");
}
