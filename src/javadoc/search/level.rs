//! Settles a finding's level. An error must survive the rival readings, the rest of the comment, and ordinary
//! objects. Nothing here raises a level.

use super::finding::Finding;
use super::inference::inference;
use super::leniency::Leniency;
use super::protocol::Circumstances;
use super::rule::{Extent, Level, Levels, Rule};
use crate::javadoc::java::Symbols;
use crate::javadoc::oracle::{
    Claim, Comparison, Condition, Contract, Doubt, Firmness, Hedge, Spared, ValueKind,
};

pub fn settle<'a>(
    mut finding: Finding<'a>,
    seen: &Circumstances,
    contract: &'a Contract,
    levels: &Levels,
    symbols: &Symbols,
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
            // A count or an index that is negative at times was given so, or the object was driven past its end.
            let is_odd = seen.is_odd || rival.oracles.is_empty() && demands_no_negative(&finding);
            finding.leniency = is_odd.then_some(Leniency::OddObject);
            return finding;
        }
        Some((_, Doubt::Named(sentence))) => finding.leniency = Some(Leniency::Qualified(sentence.clone())),
        None => {
            let hedge = hedge(&finding, seen).filter(|_| is_open);
            // What only the names suggest was hardly meant for a null, a negative or a huge input.
            let is_by_name = finding.oracle.is_some_and(|own| own.firmness == Firmness::Suggested);
            let is_odd = (seen.is_odd || is_by_name && !seen.is_plain) && finding.opponent.is_none();
            let qualified = hedge.map(|hedge| Leniency::Qualified(hedge.sentence.clone()));
            finding.leniency = qualified
                .or(is_odd.then_some(Leniency::OddObject))
                .or_else(|| inference(&finding, contract, seen.is_override, symbols));
        }
    }
    if finding.leniency.is_some() {
        finding.level = finding.level.max(Level::Note);
    }
    finding
}

fn demands_no_negative(finding: &Finding) -> bool {
    matches!(finding.oracle.and_then(|oracle| oracle.claim.postcondition()),
        Some(Condition::Compare { comparison: Comparison::GreaterOrEqual, left, right })
            if left.kind == ValueKind::Result && right.number() == Some(0.0))
}

fn hedge<'a>(finding: &Finding<'a>, seen: &Circumstances) -> Option<&'a Hedge> {
    let statement = finding.statement?;
    statement.hedges.iter().find(|hedge| match hedge.spares {
        Spared::Overrides => seen.is_override || statement.inherited_from.is_some(),
        Spared::SomeCalls => finding.extent != Some(Extent::Always),
    })
}
