//! Counts one relation's trials into its results.

use serde_json::{Value, json};

use super::grade::Grade;
use super::trial::Trial;
use crate::nlp::{Effort, Involved, Relation, Violation};

/// The trials of one question stand together.
pub fn add(relation: &mut Relation, trials: &[&Trial], effort: &Effort) {
    for own in trials.chunk_by(|one, next| std::ptr::eq(one.case.source, next.case.source)) {
        let source = own[0].case.source;
        let mut involved =
            Involved { place: source.place, text: source.text.clone(), violations: 0, tests: 0 };
        for Trial { case, answer, grade, .. } in own.iter().copied() {
            match grade {
                Grade::Held => involved.tests += 1,
                Grade::Abstained => relation.abstentions += 1,
                Grade::Refused(reason) => {
                    relation.refusals += 1;
                    relation.skipped.add(reason, source.place);
                }
                Grade::Skipped(reason) => relation.skipped.add(reason, source.place),
                Grade::Undecided(reason) => relation.leave_undecided(reason, source.place),
                Grade::Violated(clarity, _) => {
                    involved.tests += 1;
                    involved.violations += 1;
                    let steps = answer.as_ref().map(|answer| case.steps(answer)).unwrap_or_default();
                    // Of two that are as clear, the shorter is the quicker to check.
                    let length: usize = steps.iter().map(|step| step.text.len()).sum();
                    let clarity = clarity / (1.0 + length as f64 / 1000.0);
                    relation.clearest.push(Violation { places: vec![source.place], clarity, steps });
                }
            }
        }
        relation.tests += involved.tests;
        relation.violations += involved.violations;
        relation.involved.push(involved);
    }
    if effort.keeps_cases {
        relation.cases = trials.iter().copied().map(record).collect();
    }
}

fn record(Trial { case, answer, grade, .. }: &Trial) -> Value {
    let evidence = if let Grade::Violated(_, conflict) = grade { Some(conflict) } else { None };
    let (grade, reason) = match grade {
        Grade::Held => ("held", None),
        Grade::Violated(..) => ("violated", None),
        Grade::Abstained => ("abstained", None),
        Grade::Refused(reason) | Grade::Skipped(reason) => ("skipped", Some(reason.as_str())),
        Grade::Undecided(reason) => ("skipped", Some(*reason)),
    };
    json!({
        "place": case.source.place,
        "question": case.source.text,
        "answer": case.first.text,
        "span": case.first.gist.span,
        "statement": case.statement,
        "follow_up": case.question,
        "context": case.context(),
        "expected": case.expectation(),
        "new_answer": answer.as_ref().map(|answer| &answer.text),
        "new_span": answer.as_ref().map(|answer| &answer.gist.span),
        "verdict": grade,
        "reason": reason,
        "evidence": evidence,
    })
}
