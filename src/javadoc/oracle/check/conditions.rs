//! Types comparisons, tests and quantifiers.

use super::{Checked, Checker};
use crate::javadoc::java::{ClassKind, ClassName, Formula, Literal, Member, Operator, Primitive, Type};
use crate::javadoc::oracle::{Comparison, Condition, Reason, Sequence, Target, Test, Value, ValueKind};

impl Checker<'_> {
    pub fn condition(&self, formula: &Formula) -> Checked<Condition> {
        match formula {
            Formula::Not(inner) => Ok(self.condition(inner)?.negated()),
            Formula::Binary(Operator::And, a, b) => {
                Ok(Condition::and([self.condition(a)?, self.condition(b)?]))
            }
            Formula::Binary(Operator::Or, a, b) => {
                Ok(Condition::or([self.condition(a)?, self.condition(b)?]))
            }
            Formula::Binary(operator, a, b) => {
                let comparison = Comparison::of(*operator).ok_or(Reason::IllTyped)?;
                self.compare(self.value(a)?, comparison, self.value(b)?)
            }
            Formula::InstanceOf(value, ty) => self.instance_of(self.value(value)?, self.type_named(ty)?),
            Formula::Call { target: None, name, arguments } if name == "$same" && arguments.len() == 2 => {
                self.same(self.value(&arguments[0])?, self.value(&arguments[1])?)
            }
            _ => holds(self.value(formula)?),
        }
    }

    pub fn instance_of(&self, value: Value, ty: Type) -> Checked<Condition> {
        let value = value.uncast();
        if self.overlap(&value.ty, &ty) {
            Ok(Condition::test(Test::InstanceOf(value, ty)))
        } else {
            Err(Reason::IllTyped)
        }
    }

    /// As docs mean it, which is more than Java does: `<` orders any `Comparable`, `== 0` tests
    /// a big number's sign, `== NaN` can be true, and `==` compares values where they have them.
    pub fn compare(&self, left: Value, comparison: Comparison, right: Value) -> Checked<Condition> {
        // A thing compared with itself, or two literals with each other, is a misreading.
        if left == right || [&left, &right].iter().all(|value| matches!(value.kind, ValueKind::Literal(_))) {
            return Err(Reason::Ambiguous);
        }
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        let signed = |same: Condition| if comparison == Comparison::Equal { same } else { same.negated() };
        match &right.kind {
            ValueKind::Literal(Literal::Null) if is_equality => return is_null(left).map(signed),
            ValueKind::Literal(Literal::Boolean(expected)) if is_equality => {
                return holds(left).map(|holds| signed(if *expected { holds } else { holds.negated() }));
            }
            ValueKind::Field { name, .. }
                if is_equality && &**name == "NaN" && right.ty.number().is_some() =>
            {
                if left.ty.number() < Some(Primitive::Float) {
                    return Err(Reason::IllTyped);
                }
                return holds(self.call(
                    &Target::Static(ClassName::new("java/lang/Double")),
                    "isNaN",
                    &[left],
                )?)
                .map(signed);
            }
            _ if left.ty == Type::Null && is_equality => return is_null(right).map(signed),
            _ => {}
        }
        let both_boolean = [&left, &right].iter().all(|value| value.ty.unboxed() == Some(Primitive::Boolean));
        if (left.ty.number().is_some() && right.ty.number().is_some()) || (both_boolean && is_equality) {
            return Ok(Condition::compare(left, comparison, right));
        }
        let against_zero = |value| Ok(Condition::compare(value, comparison, Value::int(0)));
        if right.ty.number().is_some() && left.ty.is_reference() {
            let target = Target::of(left.clone());
            return match self.call(&target, "signum", &[]) {
                Ok(sign) if right.is_zero() && sign.ty == Type::INT => against_zero(sign),
                _ if left.ty.is_class("java/math/BigDecimal") => {
                    let class = Target::Static(ClassName::new("java/math/BigDecimal"));
                    against_zero(self.call(
                        &target,
                        "compareTo",
                        &[self.call(&class, "valueOf", &[right])?],
                    )?)
                }
                _ if self.is_a(&left.ty, "java/lang/Number") => {
                    Ok(Condition::compare(self.call(&target, "doubleValue", &[])?, comparison, right))
                }
                _ => Err(Reason::IllTyped),
            };
        }
        if is_equality {
            return self.equal(left, right).map(signed);
        }
        // The order in which an enum's constants are declared is seldom the one that is meant.
        if !self.is_a(&left.ty, "java/lang/Comparable")
            || self.is_a(&left.ty, "java/lang/Enum")
            || !right.ty.is_reference()
        {
            return Err(Reason::IllTyped);
        }
        let target = Target::of(left);
        // With a `compareToIgnoreBuild` beside it, the natural order may not be the one that is meant.
        let is_other_order = |method: &Member| {
            method.name.strip_prefix("compareTo").is_some_and(|rest| !rest.is_empty())
                && !self.symbols.is_in_jdk_package(&method.class.name)
        };
        if !self.methods_where(&target, is_other_order).is_empty() {
            return Err(Reason::Ambiguous);
        }
        against_zero(self.call(&target, "compareTo", &[right])?)
    }

    /// `equals`, but identity for enums, and where `equals` is the member itself.
    pub fn equal(&self, left: Value, right: Value) -> Checked<Condition> {
        let is_enum = |value: &Value| {
            value
                .ty
                .class_name()
                .and_then(|name| self.symbols.class(name))
                .is_some_and(|class| class.kind == ClassKind::Enum)
        };
        let is_itself = &*self.member.name == "equals"
            && [&left, &right].iter().any(|value| value.kind == ValueKind::This);
        if is_itself || (is_enum(&left) && is_enum(&right)) {
            return self.same(left, right);
        }

        let (left, right) = self.comparable(left, right)?;
        Ok(Condition::test(Test::Equal(left, right)))
    }

    pub fn same(&self, left: Value, right: Value) -> Checked<Condition> {
        let (left, right) = self.comparable(left, right)?;
        if !left.ty.is_reference() || !right.ty.is_reference() || left == right {
            return Err(Reason::IllTyped);
        }
        // javac refuses `==` between two different parameterisations of one class.
        let is_generic = |ty: &Type| matches!(ty, Type::Class { arguments, .. } if !arguments.is_empty());
        let as_left = left.ty.class_name().and_then(|name| self.symbols.as_supertype(&right.ty, name));
        let clash = is_generic(&left.ty) && is_generic(&right.ty) && as_left.as_ref() != Some(&left.ty);
        Ok(Condition::test(Test::Same(left, if clash { right.cast(Type::object()) } else { right })))
    }

    fn comparable(&self, left: Value, right: Value) -> Checked<(Value, Value)> {
        let boxed = |value: &Value| value.ty.unboxed().map_or_else(|| value.ty.clone(), Primitive::boxed);
        let (a, b) = (boxed(&left), boxed(&right));
        let are_related = self.symbols.is_assignable(&a, &b) || self.symbols.is_assignable(&b, &a);
        if are_related { Ok((left.uncast(), right.uncast())) } else { Err(Reason::IllTyped) }
    }

    /// How to range over the value, and its element as `Element(depth)`.
    pub fn elements(&self, source: &Value, depth: usize) -> Checked<(Sequence, Value)> {
        let kind = ValueKind::Element(depth);
        if let Type::Array(element) = &source.ty {
            return Ok((Sequence::Array, Value { kind, ty: (**element).clone() }));
        }
        let iterable = self.symbols.as_supertype(&source.ty, &ClassName::new("java/lang/Iterable"));
        let Some(Type::Class { arguments, .. }) = iterable.filter(|_| self.can_name_type(&source.ty)) else {
            return Err(Reason::IllTyped);
        };
        let sequence = if self.is_a(&source.ty, "java/util/Collection") {
            Sequence::Collection
        } else {
            Sequence::Iterable
        };
        Ok((
            sequence,
            self.typed(kind, &Type::object(), arguments.first().map_or_else(Type::object, Type::erasure)),
        ))
    }
}

pub(super) fn holds(value: Value) -> Checked<Condition> {
    match value.kind {
        ValueKind::Literal(Literal::Boolean(constant)) => Ok(Condition::Constant(constant)),
        _ if value.ty.unboxed() == Some(Primitive::Boolean) => Ok(Condition::test(Test::Holds(value))),
        _ => Err(Reason::IllTyped),
    }
}

fn is_null(value: Value) -> Checked<Condition> {
    if value.ty.is_reference() && value.may_be_null() {
        Ok(Condition::null(value.uncast()))
    } else {
        Err(Reason::IllTyped)
    }
}
