//! "If the input contains the pattern" may ask for a match, and not for those very characters.

use super::words::has;
use crate::javadoc::java::Member;
use crate::javadoc::oracle::{Doubt, Fork, Oracle, Rival, Statement, Value, ValueKind};
use crate::javadoc::translate::ground::wording::as_words;

/// The rival asks nothing of a text in which a pattern is sought.
pub fn add_rival(member: &Member, statement: &mut Statement) {
    let is_pattern = |argument: &Value| {
        let name = argument.as_parameter().map(|index| &member.parameters[index].name);
        name.is_some_and(|name| has("pattern", &as_words(name)))
    };
    let seeks_pattern = |value: &Value| matches!(&value.kind, ValueKind::Call { arguments, .. } if arguments.iter().any(is_pattern));
    let is_literal = |own: &Oracle| {
        own.claim.postcondition().is_some()
            && own.claim.guard().is_some_and(|guard| guard.mentions(seeks_pattern))
    };
    if statement.oracles.iter().any(is_literal) {
        let oracles = statement.oracles.iter().filter(|own| !is_literal(own)).cloned().collect();
        statement.rivals.push(Rival { doubt: Doubt::Fork(Fork::Loose), oracles });
    }
}
