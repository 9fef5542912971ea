//! Exact arithmetic on values of any numeric type, and the test that a result is such a number. Knows no English.

use crate::javadoc::java::{ClassName, Primitive, Type};
use crate::javadoc::oracle::{Arithmetic, Comparison, Condition, Value, ValueKind};
use crate::javadoc::translate::ground::reading::Reading;

/// `top / bottom`. A quotient is never computed, so that nothing is rounded.
#[derive(Clone)]
pub struct Number {
    pub top: Value,
    pub bottom: Option<Value>,
    /// What must hold of the inputs for it to mean anything.
    pub needs: Vec<Condition>,
    /// The class whose objects it measures, such as `Money`. None for a pure number.
    pub kind: Option<ClassName>,
    /// It may have more decimal places than any of its operands.
    pub is_finer: bool,
}

/// What a value is computed in. Two operands are computed in the later of theirs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Whole,
    BigWhole,
    Real,
    Decimal,
}

pub fn rank(ty: &Type) -> Option<Rank> {
    match ty.number() {
        Some(Primitive::Char) => None,
        Some(Primitive::Float | Primitive::Double) => Some(Rank::Real),
        Some(_) => Some(Rank::Whole),
        None if ty.is_class("java/math/BigInteger") => Some(Rank::BigWhole),
        None => ty.is_class("java/math/BigDecimal").then_some(Rank::Decimal),
    }
}

impl Number {
    pub fn plain(top: Value) -> Number {
        Number { top, bottom: None, needs: Vec::new(), kind: None, is_finer: false }
    }

    pub fn rank(&self) -> Option<Rank> {
        rank(&self.top.ty).max(self.bottom.as_ref().and_then(|bottom| rank(&bottom.ty)))
    }
}

