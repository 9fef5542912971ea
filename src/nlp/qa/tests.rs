use std::rc::Rc;

use super::added::Pool;
use super::case::{Case, Reply};
use super::grade::{Answered, Grade, judge};
use super::*;

fn follow(
    family: Family,
    question: &Question,
    reply: &str,
    test: impl FnOnce(Option<Case>, &Passage) -> String,
) -> String {
    let (passage, effort) = (Passage::new(&question.context), Effort::default());
    let planner = Planner { pool: Pool::new(&[]), effort: &effort, follow_ups: 1 };
    let first = Rc::new(Reply::new(&question.text, reply.into(), ""));
    test(planner.cases(family, question, &first, &passage).ok().map(|mut cases| cases.remove(0)), &passage)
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
        follow(family, &question(asked, ""), reply, |case, _| {
            case.map_or("none".into(), |case| case.question)
        })
    };
    let wrong = wrong(include_str!("follow_ups.txt"), made);
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn two_answers_that_may_both_be_right_are_no_violation() {
    let made = |fields: &[&str]| {
        let [context, asked, first, second] = fields else { panic!("{fields:?}") };
        follow(Family::AddedToContext, &question(asked, context), first, |case, passage| {
            let case = &Case { added: Some("Moss grows slowly on a wall.".into()), ..case.unwrap() };
            let answer = &case.read((*second).into());
            let grade = match judge(&[Answered { case, passage, answer }], &Existence::rules()).unwrap()[0] {
                Grade::Held => "held",
                Grade::Violated(_) => "violated",
                Grade::Abstained => "abstained",
                Grade::Skipped(_) | Grade::Refused(_) => "skipped",
            };
            grade.into()
        })
    };
    let wrong = wrong(include_str!("rivals.txt"), made);
    assert!(wrong.is_empty(), "{wrong}");
}
