//! Proposals as text and as records.

use std::io::{self, Write};

use serde::Serialize;

use super::answers::Answered;
use crate::javadoc::proposals::{Entry, Reading, Sentence, Status, StoredFault};
use crate::system::records::write_record;
use crate::system::terminal::printable;
use crate::system::wording::counted;

/// What came of a proposal's trial.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fate {
    Held,
    Suspected,
    Suggested,
    ToRepair,
    Vetoed,
    Duplicate,
    /// The next run tries it again.
    Untried,
}

#[derive(Serialize)]
pub struct Row {
    pub id: String,
    class: String,
    member: String,
    text: String,
    by: Option<String>,
    #[serde(rename = "status")]
    pub fate: Fate,
    #[serde(flatten)]
    reading: Reading,
    why: Option<String>,
    fault: Option<StoredFault>,
}

impl Fate {
    /// None if it is not kept.
    pub(super) fn status(self) -> Option<Status> {
        match self {
            Self::Held => Some(Status::Held),
            Self::Suspected => Some(Status::Suspected),
            Self::Suggested => Some(Status::Suggested),
            Self::ToRepair => Some(Status::ToRepair),
            Self::Untried => Some(Status::Untried),
            Self::Vetoed | Self::Duplicate => None,
        }
    }
}

impl Row {
    pub(super) fn new(class: &str, sentence: &Sentence, entry: &Entry, fate: Fate) -> Self {
        let Sentence { member, text, by, .. } = sentence;
        let Entry { id, reading, why, fault, .. } = entry.clone();
        let (member, text, by) = (member.clone(), text.clone(), by.clone());
        Self { id, class: class.into(), member, text, by, fate, reading, why, fault }
    }

    fn write(&self, out: &mut impl Write, label: &str) -> io::Result<()> {
        writeln!(out, "{label} {}: {}", self.id, printable(&format!("{}#{}", self.class, self.member)))?;
        let mut facts = vec![("documented", &*self.text)];
        // A property's reproducer has its code.
        if matches!(self.reading, Reading::Oracle(_)) || self.fault.is_none() {
            facts.push(("read as", self.reading.text()));
        }
        facts.extend(self.why.as_deref().map(|why| ("why", why)));
        facts.extend(
            self.fault.iter().flat_map(|own| [("observed", &*own.observed), ("reproducer", &own.reproducer)]),
        );
        for (name, text) in facts {
            let lines: Vec<_> = text.lines().map(|line| printable(&line.replace('\t', "    "))).collect();
            writeln!(out, "   = {name}: {}", lines.join(&format!("\n{}", " ".repeat(name.len() + 7))))?;
        }
        writeln!(out)
    }
}

pub fn write_records(out: &mut impl Write, rows: &[Row]) -> io::Result<()> {
    rows.iter().try_for_each(|row| write_record(out, "proposal", row))
}

/// Those that await a decision, and with `vetoes` those that were vetoed.
pub fn write_text(out: &mut impl Write, rows: &[Row], vetoes: bool) -> io::Result<()> {
    let kinds =
        [(Fate::Vetoed, "vetoed"), (Fate::Suggested, "suggestion"), (Fate::Suspected, "suspected fault")];
    for (fate, label) in kinds.into_iter().filter(|own| vetoes || own.0 != Fate::Vetoed) {
        rows.iter().filter(|row| row.fate == fate).try_for_each(|row| row.write(out, label))?;
    }
    if rows.iter().any(|row| matches!(row.fate, Fate::Suspected | Fate::Suggested)) {
        writeln!(
            out,
            "If the text means it, run `docoracle review --accept ID`. If not, run `docoracle review --reject ID`."
        )?;
    }
    Ok(())
}

pub fn write_summary(out: &mut impl Write, answered: &Answered, rows: &[Row]) -> io::Result<()> {
    let Answered { with_checks, with_nothing, unusable, unanswered } = *answered;
    let sentences = [
        (with_checks, "with checks"),
        (with_nothing, "with nothing to check"),
        (unusable, "with no usable answer"),
        (unanswered, "not answered"),
    ];
    write_counts(out, "asked about", "sentence", &sentences)?;
    let count = |fate| rows.iter().filter(|row| row.fate == fate).count();
    let proposals = [
        (count(Fate::Held), "held"),
        (count(Fate::Suspected), "suspected"),
        (count(Fate::Suggested), "suggested"),
        (count(Fate::ToRepair), "to repair"),
        (count(Fate::Vetoed), "vetoed"),
        (count(Fate::Duplicate), "said already"),
        (count(Fate::Untried), "left for a run in which their classes load"),
    ];
    write_counts(out, "judged", "proposal", &proposals)
}

fn write_counts(out: &mut impl Write, verb: &str, noun: &str, counts: &[(usize, &str)]) -> io::Result<()> {
    let parts: Vec<_> =
        counts.iter().filter(|own| own.0 > 0).map(|(count, what)| format!("{count} {what}")).collect();
    if parts.is_empty() {
        return Ok(());
    }
    writeln!(
        out,
        "{verb} {}: {}",
        counted(counts.iter().map(|own| own.0).sum::<usize>(), noun),
        parts.join(", ")
    )
}
