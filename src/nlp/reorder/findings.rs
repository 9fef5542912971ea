//! Turns trials into violations and exported cases. Asks no model.

use serde_json::json;

use super::Trial;
use super::rewrites::Rule;
use crate::nlp::questions::Question;
use crate::nlp::{Involved, Relation, Step, Violation};

/// A longer context would bury the violation. In bytes.
const LONGEST_SHOWN: usize = 1000;

/// Counts the rewrites, and shows those that got another answer.
pub fn convict(trials: &[Trial], relation: &mut Relation) {
    for trials in trials.chunk_by(|one, other| std::ptr::eq(one.question, other.question)) {
        let Question { place, text, context, .. } = trials[0].question;
        let tests = trials.iter().filter(|trial| trial.agreement.is_some()).count() as u64;
        let context = (1..=LONGEST_SHOWN).contains(&context.len()).then(|| Step::new("context", context));
        let violation = |trial: &Trial| Violation {
            places: vec![*place],
            clarity: trial.agreement.map_or(0.0, |(score, _)| 1.0 - f64::from(score)),
            steps: [
                Step::new("original", text).noting(trial.original.as_deref().unwrap_or_default()),
                Step::new("rewrite", &trial.variant.text).noting(trial.answer.as_deref().unwrap_or_default()),
            ]
            .into_iter()
            .chain(context.clone())
            .collect(),
        };
        let found: Vec<_> = trials.iter().filter(|trial| trial.differs()).map(violation).collect();
        let violations = found.len() as u64;
        relation.tests += tests;
        relation.abstentions += trials.len() as u64 - tests;
        relation.violations += violations;
        relation.clearest.extend(found);
        relation.involved.push(Involved { place: *place, text: text.clone(), violations, tests });
    }
}

/// For `--export`.
pub fn case(trial: &Trial) -> serde_json::Value {
    let mut case = json!({
        "question": trial.question.text,
        "original_answer": trial.original,
        "variant": trial.variant.text,
        "rule": trial.variant.rule.map(Rule::name),
        "answer": trial.answer,
        "distance": trial.distance,
        "cosine": trial.cosine,
        "bleu": trial.bleu(),
        "reference_bleu": trial.reference_bleu(&trial.answer),
        "same_answer": trial.agreement.map(|(_, agrees)| agrees),
    });
    if let (Some(case), serde_json::Value::Object(place)) =
        (case.as_object_mut(), json!(trial.question.place))
    {
        case.extend(place);
    }
    case
}
