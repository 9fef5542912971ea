//! The report and the generated cases as JSON Lines.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::Conclusion;
use crate::nlp::Skips;
use crate::system::records::write_record;

#[derive(Serialize)]
struct Within<'a, T> {
    /// None if it is about the whole run.
    relation: Option<&'a str>,
    #[serde(flatten)]
    content: T,
}

pub fn write(out: &mut impl Write, conclusion: &Conclusion) -> io::Result<()> {
    let report = &conclusion.report;
    write_skips(out, None, &report.skipped)?;
    for own in &report.relations {
        let relation = Some(own.name.as_str());
        let measures: Map<_, _> =
            own.measures.iter().map(|one| (one.name.clone(), json!(one.value))).collect();
        let content = json!({
            "about": own.about, "status": conclusion.status(own), "not_run": own.not_run,
            "tests": own.tests, "violations": own.violations, "rate": own.rate(),
            "ties": own.ties, "abstentions": own.abstentions, "skipped": own.skipped.count(),
            "undecided": own.undecided,
            "refusals": own.refusals, "interval": own.ruling.interval, "max_rate": own.ruling.max_rate,
            "reference": own.ruling.shift, "faults": own.ruling.faults,
            "measures": measures, "tables": own.tables,
        });
        write_record(out, "relation", Within { relation, content })?;
        for content in &own.clearest {
            write_record(out, "violation", Within { relation, content })?;
        }
        for content in &own.involved {
            write_record(out, "involved", Within { relation, content })?;
        }
        write_skips(out, relation, &own.skipped)?;
    }
    for content in &report.involved {
        write_record(out, "involved", Within { relation: None, content })?;
    }
    let (tests, violations) = (conclusion.total(|own| own.tests), conclusion.total(|own| own.violations));
    let summary = json!({
        "command": report.command, "data": report.data, "model": report.model, "seed": report.seed,
        "inputs": report.inputs, "skipped": report.skipped.count(),
        "tests": tests, "violations": violations, "rate": (tests > 0).then(|| violations as f64 / tests as f64),
        "ties": conclusion.total(|own| own.ties), "abstentions": conclusion.total(|own| own.abstentions),
        "undecided": conclusion.total(|own| own.undecided),
        "max_rate": conclusion.gate.max_rate.unwrap_or(0.0), "passed": conclusion.passes(), "complete": report.is_complete,
        "refusals": report.silence.refusals, "notes": report.notes,
        "reference_model": conclusion.reference.as_ref().map(|own| &own.header.model),
    });
    write_record(out, "summary", summary)
}

fn write_skips(out: &mut impl Write, relation: Option<&str>, skips: &Skips) -> io::Result<()> {
    skips.iter().try_for_each(|(reason, places)| {
        let content = json!({"reason": reason, "count": places.len(), "places": places});
        write_record(out, "skipped", Within { relation, content })
    })
}

pub fn write_cases(out: &mut impl Write, conclusion: &Conclusion) -> io::Result<()> {
    for relation in &conclusion.report.relations {
        for case in relation.cases.iter().filter_map(Value::as_object) {
            let name = (!case.contains_key("relation")).then_some(relation.name.as_str());
            match name {
                Some(_) => write_record(out, "case", Within { relation: name, content: case })?,
                None => write_record(out, "case", case)?,
            }
        }
    }
    Ok(())
}
