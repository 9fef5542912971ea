//! From a class as it is written to the class that it declares: names resolved, implicit members added.

use rustc_hash::FxHashMap;

use super::generics::Variables;
use super::names::implied_parent;
use super::scope::Scope;
use super::source::{MethodSyntax, ParameterSyntax, SourceClass, TypeParameterSyntax, TypeSyntax};
use super::{
    Class, ClassKind, ClassName, Field, Method, Modifiers, Name, Parameter, Place, Symbols, Type,
    TypeParameter, Visibility,
};

impl Symbols {
    pub(super) fn link(&self, source: &SourceClass) -> Class {
        let mut variables = Variables::default();
        let outers: Vec<_> =
            Scope::around(source).classes().filter_map(|name| source.unit.find(&name)).collect();
        for outer in outers.iter().rev() {
            Linker::new(self, Scope::around(outer)).type_parameters(&outer.type_parameters, &mut variables);
        }
        let mut inside = Linker::new(self, Scope::inside(source));
        let mut around = Linker::new(self, Scope::around(source));
        let type_parameters = around.type_parameters(&source.type_parameters, &mut variables);

        let mut interfaces: Vec<_> =
            source.interfaces.iter().map(|parent| around.ty(parent, &variables)).collect();
        let superclass = match (source.kind, implied_parent(source.kind)) {
            (ClassKind::Enum, Some(name)) => {
                Some(Type::Class { name, arguments: vec![Type::raw(source.name.clone())] })
            }
            (ClassKind::Interface | ClassKind::Annotation, implied) => {
                interfaces.extend(implied.map(Type::raw));
                None
            }
            (_, Some(name)) => Some(Type::raw(name)),
            _ if source.name.path() == "java/lang/Object" => None,
            _ => Some(source.superclass.as_ref().map_or_else(Type::object, |p| around.ty(p, &variables))),
        };
        let fields = source.fields.iter().map(|field| Field {
            name: field.name.clone(),
            ty: inside.ty(&field.ty, &variables),
            modifiers: field.modifiers,
            constant: self.constant(source, field),
        });
        let mut class = Class {
            name: source.name.clone(),
            kind: source.kind,
            modifiers: source.modifiers,
            type_parameters,
            superclass,
            interfaces,
            fields: fields.collect(),
            methods: source.methods.iter().map(|method| inside.method(source, method, &variables)).collect(),
            nested: source.nested.clone(),
            annotations: around.annotations(&source.annotations),
            components: inside.parameters(&source.components, &variables),
            place: Some(Place { file: source.unit.file.clone(), line: source.line }),
            comment: source.comment.clone(),
        };
        match source.unit.uses_lombok().then(|| self.class_files.class(&class.name)).flatten() {
            Some(compiled) => add_generated(&mut class, &compiled),
            None => add_implicit(&mut class, source),
        }
        class
    }

    pub(super) fn annotation_names(&self, written: &[String], scope: Scope) -> Vec<Name> {
        Linker::new(self, scope).annotations(written)
    }
}

/// Resolves the names in one scope, each once.
struct Linker<'a> {
    symbols: &'a Symbols,
    scope: Scope,
    known: FxHashMap<&'a str, Option<ClassName>>,
}

impl<'a> Linker<'a> {
    fn new(symbols: &'a Symbols, scope: Scope) -> Self {
        Self { symbols, scope, known: FxHashMap::default() }
    }

    fn resolve(&mut self, written: &'a str) -> Option<ClassName> {
        self.known.entry(written).or_insert_with(|| self.symbols.resolve_in(written, &self.scope)).clone()
    }

    fn class_type(&mut self, written: &'a str, arguments: Vec<Type>) -> Type {
        match self.resolve(written) {
            Some(name) => Type::Class { name, arguments },
            None => Type::Unresolved(self.scope.qualify(written)),
        }
    }

    fn ty(&mut self, written: &'a TypeSyntax, variables: &Variables) -> Type {
        match written {
            TypeSyntax::Known(ty) => ty.clone(),
            TypeSyntax::Named { name, arguments } => variables.get(name).cloned().unwrap_or_else(|| {
                let arguments = self.types(arguments, variables);
                self.class_type(name, arguments)
            }),
            TypeSyntax::Array(element) => Type::Array(Box::new(self.ty(element, variables))),
            TypeSyntax::Wildcard { upper, lower } => Type::Wildcard {
                upper: upper.as_ref().map(|bound| Box::new(self.ty(bound, variables))),
                lower: lower.as_ref().map(|bound| Box::new(self.ty(bound, variables))),
            },
        }
    }

    fn types(&mut self, written: &'a [TypeSyntax], variables: &Variables) -> Vec<Type> {
        written.iter().map(|ty| self.ty(ty, variables)).collect()
    }

    /// Also adds them to `variables`.
    fn type_parameters(
        &mut self,
        written: &'a [TypeParameterSyntax],
        variables: &mut Variables,
    ) -> Vec<TypeParameter> {
        if written.is_empty() {
            return Vec::new();
        }
        let mut parameters: Vec<_> = written
            .iter()
            .map(|parameter| TypeParameter { name: parameter.name.clone(), bounds: Vec::new() })
            .collect();
        let mut unbounded = variables.clone();
        unbounded.declare(&mut parameters);
        for (parameter, written) in parameters.iter_mut().zip(written) {
            parameter.bounds = self.types(&written.bounds, &unbounded);
        }
        variables.declare(&mut parameters);
        parameters
    }

