//! Finds the number that an object stands for, from its class's declarations: a fraction's numerator and
//! denominator, a price's amount.

use super::numbers::{Number, Rank, rank};
use crate::english::split_identifier;
use crate::javadoc::java::Type;
use crate::javadoc::oracle::{Condition, Target, Test, Value};
use crate::javadoc::translate::ground::reading::Reading;
use crate::javadoc::translate::language::List;
use crate::javadoc::translate::sole;

impl Reading<'_> {
    pub fn quantity(&self, value: &Value) -> Option<Number> {
        if rank(&value.ty).is_some() {
            return Some(Number::plain(value.clone()));
        }
        if let Some([top, bottom]) = self.ratio(value) {
            let bottom = Some(self.promoted(&bottom, Rank::BigWhole)?);
            return Some(Number { bottom, ..Number::plain(self.promoted(&top, Rank::BigWhole)?) });
        }
        Some(Number { kind: Some(value.ty.class_name()?.clone()), ..Number::plain(self.amount(value)?) })
    }

    /// A fraction's numerator and denominator.
    pub fn ratio(&self, value: &Value) -> Option<[Value; 2]> {
        let part = |list| {
            let found = self.observers(value, |name| matches!(name, [word] if self.lexicon.has(list, word)));
            found
                .into_iter()
                .map(|(_, call)| call)
                .find(|call| rank(&call.ty).is_some_and(|own| own < Rank::Real))
        };
        Some([part(List::QuantityTop)?, part(List::QuantityBottom)?])
    }

    fn amount(&self, value: &Value) -> Option<Value> {
        if value.ty.is_class("java/time/Duration") {
            return self.checker.call(&Target::of(value.clone()), "getSeconds", &[]).ok().and_then(|seconds| {
                let whole = self.promoted(&seconds, Rank::BigWhole)?;
                self.built("a.multiply(java.math.BigInteger.valueOf(1000000000)).add(java.math.BigInteger.valueOf(b.getNano()))", &[&whole, value])
            });
        }
        let contents = self.contents(&value.ty);
        if self.checker.is_a(&value.ty, "java/lang/Enum")
            || self.is_iterable(&value.ty)
            || contents.iter().any(|(_, ty)| self.is_iterable(ty))
        {
            return None;
        }
        let only =
            sole(contents.iter().filter(|(_, ty)| rank(ty).is_some())).map(|(name, _)| self.naming(name));
        let class = split_identifier(value.ty.class_name()?.simple());
        let numeric = |is_wanted: &dyn Fn(&[_]) -> bool| {
            self.observers(value, is_wanted)
                .into_iter()
                .map(|(_, call)| call)
                .find(|call| rank(&call.ty).is_some())
        };
        numeric(&|name| only.as_deref() == Some(name))
            .or_else(|| {
                numeric(&|name| matches!(name, [word] if self.lexicon.has(List::QuantityAmount, word)))
            })
            .or_else(|| numeric(&|name| name == class))
    }

    /// Whether the type is one to compute with. A task may have one number, its priority, and is still no number.
    pub fn is_arithmetical(&self, value: &Value) -> bool {
        let computes = |method: &crate::javadoc::java::Member| {
            method.returns.erasure() == value.ty.erasure()
                && self.lexicon.has(List::QuantityAdding, &method.name)
        };
        rank(&value.ty).is_some()
            || self.checker.is_a(&value.ty, "java/lang/Number")
            || !self.checker.methods_where(&Target::of(value.clone()), computes).is_empty()
    }

    /// That two objects of one class agree in the getters that the list names, such as their unit.
    pub fn same_units(&self, a: &Value, b: &Value, list: List) -> Vec<Condition> {
        if a.ty.erasure() != b.ty.erasure() || rank(&a.ty).is_some() || a == b {
            return Vec::new();
        }
        // A decimal carries its own scale.
        let is_decimal = self.amount(a).is_some_and(|own| rank(&own.ty) == Some(Rank::Decimal));
        let units = self.observers(a, |name| matches!(name, [word] if self.lexicon.has(list, word)));
        let agree = |(method, own): (crate::javadoc::java::Member, Value)| {
            let other = self.checker.call(&Target::of(b.clone()), &method.name, &[]).ok()?;
            match own.ty {
                Type::Primitive(_) if is_decimal => None,
                Type::Primitive(_) => self.tested("a == b", &[&own, &other]),
                _ => Some(Condition::test(Test::Equal(own, other))),
            }
        };
        units.into_iter().filter_map(agree).collect()
    }

    /// The parameters that are computed with. A rounding mode is none.
    pub fn operands(&self) -> Vec<Value> {
        self.checker.parameters().filter(|own| !own.ty.is_class("java/math/RoundingMode")).collect()
    }

    /// The two things that the member relates: the receiver and its argument, or its two arguments.
    pub fn peers(&self) -> Option<[Value; 2]> {
        match self.operands().as_slice() {
            [only] => Some([self.checker.this().ok()?, self.as_own(only.clone())]),
            [first, second] => Some([first.clone(), second.clone()]),
            _ => None,
        }
    }

    /// An argument of a wider type than the receiver's is known only where it has the receiver's.
    pub fn as_own(&self, value: Value) -> Value {
        let own = self.scope.member.class.own_type().erasure();
        let is_wider = matches!(value.ty, Type::Class { .. })
            && value.ty.erasure() != own
            && self.checker.this().is_ok()
            && self.scope.symbols.is_assignable(&own, &value.ty.erasure())
            && self.quantity(&value).is_none()
            && !self.checker.is_a(&value.ty, "java/lang/Comparable")
            && value.ty != Type::object();
        if is_wider { value.cast(own) } else { value }
    }
}
