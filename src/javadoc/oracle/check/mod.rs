//! The type checker: the only maker of values and conditions from text. What it lets through
//! compiles, uses accessible members, and calls only what is believed to have no side effect.

mod conditions;
mod java;
mod members;
mod values;

pub use self::java::{JavaChecker, Moment};
use super::{Reason, Value, ValueKind};
use crate::javadoc::java::{ClassName, Member, Name, Symbols, Type, Visibility};

pub type Checked<T> = Result<T, Reason>;

#[derive(Clone, Copy)]
pub struct Checker<'a> {
    pub symbols: &'a Symbols,
    /// The member that the oracle is about.
    pub member: &'a Member,
    /// Other names for its parameters, which win over its own.
    pub aliases: &'a [(Name, usize)],
    /// The ancestor that wrote the text, whose imports count too.
    pub author: Option<&'a ClassName>,
    /// Names that win over all others.
    pub bindings: &'a [(&'a str, &'a Value)],
    /// Whether an oracle may call this method.
    pub may_call: &'a (dyn Fn(&Member) -> bool + 'a),
}

impl Checker<'_> {
    pub fn parameter(&self, index: usize) -> Value {
        Value { kind: ValueKind::Parameter(index), ty: self.member.parameters[index].ty.clone() }
    }

    pub fn parameters(&self) -> impl Iterator<Item = Value> {
        (0..self.member.parameters.len()).map(|index| self.parameter(index))
    }

    pub fn parameter_named(&self, name: &str) -> Option<usize> {
        let alias = self
            .aliases
            .iter()
            .find(|(alias, index)| &**alias == name && *index < self.member.parameters.len());
        alias
            .map(|(_, index)| *index)
            .or_else(|| self.member.parameters.iter().position(|p| &*p.name == name))
    }

    pub fn this(&self) -> Checked<Value> {
        if !self.member.has_receiver() {
            return Err(Reason::Ungrounded);
        }
        Ok(Value { kind: ValueKind::This, ty: self.member.class.own_type() })
    }

    pub fn result(&self) -> Checked<Value> {
        match &self.member.returns {
            _ if self.member.is_constructor() => {
                Ok(Value { kind: ValueKind::Result, ty: self.member.class.own_type() })
            }
            Type::Void => Err(Reason::IllTyped),
            ty => Ok(Value { kind: ValueKind::Result, ty: ty.clone() }),
        }
    }

    pub fn class_named(&self, written: &str) -> Option<ClassName> {
        let by_author = || self.symbols.resolve(written, &*self.symbols.class(self.author?)?);
        by_author().or_else(|| self.symbols.resolve(written, &self.member.class))
    }

    /// Whether code that can call the member can name the class.
    pub fn can_name(&self, class: &ClassName) -> bool {
        let own = &self.member.class.name;
        let visibility = self.symbols.visibility(class);
        visibility == Visibility::Public
            || class == own
            || (visibility > Visibility::Private
                && self.symbols.visibility(own) <= Visibility::Package
                && class.package() == own.package())
    }

    pub fn can_name_type(&self, ty: &Type) -> bool {
        match ty.erasure() {
            Type::Class { name, .. } => self.can_name(&name),
            Type::Array(element) => self.can_name_type(&element),
            other => matches!(other, Type::Primitive(_)),
        }
    }

    /// Whether the type is the class `java/util/Map`, say, or extends it.
    pub fn is_a(&self, ty: &Type, class: &str) -> bool {
        ty.class_name().is_some_and(|name| {
            name.path() == class || self.symbols.is_subclass(name, &ClassName::new(class))
        })
    }

    /// Whether one object could have both types, which a cast, `instanceof` and `==` all need.
    fn overlap(&self, a: &Type, b: &Type) -> bool {
        let is_open = |ty: &Type| {
            ty.class_name().and_then(|name| self.symbols.class(name)).map(|class| {
                (class.kind == crate::javadoc::java::ClassKind::Interface, class.modifiers.is_final)
            })
        };
        let by_interface = matches!(
            (is_open(a), is_open(b)),
            (Some((true, _)), Some((_, false))) | (Some((_, false)), Some((true, _)))
        );
        a.is_reference()
            && b.is_reference()
            && (self.symbols.is_assignable(a, b) || self.symbols.is_assignable(b, a) || by_interface)
    }
}
