//! Types a user's conditions.

use super::checker::{Cases, JavaChecker, Moment, Typed, combine, map};
use crate::javadoc::java::{Expression, Literal, Primitive, Type};
use crate::javadoc::oracle::check::conditions::holds;
use crate::javadoc::oracle::{Checker, Comparison, Condition, Quantifier, Target, Value, ValueKind};

const COMPARISONS: [(&str, Comparison); 6] = [
    ("==", Comparison::Equal),
    ("!=", Comparison::NotEqual),
    ("<", Comparison::Less),
    ("<=", Comparison::LessOrEqual),
    (">", Comparison::Greater),
    (">=", Comparison::GreaterOrEqual),
];

/// `a == b` repeats both sides, so a chain of them doubles.
const MOST_VALUES: usize = 2000;

impl JavaChecker<'_> {
    pub fn condition(&self, expression: &Expression) -> Typed<Condition> {
        match self.logic(expression)? {
            Some(condition) => Ok(condition),
            None => any(map(self.operand(expression)?, truth)?),
        }
    }

    /// None if the expression is a value, though it may be a boolean one.
    pub(super) fn logic(&self, expression: &Expression) -> Typed<Option<Condition>> {
        Ok(Some(match expression {
            Expression::Not(inner) => self.condition(inner)?.negated(),
            Expression::Binary("&&", a, b) => Condition::and([self.condition(a)?, self.condition(b)?]),
            Expression::Binary("||", a, b) => Condition::or([self.condition(a)?, self.condition(b)?]),
            Expression::Binary(symbol, a, b) => match comparison(symbol) {
                Some(comparison) => self.comparison(a, comparison, b)?,
                None => return Ok(None),
            },
            Expression::InstanceOf(value, ty) => {
                let ty = self.type_named(ty)?;
                let test = |value: Value| {
                    let never = format!("a {} is never a {}", value.ty.erased_name(), ty.erased_name());
                    self.checker.instance_of(value, ty.clone()).map_err(|_| never)
                };
                any(map(self.operand(value)?, test)?)?
            }
            Expression::Call { target: Some(target), name, arguments } => {
                match (name.as_str(), &arguments[..]) {
                    ("allMatch", [test]) => self.quantified(Quantifier::All, target, test)?,
                    ("anyMatch", [test]) => self.quantified(Quantifier::Any, target, test)?,
                    ("noneMatch", [test]) => self.quantified(Quantifier::Any, target, test)?.negated(),
                    ("isNull" | "nonNull", [value]) if self.is_class(target, "java/util/Objects") => {
                        let sign = if name == "isNull" { Comparison::Equal } else { Comparison::NotEqual };
                        self.comparison(value, sign, &Expression::Literal(Literal::Null))?
                    }
                    _ => return Ok(None),
                }
            }
            _ => return Ok(None),
        }))
    }

    /// The expression's values, as a condition that is evaluated after the call must name them.
    fn operand(&self, expression: &Expression) -> Typed<Cases> {
        map(self.cases(expression)?, |value| self.remembered(value))
    }

    fn comparison(&self, left: &Expression, sign: Comparison, right: &Expression) -> Typed<Condition> {
        let is_order = |sign| !matches!(sign, Comparison::Equal | Comparison::NotEqual);
        // `0 <= i < n` is not Java, and can mean only one thing.
        if let Expression::Binary(first, _, middle) = left
            && is_order(sign)
            && comparison(first).is_some_and(is_order)
        {
            return Ok(Condition::and([self.condition(left)?, self.comparison(middle, sign, right)?]));
        }
        // A result overflows as the expression that it equals does. A bound is meant not to.
        let side = |side| match is_order(sign) || self.moment == Moment::Before {
            true => map(self.without_overflow(side)?, |value| self.remembered(value)),
            false => self.operand(side),
        };
        any(combine(&side(left)?, &side(right)?, |left, right| self.compare(left, sign, right))?)
    }

    pub(super) fn compare(&self, left: Value, sign: Comparison, right: Value) -> Typed<Condition> {
        let mismatch = format!("it compares {} with {}", left.ty.erased_name(), right.ty.erased_name());
        let both = |wanted: fn(&Type) -> bool| wanted(&left.ty) && wanted(&right.ty);
        let signed = |same: Condition| if sign == Comparison::Equal { same } else { same.negated() };
        let is_equality = matches!(sign, Comparison::Equal | Comparison::NotEqual);
        if both(|ty| ty.number().is_some()) {
            Ok(Condition::compare(left, sign, right))
        } else if is_equality && both(|ty| ty.unboxed() == Some(Primitive::Boolean)) {
            let (a, b) = (truth(left)?, truth(right)?);
            let neither = Condition::and([a.negated(), b.negated()]);
            Ok(signed(Condition::or([Condition::and([a, b]), neither])))
        } else if is_equality
            && both(|ty| ty.is_reference() && *ty != Type::Null && !ty.is_class("java/lang/String"))
        {
            self.checker.same(left, right).map(signed).map_err(|_| mismatch)
        } else {
            self.checker.compare(left, sign, right).map_err(|_| mismatch)
        }
    }

    /// `stream.allMatch(test)`.
    fn quantified(
        &self,
        quantifier: Quantifier,
        mut stream: &Expression,
        test: &Expression,
    ) -> Typed<Condition> {
        if self.moment == Moment::Old {
            return Err(
                "`$old` cannot hold a lambda; keep a copy, as in `$old(new ArrayList<>(list)).stream()`"
                    .into(),
            );
        }
        let mut filters = Vec::new();
        while let Expression::Call { target: Some(inner), name, arguments } = stream
            && let ("filter", [filter]) = (name.as_str(), &arguments[..])
        {
            filters.insert(0, filter);
            stream = inner;
        }
        any(map(self.streamed(stream)?, |source| {
            let no_elements = || format!("a lambda cannot range over a {}", source.ty.erased_name());
            let (sequence, element) =
                self.checker.elements(&source, self.depth).map_err(|_| no_elements())?;
            let kept = filters.iter().map(|filter| self.applied(filter, &element));
            let kept = Condition::and(kept.collect::<Typed<Vec<_>>>()?);
            let body = match (quantifier, self.applied(test, &element)?) {
                (Quantifier::All, test) => Condition::or([kept.not_true(), test]),
                (Quantifier::Any, test) => Condition::and([kept, test]),
            };
            Ok(Condition::Quantified {
                quantifier,
                source,
                sequence,
                depth: self.depth,
                body: Box::new(body),
            })
        })?)
    }

    /// The collection or array that a stream is over.
    fn streamed(&self, stream: &Expression) -> Typed<Cases> {
        if let Expression::Call { target: Some(target), name, arguments } = stream
            && name == "stream"
        {
            match &arguments[..] {
                [] => return self.cases(target),
                [array] if self.is_class(target, "java/util/Arrays") => return self.cases(array),
                _ => {}
            }
        }
        map(self.cases(stream)?, |stream| self.call(&Target::of(stream), "toArray", &[]))
    }

    /// What a lambda or a method reference says of an element.
    fn applied(&self, function: &Expression, element: &Value) -> Typed<Condition> {
        let with = |name: &str, body: &Expression| {
            let bindings = [&[(name, element)], self.checker.bindings].concat();
            let checker = Checker { bindings: &bindings, ..self.checker };
            JavaChecker { checker, depth: self.depth + 1, ..*self }.condition(body)
        };
        match function {
            Expression::Lambda(name, body) => with(name, body),
            Expression::MethodReference(owner, name) => {
                let it = Expression::Name("$it".into());
                let call = |target, arguments| Expression::Call {
                    target: Some(target),
                    name: name.clone(),
                    arguments,
                };
                with("$it", &call(owner.clone(), vec![it.clone()]))
                    .or_else(|error| with("$it", &call(Box::new(it), Vec::new())).map_err(|_| error))
            }
            _ => Err("a stream's test must be a lambda or a method reference".into()),
        }
    }
}

fn comparison(symbol: &str) -> Option<Comparison> {
    COMPARISONS.iter().find(|(own, _)| *own == symbol).map(|(_, comparison)| *comparison)
}

pub(super) fn truth(value: Value) -> Typed<Condition> {
    let ty = value.ty.erased_name();
    match value.kind {
        ValueKind::Literal(Literal::Null) => Err("null is no condition".into()),
        _ => holds(value).map_err(|_| format!("it has {ty} where a boolean is needed")),
    }
}

/// True where the condition of the case in hand is.
fn any(cases: Cases<Condition>) -> Typed<Condition> {
    let whole = Condition::or(cases.into_iter().map(|(when, then)| Condition::and([when, then])));
    let mut values = 0;
    whole.walk(&mut |_| values += 1);
    if values > MOST_VALUES { Err("it is too large; split it with `;`".into()) } else { Ok(whole) }
}
