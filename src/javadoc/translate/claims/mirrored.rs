//! No comment compares an argument with itself, so a reading that does has taken two things for one.

use crate::javadoc::java::Primitive;
use crate::javadoc::oracle::{Condition, Oracle, Reason, Statement, Target, Value, ValueKind};

pub fn drop_mirrored(statements: &mut [Statement]) {
    let is_misread = |oracle: &Oracle| oracle.claim.guard().is_some_and(is_mirrored);
    for statement in statements.iter_mut().filter(|own| own.oracles.iter().any(is_misread)) {
        statement.oracles.retain(|own| !is_misread(own));
        statement.partial = true;
        statement.skipped = statement.oracles.is_empty().then_some(Reason::Ambiguous);
    }
}

fn is_mirrored(condition: &Condition) -> bool {
    let are_one = |left: &Value, right: &Value| left.as_parameter().is_some() && left.kind == right.kind;
    match condition {
        Condition::And(parts) | Condition::Or(parts) => parts.iter().any(is_mirrored),
        // Only NaN is unequal to itself.
        Condition::Compare { left, right, .. } if are_one(left, right) => {
            left.ty.number() < Some(Primitive::Float)
        }
        other => other.mentions(|value| {
            matches!(&value.kind, ValueKind::Call { target: Target::Instance(owner), arguments, .. }
                if matches!(&arguments[..], [only] if are_one(owner, only)))
        }),
    }
}
