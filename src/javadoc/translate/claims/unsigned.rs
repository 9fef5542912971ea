//! Java's `<` and `/` are wrong for numbers that a member takes as unsigned, even where its comment writes them.

use crate::javadoc::oracle::{Arithmetic, Claim, Comparison, Condition, Reason, Statement, Value, ValueKind};
use crate::javadoc::translate::ground::reading::Scope;
use crate::javadoc::translate::language::List;

/// Drops the postconditions that order or divide two of its arguments.
pub fn drop_signed(scope: &Scope, statements: &mut [Statement]) {
    let says_so =
        |text: &str| scope.language.lexicon.is_mentioned(List::MentionUnsigned, &text.to_lowercase());
    let is_signed = |claim: &Claim| matches!(claim, Claim::Ensures { guard, condition } if is_signed(guard) || is_signed(condition));
    for statement in statements.iter_mut().filter(|own| own.oracles.iter().any(|it| is_signed(&it.claim))) {
        let mut spans = scope.sections.iter().flat_map(|(section, _)| &section.spans);
        if says_so(scope.member.class.name.simple()) || spans.any(|span| says_so(&span.text)) {
            statement.oracles.retain(|own| !is_signed(&own.claim));
            statement.partial = true;
            statement.skipped = statement.oracles.is_empty().then_some(Reason::Ambiguous);
        }
    }
}

fn is_signed(condition: &Condition) -> bool {
    let are_arguments = |left: &Value, right: &Value| left.as_parameter().and(right.as_parameter()).is_some();
    match condition {
        Condition::And(parts) | Condition::Or(parts) => parts.iter().any(is_signed),
        Condition::Compare { comparison, left, right } if are_arguments(left, right) => {
            !matches!(comparison, Comparison::Equal | Comparison::NotEqual)
        }
        other => other.mentions(|value| {
            matches!(&value.kind, ValueKind::Arithmetic { operator: Arithmetic::Divide | Arithmetic::Remainder, left, right } if are_arguments(left, right))
        }),
    }
}
