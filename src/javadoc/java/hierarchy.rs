//! Subtyping, and the members that a class inherits.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::generics::Variables;
use super::{Class, ClassName, Field, Member, Name, Primitive, Symbols, Type, Visibility};

const OBJECT: &str = "java/lang/Object";
/// The supertypes of every array.
const ABOVE_ARRAYS: [&str; 3] = [OBJECT, "java/lang/Cloneable", "java/io/Serializable"];
/// A supertype of more parts is taken as raw: `extends A<Map<T, T>>` doubles it at each level.
const MAX_SIZE: usize = 512;

impl Symbols {
    /// The class itself, then its ancestors once each: depth first, the superclass before the
    /// interfaces, and `Object` last. Empty if the class cannot be found.
    pub fn supertypes(&self, name: &ClassName) -> Arc<[Arc<Class>]> {
        self.supertypes.get_or(name, || match self.class(name) {
            Some(_) => self.lineage(name).iter().filter_map(|name| self.class(name)).collect(),
            None => Arc::default(),
        })
    }

    /// Every class is a subclass of itself.
    pub fn is_subclass(&self, sub: &ClassName, sup: &ClassName) -> bool {
        sub == sup || self.supertypes(sub).iter().any(|class| class.name == *sup)
    }

    /// `Iterable<String>` for `ArrayList<String>` and `Iterable`. A raw type's supertypes are raw.
    pub fn as_supertype(&self, ty: &Type, ancestor: &ClassName) -> Option<Type> {
        let mut current = match ty {
            Type::Class { name, .. } if self.is_subclass(name, ancestor) => ty.clone(),
            Type::Variable { erasure: bound, .. } | Type::Wildcard { upper: Some(bound), .. } => {
                return self.as_supertype(bound, ancestor);
            }
            Type::Array(_) if ABOVE_ARRAYS.contains(&ancestor.path()) => {
                return Some(Type::raw(ancestor.clone()));
            }
            _ => return (ty.is_reference() && ancestor.path() == OBJECT).then(Type::object),
        };
        let mut seen = FxHashSet::default();
        while let Type::Class { name, arguments } = &current
            && name != ancestor
        {
            seen.insert(name.clone());
            let class = self.class(name)?;
            let leads_there = |parent: &&Type| {
                parent
                    .class_name()
                    .is_some_and(|name| !seen.contains(name) && self.is_subclass(name, ancestor))
            };
            current = match class.superclass.iter().chain(&class.interfaces).find(leads_there) {
                Some(parent)
                    if arguments.len() == class.type_parameters.len() && current.size() <= MAX_SIZE =>
                {
                    parent.substitute(&class.type_parameters, arguments)
                }
                _ => return Some(Type::raw(ancestor.clone())),
            };
        }
        Some(current)
    }

    /// The type that a member of `declaring` has on this receiver: erased, if the receiver is raw.
    pub fn member_type(&self, receiver: &Type, declaring: &Class, declared: &Type) -> Type {
        if declaring.type_parameters.is_empty() {
            return declared.clone();
        }
        match self.as_supertype(receiver, &declaring.name) {
            Some(Type::Class { arguments, .. }) if arguments.len() == declaring.type_parameters.len() => {
                declared.substitute(&declaring.type_parameters, &arguments)
            }
            _ => declared.erasure(),
        }
    }

    /// Whether a value may be passed for a parameter, judged by the erasures (JLS 5.3).
    pub fn is_assignable(&self, from: &Type, to: &Type) -> bool {
        match (from.erasure(), to.erasure()) {
            (Type::Void, _) | (_, Type::Void) => false,
            (Type::Null, to) => to.is_reference(),
            (from, Type::Primitive(to)) => from.unboxed().is_some_and(|from| widens(from, to)),
            (Type::Primitive(from), to) => self.is_subtype(&from.boxed(), &to),
            (from, to) => self.is_subtype(&from, &to),
        }
    }

    fn is_subtype(&self, sub: &Type, sup: &Type) -> bool {
        match (sub, sup) {
            (Type::Array(sub), Type::Array(sup)) => self.is_subtype(sub, sup),
            (Type::Array(_), Type::Class { name, .. }) => ABOVE_ARRAYS.contains(&name.path()),
            (Type::Class { name: sub, .. }, Type::Class { name: sup, .. }) => self.is_subclass(sub, sup),
            _ => sub == sup || sub.is_reference() && sup.is_class(OBJECT),
        }
    }

