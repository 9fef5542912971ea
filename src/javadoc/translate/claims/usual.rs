//! Makes oracles of what a result usually is: "the sorted names", where no case such as "null if ..." applies.

use super::case::Case;
use super::said::Said;
use crate::javadoc::java::Topic;
use crate::javadoc::oracle::{Claim, Comparison, Condition, Hedge, Spared, Statement, Test, ValueKind};
use crate::javadoc::translate::ground::meaning::Meaning;
use crate::javadoc::translate::ground::reading::Scope;
use crate::javadoc::translate::language::List;

/// Whether the outcome says what the result is like, and not which value it is.
pub fn is_depicted(outcome: &Meaning) -> bool {
    outcome.sufficient == Condition::Constant(false)
        && !outcome.is_unknown()
        && !outcome.necessary.is_about_null()
}

/// The outcome, where none of the other cases applies. Where it is not known when a case applies, its result is
/// allowed on any call. Nothing is said if neither is known.
pub fn promise<'c>(
    scope: &Scope,
    outcome: &Meaning,
    others: impl Iterator<Item = &'c Case>,
    said: &mut Said,
) {
    let (mut guards, mut alternatives) = (Vec::new(), Vec::new());
    // A count has the same sentinel for causes that go unsaid, and a map gives null for what it lacks.
    let is_count =
        matches!(outcome.necessary, Condition::Compare { comparison: Comparison::GreaterOrEqual, .. });
    let is_lookup = matches!(&outcome.necessary, Condition::Test { test: Test::Equal(_, old), .. }
        if matches!(old.kind, ValueKind::Old(_)) && !outcome.necessary.parameters().is_empty());
    for case in others {
        match case {
            Case::When { outcome: other, .. } | Case::Plain(other) | Case::Perhaps(other)
                if is_lookup && other.necessary.is_null_test() => {}
            Case::When { guard, outcome: other, .. } if guard.necessary != Condition::TRUE && !is_count => {
                guards.push(guard.necessary.negated())
            }
            Case::When { outcome: other, .. }
            | Case::Only { outcome: other, .. }
            | Case::Otherwise(other)
            | Case::Plain(other)
            | Case::Perhaps(other) => alternatives.push(other.necessary.clone()),
            Case::Remark(_) => {}
        }
    }
    alternatives.retain(|other| *other == Condition::TRUE || !other.excludes(&outcome.necessary.negated()));
    let parts = outcome.necessary.conjuncts().iter();
    let whole =
        Condition::and(parts.map(|part| Condition::or([part].into_iter().chain(&alternatives).cloned())));
    let known = said.oracles.len();
    ensure(Condition::and(guards), &whole, outcome.model, said);
    if said.oracles.len() == known {
        said.lose(crate::javadoc::oracle::Reason::Ambiguous);
    }
    scope.usual.borrow_mut().extend(said.oracles[known..].iter().map(|oracle| oracle.claim.clone()));
}

/// What a demand asks of the inputs goes into its guard, so that a call that it spares does not count as a test of it.
pub fn ensure(guard: Condition, condition: &Condition, model: bool, said: &mut Said) {
    let mut groups: Vec<(Condition, Vec<Condition>)> = Vec::new();
    for part in condition.conjuncts() {
        let (after, before): (Vec<_>, Vec<_>) = part.disjuncts().iter().partition(|own| own.looks_back());
        let needs = after.iter().flat_map(|own| own.conjuncts()).flat_map(Condition::prerequisites);
        let needs = needs.filter(|need| !need.looks_back() && !need.slots().is_empty());
        let own = Condition::and(
            [guard.clone()].into_iter().chain(before.into_iter().map(Condition::negated)).chain(needs),
        );
        if after.iter().any(|one| after.contains(&&one.negated())) {
            continue;
        }
        let demand = Condition::or(after.into_iter().cloned());
        match groups.iter_mut().find(|(known, _)| *known == own) {
            Some((_, demands)) => demands.push(demand),
            None => groups.push((own, vec![demand])),
        }
    }
    groups.into_iter().for_each(|(guard, demands)| said.ensure(guard, Condition::and(demands), model));
}

/// Lets the usual results give way to the cases of other sentences, and to those that were not read.
pub fn give_way(scope: &Scope, statements: &mut [Statement]) {
    let usual = scope.usual.take();
    let has_usual = |statement: &Statement| statement.oracles.iter().any(|own| usual.contains(&own.claim));
    if !statements.iter().any(has_usual) {
        return;
    }
    let mut cases = Vec::new();
    for (position, statement) in statements.iter().enumerate() {
        for oracle in statement.oracles.iter().filter(|own| !usual.contains(&own.claim)) {
            if let Claim::Ensures { guard, condition } = &oracle.claim
                && *guard != Condition::TRUE
                && condition.mentions(|value| value.kind == ValueKind::Result)
                && !condition.is_about_null()
            {
                cases.push((position, guard.not_true(), condition.clone()));
            }
        }
    }
    let hedges = unread_cases(scope, statements);
    let mut narrowed = Vec::new();
    for (position, statement) in statements.iter_mut().enumerate().filter(|(_, own)| has_usual(own)) {
        let own = statement.text.clone();
        statement.hedges.extend(hedges.iter().filter(|hedge| hedge.sentence != own).cloned());
        for oracle in statement.oracles.iter_mut().filter(|own| usual.contains(&own.claim)) {
            if let Claim::Ensures { guard, condition } = &mut oracle.claim {
                // A case whose result is allowed anyway takes nothing away.
                let others = cases
                    .iter()
                    .filter(|(at, _, result)| *at != position && !condition.disjuncts().contains(result));
                let others = others.map(|(_, spared, _)| spared.clone());
                *guard = Condition::and([guard.clone()].into_iter().chain(others)).simplified();
            }
            narrowed.push(oracle.claim.clone());
        }
        statement.oracles.retain(|own| own.claim.guard() != Some(&Condition::Constant(false)));
    }
    scope.usual.replace(narrowed);
}

fn unread_cases(scope: &Scope, statements: &[Statement]) -> Vec<Hedge> {
    let lexicon = &scope.language.lexicon;
    let mut hedges = Vec::new();
    for (section, sentences) in scope.sections.iter().filter(|(own, _)| own.topic == Topic::Description) {
        for sentence in sentences.iter().filter(|own| own.has_word_of(List::ResultExcepting, lexicon)) {
            let text = sentence.source(&section.spans).0;
            let is_read =
                statements.iter().any(|own| own.text == text && !own.oracles.is_empty() && !own.partial);
            if !is_read && !lexicon.is_mentioned(List::MentionThrowing, &text) {
                hedges.push(Hedge { sentence: text, spares: Spared::SomeCalls });
            }
        }
    }
    hedges
}
