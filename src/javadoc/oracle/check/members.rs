//! Finds the field or method that a name means, as javac would, and types its use.

use super::{Checked, Checker};
use crate::javadoc::java::{ClassName, Member, Type, Visibility};
use crate::javadoc::oracle::{Reason, Target, Value, ValueKind};

impl Checker<'_> {
    /// A field or, since docs write `s.length` and `size` freely, the accessor of that name.
    pub fn attribute(&self, target: &Target, name: &str) -> Checked<Value> {
        if let Target::Instance(array) = target
            && matches!(array.ty, Type::Array(_))
        {
            let length = Value { kind: ValueKind::Length(array.clone()), ty: Type::INT };
            return if name == "length" { Ok(length) } else { Err(Reason::IllTyped) };
        }
        let class = self.class_of(target)?;
        if let Some((owner, field)) = self.symbols.field(&class, name) {
            let is_public = field.modifiers.visibility == Visibility::Public && self.can_name(&owner.name);
            let name = field.name.clone();
            match (target, field.constant) {
                _ if is_public && field.modifiers.is_static => {
                    return Ok(Value {
                        kind: ValueKind::Field { target: Target::Static(owner.name.clone()), name },
                        ty: field.ty,
                    });
                }
                (Target::Instance(receiver), _) if is_public => {
                    let ty = self.symbols.member_type(&receiver.ty, &owner, &field.ty);
                    return Ok(self.typed(ValueKind::Field { target: target.clone(), name }, &field.ty, ty));
                }
                (_, Some(constant)) => return Ok(Value::literal(constant)),
                _ => {}
            }
        }
        let mut letters = name.chars();
        let getter: String = "get"
            .chars()
            .chain(letters.next().into_iter().flat_map(char::to_uppercase))
            .chain(letters)
            .collect();
        match target {
            Target::Instance(_) => self.call(target, name, &[]).or_else(|_| self.call(target, &getter, &[])),
            Target::Static(_) => Err(Reason::Ungrounded),
        }
    }

    /// Some of the public methods of the target's class, whether or not they may be called.
    pub fn methods_where(&self, target: &Target, keep: impl Fn(&Member) -> bool) -> Vec<Member> {
        let Ok(class) = self.class_of(target) else { return Vec::new() };
        let reachable = |method: &Member| method.modifiers.is_static || matches!(target, Target::Instance(_));
        let methods = self.symbols.methods(&class);
        methods
            .iter()
            .filter(|method| {
                keep(method) && method.modifiers.visibility == Visibility::Public && reachable(method)
            })
            .cloned()
            .collect()
    }

    pub fn call(&self, target: &Target, name: &str, arguments: &[Value]) -> Checked<Value> {
        if arguments.is_empty()
            && name == "length"
            && matches!(target, Target::Instance(array) if matches!(array.ty, Type::Array(_)))
        {
            return self.attribute(target, name);
        }
        let named = self.methods_where(target, |method| {
            &*method.name == name && method.parameters.len() == arguments.len()
        });
        if named.is_empty() {
            return Err(Reason::Ungrounded);
        }
        let (method, arguments) = self.overload(&named, arguments).ok_or(Reason::IllTyped)?;
        let receiver = match target {
            Target::Instance(receiver) if !method.modifiers.is_static => Some(&receiver.ty),
            _ => None,
        };
        let seen = |declared: &Type| {
            receiver
                .map_or_else(|| declared.clone(), |ty| self.symbols.member_type(ty, &method.class, declared))
        };
        let generics_fit = method
            .parameters
            .iter()
            .zip(&arguments)
            .all(|(p, argument)| self.generics_fit(method, &seen(&p.ty), &argument.ty));
        if !generics_fit || !(self.may_call)(method) {
            return Err(Reason::IllTyped);
        }
        let ty =
            if method.type_parameters.is_empty() { seen(&method.returns) } else { method.returns.erasure() };
        let target = if receiver.is_some() { target.clone() } else { Target::Static(self.class_of(target)?) };
        Ok(self.typed(ValueKind::Call { target, name: method.name.clone(), arguments }, &method.returns, ty))
    }

    /// A call of another public constructor of the member's class.
    pub fn construct(&self, arguments: &[Value]) -> Checked<Value> {
        let class = &self.member.class;
        let is_fit = |own: &Member| {
            own.is_constructor()
                && own.parameters.len() == arguments.len()
                && own.modifiers.visibility == Visibility::Public
        };
        let constructors: Vec<_> = class.members().filter(is_fit).collect();
        let chosen = self
            .overload(&constructors, arguments)
            .filter(|(own, _)| *own != self.member && !class.modifiers.is_abstract);
        Ok(Value {
            kind: ValueKind::New(chosen.ok_or(Reason::IllTyped)?.1),
            ty: Type::raw(class.name.clone()),
        })
    }

    /// The most specific of the methods that take these arguments, and the arguments as it takes them.
    pub(super) fn overload<'m>(
        &self,
        methods: &'m [Member],
        arguments: &[Value],
    ) -> Option<(&'m Member, Vec<Value>)> {
        let takes = |method: &Member, phase: u8| -> Option<Vec<Value>> {
            let fitted = method.parameters.iter().zip(arguments).map(|(parameter, argument)| {
                let boxes = parameter.ty.is_reference() != argument.ty.is_reference();
                let fitted = self.narrowed(argument.clone(), &parameter.ty)?;
                (u8::from(boxes).max(if fitted == *argument { 0 } else { 2 }) <= phase).then_some(fitted)
            });
            fitted.collect()
        };
        let applicable = (0..=2)
            .map(|phase| methods.iter().filter_map(|m| Some((m, takes(m, phase)?))).collect::<Vec<_>>())
            .find(|found| !found.is_empty())?;
        let within = |a: &Member, b: &Member| {
            a.parameters.iter().zip(&b.parameters).all(|(a, b)| self.symbols.is_assignable(&a.ty, &b.ty))
        };
        applicable
            .iter()
            .find(|(method, _)| applicable.iter().all(|(other, _)| within(method, other)))
            .cloned()
    }

    /// Whether an argument whose erasure fits also fits the type's arguments. Errs toward no.
    fn generics_fit(&self, method: &Member, wanted: &Type, given: &Type) -> bool {
        let is_inferred = |name| method.type_parameters.iter().any(|parameter| parameter.name == name);
        match (wanted, given) {
            (_, Type::Null) => true,
            _ if wanted == given => true,
            (Type::Variable { name, .. }, _) => {
                is_inferred(name.clone()) && method.type_parameters.iter().all(|p| p.bounds.len() <= 1)
            }
            (Type::Wildcard { lower, .. }, _) => lower.as_deref() == Some(given),
            (Type::Array(wanted), Type::Array(given)) => self.generics_fit(method, wanted, given),
            (Type::Class { name, arguments }, _) => {
                let Some(Type::Class { arguments: actual, .. }) = self.symbols.as_supertype(given, name)
                else {
                    return arguments.is_empty() && self.symbols.is_assignable(given, wanted);
                };
                arguments.iter().zip(&actual).all(|(wanted, given)| match wanted {
                    Type::Wildcard { upper: None, lower: None } => true,
                    Type::Wildcard { upper: Some(bound), .. } | Type::Wildcard { lower: Some(bound), .. } => {
                        wanted == given
                            || **bound == *given
                            || matches!(&**bound, Type::Variable { name, .. } if is_inferred(name.clone()))
                    }
                    Type::Variable { name, .. } if is_inferred(name.clone()) => true,
                    _ => wanted == given,
                })
            }
            _ => true,
        }
    }

    /// A use of a member, with the cast that a raw receiver would need to give it its type.
    pub(super) fn typed(&self, kind: ValueKind, declared: &Type, ty: Type) -> Value {
        let raw = declared.erasure();
        if ty.erasure() == raw {
            Value { kind, ty }
        } else if self.can_name_type(&ty) {
            Value { kind, ty: raw }.cast(ty.erasure())
        } else {
            Value { kind, ty: raw }
        }
    }

    fn class_of(&self, target: &Target) -> Checked<ClassName> {
        let class = match target {
            Target::Static(class) => class.clone(),
            Target::Instance(value) => value.ty.erasure().class_name().cloned().ok_or(Reason::IllTyped)?,
        };
        if self.can_name(&class) { Ok(class) } else { Err(Reason::Ungrounded) }
    }
}
