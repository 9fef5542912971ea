//! Types a user's names, operators and old values.

use super::checker::{Cases, JavaChecker, Moment, Typed, always, combine, map};
use crate::javadoc::java::{Expression, Formula, Literal, Primitive, Type};
use crate::javadoc::oracle::check::values::arithmetic;
use crate::javadoc::oracle::effects::is_immutable;
use crate::javadoc::oracle::{Arithmetic, Condition, Target, Value, ValueKind};

const OLD: &str = "$old";

impl JavaChecker<'_> {
    pub fn cases(&self, expression: &Expression) -> Typed<Cases> {
        if let Some(condition) = self.logic(expression)? {
            let truth = |value| Value::literal(Literal::Boolean(value));
            return Ok(vec![(condition.clone(), truth(true)), (condition.negated(), truth(false))]);
        }
        if let Some(whole) = inside_old(expression) {
            return self.old(&whole);
        }
        match expression {
            Expression::Literal(literal) => Ok(always(Value::literal(literal.clone()))),
            Expression::Name(name) => self.named(name).map(always),
            Expression::Field(owner, name) if name == "class" => {
                let kind = ValueKind::ClassLiteral(self.type_named(&owner.dotted().unwrap_or_default())?);
                Ok(always(Value { kind, ty: Type::class("java/lang/Class") }))
            }
            Expression::Field(owner, name) => map(self.targets(owner)?, |owner| self.field(&owner, name)),
            Expression::Call { target: None, name, arguments } if name == OLD => match &arguments[..] {
                [inner] => self.old(inner),
                _ => Err("`$old` takes one expression".into()),
            },
            Expression::Call { target, name, arguments } => {
                self.invocation(target.as_deref(), name, arguments)
            }
            Expression::New(ty, arguments) => {
                map(self.lists(arguments)?, |arguments| self.created(ty, &arguments))
            }
            Expression::Array(ty, items) => {
                map(self.lists(items)?, |items| self.array(self.type_named(ty)?, items))
            }
            Expression::Index(array, index) => {
                combine(&self.cases(array)?, &self.cases(index)?, |array, index| {
                    let (Type::Array(ty), Some(index)) =
                        (array.ty.clone(), self.checker.narrowed(index, &Type::INT))
                    else {
                        return Err("`[ ]` needs an array and an int".into());
                    };
                    Ok(Value {
                        kind: ValueKind::Index { array: Box::new(array), index: Box::new(index) },
                        ty: *ty,
                    })
                })
            }
            Expression::Binary(symbol, left, right) => {
                combine(&self.cases(left)?, &self.cases(right)?, |left, right| operation(symbol, left, right))
            }
            Expression::Cast(ty, inner) => {
                map(self.cases(inner)?, |inner| self.cast(inner, self.type_named(ty)?))
            }
            Expression::Conditional(parts) => {
                let test = self.condition(&parts[0])?;
                let under =
                    |test: Condition, part| combine(&vec![(test, ())], &self.cases(part)?, |(), own| Ok(own));
                Ok([under(test.clone(), &parts[1])?, under(test.negated(), &parts[2])?].concat())
            }
            _ => {
                Err("a lambda can only be the test of a stream's allMatch, anyMatch, noneMatch or filter"
                    .into())
            }
        }
    }

    /// The same, but that sums and products are as wide as they need to be.
    pub(super) fn without_overflow(&self, expression: &Expression) -> Typed<Cases> {
        let Expression::Binary(symbol @ ("+" | "-" | "*"), left, right) = expression else {
            return self.cases(expression);
        };
        let operator = match *symbol {
            "+" => Arithmetic::Add,
            "-" => Arithmetic::Subtract,
            _ => Arithmetic::Multiply,
        };
        combine(&self.without_overflow(left)?, &self.without_overflow(right)?, |left, right| {
            arithmetic(operator, left.clone(), right.clone()).or_else(|_| operation(symbol, left, right))
        })
    }

    pub(super) fn lists(&self, items: &[Expression]) -> Typed<Cases<Vec<Value>>> {
        items.iter().try_fold(always(Vec::new()), |lists, item| {
            combine(&lists, &self.cases(item)?, |list, item| Ok([list, vec![item]].concat()))
        })
    }

    pub(super) fn array(&self, ty: Type, items: Vec<Value>) -> Typed<Value> {
        let fitted = |item| match &ty {
            Type::Array(element) => self.checker.narrowed(item, element),
            _ => None,
        };
        let items = items.into_iter().map(fitted).collect::<Option<_>>();
        let items = items.ok_or_else(|| format!("an element does not fit {}", ty.erased_name()))?;
        Ok(Value { kind: ValueKind::Array(items), ty })
    }

    /// The object that a constructor makes is both `$this` and `$result`.
    pub(super) fn this(&self) -> Typed<Value> {
        match self.checker.member.is_constructor() {
            true => self.result(),
            false => self.checker.this().map_err(|_| "a static method has no `$this`".into()),
        }
    }

    fn result(&self) -> Typed<Value> {
        let result = self.checker.result().map_err(|_| "a void method has no `$result`")?;
        match self.moment {
            Moment::After => Ok(result),
            _ => Err("it is evaluated before the call, when there is no `$result` or new object".into()),
        }
    }

    fn named(&self, name: &str) -> Typed<Value> {
        match name {
            "this" | "$this" => self.this(),
            "$result" => self.result(),
            _ => self.checker.value(&Formula::Name(name.into())).or_else(|_| {
                let own = self.this().and_then(|this| self.field(&Target::of(this), name));
                own.map_err(|_| format!("`{name}` is no parameter, constant, public field or getter"))
            }),
        }
    }

    fn cast(&self, value: Value, ty: Type) -> Typed<Value> {
        let boxed =
            |ty: &Type| if let Type::Primitive(primitive) = ty { primitive.boxed() } else { ty.clone() };
        match (&ty, value.ty.number()) {
            (Type::Primitive(to), Some(_)) if *to != Primitive::Boolean && !value.ty.is_reference() => {
                Ok(value.cast(ty))
            }
            (Type::Primitive(_), _) if self.checker.symbols.is_assignable(&value.ty, &ty) => {
                Ok(value.cast(ty))
            }
            (Type::Primitive(_), _) if self.checker.overlap(&value.ty, &boxed(&ty)) => {
                Ok(value.cast(boxed(&ty)).cast(ty))
            }
            _ if self.checker.overlap(&boxed(&value.ty), &ty) => Ok(value.cast(ty)),
            _ => Err(format!("a {} cannot be cast to {}", value.ty.erased_name(), ty.erased_name())),
        }
    }

    fn old(&self, inner: &Expression) -> Typed<Cases> {
        if self.moment != Moment::After {
            return self.cases(inner);
        }
        let before = JavaChecker { moment: Moment::Old, ..*self };
        map(before.cases(inner)?, |value| {
            match (&value.ty, value.slot()) {
            (Type::Array(_), Some(_)) => before.remembered(self.call(&Target::of(value), "clone", &[])?),
            (ty, Some(_)) if ty.is_reference() && !is_immutable(ty) => Err(
                "`$old` of an object is that object as it is now; keep a value or a copy, as in `$old(list.size())` or \
                 `$old(new ArrayList<>(list))`"
                    .into(),
            ),
            _ => before.remembered(value),
        }
        })
    }

    /// Inside `$old`, the value as it is kept for after the call.
    pub(super) fn remembered(&self, value: Value) -> Typed<Value> {
        let mut has_element = false;
        value.walk(&mut |part| has_element |= matches!(part.kind, ValueKind::Element(_)));
        match value.kind {
            _ if self.moment != Moment::Old => Ok(value),
            ValueKind::Literal(_) => Ok(value),
            _ if has_element => Err("`$old` cannot hold a lambda's variable; write `$old(array)[i]`".into()),
            _ => Ok(value.old()),
        }
    }
}

