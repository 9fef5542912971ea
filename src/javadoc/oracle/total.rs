//! Makes a three-valued condition two-valued, by spelling out when its parts are defined.

use super::{Arithmetic, Comparison, Condition, Quantifier, Target, Test, Value, ValueKind};
use crate::javadoc::java::{Literal, Primitive, Type};

type Range = std::ops::RangeInclusive<i128>;

/// Methods whose contracts take a null argument. Any other method may reject one.
const TAKE_NULL: [&str; 7] =
    ["equals", "isInstance", "contains", "containsKey", "containsValue", "indexOf", "lastIndexOf"];

impl Condition {
    /// A condition that Java can evaluate from left to right, and that is true exactly where this
    /// one is defined and true.
    #[cfg(test)]
    pub(super) fn total(&self) -> Condition {
        self.total_given(&mut Vec::new())
    }

    /// `known` holds what evaluation has established so far, and gains what this condition does.
    pub(super) fn total_given(&self, known: &mut Vec<Condition>) -> Condition {
        match self {
            Condition::And(parts) => Condition::and(parts.iter().map(|part| part.total_given(known))),
            Condition::Or(parts) => {
                let mut known = known.clone();
                // Null tests go first, since each spares the later parts a check.
                let (nulls, others): (Vec<_>, Vec<_>) = parts.iter().partition(|part| part.protects(parts));
                factored(Condition::or(nulls.into_iter().chain(others).map(|part| {
                    let total = part.total_given(&mut known.clone());
                    if total == *part && matches!(part, Condition::Test { .. }) {
                        known.push(part.negated());
                    }
                    total
                })))
            }
            _ => {
                let mut steps = self.prerequisites();
                steps.retain(|step| !known.contains(step) && !implied(step, known));
                known.extend(steps.iter().cloned());
                let mut last = self.clone();
                if let Condition::Quantified { body, .. } = &mut last {
                    **body = body.total_given(&mut known.clone());
                }
                known.push(self.clone());
                Condition::and(steps.into_iter().chain([last]))
            }
        }
    }

    /// Whether this tests a value for null that one of `others` dereferences.
    fn protects(&self, others: &[Condition]) -> bool {
        matches!(self, Condition::Test { test: Test::Null(_), expected: true })
            && others.iter().any(|other| other.prerequisites().contains(&self.negated()))
    }

    /// What must hold, in order, before this condition's own values can be evaluated.
    pub fn prerequisites(&self) -> Vec<Condition> {
        let mut steps = Vec::new();
        match self {
            Condition::Constant(_) | Condition::And(_) | Condition::Or(_) => {}
            Condition::Test { test: Test::Holds(value), .. }
            | Condition::Quantified { source: value, .. } => {
                value.usable(&mut steps);
            }
            Condition::Test { test: Test::Null(value) | Test::InstanceOf(value, _), .. } => {
                value.defined(&mut steps);
            }
            Condition::Test { test: Test::Same(left, right) | Test::Equal(left, right), .. } => {
                left.defined(&mut steps);
                right.defined(&mut steps);
            }
            Condition::Compare { left, right, .. } => {
                left.usable(&mut steps);
                right.usable(&mut steps);
            }
        }
        steps
    }
}

/// `(x != null && a) || (x != null && b)` as `x != null && (a || b)`.
fn factored(choice: Condition) -> Condition {
    let Condition::Or(parts) = &choice else { return choice };
    let check = &parts[0].conjuncts()[0];
    if !parts.iter().all(|part| part.conjuncts().len() > 1 && part.conjuncts()[0] == *check) {
        return choice;
    }
    let rests = parts.iter().map(|part| Condition::and(part.conjuncts()[1..].iter().cloned()));
    Condition::and([check.clone(), factored(Condition::or(rests))])
}

/// An instance of anything is not null.
fn implied(step: &Condition, known: &[Condition]) -> bool {
    let Condition::Test { test: Test::Null(value), expected: false } = step else { return false };
    known.iter().any(
        |fact| matches!(fact, Condition::Test { test: Test::InstanceOf(v, _), expected: true } if v == value),
    )
}

impl Value {
    /// Adds what must hold for the value to be dereferenced or unboxed.
    fn usable(&self, steps: &mut Vec<Condition>) {
        match &self.kind {
            ValueKind::Cast(inner) if self.ty.is_reference() && inner.ty.is_reference() => {
                inner.defined(steps);
                steps.push(Condition::test(Test::InstanceOf((**inner).clone(), self.ty.erasure())));
            }
            _ => {
                self.defined(steps);
                if self.may_be_null() {
                    steps.push(Condition::null(self.clone()).negated());
                }
            }
        }
    }

