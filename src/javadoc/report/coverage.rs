//! How much of the documentation was translated, and what was not.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Write};

use serde_json::json;

use super::statements::tag_and_subject;
use crate::javadoc::oracle::{Contract, Reason};
use crate::system::records::write_record;
use crate::system::terminal::printable;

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
    let mut counts: BTreeMap<_, usize> = BTreeMap::new();
    for statement in
        contracts.iter().flat_map(|contract| &contract.statements).filter(|s| s.inherited_from.is_none())
    {
        if let Some(reason) = statement
            .skipped
            .filter(|reason| reason.is_loss())
        {
            *counts
                .entry((
                    tag_and_subject(&statement.topic).0,
                    statement.text.trim_end_matches('.'),
                    reason.name(),
                ))
                .or_default() += 1;
        }
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    counts.into_iter().take(most).try_for_each(|((tag, text, reason), count)| match as_records {
        true => {
            write_record(out, "wording", json!({"count": count, "tag": tag, "text": text, "skipped": reason}))
        }
        false => writeln!(out, "{count:6}  {reason:10}  @{tag} {}", printable(text)),
    })
}
