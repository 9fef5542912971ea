//! Turns trials into counts and violations, once the model has repeated them. Knows no task's outputs.

use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::Result;
use serde_json::{Value, json};

use super::figures;
use super::judge::{Case, Judge, Stability};
use crate::models::Model;
use crate::nlp::asking::{Input, in_time};
use crate::nlp::conflict::UNDECIDED;
use crate::nlp::task::Task;
use crate::nlp::trials::{Trial, Trials, unchanged};
use crate::nlp::{Effort, Involved, Relation, Report, Share, Step, Violation};

/// How often a model whose answers vary must repeat a violation.
const CONFIRMATIONS: usize = 4;
/// A longer second text that did not change would bury the violation. In bytes.
const LONGEST_SHOWN: usize = 1000;

/// `varies` says that the model is known to answer at random.
pub fn decide<J: Judge>(
    judge: &J,
    model: &Model,
    task: Task,
    Trials { mut report, by_change, .. }: Trials<J::Reply>,
    varies: bool,
    effort: &Effort,
) -> Result<Report> {
    let mut all = Vec::new();
    for trials in by_change {
        let verdicts = judge.verdicts(&trials)?;
        all.push(Vec::from_iter(
            trials.into_iter().zip(verdicts).map(|(trial, verdict)| Case { trial, verdict }),
        ));
    }
    if !model.is_deterministic() {
        confirm(judge, &model.afresh(), &mut all, varies || model.samples(), effort)?;
    }
    for (relation, cases) in report.relations.iter_mut().zip(&all) {
        tally(judge, task, relation, cases, effort);
    }
    let mut counts = BTreeMap::<_, (u64, u64)>::new();
    for Case { trial, verdict } in all.iter().flatten().filter(|case| case.verdict.is_test()) {
        let count = counts.entry((trial.input.place, &trial.input.text)).or_default();
        *count = (count.0 + 1, count.1 + u64::from(verdict.is_violated()));
    }
    for ((place, text), (tests, violations)) in counts.into_iter().filter(|(_, count)| count.1 > 0) {
        report.involved.push(Involved { place, text: text.clone(), violations, tests });
    }
    Ok(report)
}

/// Asks each violation again, so that the model's own randomness is not taken for one.
fn confirm<J: Judge>(
    judge: &J,
    model: &Model,
    all: &mut [Vec<Case<J::Reply>>],
    mut varies: bool,
    effort: &Effort,
) -> Result<()> {
    for _ in 0..CONFIRMATIONS {
        let open: Vec<_> = all.iter_mut().flatten().filter(|case| case.verdict.is_violated()).collect();
        let texts: Vec<_> =
            open.iter().flat_map(|case| [unchanged(case.trial.input), case.trial.changed()]).collect();
        let mut replies = in_time(effort, &texts, |asked| judge.ask(model, asked))?.into_iter();
        let (mut answered, mut again) = (Vec::new(), Vec::new());
        for (case, texts) in open.into_iter().zip(texts.chunks(2)) {
            match replies.next().zip(replies.next()) {
                Some((Ok(before), Ok(after))) => {
                    again.push(Trial { before: Rc::new(before), after, ..case.trial });
                    answered.push((case, texts));
                }
                Some(_) => (case.verdict, varies) = (Stability::Unsteady, true),
                None => break,
            }
        }
        let mut sides = Vec::new();
        for ((Case { trial, .. }, texts), now) in answered.iter().map(|own| (&*own.0, own.1)).zip(&again) {
            sides.extend([
                (&*texts[0].0, &*trial.before, &*now.before),
                (&*texts[1].0, &trial.after, &now.after),
            ]);
        }
        let (repeats, verdicts) = (judge.repeats(&sides)?, judge.verdicts(&again)?);
        for (((case, _), repeats), verdict) in answered.into_iter().zip(repeats.chunks(2)).zip(verdicts) {
            if repeats.contains(&false) || !verdict.is_violated() {
                (case.verdict, varies) = (Stability::Unsteady, true);
            }
        }
        if !varies {
            break;
        }
    }
    Ok(())
}