    /// Adds what must hold for the value to be evaluated.
    fn defined(&self, steps: &mut Vec<Condition>) {
        match &self.kind {
            ValueKind::Call { target, name, arguments } => {
                let mut takes_null = TAKE_NULL.contains(&&**name);
                if let Target::Instance(receiver) = target {
                    receiver.usable(steps);
                    let is_text = receiver.ty.class_name().is_some_and(|c| c.simple().starts_with("Str"));
                    takes_null &= !is_text || &**name == "equals";
                }
                for argument in arguments {
                    if takes_null || argument.ty == Type::Null {
                        argument.defined(steps);
                    } else {
                        argument.usable(steps);
                    }
                }
            }
            ValueKind::Field { target: Target::Instance(value), .. } | ValueKind::Length(value) => {
                value.usable(steps)
            }
            ValueKind::Index { array, index } => {
                array.usable(steps);
                index.usable(steps);
                if index.range().is_none_or(|range| *range.start() < 0) {
                    steps.push(Condition::compare(
                        (**index).clone(),
                        Comparison::GreaterOrEqual,
                        Value::int(0),
                    ));
                }
                let length = Value { kind: ValueKind::Length(array.clone()), ty: Type::INT };
                steps.push(Condition::compare((**index).clone(), Comparison::Less, length));
            }
            ValueKind::Arithmetic { operator, left, right } => {
                left.usable(steps);
                right.usable(steps);
                let divides = matches!(operator, Arithmetic::Divide | Arithmetic::Remainder);
                if divides && self.range().is_some() && right.range().is_some_and(|range| range.contains(&0))
                {
                    steps.push(Condition::compare((**right).clone(), Comparison::NotEqual, Value::int(0)));
                }
                if self.range().is_some() && !self.fits(Primitive::Long) {
                    // Java has nothing wider than long. A double shows whether the result wrapped.
                    let left = Box::new((**left).clone().cast(Type::DOUBLE));
                    let kind = ValueKind::Arithmetic { operator: *operator, left, right: right.clone() };
                    steps.push(Condition::compare(
                        Value { kind, ty: Type::DOUBLE },
                        Comparison::Equal,
                        self.clone(),
                    ));
                }
            }
            ValueKind::Operation { symbol, left, right } if !self.ty.is_reference() => {
                left.usable(steps);
                right.usable(steps);
                let divides = matches!(*symbol, "/" | "%") && self.range().is_some();
                if divides && right.range().is_some_and(|range| range.contains(&0)) {
                    steps.push(Condition::compare((**right).clone(), Comparison::NotEqual, Value::int(0)));
                }
            }
            ValueKind::Total { source, sequence, depth, term } => {
                source.usable(steps);
                let mut own = Vec::new();
                term.usable(&mut own);
                steps.extend((!own.is_empty()).then(|| Condition::Quantified {
                    quantifier: Quantifier::All,
                    source: (**source).clone(),
                    sequence: *sequence,
                    depth: *depth,
                    body: Box::new(Condition::and(own)),
                }));
            }
            ValueKind::New(arguments) => arguments
                .iter()
                .filter(|argument| argument.ty != Type::Null)
                .for_each(|own| own.usable(steps)),
            // What a call gives now says nothing of what it gave before.
            ValueKind::Old(inner) => {
                let mut own = Vec::new();
                inner.defined(&mut own);
                own.retain(|step| !step.mentions(|value| matches!(value.kind, ValueKind::Call { .. })));
                steps.extend(own);
            }
            ValueKind::Cast(inner) => match self.ty {
                Type::Primitive(primitive) => {
                    inner.usable(steps);
                    if inner.range().is_some() && range_of(primitive).is_some() && !inner.fits(primitive) {
                        steps.push(Condition::compare(self.clone(), Comparison::Equal, (**inner).clone()));
                    }
                }
                _ if inner.ty == Type::Null || self.ty == Type::object() => inner.defined(steps),
                _ => self.usable_unless_primitive(inner, steps),
            },
            _ => self.operands().into_iter().for_each(|operand| operand.defined(steps)),
        }
    }

    fn usable_unless_primitive(&self, inner: &Value, steps: &mut Vec<Condition>) {
        if inner.ty.is_reference() { self.usable(steps) } else { inner.defined(steps) }
    }

