//! Types the expressions that are not conditions.

use super::{Checked, Checker};
use crate::javadoc::java::{Formula, Literal, Primitive, Type};
use crate::javadoc::oracle::{Arithmetic, Reason, Target, Value, ValueKind};

impl Checker<'_> {
    pub fn value(&self, formula: &Formula) -> Checked<Value> {
        match formula {
            Formula::Literal(literal) => Ok(Value::literal(literal.clone())),
            Formula::Name(name) => self.named(name),
            Formula::Field(owner, name) if name == "class" => {
                let ty = self.type_named(&owner.dotted().ok_or(Reason::IllTyped)?)?;
                Ok(Value { kind: ValueKind::ClassLiteral(ty), ty: Type::class("java/lang/Class") })
            }
            Formula::Field(owner, name) => self.attribute(&self.target(owner)?, name),
            Formula::Call { target: None, name, arguments } if name == "$old" && arguments.len() == 1 => {
                Ok(self.value(&arguments[0])?.old())
            }
            Formula::Call { target, name, arguments } => {
                let targets = match target {
                    Some(target) => vec![self.target(target)?],
                    None => self.implicit_targets(name),
                };
                let arguments =
                    arguments.iter().map(|argument| self.value(argument)).collect::<Checked<Vec<_>>>()?;
                let mut calls = targets.iter().map(|target| self.call(target, name, &arguments));
                let first = calls.next().unwrap_or(Err(Reason::Ungrounded));
                first.or_else(|reason| calls.find(Result::is_ok).unwrap_or(Err(reason)))
            }
            Formula::Index(array, index) => {
                let (array, index) = (self.value(array)?, self.value(index)?);
                let Type::Array(element) = array.ty.clone() else { return Err(Reason::IllTyped) };
                let index = self.narrowed(index, &Type::INT).ok_or(Reason::IllTyped)?;
                Ok(Value {
                    kind: ValueKind::Index { array: Box::new(array), index: Box::new(index) },
                    ty: *element,
                })
            }
            Formula::Binary(operator, left, right) => {
                let operator = Arithmetic::of(*operator).ok_or(Reason::IllTyped)?;
                arithmetic(operator, self.value(left)?, self.value(right)?)
            }
            Formula::Cast(ty, inner) => {
                let (ty, inner) = (self.type_named(ty)?, self.value(inner)?);
                // `(byte) 255` is meant to wrap.
                match (&ty, &inner.kind) {
                    (Type::Primitive(Primitive::Byte), ValueKind::Literal(Literal::Int(n))) => {
                        return Ok(Value::int((*n as i8).into()).cast(ty));
                    }
                    (Type::Primitive(Primitive::Short), ValueKind::Literal(Literal::Int(n))) => {
                        return Ok(Value::int((*n as i16).into()).cast(ty));
                    }
                    _ => {}
                }
                let between_numbers = !ty.is_reference()
                    && !inner.ty.is_reference()
                    && ty.number().is_some()
                    && inner.ty.number().is_some();
                if between_numbers || self.overlap(&inner.ty, &ty) {
                    Ok(inner.cast(ty))
                } else {
                    Err(Reason::IllTyped)
                }
            }
            Formula::Array(Some(ty), _) => self.value_as(formula, &self.type_named(ty)?),
            _ => Err(Reason::IllTyped),
        }
    }

    /// The formula as a value that can be assigned to `ty`, which is what types `[1, 2]`.
    pub fn value_as(&self, formula: &Formula, ty: &Type) -> Checked<Value> {
        let value = match formula {
            Formula::Array(written, items) => {
                let own =
                    written.as_ref().map_or_else(|| Ok(ty.erasure()), |written| self.type_named(written))?;
                let Type::Array(element) = &own else { return Err(Reason::IllTyped) };
                let items = items.iter().map(|item| self.value_as(item, element)).collect::<Checked<_>>()?;
                if !self.can_name_type(&own) {
                    return Err(Reason::IllTyped);
                }
                Value { kind: ValueKind::Array(items), ty: own }
            }
            _ => self.value(formula)?,
        };
        self.narrowed(value, ty).ok_or(Reason::IllTyped)
    }

    /// The value where a `ty` is wanted. Sums, which are widened so that they cannot overflow,
    /// and small literals are cast back down.
    pub(super) fn narrowed(&self, value: Value, ty: &Type) -> Option<Value> {
        if self.symbols.is_assignable(&value.ty, ty) {
            return Some(value);
        }
        let Type::Primitive(primitive) = ty else { return None };
        let fits = match value.kind {
            ValueKind::Arithmetic { .. } => *primitive == Primitive::Int && value.ty == Type::LONG,
            ValueKind::Literal(Literal::Int(_)) => *primitive != Primitive::Char && value.fits(*primitive),
            _ => false,
        };
        fits.then(|| value.cast(ty.clone()))
    }

    /// An accessible type, as written: `int[]`, `Map.Entry`.
    pub fn type_named(&self, written: &str) -> Checked<Type> {
        if let Some(element) = written.strip_suffix("[]") {
            return Ok(Type::Array(Box::new(self.type_named(element)?)));
        }
        let class = || self.class_named(written).filter(|class| self.can_name(class)).map(Type::raw);
        Primitive::from_keyword(written).map(Type::Primitive).or_else(class).ok_or(Reason::Ungrounded)
    }

    fn named(&self, name: &str) -> Checked<Value> {
        if let Some((_, value)) = self.bindings.iter().find(|(bound, _)| *bound == name) {
            return Ok((*value).clone());
        }
        match (name, self.parameter_named(name)) {
            (_, Some(index)) => Ok(self.parameter(index)),
            ("this" | "$this", _) => self.this(),
            ("$result", _) => self.result(),
            ("NaN", _) => self
                .attribute(&Target::Static(crate::javadoc::java::ClassName::new("java/lang/Double")), name),
            _ => self
                .implicit_targets(name)
                .iter()
                .find_map(|target| self.attribute(target, name).ok())
                .or_else(|| self.misspelt_parameter(name))
                .ok_or(Reason::Ungrounded),
        }
    }

    /// `stepsize` for `stepSize`, or `point` for `points`.
    fn misspelt_parameter(&self, name: &str) -> Option<Value> {
        let is_meant = |own: &str| {
            name.len() > 3 && own.trim_end_matches('s').eq_ignore_ascii_case(name.trim_end_matches('s'))
        };
        let is_number = |index: &usize| self.member.parameters[*index].ty.number().is_some();
        let index = self.member.parameters.iter().position(|parameter| is_meant(&parameter.name));
        index
            .filter(is_number)
            .filter(|_| name.starts_with(char::is_lowercase))
            .map(|index| self.parameter(index))
    }

    /// Where a member is looked for when the text names no owner.
    pub(super) fn implicit_targets(&self, name: &str) -> Vec<Target> {
        let own = &self.member.class;
        let enclosing = std::iter::successors(Some(own.name.clone()), |class| class.outer());
        let classes = enclosing.chain(self.symbols.static_imports(name, own)).map(Target::Static);
        self.this().ok().map(Target::of).into_iter().chain(classes).collect()
    }

    fn target(&self, owner: &Formula) -> Checked<Target> {
        let class = || self.class_named(&owner.dotted()?);
        self.value(owner).map(Target::of).or_else(|reason| class().map(Target::Static).ok_or(reason))
    }
}

pub(super) fn arithmetic(operator: Arithmetic, left: Value, right: Value) -> Checked<Value> {
    let widest = left
        .ty
        .number()
        .zip(right.ty.number())
        .map(|(a, b)| a.max(b).max(Primitive::Int))
        .ok_or(Reason::IllTyped)?;
    let kind = ValueKind::Arithmetic { operator, left: Box::new(left), right: Box::new(right) };
    let mut value = Value { kind, ty: Type::Primitive(widest) };
    if widest == Primitive::Int && !value.fits(Primitive::Int) {
        value.ty = Type::LONG;
    }
    Ok(value)
}