fn tally<J: Judge>(
    judge: &J,
    task: Task,
    relation: &mut Relation,
    cases: &[Case<J::Reply>],
    effort: &Effort,
) {
    for own in cases.chunk_by(|one, other| std::ptr::eq(one.trial.input, other.trial.input)) {
        let input = own[0].trial.input;
        let (mut tests, mut violated) = (0, Vec::new());
        for Case { trial, verdict } in own {
            tests += u64::from(verdict.is_test());
            match *verdict {
                Stability::Held => {}
                Stability::Violated(clarity) => violated.push((clarity, trial)),
                Stability::Tied => relation.ties += 1,
                Stability::Abstained => {
                    relation.abstentions += 1;
                    relation.first_abstentions += u64::from(J::abstains(&trial.before));
                }
                Stability::Undecided => relation.leave_undecided(UNDECIDED, input.place),
                Stability::Unsteady => {
                    relation.skipped.add("the model answers otherwise when asked again", input.place)
                }
                Stability::Skipped(reason) => relation.skipped.add(reason, input.place),
            }
        }
        relation.tests += tests;
        relation.violations += violated.len() as u64;
        relation.shares.push(Share::new(&[&input.text, &input.second], tests, violated.len() as u64));
        let clearest = violated.into_iter().max_by(|one, other| one.0.total_cmp(&other.0));
        relation.clearest.extend(clearest.map(|(clarity, trial)| Violation {
            places: vec![input.place],
            clarity,
            steps: steps(task, trial, judge.notes(trial)),
        }));
    }
    if effort.keeps_cases {
        relation.cases = cases.iter().map(|case| exported(judge, task, case)).collect();
    }
    relation.tables.extend(figures::by_new_name(cases));
    judge.illustrate(cases, relation);
}

/// A text that did not change is shown once. Each changed one follows its original, which the page compares it with.
fn steps<R>(task: Task, trial: &Trial<R>, [before, after]: [String; 2]) -> Vec<Step> {
    let (Input { text, second, .. }, (new_text, new_second)) = (trial.input, trial.changed());
    let (role, Some(second_role)) = task.roles() else {
        return vec![
            Step::new("original", text).noting(before),
            Step::new("changed", new_text).noting(after),
        ];
    };
    let second = &**second;
    let shown = |role, text: &str| (1..=LONGEST_SHOWN).contains(&text.len()).then(|| Step::new(role, text));
    let both = |role, old: &str, new: &str| [Step::new(role, old), Step::new("changed", new)];
    let noted = |[old, new]: [Step; 2]| [old.noting(before), new.noting(after)];
    match (new_text != *text, new_second != second) {
        (_, false) => {
            noted(both(role, text, &new_text)).into_iter().chain(shown(second_role, second)).collect()
        }
        (false, true) => {
            [Step::new(role, text)].into_iter().chain(noted(both(second_role, second, &new_second))).collect()
        }
        (true, true) => [both(role, text, &new_text), noted(both(second_role, second, &new_second))].concat(),
    }
}

fn exported<J: Judge>(judge: &J, task: Task, Case { trial, verdict }: &Case<J::Reply>) -> Value {
    let ((role, second_role), (text, second)) = (task.roles(), trial.changed());
    let reason = match verdict {
        Stability::Undecided => Some(UNDECIDED),
        Stability::Skipped(reason) => Some(*reason),
        _ => None,
    };
    let verdict = match verdict {
        Stability::Held => "held",
        Stability::Violated(_) => "violated",
        Stability::Tied => "tied",
        Stability::Abstained => "abstained",
        Stability::Unsteady => "unsteady",
        Stability::Undecided | Stability::Skipped(_) => "skipped",
    };
    let mut case =
        json!({"place": trial.input.place, role: trial.input.text, "changed": text, "verdict": verdict});
    if let Some(reason) = reason {
        case["reason"] = json!(reason);
    }
    if let Some(role) = second_role {
        case[role] = json!(trial.input.second);
        case[format!("changed_{role}")] = json!(second);
    }
    case[J::REPLY] = judge.exported(&trial.before);
    case[format!("changed_{}", J::REPLY)] = judge.exported(&trial.after);
    case
}
