//! A getter whose `Optional` is said to be empty at times answers so, whether or not it is known when.

use crate::javadoc::java::Topic;
use crate::javadoc::oracle::{Claim, Condition, Statement};
use crate::javadoc::translate::effects::is_pure;
use crate::javadoc::translate::ground::reading::Scope;
use crate::javadoc::translate::language::List;

/// Adds to the first such statement that gave no oracle: the call returns, and its result is not null.
pub fn add(scope: &Scope, statements: &mut [Statement]) {
    let (member, lexicon) = (scope.member, &scope.language.lexicon);
    let is_getter = member.returns.is_class("java/util/Optional")
        && member.parameters.is_empty()
        && member.throws.is_empty()
        && is_pure(member, scope.symbols, lexicon)
        && statements.iter().all(|own| {
            !matches!(own.topic, Topic::Throws(_)) && !lexicon.is_mentioned(List::MentionThrowing, &own.text)
        });
    let is_unread = |own: &&mut Statement| {
        own.oracles.is_empty()
            && lexicon.is_mentioned(List::ResultEmpty, &own.text)
            && !lexicon.is_mentioned(List::WordNull, &own.text)
    };
    let result = scope.sections.first().and_then(|(section, _)| scope.checker(section).result().ok());
    if let Some((statement, result)) = statements.iter_mut().filter(|_| is_getter).find(is_unread).zip(result)
    {
        let is_there =
            Claim::Ensures { guard: Condition::TRUE, condition: Condition::null(result).negated() };
        statement.oracles = vec![is_there.into(), Claim::Accepts { guard: Condition::TRUE }.into()];
        (statement.partial, statement.skipped) = (true, None);
    }
}