impl Reading<'_> {
    pub fn promoted(&self, value: &Value, to: Rank) -> Option<Value> {
        match (rank(&value.ty)?, to) {
            (from, _) if from >= to => Some(value.clone()),
            (Rank::Whole, Rank::BigWhole) => self.built("java.math.BigInteger.valueOf(a)", &[value]),
            (Rank::Whole, Rank::Real) if value.ty.is_reference() => self.built("a.doubleValue()", &[value]),
            (Rank::Whole, Rank::Real) => Some(value.clone().cast(Type::DOUBLE)),
            (Rank::BigWhole, Rank::Real) => self.built("a.doubleValue()", &[value]),
            (Rank::BigWhole, _) => Some(Value {
                kind: ValueKind::New(vec![value.clone()]),
                ty: Type::class("java/math/BigDecimal"),
            }),
            _ => self.built("java.math.BigDecimal.valueOf(a)", &[value]),
        }
    }

    fn levelled(&self, a: &Value, b: &Value) -> Option<(Value, Value, Rank)> {
        let common = rank(&a.ty)?.max(rank(&b.ty)?);
        Some((self.promoted(a, common)?, self.promoted(b, common)?, common))
    }

    /// A sum, a difference or a product.
    fn operated(&self, a: &Value, operator: Arithmetic, b: &Value) -> Option<Value> {
        match operator {
            Arithmetic::Multiply if a.number() == Some(1.0) => return Some(b.clone()),
            Arithmetic::Subtract if a.is_zero() && b.ty.number().is_none() => {
                return self.built("a.negate()", &[b]);
            }
            _ => {}
        }
        let (a, b, common) = self.levelled(a, b)?;
        let java = match (operator, matches!(common, Rank::Whole | Rank::Real)) {
            (Arithmetic::Add, true) => "a + b",
            (Arithmetic::Add, false) => "a.add(b)",
            (Arithmetic::Subtract, true) => "a - b",
            (Arithmetic::Subtract, false) => "a.subtract(b)",
            (_, true) => "a * b",
            (_, false) => "a.multiply(b)",
        };
        self.built(java, &[&a, &b])
    }

    fn scaled(&self, value: &Value, by: Option<&Value>) -> Option<Value> {
        match by {
            Some(by) if !value.is_zero() => self.operated(value, Arithmetic::Multiply, by),
            _ => Some(value.clone()),
        }
    }

    pub fn compared(&self, a: &Value, comparison: Comparison, b: &Value) -> Option<Condition> {
        let (left, right) = match self.levelled(a, b)? {
            (_, _, Rank::Whole | Rank::Real) if a.ty.number().and(b.ty.number()).is_some() => {
                (a.clone(), b.clone())
            }
            (a, b, Rank::Whole | Rank::Real) => (a, b),
            _ if b.is_zero() => (self.built("a.signum()", &[a])?, Value::int(0)),
            (a, b, _) => (self.built("a.compareTo(b)", &[&a, &b])?, Value::int(0)),
        };
        Some(Condition::compare(left, comparison, right))
    }

    pub fn magnitude(&self, value: &Value) -> Option<Value> {
        match rank(&value.ty)? {
            Rank::Whole if value.ty == Type::LONG => {
                self.built("a.abs()", &[&self.promoted(value, Rank::BigWhole)?])
            }
            Rank::Whole => self.built("java.lang.Math.abs(a + 0L)", &[value]),
            Rank::Real => self.built("java.lang.Math.abs(a)", &[value]),
            _ => self.built("a.abs()", &[value]),
        }
    }

    pub fn combined(&self, a: &Number, operator: Arithmetic, b: &Number) -> Option<Number> {
        let mut needs = [a.needs.as_slice(), &b.needs].concat();
        let is_sum = matches!(operator, Arithmetic::Add | Arithmetic::Subtract);
        let kind = match (&a.kind, &b.kind) {
            (Some(own), Some(other)) if own != other => return None,
            (Some(_), Some(_)) if operator == Arithmetic::Divide => None,
            (own, other) => own.clone().or(other.clone()),
        };
        let both = |one: Option<&Value>, other: Option<&Value>| match one {
            Some(one) => self.scaled(one, other).map(Some),
            None => Some(other.cloned()),
        };
        let (top, bottom) = match operator {
            Arithmetic::Multiply => {
                (self.operated(&a.top, operator, &b.top)?, both(a.bottom.as_ref(), b.bottom.as_ref())?)
            }
            Arithmetic::Divide => {
                if b.top.number().is_none() {
                    needs.push(self.compared(&b.top, Comparison::NotEqual, &Value::int(0))?);
                }
                (self.scaled(&a.top, b.bottom.as_ref())?, both(a.bottom.as_ref(), Some(&b.top))?)
            }
            Arithmetic::Remainder => return None,
            _ => {
                let (left, right) =
                    (self.scaled(&a.top, b.bottom.as_ref())?, self.scaled(&b.top, a.bottom.as_ref())?);
                (self.operated(&left, operator, &right)?, both(a.bottom.as_ref(), b.bottom.as_ref())?)
            }
        };
        let has_places = |own: &Number| own.rank() >= Some(Rank::Real);
        let is_finer = a.is_finer || b.is_finer || (!is_sum && has_places(a) && has_places(b));
        Some(Number { top, bottom, needs, kind, is_finer })
    }

    /// Only small powers are computed, since a large one would not end.
    pub fn raised(&self, base: &Number, exponent: &Value) -> Option<Number> {
        let mut needs = base.needs.clone();
        if base.rank()? == Rank::Real {
            let top = self.built("java.lang.Math.pow(a, b)", &[&self.real(base)?, exponent])?;
            return Some(Number { top, bottom: None, ..base.clone() });
        }
        let power =
            |value: &Value, java: &str| self.built(java, &[&self.promoted(value, Rank::BigWhole)?, exponent]);
        let is_fixed = exponent.number().is_some_and(|own| (0.0..=16.0).contains(&own));
        let Some(bottom) = &base.bottom else {
            needs.extend(if is_fixed { None } else { Some(self.tested("a >= 0 && a <= 16", &[exponent])?) });
            return Some(Number {
                top: power(&base.top, "a.pow(b)")?,
                needs,
                is_finer: true,
                ..base.clone()
            });
        };
        needs.push(self.tested("a >= -16 && a <= 16", &[exponent])?);
        let side = |up: &Value, down: &Value| {
            let up = power(up, "a.pow(java.lang.Math.max(b, 0))")?;
            self.scaled(&up, Some(&power(down, "a.pow(java.lang.Math.abs(java.lang.Math.min(b, 0)))")?))
        };
        Some(Number {
            top: side(&base.top, bottom)?,
            bottom: Some(side(bottom, &base.top)?),
            needs,
            ..base.clone()
        })
    }

    pub fn real(&self, number: &Number) -> Option<Value> {
        let real = |value: &Value| match rank(&value.ty)? {
            Rank::Decimal => self.built("a.doubleValue()", &[value]),
            _ => self.promoted(value, Rank::Real),
        };
        match &number.bottom {
            Some(bottom) => self.built("a / b", &[&real(&number.top)?, &real(bottom)?]),
            None => real(&number.top),
        }
    }

    /// That `a` is so to `b`, with what that needs.
    pub fn ordered(
        &self,
        a: &Number,
        comparison: Comparison,
        b: &Number,
    ) -> Option<(Vec<Condition>, Condition)> {
        let mut needs = [a.needs.as_slice(), &b.needs].concat();
        for bottom in a.bottom.iter().chain(&b.bottom) {
            needs.push(self.compared(bottom, Comparison::Greater, &Value::int(0))?);
        }
        let (left, right) =
            (self.scaled(&a.top, b.bottom.as_ref())?, self.scaled(&b.top, a.bottom.as_ref())?);
        Some((needs, self.compared(&left, comparison, &right)?))
    }

    /// That the result is the expected number, with what that needs. With `is_rounded`, and for a quotient, it may be
    /// off by one in its last place.
    pub fn equated(
        &self,
        result: &Number,
        expected: &Number,
        is_rounded: bool,
    ) -> Option<(Vec<Condition>, Condition)> {
        let mut needs = expected.needs.clone();
        let own = rank(&result.top.ty)?;
        if own == Rank::Real {
            let exact = self.real(expected).filter(|_| !is_rounded)?;
            needs.push(self.tested("java.lang.Math.abs(a) < 1e15", &[&exact])?);
            let java = match result.top.ty.number() {
                Some(Primitive::Float) => "java.lang.Math.abs(a - b) <= 1e-4 * (1 + java.lang.Math.abs(b))",
                _ => "java.lang.Math.abs(a - b) <= 1e-6 * (1 + java.lang.Math.abs(b))",
            };
            return Some((needs, self.tested(java, &[&result.top, &self.before(exact)])?));
        }
        if result.bottom.is_some() && expected.rank()? >= Rank::Real {
            return None;
        }
        let is_exact = !is_rounded
            && expected.bottom.is_none()
            && (own == Rank::Decimal || expected.rank()? < Rank::Real);
        let least = match expected.rank()? {
            Rank::Real => Rank::Decimal,
            _ if is_exact && result.bottom.is_none() => Rank::Whole,
            _ => Rank::BigWhole,
        };
        let kept = |value: &Value| self.promoted(value, least).map(|value| self.before(value));
        let bottom = match &expected.bottom {
            Some(bottom) => Some(kept(bottom)?),
            None => None,
        };
        let left = self.scaled(&result.top, bottom.as_ref())?;
        let right = self.scaled(&kept(&expected.top)?, result.bottom.as_ref())?;
        if is_exact || result.bottom.is_some() {
            return Some((needs, self.compared(&left, Comparison::Equal, &right)?));
        }
        let error = self.magnitude(&self.operated(&left, Arithmetic::Subtract, &right)?)?;
        let place = if own == Rank::Decimal { self.built("a.ulp()", &[&result.top])? } else { Value::int(1) };
        let bottom = bottom.and_then(|bottom| self.magnitude(&bottom));
        Some((needs, self.compared(&error, Comparison::Less, &self.scaled(&place, bottom.as_ref())?)?))
    }

    /// That a variable of this type can hold the value.
    pub fn fits_in(&self, value: &Value, ty: &Type) -> Option<Condition> {
        let bits = match ty.number() {
            Some(Primitive::Byte) => 8,
            Some(Primitive::Short) => 16,
            Some(Primitive::Int) => 32,
            Some(Primitive::Long) => 64,
            _ => return Some(Condition::TRUE),
        };
        match rank(&value.ty)? {
            Rank::Whole if value.ty.number() <= ty.number() => {
                let defined = Condition::compare(value.clone(), Comparison::Equal, Value::int(0));
                Some(Condition::and(defined.prerequisites()))
            }
            Rank::Whole => {
                let narrowed = value.clone().cast(Type::Primitive(ty.number()?));
                Some(Condition::and(
                    Condition::compare(narrowed, Comparison::Equal, Value::int(0)).prerequisites(),
                ))
            }
            Rank::BigWhole => self.tested("a.abs().bitLength() < b", &[value, &Value::int(bits)]),
            Rank::Real => self.tested("java.lang.Math.abs(a) < 1e9", &[value]),
            Rank::Decimal => self.tested("java.lang.Math.abs(a.doubleValue()) < 1e9", &[value]),
        }
    }
}
