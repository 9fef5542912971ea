//! Settles a finding's level. An error must survive the rival readings, the rest of the comment, and ordinary
//! objects. Nothing here raises a level.

use super::finding::Finding;
use super::leniency::Leniency;
use super::protocol::Circumstances;
use super::rule::{Extent, Level, Levels, Rule};
use crate::javadoc::oracle::{Claim, Contract, Doubt, Firmness, Hedge, Spared};

pub fn settle<'a>(
    mut finding: Finding<'a>,
    seen: &Circumstances,
    contract: &'a Contract,
    levels: &Levels,
) -> Finding<'a> {
    finding.is_pressing = finding.rule == Rule::UndocumentedException && seen.is_plain;
    // Two sentences conflict whatever the code does, and a row of examples says just what it means.
    let is_open = finding.opponent.is_none()
        && finding.oracle.is_some_and(|oracle| !matches!(oracle.claim, Claim::Example { .. }));
    let rival = seen.rival.filter(|_| is_open).and_then(|number| contract.rivals().nth(number));
    match rival.map(|(_, rival)| (rival, &rival.doubt)) {
        Some((rival, Doubt::Fork(_))) => {
            finding.rival = Some(rival);
            finding.level = finding.level.max(levels.of(Rule::AmbiguousDoc));
            return finding;
        }
        Some((_, Doubt::Named(sentence))) => finding.leniency = Some(Leniency::Qualified(sentence.clone())),
        None => {
            let hedge = hedge(&finding, seen).filter(|_| is_open);
            let is_odd = seen.is_odd && finding.opponent.is_none();
            let qualified = hedge.map(|hedge| Leniency::Qualified(hedge.sentence.clone()));
            finding.leniency =
                qualified.or(is_odd.then_some(Leniency::OddObject)).or_else(|| inference(&finding));
        }
    }
    if finding.leniency.is_some() {
        finding.level = finding.level.max(Level::Note);
    }
    finding
}

fn inference(finding: &Finding) -> Option<Leniency> {
    match finding.oracle?.firmness {
        Firmness::Stated => None,
        Firmness::Usual if finding.extent == Some(Extent::Always) => None,
        _ => Some(Leniency::Inferred),
    }
}

fn hedge<'a>(finding: &Finding<'a>, seen: &Circumstances) -> Option<&'a Hedge> {
    let statement = finding.statement?;
    statement.hedges.iter().find(|hedge| match hedge.spares {
        Spared::Overrides => seen.is_override || statement.inherited_from.is_some(),
        Spared::SomeCalls => finding.extent != Some(Extent::Always),
    })
}