    /// Declared and inherited methods, the class's own first. No constructors, and none that is overridden.
    pub fn methods(&self, name: &ClassName) -> Arc<[Member]> {
        self.methods.get_or(name, || {
            let supertypes = self.supertypes(name);
            let Some(class) = supertypes.first() else { return Arc::default() };
            // A superclass's method wins over any interface's. For an interface, `Object` stays last.
            let mut ancestors = supertypes.to_vec();
            ancestors.sort_by_key(|ancestor| ancestor.kind.is_interface() && !class.kind.is_interface());

            let mut methods: Vec<Member> = Vec::new();
            let mut by_signature = FxHashMap::<(Name, Vec<Type>), usize>::default();
            for ancestor in &ancestors {
                let arguments = self.arguments_for(class, ancestor);
                for member in ancestor.members().filter(|member| is_member_of(class, member)) {
                    let key = |types| (member.name.clone(), types);
                    let (seen, raw) =
                        (key(erased_parameters(&member, &arguments)), key(erased_parameters(&member, &[])));
                    match by_signature.get(&seen).or_else(|| by_signature.get(&raw)) {
                        Some(&index) if self.is_subclass(&ancestor.name, &methods[index].class.name) => {
                            if ancestor.name == methods[index].class.name {
                                // Overloads that the type arguments have made alike.
                                methods.push(member);
                            } else if methods[index].class.kind.is_interface() {
                                methods[index] = member;
                            }
                        }
                        Some(_) => {}
                        None => {
                            by_signature.insert(seen, methods.len());
                            methods.push(member);
                        }
                    }
                }
            }
            methods.into()
        })
    }

    /// A declared or inherited field, with the class that declares it.
    pub fn field(&self, class: &ClassName, name: &str) -> Option<(Arc<Class>, Field)> {
        self.supertypes(class).iter().find_map(|ancestor| {
            let field = ancestor.fields.iter().find(|field| &*field.name == name)?;
            is_inherited(field.modifiers.visibility, &ancestor.name, class)
                .then(|| (ancestor.clone(), field.clone()))
        })
    }

    /// The methods that a method overrides or implements, in the order of [`Self::supertypes`].
    pub fn overridden(&self, member: &Member) -> Vec<Member> {
        let is_virtual = |method: &Member| {
            !method.modifiers.is_static
                && !method.is_constructor()
                && method.modifiers.visibility != Visibility::Private
        };
        if !is_virtual(member) {
            return Vec::new();
        }
        let own = erased_parameters(member, &[]);
        let mut overridden = Vec::new();
        for ancestor in self.supertypes(&member.class.name).iter().skip(1) {
            let alike = ancestor.methods.iter().enumerate();
            let alike =
                alike.filter(|(_, other)| other.name == member.name && other.parameters.len() == own.len());
            overridden.extend(alike.map(|(index, _)| Member { class: ancestor.clone(), index }).filter(
                |other| {
                    is_virtual(other)
                        && is_member_of(&member.class, other)
                        && (erased_parameters(other, &[]) == own
                            || erased_parameters(other, &self.arguments_for(&member.class, ancestor)) == own)
                },
            ));
        }
        overridden
    }

    /// The type arguments that a class gives to an ancestor.
    fn arguments_for(&self, class: &Class, ancestor: &Class) -> Vec<Type> {
        if ancestor.type_parameters.is_empty() {
            return Vec::new();
        }
        match self.as_supertype(&class.own_type(), &ancestor.name) {
            Some(Type::Class { arguments, .. }) => arguments,
            _ => Vec::new(),
        }
    }
}

/// The erasures of a method's parameters once its class has these type arguments.
fn erased_parameters(member: &Member, arguments: &[Type]) -> Vec<Type> {
    if arguments.is_empty() {
        return member.parameters.iter().map(|parameter| parameter.ty.erasure()).collect();
    }
    // The method's own variables hide the class's, and may be bounded by them: `<S extends T>`.
    let is_own = |name: &str| member.type_parameters.iter().any(|parameter| &*parameter.name == name);
    let argument = |name: &str| {
        let position = member.class.type_parameters.iter().position(|parameter| &*parameter.name == name);
        position.filter(|_| !is_own(name)).and_then(|position| arguments.get(position)).map(Type::erasure)
    };
    let mut own = member.type_parameters.clone();
    for bound in own.iter_mut().flat_map(|parameter| &mut parameter.bounds) {
        *bound = bound.map_variables(&|name, _| argument(name));
    }
    let mut variables = Variables::default();
    variables.declare(&mut own);
    let replace = |name: &str, _: &Type| variables.get(name).cloned().or_else(|| argument(name));
    member.parameters.iter().map(|parameter| parameter.ty.map_variables(&replace).erasure()).collect()
}

/// Whether a method of the class or of an ancestor is a member of the class, unless overridden.
fn is_member_of(class: &Class, member: &Member) -> bool {
    let (declaring, modifiers) = (&member.class, member.modifiers);
    if member.is_constructor() || declaring.name == class.name {
        return !member.is_constructor();
    }
    let stays_behind = modifiers.is_static && declaring.kind.is_interface()
        || class.kind.is_interface() && modifiers.visibility != Visibility::Public;
    !stays_behind && is_inherited(modifiers.visibility, &declaring.name, &class.name)
}

fn is_inherited(visibility: Visibility, declaring: &ClassName, heir: &ClassName) -> bool {
    match visibility {
        Visibility::Private => declaring == heir,
        Visibility::Package => declaring.package_path() == heir.package_path(),
        Visibility::Protected | Visibility::Public => true,
    }
}

fn widens(from: Primitive, to: Primitive) -> bool {
    from == to || from != Primitive::Boolean && to != Primitive::Char && from < to
}