    fn annotations(&mut self, written: &'a [String]) -> Vec<Name> {
        let name = |written: &'a str| match self.resolve(written) {
            Some(class) => class.qualified().into(),
            None => self.scope.qualify(written),
        };
        written.iter().map(|own| annotation_parts(own).0).map(name).collect()
    }

    fn parameters(&mut self, written: &'a [ParameterSyntax], variables: &Variables) -> Vec<Parameter> {
        let parameter = |written: &'a ParameterSyntax| Parameter {
            name: written.name.clone(),
            ty: self.ty(&written.ty, variables),
            annotations: self.annotations(&written.annotations),
            annotation_arguments: written
                .annotations
                .iter()
                .map(|own| annotation_parts(own).1.into())
                .collect(),
        };
        written.iter().map(parameter).collect()
    }

    fn method(&mut self, class: &SourceClass, written: &'a MethodSyntax, variables: &Variables) -> Method {
        let mut variables = std::borrow::Cow::Borrowed(variables);
        let type_parameters = match &written.type_parameters[..] {
            [] => Vec::new(),
            written => self.type_parameters(written, variables.to_mut()),
        };
        Method {
            name: written.name.clone(),
            modifiers: written.modifiers,
            type_parameters,
            parameters: self.parameters(&written.parameters, &variables),
            is_varargs: written.parameters.last().is_some_and(|last| last.is_varargs),
            returns: self.ty(&written.returns, &variables),
            throws: self.types(&written.throws, &variables),
            annotations: self.annotations(&written.annotations),
            place: Some(Place { file: class.unit.file.clone(), line: written.line }),
            comment: written.comment.clone(),
        }
    }
}

/// The members that every compiler adds (JLS 8.8.9, 8.9.3, 8.10.3, 8.10.4). They stand at the class's line.
fn add_implicit(class: &mut Class, source: &SourceClass) {
    let place = class.place.clone();
    let method = |name: &str, modifiers, parameters, returns| Method {
        name: name.into(),
        modifiers,
        type_parameters: Vec::new(),
        parameters,
        is_varargs: false,
        returns,
        throws: Vec::new(),
        annotations: Vec::new(),
        place: place.clone(),
        comment: None,
    };
    let parameter = |name: &str, ty| {
        vec![Parameter { name: name.into(), ty, annotations: Vec::new(), annotation_arguments: Vec::new() }]
    };
    let (public, string) = (Modifiers::of(Visibility::Public), Type::class("java/lang/String"));

    let mut implicit = Vec::new();
    if class.kind == ClassKind::Record
        || !class.kind.is_interface() && !class.methods.iter().any(Method::is_constructor)
    {
        let visibility =
            if class.kind == ClassKind::Enum { Visibility::Private } else { class.modifiers.visibility };
        let constructor = method("<init>", Modifiers::of(visibility), class.components.clone(), Type::Void);
        let is_varargs = source.components.last().is_some_and(|last| last.is_varargs);
        implicit.push(Method { is_varargs, ..constructor });
    }
    if class.kind == ClassKind::Enum {
        let (modifiers, own) = (Modifiers { is_static: true, ..public }, class.own_type());
        implicit.push(method("values", modifiers, Vec::new(), Type::Array(Box::new(own.clone()))));
        implicit.push(method("valueOf", modifiers, parameter("name", string.clone()), own));
    }
    if class.kind == ClassKind::Record {
        for Parameter { name, ty, annotations, .. } in class.components.iter().cloned() {
            implicit.push(Method { annotations, ..method(&name, public, Vec::new(), ty.clone()) });
            let modifiers = Modifiers { is_final: true, ..Modifiers::of(Visibility::Private) };
            class.fields.push(Field { name, ty, modifiers, constant: None });
        }
        let modifiers = Modifiers { is_final: true, ..public };
        implicit.push(method("toString", modifiers, Vec::new(), string));
        implicit.push(method("hashCode", modifiers, Vec::new(), Type::INT));
        implicit.push(method("equals", modifiers, parameter("o", Type::object()), Type::BOOLEAN));
    }
    add_missing(class, implicit);
}

/// The name of `Size(max = 9)`, and its arguments.
fn annotation_parts(written: &str) -> (&str, &str) {
    written.strip_suffix(')').and_then(|open| open.split_once('(')).unwrap_or((written, ""))
}

/// Lombok's members, and the implicit ones with them.
fn add_generated(class: &mut Class, compiled: &Class) {
    add_missing(class, compiled.methods.iter().cloned());
    class.nested.extend(
        compiled.nested.iter().filter(|name| !class.nested.contains(name)).cloned().collect::<Vec<_>>(),
    );
    for field in &compiled.fields {
        match class.fields.iter_mut().find(|written| written.name == field.name) {
            Some(written) => written.modifiers = field.modifiers,
            None => class.fields.push(field.clone()),
        }
    }
}

fn add_missing(class: &mut Class, methods: impl IntoIterator<Item = Method>) {
    for method in methods {
        if !class.methods.iter().any(|own| own.name == method.name && own.takes(&method.parameters)) {
            class.methods.push(method);
        }
    }
}