/// `$old(x).size()` as `x.size()`, to be evaluated before the call. The object itself is not kept.
fn inside_old(expression: &Expression) -> Option<Expression> {
    let kept = |target: &Expression| match target {
        Expression::Call { target: None, name, arguments } if name == OLD => match &arguments[..] {
            [object @ Expression::Name(_)] => Some(Box::new(object.clone())),
            _ => None,
        },
        _ => None,
    };
    match expression {
        Expression::Field(owner, name) => Some(Expression::Field(kept(owner)?, name.clone())),
        Expression::Call { target: Some(owner), name, arguments } => Some(Expression::Call {
            target: Some(kept(owner)?),
            name: name.clone(),
            arguments: arguments.clone(),
        }),
        _ => None,
    }
}

fn operation(symbol: &'static str, left: Value, right: Value) -> Typed<Value> {
    let promoted = |value: &Value| value.ty.number().map(|number| number.max(Primitive::Int));
    let both = |wanted: fn(&Type) -> bool| wanted(&left.ty) && wanted(&right.ty);
    let ty = match (symbol, promoted(&left).zip(promoted(&right))) {
        ("+", _) if [&left, &right].iter().any(|side| side.ty.is_class("java/lang/String")) => {
            Type::class("java/lang/String")
        }
        ("+" | "-" | "*" | "/" | "%", Some((a, b))) => Type::Primitive(a.max(b)),
        ("&" | "|" | "^", Some((a, b))) if a.max(b) <= Primitive::Long => Type::Primitive(a.max(b)),
        ("&" | "|" | "^", _) if both(|ty| ty.unboxed() == Some(Primitive::Boolean)) => Type::BOOLEAN,
        ("<<" | ">>" | ">>>", Some((a, b))) if a.max(b) <= Primitive::Long => Type::Primitive(a),
        _ => {
            return Err(format!(
                "`{symbol}` does not take {} and {}",
                left.ty.erased_name(),
                right.ty.erased_name()
            ));
        }
    };
    Ok(Value { kind: ValueKind::Operation { symbol, left: Box::new(left), right: Box::new(right) }, ty })
}
