//! Conditions as JUnit's assertions.

use crate::javadoc::java::{Primitive, Type};
use crate::javadoc::oracle::{Comparison, Condition, Property, Style, Test, Value, ValueKind};

/// One for each of its parts.
pub fn assertions(condition: &Condition, style: &Style) -> Vec<String> {
    let mut lines = Vec::new();
    for part in condition.conjuncts().iter().filter(|part| **part != Condition::TRUE) {
        // With its null checks apart, an equality can show both of its sides.
        let needs = style.prerequisites(part);
        let is_equality = matches!(part, Condition::Test { test: Test::Equal(..), expected: true })
            || telling(part, style).is_some_and(|own| own.starts_with("assertEquals"));
        let own = match is_equality && needs.iter().all(|need| need.negated().is_null_test()) {
            true => {
                needs.iter().filter(|need| is_outcome(need)).chain([part]).map(|it| bare(it, style)).collect()
            }
            false => vec![assertion(part, style)],
        };
        for line in own {
            if !lines.contains(&line) {
                lines.push(line);
            }
        }
    }
    lines
}

/// A test has made its own arguments, and what it read before the call is no part of the outcome.
fn is_outcome(need: &Condition) -> bool {
    let is_argument =
        matches!(need, Condition::Test { test: Test::Null(value), .. } if value.slot().is_some());
    !is_argument && !need.mentions(|value| matches!(value.kind, ValueKind::Old(_)))
}

/// An assertion that takes the prerequisites for granted.
fn bare(condition: &Condition, style: &Style) -> String {
    telling(condition, style).unwrap_or_else(|| format!("assertTrue({});", style.unguarded(condition)))
}

/// What follows the call and the reading of the old values.
pub fn steps(property: &Property, style: &Style) -> Vec<String> {
    let action = property.action.iter().map(|action| style.action(action));
    action.chain(assertions(&property.condition, style)).collect()
}

/// The most telling assertion that means the same as the condition.
pub fn assertion(condition: &Condition, style: &Style) -> String {
    let telling = telling(condition, style).filter(|_| style.prerequisites(condition).is_empty());
    telling.unwrap_or_else(|| format!("assertTrue({});", style.condition(condition)))
}

/// One that says more than `assertTrue` when it fails. It takes the prerequisites for granted.
fn telling(condition: &Condition, style: &Style) -> Option<String> {
    let pair = |name: &str, actual: &Value, expected: &Value| {
        format!("{name}({}, {});", style.value(expected), style.value(actual))
    };
    Some(match condition {
        Condition::Test { test: Test::Null(value), expected } => {
            format!("assert{}Null({});", if *expected { "" } else { "Not" }, style.value(value))
        }
        Condition::Test { test: Test::Holds(value), expected: false } => {
            format!("assertFalse({});", style.value(value))
        }
        Condition::Test { test: Test::Same(left, right), expected: true } => pair("assertSame", left, right),
        Condition::Test { test: Test::Equal(left, right), expected: true }
            if is_plain(&left.ty) && is_plain(&right.ty) =>
        {
            pair("assertEquals", left, right)
        }
        Condition::Compare { comparison: Comparison::Equal, left, right }
            if is_whole(&left.ty) && is_whole(&right.ty) =>
        {
            pair("assertEquals", left, right)
        }
        _ => return None,
    })
}

/// Whether `assertEquals` takes it as an object in every version of JUnit, and compares it as `equals` does.
fn is_plain(ty: &Type) -> bool {
    matches!(ty, Type::Class { .. }) && ty.unboxed().is_none()
}

fn is_whole(ty: &Type) -> bool {
    matches!(ty, Type::Primitive(primitive) if (Primitive::Byte..=Primitive::Long).contains(primitive))
}
