//! A member whose `Optional` is said to be empty at times answers so, whether or not it is known when.

use super::said::Said;
use crate::javadoc::java::Topic;
use crate::javadoc::oracle::{Claim, Condition, Oracle, Statement, Test};
use crate::javadoc::translate::effects::is_pure;
use crate::javadoc::translate::ground::reading::Scope;
use crate::javadoc::translate::language::List;

/// Adds to the first such statement that gave no oracle for all calls: the result is not null, and a getter or a look-up returns.
pub fn add(scope: &Scope, statements: &mut [Statement]) {
    let (member, lexicon) = (scope.member, &scope.language.lexicon);
    let Some((section, _)) = scope.sections.first().filter(|_| member.returns.is_class("java/util/Optional"))
    else {
        return;
    };
    let checker = scope.checker(section);
    let may_throw = |own: &Statement| {
        matches!(own.topic, Topic::Throws(_)) || lexicon.is_mentioned(List::MentionThrowing, &own.text)
    };
    let only_looks = is_pure(member, scope.symbols, lexicon)
        && member.throws.is_empty()
        && !statements.iter().any(may_throw)
        && match &member.parameters[..] {
            [key] => {
                key.ty.is_class("java/lang/String") && lexicon.starts(List::MethodLookingUp, &member.name)
            }
            others => others.is_empty(),
        };
    let is_unread = |own: &&mut Statement| {
        matches!(own.topic, Topic::Return | Topic::Description)
            && (own.oracles.is_empty() || own.partial && own.oracles.iter().all(is_for_one_constant))
            && lexicon.is_mentioned(List::ResultEmpty, &own.text)
            && !lexicon.is_mentioned(List::WordNull, &own.text)
    };
    if let Some((statement, result)) = statements.iter_mut().find(is_unread).zip(checker.result().ok()) {
        let mut said = Said::ensuring(Condition::TRUE, Condition::null(result).negated());
        if only_looks {
            let guard = Condition::and(checker.parameters().map(|key| Condition::null(key).negated()));
            said.claim(Claim::Accepts { guard }, false);
        }
        statement.oracles.extend(said.oracles);
        (statement.partial, statement.skipped) = (true, None);
    }
}

/// "Empty for `LARGE`" leaves the other constants to the general claim.
fn is_for_one_constant(oracle: &Oracle) -> bool {
    matches!(&oracle.claim, Claim::Ensures { guard: Condition::Test { test: Test::Same(..), .. }, .. })
}
