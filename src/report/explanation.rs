//! How one member was read, as `explain` prints it.

use std::io::{self, Write};

use serde_json::json;

use super::statements::{self, printable};
use crate::translate::Explanation;

pub fn write_text(out: &mut impl Write, explanation: &Explanation) -> io::Result<()> {
    let Explanation { contract, derivations, guesses } = explanation;
    statements::write_heading(out, &contract.member)?;
    contract
        .statements
        .iter()
        .try_for_each(|statement| statements::write_statement(out, &contract.member, statement))?;
    if contract.statements.is_empty() {
        writeln!(out, "  no tag, and no sentence that claims anything")?;
    }
    for derivation in derivations {
        writeln!(out, "\n  \"{}\"", printable(&derivation.sentence))?;
        if derivation.candidates.is_empty() {
            writeln!(out, "      no parse")?;
        }
        for candidate in &derivation.candidates {
            let mark = if candidate.is_chosen { '*' } else { ' ' };
            writeln!(
                out,
                "    {mark} unread {:2}  cost {:3}  {}",
                candidate.unread,
                candidate.cost,
                printable(&candidate.term)
            )?;
        }
    }
    for (question, answer) in guesses {
        let (candidate, denial) = &question.candidates[answer.nearest];
        let verdict = if answer.is_accepted() { "accepted" } else { "rejected" };
        writeln!(out, "\n  model: \"{} {}\"", question.subject, printable(&question.wording))?;
        let wording = if answer.is_denied { denial } else { candidate };
        writeln!(
            out,
            "      nearest of {}: \"{wording}\", cosine {:.2}, entailment {:.2}: {verdict}",
            question.candidates.len(),
            answer.similarity,
            answer.entailment
        )?;
    }
    writeln!(out)
}

pub fn write_records(out: &mut impl Write, explanation: &Explanation) -> io::Result<()> {
    statements::write_records(out, std::slice::from_ref(&explanation.contract))?;
    for derivation in &explanation.derivations {
        let candidates = derivation
            .candidates
            .iter()
            .map(|c| json!({"term": c.term, "cost": c.cost, "unread": c.unread, "chosen": c.is_chosen}));
        let candidates: Vec<_> = candidates.collect();
        writeln!(
            out,
            "{}",
            json!({"schema": 1, "record": "derivation", "line": derivation.line, "sentence": derivation.sentence, "candidates": candidates})
        )?;
    }
    explanation.guesses.iter().try_for_each(|(question, answer)| {
        let (candidate, denial) = &question.candidates[answer.nearest];
        let record = json!({
            "schema": 1, "record": "guess", "wording": question.wording, "nearest": if answer.is_denied { denial } else { candidate },
            "cosine": answer.similarity, "entailment": answer.entailment, "accepted": answer.is_accepted(),
        });
        writeln!(out, "{record}")
    })
}