    pub(super) fn may_be_null(&self) -> bool {
        match &self.kind {
            ValueKind::Literal(literal) => *literal == Literal::Null,
            ValueKind::This
            | ValueKind::ClassLiteral(_)
            | ValueKind::Array(_)
            | ValueKind::New(_)
            | ValueKind::Total { .. }
            | ValueKind::Operation { .. } => false,
            ValueKind::Field { target: Target::Static(_), .. } => false,
            ValueKind::Call { name, .. }
                if matches!(
                    &**name,
                    "values" | "keySet" | "entrySet" | "getClass" | "trim" | "newEncoder"
                ) =>
            {
                false
            }
            ValueKind::Call { target: Target::Instance(owner), name, .. }
                if &**name == "toArray" && is_stream(&owner.ty) =>
            {
                false
            }
            ValueKind::Call { target: Target::Instance(owner), name, .. }
                if &**name == "toArray"
                    && owner.ty.class_name().is_some_and(|own| own.package_path() == "java/util") =>
            {
                false
            }
            ValueKind::Call { target: Target::Static(class), .. }
                if matches!(class.package_path(), "java/math" | "java/time") =>
            {
                false
            }
            ValueKind::Call { .. } if is_stream(&self.ty) => false,
            ValueKind::Call { target: Target::Instance(owner), .. } if only_computes(&owner.ty) => false,
            ValueKind::Old(inner) | ValueKind::Cast(inner) => self.ty.is_reference() && inner.may_be_null(),
            _ => self.ty.is_reference(),
        }
    }

    /// Whether every whole number that this value can be is one of that type.
    pub(super) fn fits(&self, primitive: Primitive) -> bool {
        let both = self.range().zip(range_of(primitive));
        both.is_some_and(|(own, room)| room.contains(own.start()) && room.contains(own.end()))
    }

    /// The mathematical range of a whole number; None for anything else.
    fn range(&self) -> Option<Range> {
        let of_type = range_of(self.ty.unboxed()?)?;
        Some(match &self.kind {
            ValueKind::Literal(Literal::Int(n)) => i128::from(*n)..=i128::from(*n),
            ValueKind::Literal(Literal::Long(n)) => i128::from(*n)..=i128::from(*n),
            ValueKind::Length(_) => 0..=*of_type.end(),
            ValueKind::Call { name, arguments, .. }
                if arguments.is_empty() && matches!(&**name, "size" | "length") =>
            {
                0..=*of_type.end()
            }
            ValueKind::Old(inner) => inner.range()?,
            ValueKind::Arithmetic { operator, left, right } => {
                let (a, b) = (left.range()?, right.range()?);
                let (a0, a1, b0, b1) = (*a.start(), *a.end(), *b.start(), *b.end());
                let corners = match operator {
                    Arithmetic::Add => [a0.saturating_add(b0), a1.saturating_add(b1)].repeat(2),
                    Arithmetic::Subtract => [a0.saturating_sub(b1), a1.saturating_sub(b0)].repeat(2),
                    Arithmetic::Multiply => {
                        [(a0, b0), (a0, b1), (a1, b0), (a1, b1)].map(|(a, b)| a.saturating_mul(b)).to_vec()
                    }
                    Arithmetic::Divide if b0 < 0 => vec![a0, a1, a0.saturating_neg(), a1.saturating_neg()],
                    Arithmetic::Divide | Arithmetic::Remainder => vec![a0, a1, 0],
                };
                *corners.iter().min()?..=*corners.iter().max()?
            }
            _ => of_type,
        })
    }
}

/// None of its methods gives null.
fn only_computes(ty: &Type) -> bool {
    ty.class_name().is_some_and(|class| class.package_path() == "java/math")
        || ty.is_class("java/lang/StringBuilder")
}

fn is_stream(ty: &Type) -> bool {
    ty.class_name().is_some_and(|class| class.package_path() == "java/util/stream")
}

fn range_of(primitive: Primitive) -> Option<Range> {
    let signed = |bits: u32| -(1i128 << (bits - 1))..=(1i128 << (bits - 1)) - 1;
    match primitive {
        Primitive::Byte => Some(signed(8)),
        Primitive::Short => Some(signed(16)),
        Primitive::Char => Some(0..=0xffff),
        Primitive::Int => Some(signed(32)),
        Primitive::Long => Some(signed(64)),
        Primitive::Boolean | Primitive::Float | Primitive::Double => None,
    }
}
