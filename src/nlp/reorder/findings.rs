//! Turns pairings into violations and exported cases. Asks no model.

use serde_json::json;

use super::pairing::Pairing;
use super::rewrites::Rule;
use crate::nlp::questions::Question;
use crate::nlp::{Involved, Relation, Step, Violation};

/// A longer context would bury the violation. In bytes.
const LONGEST_SHOWN: usize = 1000;

/// Counts the rewrites, and shows those that got another answer.
pub fn convict(pairings: &[Pairing], relation: &mut Relation) {
    for pairings in pairings.chunk_by(|one, other| std::ptr::eq(one.question, other.question)) {
        let Question { place, text, context, .. } = pairings[0].question;
        let tests = pairings.iter().filter(|pairing| pairing.agreement.is_some()).count() as u64;
        let context = (1..=LONGEST_SHOWN).contains(&context.len()).then(|| Step::new("context", context));
        let violation = |pairing: &Pairing| Violation {
            places: vec![*place],
            clarity: pairing.agreement.map_or(0.0, |(score, _)| 1.0 - f64::from(score)),
            steps: [
                Step::new("original", text).noting(pairing.original.as_deref().unwrap_or_default()),
                Step::new("rewrite", &pairing.variant.text)
                    .noting(pairing.answer.as_deref().unwrap_or_default()),
            ]
            .into_iter()
            .chain(context.clone())
            .collect(),
        };
        let found: Vec<_> = pairings.iter().filter(|pairing| pairing.differs()).map(violation).collect();
        let violations = found.len() as u64;
        relation.tests += tests;
        relation.abstentions += pairings.len() as u64 - tests;
        relation.first_abstentions += pairings.iter().filter(|own| own.original.is_none()).count() as u64;
        relation.violations += violations;
        relation.clearest.extend(found);
        relation.involved.push(Involved { place: *place, text: text.clone(), violations, tests });
    }
}

/// For `--export`.
pub fn case(pairing: &Pairing) -> serde_json::Value {
    let mut case = json!({
        "question": pairing.question.text,
        "original_answer": pairing.original,
        "variant": pairing.variant.text,
        "rule": pairing.variant.rule.map(Rule::name),
        "answer": pairing.answer,
        "distance": pairing.distance,
        "cosine": pairing.cosine,
        "bleu": pairing.bleu(),
        "reference_bleu": pairing.reference_bleu(&pairing.answer),
        "drifts": pairing.drifts,
        "parts_at": pairing.parts_at(),
        "same_answer": pairing.agreement.map(|(_, agrees)| agrees),
    });
    if let (Some(case), serde_json::Value::Object(place)) =
        (case.as_object_mut(), json!(pairing.question.place))
    {
        case.extend(place);
    }
    case
}
