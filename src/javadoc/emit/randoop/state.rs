//! What evaluating a condition may do and depend on. Both answers err toward the worse.

use crate::javadoc::java::{Literal, Symbols, Type};
use crate::javadoc::oracle::{Condition, Sequence, Target, Test, Value, ValueKind};

/// Whether it may run code that throws. The lowering has dealt with null, indices and division.
pub fn may_throw(condition: &Condition) -> bool {
    match condition {
        Condition::And(parts) | Condition::Or(parts) => parts.iter().any(may_throw),
        Condition::Quantified { source, sequence, body, .. } => {
            *sequence != Sequence::Array || calls_unknown(source) || may_throw(body)
        }
        Condition::Test { test: Test::Equal(left, right), .. } if runs_unknown_equals(left, right) => true,
        _ => condition.mentions(calls_unknown),
    }
}

fn runs_unknown_equals(left: &Value, right: &Value) -> bool {
    fn is_plain(ty: &Type) -> bool {
        if let Type::Array(element) = ty { is_plain(element) } else { is_immutable(ty) }
    }
    // A string literal is made the receiver.
    !is_plain(&left.ty) && !matches!(right.kind, ValueKind::Literal(Literal::String(_)))
}

fn calls_unknown(value: &Value) -> bool {
    let is_harmless = match &value.kind {
        ValueKind::Call { target: Target::Instance(receiver), name, arguments } => {
            let is_text = receiver.ty.is_class("java/lang/CharSequence") && &**name == "length";
            arguments.is_empty() && (is_immutable(&receiver.ty) || is_text)
        }
        ValueKind::Call { target: Target::Static(class), name, arguments } => {
            is_immutable(&Type::raw(class.clone()))
                && matches!(&**name, "valueOf" | "compare" | "isNaN" | "isInfinite")
                && arguments.iter().all(|argument| !argument.ty.is_reference())
        }
        _ => true,
    };
    !is_harmless || value.operands().into_iter().any(calls_unknown)
}

/// Whether it is the same after the call as before.
pub fn is_lasting(condition: &Condition, symbols: &Symbols) -> bool {
    match condition {
        Condition::And(parts) | Condition::Or(parts) => parts.iter().all(|part| is_lasting(part, symbols)),
        Condition::Quantified { .. } => false,
        Condition::Test { test: Test::Equal(left, right), .. }
            if !is_immutable(&left.ty) && !is_immutable(&right.ty) =>
        {
            false
        }
        _ => !condition.mentions(|value| may_change(value, symbols)),
    }
}

/// Whether it needs a value from before the call that the call may have changed.
pub fn needs_old_state(condition: &Condition, symbols: &Symbols) -> bool {
    condition.mentions(|value| matches!(&value.kind, ValueKind::Old(inner) if may_change(inner, symbols)))
}

fn may_change(value: &Value, symbols: &Symbols) -> bool {
    let changes_itself = match &value.kind {
        ValueKind::Index { .. } | ValueKind::Field { target: Target::Instance(_), .. } => true,
        ValueKind::Field { target: Target::Static(class), name } => {
            symbols.field(class, name).is_none_or(|(_, field)| !field.modifiers.is_final)
        }
        ValueKind::Call { target, arguments, .. } => {
            let owner = match target {
                Target::Instance(receiver) => receiver.ty.clone(),
                Target::Static(class) => Type::raw(class.clone()),
            };
            !is_immutable(&owner) || !arguments.iter().all(|argument| is_immutable(&argument.ty))
        }
        _ => false,
    };
    changes_itself || value.operands().into_iter().any(|operand| may_change(operand, symbols))
}

fn is_immutable(ty: &Type) -> bool {
    *ty == Type::Null || ty.unboxed().is_some() || ty.is_class("java/lang/String")
}
