//! How one member was read, as `explain` prints it.

use std::io::{self, Write};

use serde_json::json;

use super::{advice, statements};
use crate::javadoc::oracle::Reason;
use crate::javadoc::translate::{Answer, Explanation, Question};
use crate::system::records::write_record;
use crate::system::terminal::printable;

pub fn write_text(out: &mut impl Write, explanation: &Explanation) -> io::Result<()> {
    let Explanation { contract, derivations, guesses } = explanation;
    statements::write_heading(out, &contract.member)?;
    for statement in &contract.statements {
        statements::write_statement(out, &contract.member, statement)?;
        if statement.partial || statement.skipped.is_some_and(Reason::is_loss) {
            advice::write_correction(out, &contract.member, statement, "        ")?;
        }
    }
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
        let verdict = if answer.is_accepted { "accepted" } else { "rejected" };
        let [forward, backward] = answer.entailment;
        writeln!(out, "\n  model: \"{}\"", printable(&question.key))?;
        writeln!(
            out,
            "      nearest of {}: \"{}\"",
            question.candidates.len(),
            printable(nearest(question, answer))
        )?;
        writeln!(
            out,
            "      cosine {:.2}, margin {:.2}, entailment {forward:.2} and back {backward:.2}: {verdict}",
            answer.similarity, answer.margin
        )?;
    }
    writeln!(out)
}

pub fn write_records(out: &mut impl Write, explanation: &Explanation) -> io::Result<()> {
    statements::write_records(out, &[&explanation.contract])?;
    for derivation in &explanation.derivations {
        let candidates = derivation
            .candidates
            .iter()
            .map(|c| json!({"term": c.term, "cost": c.cost, "unread": c.unread, "chosen": c.is_chosen}));
        let candidates: Vec<_> = candidates.collect();
        let content =
            json!({"line": derivation.line, "sentence": derivation.sentence, "candidates": candidates});
        write_record(out, "derivation", content)?;
    }
    explanation.guesses.iter().try_for_each(|(question, answer)| {
        let record = json!({
            "wording": question.key, "nearest": nearest(question, answer),
            "cosine": answer.similarity, "margin": answer.margin, "entailment": answer.entailment,
            "accepted": answer.is_accepted,
        });
        write_record(out, "guess", record)
    })
}

fn nearest<'a>(question: &'a Question, answer: &Answer) -> &'a str {
    let candidate = &question.candidates[answer.nearest];
    candidate.denial.as_ref().filter(|_| answer.is_denied).unwrap_or(&candidate.key)
}
