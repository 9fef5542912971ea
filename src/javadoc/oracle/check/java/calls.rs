//! Types a user's fields, calls and new objects.

use super::checker::{Cases, JavaChecker, Typed, always, combine, map};
use crate::javadoc::java::{Expression, Member, Type, Visibility};
use crate::javadoc::oracle::{Checked, Checker, Target, Value, ValueKind};

impl JavaChecker<'_> {
    /// What stands before a dot: an object, or else a class.
    pub(super) fn targets(&self, owner: &Expression) -> Typed<Cases<Target>> {
        self.cases(owner).and_then(|objects| map(objects, |object| Ok(Target::of(object)))).or_else(|error| {
            let name = owner.dotted().ok_or(&error)?;
            let is_type_name =
                name.rsplit('.').next().is_some_and(|last| last.starts_with(char::is_uppercase));
            match self.type_named(&name) {
                Ok(Type::Class { name, .. }) => Ok(always(Target::Static(name))),
                Err(missing) if is_type_name => Err(missing),
                _ => Err(error),
            }
        })
    }

    pub(super) fn is_class(&self, owner: &Expression, path: &str) -> bool {
        owner.dotted().is_some_and(|name| self.type_named(&name).is_ok_and(|ty| ty.is_class(path)))
    }

    pub(super) fn field(&self, owner: &Target, name: &str) -> Typed<Value> {
        let field = self.checker.attribute(owner, name);
        field.map_err(|_| format!("{} has no public field or getter `{name}`", class_of(owner)))
    }

    pub(super) fn invocation(
        &self,
        target: Option<&Expression>,
        name: &str,
        arguments: &[Expression],
    ) -> Typed<Cases> {
        let arguments = self.lists(arguments)?;
        let Some(target) = target else {
            let targets = self.this().map(Target::of).into_iter().chain(self.checker.implicit_targets(name));
            let targets: Vec<_> = targets.collect();
            return map(arguments, |arguments| {
                let calls = targets.iter().map(|target| self.call(target, name, &arguments));
                let first_error =
                    |found: Typed<Value>, next: Typed<Value>| found.or_else(|error| next.or(Err(error)));
                calls.reduce(first_error).unwrap_or_else(|| Err(format!("there is no method `{name}`")))
            });
        };
        combine(&self.targets(target)?, &arguments, |target, arguments| self.call(&target, name, &arguments))
    }

    pub(super) fn call(&self, target: &Target, name: &str, arguments: &[Value]) -> Typed<Value> {
        if let (Target::Instance(array), "clone", []) = (target, name, arguments)
            && matches!(array.ty, Type::Array(_))
        {
            let kind = ValueKind::Call { target: target.clone(), name: name.into(), arguments: Vec::new() };
            return Ok(Value { kind, ty: array.ty.clone() });
        }
        let call = |may_call: &dyn Fn(&Member) -> bool| {
            let checker = Checker { may_call, ..self.checker };
            checker
                .call(target, name, arguments)
                .or_else(|reason| self.spread(&checker, target, name, arguments).ok_or(reason))
        };
        let refused = |call: Checked<Value>, why| call.map_err(|_| format!("it calls `{name}`, which {why}"));
        call(&|_| true).map_err(|_| {
            format!("{} has no public method `{name}({})`", class_of(target), types_of(arguments))
        })?;
        let value = refused(
            call(self.checker.may_call),
            "is void, has a checked exception, or is the member itself",
        )?;
        let is_given =
            matches!(target, Target::Instance(own) if own.slot().is_some() || own.kind == ValueKind::Result);
        if is_given {
            refused(call(&|method| !(self.changes)(method)), "seems to change its object")
        } else {
            Ok(value)
        }
    }

    /// A call whose last arguments are variable ones.
    fn spread(&self, checker: &Checker, target: &Target, name: &str, arguments: &[Value]) -> Option<Value> {
        checker.methods_where(target, |method| &*method.name == name && method.is_varargs).iter().find_map(
            |method| {
                let (last, fixed) = method.parameters.split_last()?;
                let (fixed, rest) = arguments.split_at_checked(fixed.len())?;
                let rest = self.array(last.ty.erasure(), rest.to_vec()).ok()?;
                checker.call(target, name, &[fixed, &[rest]].concat()).ok()
            },
        )
    }

    pub(super) fn created(&self, written: &str, arguments: &[Value]) -> Typed<Value> {
        let ty = self.type_named(written)?;
        let class = ty.class_name().and_then(|name| self.checker.symbols.class(name));
        let is_usable = |own: &Member| {
            own.is_constructor()
                && !own.class.modifiers.is_abstract
                && own.modifiers.visibility == Visibility::Public
                && own.parameters.len() == arguments.len()
                && (self.checker.may_call)(own)
        };
        let constructors: Vec<_> = class.iter().flat_map(|class| class.members()).filter(is_usable).collect();
        let (_, arguments) = self.checker.overload(&constructors, arguments).ok_or_else(|| {
            format!("an oracle can call no constructor `{written}({})`", types_of(arguments))
        })?;
        Ok(Value { kind: ValueKind::New(arguments), ty })
    }
}

fn class_of(target: &Target) -> String {
    match target {
        Target::Static(class) => class.qualified(),
        Target::Instance(value) => value.ty.erased_name(),
    }
}

fn types_of(arguments: &[Value]) -> String {
    arguments.iter().map(|argument| argument.ty.erased_name()).collect::<Vec<_>>().join(", ")
}
