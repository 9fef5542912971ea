//! How much of the documentation was translated, and what was not.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Write};

use serde::Serialize;

use super::advice::{self, AdviceRecord};
use super::statements::tag_and_subject;
use crate::javadoc::oracle::{Contract, Reason};
use crate::system::records::write_record;
use crate::system::terminal::printable;

/// Where a wording's text starts.
const MARGIN: usize = 20;

#[derive(Serialize)]
struct WordingRecord<'a> {
    count: usize,
    skipped: &'a str,
    tag: &'a str,
    text: &'a str,
    /// The first that has it, which the advice is about.
    member: String,
    #[serde(flatten)]
    advice: AdviceRecord<'a>,
}

#[derive(Default)]
pub struct Translated {
    members: usize,
    translated: usize,
    partial: usize,
    oracles: usize,
    by_models: usize,
    skipped: BTreeMap<Reason, usize>,
}

impl Translated {
    pub fn of(contracts: &[&Contract]) -> Translated {
        let mut coverage = Translated { members: contracts.len(), ..Translated::default() };
        for statement in contracts.iter().flat_map(|contract| &contract.statements) {
            match statement.skipped {
                Some(reason) => *coverage.skipped.entry(reason).or_default() += 1,
                None => coverage.translated += 1,
            }
            coverage.partial += usize::from(statement.partial);
            coverage.oracles += statement.oracles.len();
            coverage.by_models += statement.oracles.iter().filter(|oracle| oracle.model).count();
        }
        coverage
    }
}

impl fmt::Display for Translated {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Translated { members, translated, partial, oracles, by_models, skipped } = self;
        let all = translated + skipped.values().sum::<usize>();
        write!(
            f,
            "members: {members}; statements translated: {translated} of {all} ({partial} in part); oracles: {oracles} ({by_models} with a model)"
        )?;
        if !skipped.is_empty() {
            let reasons: Vec<_> =
                skipped.iter().map(|(reason, count)| format!("{count} {}", reason.name())).collect();
            write!(f, "\nskipped: {}", reasons.join(", "))?;
        }
        Ok(())
    }
}

/// The commonest texts that seem to claim something and gave no oracle. Inherited ones count once.
pub fn write_untranslated(
    out: &mut impl Write,
    contracts: &[&Contract],
    most: usize,
    as_records: bool,
) -> io::Result<()> {
    // Each with the first statement that has it.
    let mut counts = BTreeMap::new();
    for contract in contracts {
        for statement in contract.statements.iter().filter(|own| own.inherited_from.is_none()) {
            if let Some(reason) = statement.skipped.filter(|reason| reason.is_loss()) {
                let key = (
                    tag_and_subject(&statement.topic).0,
                    statement.text.trim_end_matches('.'),
                    reason.name(),
                );
                counts.entry(key).or_insert((0usize, &contract.member, statement)).0 += 1;
            }
        }
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|(_, (count, ..))| std::cmp::Reverse(*count));
    for ((tag, text, skipped), (count, member, statement)) in counts.into_iter().take(most) {
        let (member, advice) = (member.id(), AdviceRecord::of(statement));
        if as_records {
            write_record(out, "wording", WordingRecord { count, skipped, tag, text, member, advice })?;
        } else {
            writeln!(out, "{count:6}  {skipped:10}  @{tag} {}", printable(text))?;
            advice::write(out, statement, &" ".repeat(MARGIN))?;
        }
    }
    Ok(())
}
