//! No comment compares an argument with itself, so a reading that does has taken two things for one.

use super::said::drop_misread;
use crate::javadoc::java::Primitive;
use crate::javadoc::oracle::{Condition, Statement, Target, Value, ValueKind};

pub fn drop_mirrored(statements: &mut [Statement]) {
    for statement in statements {
        drop_misread(statement, |claim| claim.guard().is_some_and(is_mirrored));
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
