//! Java's `<` and `/` are wrong for numbers that a member takes as unsigned, even where its comment writes them.

use super::said::drop_misread;
use crate::javadoc::java::{Primitive, Type};
use crate::javadoc::oracle::{Arithmetic, Claim, Comparison, Condition, Statement, Value, ValueKind};
use crate::javadoc::translate::ground::reading::Scope;
use crate::javadoc::translate::language::List;

/// Drops the postconditions that order or divide two of its arguments, and those that bound a result by its bits.
pub fn drop_signed(scope: &Scope, statements: &mut [Statement]) {
    let says_so =
        |text: &str| scope.language.lexicon.is_mentioned(List::MentionUnsigned, &text.to_lowercase());
    let is_signed = |claim: &Claim| matches!(claim, Claim::Ensures { guard, condition } if is_signed(guard) || is_signed(condition));
    for statement in statements {
        let mut spans = scope.sections.iter().flat_map(|(section, _)| &section.spans);
        if statement.oracles.iter().any(|own| is_signed(&own.claim))
            && (says_so(scope.member.class.name.simple()) || spans.any(|span| says_so(&span.text)))
        {
            drop_misread(statement, is_signed);
        }
        if !statement.oracles.is_empty() && shows_all_bits(&statement.text, &scope.member.returns) {
            drop_misread(statement, |claim| claim.postcondition().is_some_and(is_bound));
        }
    }
}

/// "Between 0x00 and 0xFF" gives the bits of a `byte`, which Java then calls negative.
fn shows_all_bits(text: &str, result: &Type) -> bool {
    let digits = match result.unboxed() {
        Some(Primitive::Byte) => 2,
        Some(Primitive::Short) => 4,
        Some(Primitive::Int) => 8,
        Some(Primitive::Long) => 16,
        _ => return false,
    };
    let all = u64::MAX >> (64 - 4 * digits);
    text.split(|letter: char| !letter.is_alphanumeric()).any(|word| match word.strip_prefix("0x") {
        Some(hex) => u64::from_str_radix(hex.trim_end_matches('L'), 16) == Ok(all),
        None => word.parse() == Ok(all),
    })
}

fn is_bound(condition: &Condition) -> bool {
    match condition {
        Condition::And(parts) | Condition::Or(parts) => parts.iter().any(is_bound),
        Condition::Compare { comparison, left, .. } => {
            left.kind == ValueKind::Result && !matches!(comparison, Comparison::Equal | Comparison::NotEqual)
        }
        _ => false,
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
