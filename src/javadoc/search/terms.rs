//! The expressions of one class's oracles, as methods that the harness calls.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::assertion::steps;
use super::javac::{ASSERTIONS, Unit};
use crate::javadoc::java::{ClassName, Member, Type};
use crate::javadoc::oracle::{Condition, Property, Style, Value};

/// Each method takes the receiver, the arguments, the result and the old values. Its name is returned.
pub struct Terms {
    unit: Unit,
    names: FxHashMap<String, String>,
}

impl Terms {
    pub fn new(name: ClassName) -> Self {
        Self { unit: Unit { name, imports: ASSERTIONS, methods: Vec::new() }, names: FxHashMap::default() }
    }

    pub fn into_unit(self) -> Unit {
        self.unit
    }

    pub fn condition(&mut self, member: &Member, condition: &Condition) -> String {
        self.postcondition(member, condition).0
    }

    /// With the methods for its old values, which are to be called before the member is.
    pub fn postcondition(&mut self, member: &Member, condition: &Condition) -> (String, Vec<String>) {
        self.with_olds(member, "boolean", |style| format!("return {};", style.condition(condition)))
    }

    /// Its method throws if the property is broken. Those for its old values are to be called just before it.
    pub fn property(&mut self, member: &Member, property: &Property) -> (String, Vec<String>) {
        self.with_olds(member, "void", |style| steps(property, style).join(" "))
    }

    fn with_olds(
        &mut self,
        member: &Member,
        returns: &str,
        body: impl Fn(&Style) -> String,
    ) -> (String, Vec<String>) {
        let olds = RefCell::new(Vec::new());
        let old = |value: &Value, _: &str| {
            let index = position_or_push(&mut olds.borrow_mut(), value);
            format!("(({}) $old[{index}])", value.ty.erased_name())
        };
        let body = body(&Style { old: &old, ..style(member) });
        let olds = olds.into_inner().iter().map(|value| self.value(member, value, &Type::object())).collect();
        (self.add(member, returns, body), olds)
    }

    /// The value as one of this type.
    pub fn value(&mut self, member: &Member, value: &Value, ty: &Type) -> String {
        let text = style(member).value(value);
        match value.ty {
            Type::Void => self.add(member, "void", format!("{text};")),
            _ => self.add(member, &ty.erased_name(), format!("return {text};")),
        }
    }

    fn add(&mut self, member: &Member, returns: &str, body: String) -> String {
        let own = Type::raw(member.class.name.clone());
        let result = if member.is_constructor() { &own } else { &member.returns };
        let slots = std::iter::once(&own).chain(member.parameters.iter().map(|parameter| &parameter.ty));
        let variables = slots.enumerate().map(|(slot, ty)| (format!("${slot}_"), ty));
        // What the body does not use is an Object: its real type may be out of reach, and more are alike.
        let parameters: Vec<_> = variables
            .chain([("$result".into(), result)])
            .map(|(name, ty)| match body.contains(&name) && *ty != Type::Void {
                true => format!("{} {name}", ty.erased_name()),
                false => format!("java.lang.Object {name}"),
            })
            .collect();
        let rest = format!(
            "({}, java.lang.Object[] $old) throws java.lang.Throwable {{ {body} }}",
            parameters.join(", ")
        );
        let methods = &mut self.unit.methods;
        let name = self.names.entry(format!("{returns}{rest}")).or_insert_with(|| {
            let name = format!("t{}", methods.len());
            methods.push(format!("static {returns} {name}{rest}"));
            name
        });
        name.clone()
    }
}

fn style(member: &Member) -> Style<'static> {
    Style {
        parameters: (1..=member.parameters.len()).map(|slot| format!("${slot}_")).collect(),
        this: if member.is_constructor() { "$result" } else { "$0_" },
        ..Style::of(member)
    }
}

pub fn position_or_push(values: &mut Vec<Value>, value: &Value) -> usize {
    values.iter().position(|known| known == value).unwrap_or_else(|| {
        values.push(value.clone());
        values.len() - 1
    })
}

pub fn slots_in(value: &Value) -> Vec<usize> {
    let mut slots = Vec::new();
    value.walk(&mut |inner| slots.extend(inner.slot()));
    slots
}
