//! Type variables: their erasures, and what they stand for.

use super::{Type, TypeParameter};

impl Type {
    /// A copy in which `replace` has had its say on each variable.
    pub(super) fn map_variables(&self, replace: &impl Fn(&str, &Type) -> Option<Type>) -> Type {
        let bound = |bound: &Option<Box<Type>>| bound.as_ref().map(|ty| ty.map_variables(replace));
        match self {
            Type::Variable { name, erasure } => replace(name, erasure).unwrap_or_else(|| self.clone()),
            Type::Class { name, arguments } => Type::Class {
                name: name.clone(),
                arguments: arguments.iter().map(|argument| argument.map_variables(replace)).collect(),
            },
            Type::Array(element) => Type::Array(Box::new(element.map_variables(replace))),
            // A bound that became a wildcard gives its own bound of the same kind.
            Type::Wildcard { upper, lower } => Type::Wildcard {
                upper: bound(upper).and_then(|ty| match ty {
                    Type::Wildcard { upper, .. } => upper,
                    ty => Some(Box::new(ty)),
                }),
                lower: bound(lower).and_then(|ty| match ty {
                    Type::Wildcard { lower, .. } => lower,
                    ty => Some(Box::new(ty)),
                }),
            },
            other => other.clone(),
        }
    }

    /// How many types it is made of.
    pub(super) fn size(&self) -> usize {
        1 + match self {
            Type::Class { arguments, .. } => arguments.iter().map(Type::size).sum(),
            Type::Array(element) => element.size(),
            Type::Wildcard { upper, lower } => upper.iter().chain(lower).map(|bound| bound.size()).sum(),
            _ => 0,
        }
    }

    /// Puts the arguments in the place of the parameters.
    pub(super) fn substitute(&self, parameters: &[TypeParameter], arguments: &[Type]) -> Type {
        self.map_variables(&|name, erasure| {
            Some(match arguments.get(parameters.iter().position(|parameter| &*parameter.name == name)?)? {
                // Whatever `?` is, it is within the parameter's bound.
                Type::Wildcard { upper: None, lower } => {
                    Type::Wildcard { upper: Some(Box::new(erasure.clone())), lower: lower.clone() }
                }
                argument => argument.clone(),
            })
        })
    }
}

/// The type variables in scope, the innermost last.
#[derive(Clone, Default)]
pub(super) struct Variables(Vec<Type>);

impl Variables {
    pub fn get(&self, wanted: &str) -> Option<&Type> {
        self.0
            .iter()
            .rev()
            .find(|variable| matches!(variable, Type::Variable { name, .. } if &**name == wanted))
    }

    /// Brings parameters into scope. Their bounds may mention each other in any order, so those
    /// variables are given their erasures here.
    pub fn declare(&mut self, parameters: &mut [TypeParameter]) {
        let erasure = |start: &TypeParameter| {
            let mut parameter = start;
            for _ in 0..parameters.len() {
                let Some(bound) = parameter.bounds.first() else { break };
                let Type::Variable { name, .. } = bound else { return bound.erasure() };
                match parameters.iter().find(|other| other.name == *name) {
                    Some(other) => parameter = other,
                    None => return self.get(name).map_or_else(Type::object, Type::erasure),
                }
            }
            Type::object()
        };
        let variable =
            |p: &TypeParameter| Type::Variable { name: p.name.clone(), erasure: Box::new(erasure(p)) };
        let declared: Vec<_> = parameters.iter().map(variable).collect();
        self.0.extend(declared);
        for bound in parameters.iter_mut().flat_map(|parameter| &mut parameter.bounds) {
            *bound = bound.map_variables(&|name, _| self.get(name).cloned());
        }
    }

    /// A variable whose erasure [`Self::declare`] is yet to find.
    pub fn pending(name: &str) -> Type {
        Type::Variable { name: name.into(), erasure: Box::new(Type::object()) }
    }
}
