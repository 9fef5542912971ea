//! Reads a comment as one contract: finds the sentences that gave no oracle, and yet bear on those that did.
//! It changes no oracle.

mod bounds;
mod hedges;
mod origin;
mod patterns;
#[cfg(test)]
mod tests;
mod values;
mod words;

use self::hedges::Hedging;
use self::words::{has, has_after, is};
use super::ground::reading::Scope;
use super::language::text::Sentence;
use crate::english::{Token, TokenKind, tokenize};
use crate::javadoc::java::{Section, Topic};
use crate::javadoc::oracle::{Claim, Condition, Doubt, Hedge, Oracle, Reason, Rival, Spared, Statement};

pub fn add(scope: &Scope, statements: &mut [Statement]) {
    if !statements.iter().any(can_break) {
        return;
    }
    add_unread_demands(statements);
    add_looser_summary(scope, statements);
    for statement in statements.iter_mut() {
        bounds::add_rival(statement);
        origin::add_rival(statement);
        add_own_reservation(statement);
        patterns::add_rival(scope.member, statement);
    }
    for (section, sentences) in scope.sections {
        for (position, sentence) in sentences.iter().enumerate() {
            // A summary says again what the tags say.
            let is_summary = position == 0 && section.topic == Topic::Description;
            // A constant alone in a list is an entry of what introduced the list, and has no word of its own.
            let is_entry = sentence.is_item && sentence.tokens.len() == 1;
            let named =
                if is_summary || is_entry { Vec::new() } else { values::named(scope, section, sentence) };
            // A sentence that names its values spares those alone.
            let hedging =
                Hedging::of(&sentence.tokens).filter(|own| named.is_empty() || *own == Hedging::Licence);
            if named.is_empty() && hedging.is_none() {
                continue;
            }
            let text = sentence.source(&section.spans).0;
            if statements.iter().any(|own| was_read(own, section, sentence, position, &text)) {
                continue;
            }
            let previous = position.checked_sub(1).map(|at| sentences[at].source(&section.spans).0);
            for statement in statements.iter_mut().filter(|own| can_break(own) && own.text != text) {
                let follows = previous.as_ref().is_some_and(|previous| statement.text.contains(previous));
                let spares = hedging.and_then(|own| own.spares(&sentence.tokens, statement, follows));
                statement.hedges.extend(spares.map(|spares| Hedge { sentence: text.clone(), spares }));
                add_exemption(statement, &named, &text);
            }
        }
    }
}

/// A `@param` that demands something, and was not read, may rule out the calls whose results are wrong.
fn add_unread_demands(statements: &mut [Statement]) {
    let is_unread_demand = |own: &&Statement| {
        let is_unread = own.skipped.is_some_and(|reason| reason.is_loss() && reason != Reason::Stale);
        matches!(own.topic, Topic::Param { .. }) && is_unread && has("demanding", &tokenize(&own.text))
    };
    let Some(sentence) = statements.iter().find(is_unread_demand).map(Statement::as_written) else { return };
    let is_of_result = |own: &Oracle| matches!(own.claim, Claim::Ensures { .. });
    for statement in
        statements.iter_mut().filter(|own| can_break(own) && own.oracles.iter().all(is_of_result))
    {
        statement.hedges.push(Hedge { sentence: sentence.clone(), spares: Spared::SomeCalls });
    }
}

/// "Less than or equal to" in the summary takes the boundary back from a "less than" in `@return`.
fn add_looser_summary(scope: &Scope, statements: &mut [Statement]) {
    let allows_equal = |tokens: &[Token]| has_after("equal", "alternative", 1, tokens);
    let described = scope.sections.iter().find(|(section, _)| section.topic == Topic::Description);
    let Some((section, [summary, ..])) = described.map(|(section, all)| (section, &all[..])) else { return };
    if !allows_equal(&summary.tokens) {
        return;
    }
    for statement in statements.iter_mut().filter(|own| own.topic == Topic::Return && can_break(own)) {
        let tokens = tokenize(&statement.text);
        if has("than", &tokens) && !allows_equal(&tokens) {
            statement
                .hedges
                .push(Hedge { sentence: summary.source(&section.spans).0, spares: Spared::SomeCalls });
        }
    }
}

/// In "above 12 (or 13 in a leap year)", the words that were not read take back some of those that were.
fn add_own_reservation(statement: &mut Statement) {
    let throws = statement.oracles.iter().any(|own| matches!(own.claim, Claim::Throws { .. }));
    if !statement.partial || !throws {
        return;
    }
    let tokens = tokenize(&statement.text);
    let has_other_figure = tokens
        .windows(3)
        .any(|own| own[0].is("(") && is("alternative", &own[1]) && own[2].kind == TokenKind::Number);
    if has_other_figure || has("reserving", &tokens) {
        statement.hedges.push(Hedge { sentence: statement.as_written(), spares: Spared::SomeCalls });
    }
}

/// A row of examples has its own values in mind, and a precondition cannot be broken.
fn can_break(statement: &Statement) -> bool {
    use Claim::{Accepts, Ensures, Equivalent, Property, Throws};
    let is_promise = |claim: &Claim| {
        matches!(claim, Throws { .. } | Ensures { .. } | Accepts { .. } | Equivalent { .. } | Property { .. })
    };
    statement.oracles.iter().any(|oracle| is_promise(&oracle.claim))
}

/// What such a sentence says is among the oracles, which the judge reads together.
fn was_read(
    statement: &Statement,
    section: &Section,
    sentence: &Sentence,
    position: usize,
    text: &str,
) -> bool {
    let is_source = match section.topic {
        Topic::Description => statement.text == text && !statement.partial,
        _ => position == 0 && !sentence.is_aside && statement.place == section.place,
    };
    is_source && statement.topic == section.topic && !statement.oracles.is_empty()
}

/// A value that the statement names itself is one that it is meant for.
fn add_exemption(statement: &mut Statement, named: &[values::Named], sentence: &str) {
    let own = statement.text.replace(sentence, "");
    let exempt = Condition::or(named.iter().filter(|it| !it.is_in(&own)).map(|it| it.condition.clone()));
    let narrowed = |oracle: &Oracle| {
        let mut oracle = oracle.clone();
        if let Some(guard) = guard_mut(&mut oracle.claim).filter(|guard| !guard.excludes(&exempt)) {
            *guard = Condition::and([guard.clone(), exempt.not_true()]);
        }
        oracle
    };
    let oracles: Vec<_> = statement.oracles.iter().map(narrowed).collect();
    if oracles != statement.oracles {
        statement.rivals.push(Rival { doubt: Doubt::Named(sentence.into()), oracles });
    }
}

fn guard_mut(claim: &mut Claim) -> Option<&mut Condition> {
    match claim {
        Claim::Throws { guard, .. }
        | Claim::Ensures { guard, .. }
        | Claim::Accepts { guard }
        | Claim::Property { guard, .. }
        | Claim::Equivalent { guard, .. } => Some(guard),
        _ => None,
    }
}
