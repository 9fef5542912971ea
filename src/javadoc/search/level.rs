//! Settles a finding's level. An error must survive the rival readings, the rest of the comment, and ordinary
//! objects. Nothing here raises a level.

use super::finding::Finding;
use super::leniency::Leniency;
use super::protocol::Circumstances;
use super::rule::{Extent, Level, Levels, Rule};
use crate::javadoc::java::{Class, Member, Symbols, Topic, Type};
use crate::javadoc::oracle::{
    Claim, Comparison, Condition, Contract, Doubt, Firmness, Hedge, Reason, Spared, Statement, ValueKind,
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
            let is_odd = seen.is_odd && finding.opponent.is_none();
            let qualified = hedge.map(|hedge| Leniency::Qualified(hedge.sentence.clone()));
            let is_alone = !seen.is_override && stands_alone(&finding.member.class, symbols);
            finding.leniency = qualified
                .or(is_odd.then_some(Leniency::OddObject))
                .or_else(|| inference(&finding, contract, is_alone));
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

/// Whether its own comments are all that the project says of it. In a hierarchy, other types give its verbs and its
/// getters their meanings, and a subclass may do nothing, wrap what it is given, or count something else.
fn stands_alone(class: &Class, symbols: &Symbols) -> bool {
    let ancestors = symbols.supertypes(&class.name);
    !class.modifiers.is_abstract && ancestors.iter().skip(1).all(|own| symbols.is_in_jdk_package(&own.name))
}

/// What a reading has filled in or passed over is trusted only in a class that stands alone. What a verb usually means
/// is not trusted either where the comment goes on to say much that was not read.
fn inference(finding: &Finding, contract: &Contract, is_alone: bool) -> Option<Leniency> {
    let (oracle, statement) = finding.oracle.zip(finding.statement).filter(|own| own.0.proposal.is_none())?;
    let never_holds = finding.extent == Some(Extent::Always);
    let is_unread =
        |own: &&Statement| !matches!(own.topic, Topic::Throws(_)) && own.skipped.is_some_and(Reason::is_loss);
    let unread = contract.statements.iter().filter(is_unread).count();
    match (oracle.firmness, &oracle.claim) {
        (Firmness::Stated, Claim::Ensures { guard, condition }) if !condition.is_about_null() => {
            let is_unguarded =
                guard.conjuncts().iter().all(|own| *own == Condition::TRUE || own.negated().is_null_test());
            if never_holds && is_unguarded && !is_alone && statement.is_open() {
                return Some(Leniency::ReadInPart);
            }
            let is_general = finding.member.class.modifiers.is_abstract || statement.inherited_from.is_some();
            (is_general && !is_unguarded && leaves_out_receiver(finding.member, guard))
                .then_some(Leniency::Inferred)
        }
        (Firmness::Stated, _) => None,
        (Firmness::Usual, _) if never_holds && is_alone && unread < 2 && !is_retired(finding.member) => None,
        _ => Some(Leniency::Inferred),
    }
}

/// A deprecated setter is often kept as one that does nothing.
fn is_retired(member: &Member) -> bool {
    member.is_deprecated() || member.comment.as_ref().is_some_and(|own| own.text.contains("@deprecated"))
}

/// An object that is asked about its arguments, as a comparator is, has its own idea of "less" or "an array".
fn leaves_out_receiver(member: &Member, guard: &Condition) -> bool {
    !member.modifiers.is_static
        && member.returns == Type::BOOLEAN
        && !guard.mentions(|value| value.kind == ValueKind::This)
        && !guard.disjuncts().iter().any(Condition::is_null_test)
}

fn hedge<'a>(finding: &Finding<'a>, seen: &Circumstances) -> Option<&'a Hedge> {
    let statement = finding.statement?;
    statement.hedges.iter().find(|hedge| match hedge.spares {
        Spared::Overrides => seen.is_override || statement.inherited_from.is_some(),
        Spared::SomeCalls => finding.extent != Some(Extent::Always),
    })
}
