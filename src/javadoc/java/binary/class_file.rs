//! From a class file to the declarations that its source had.
//!
//! Only the attributes that say something about declarations are decoded, so that a class file of
//! a newer Java reads like any other.

use std::borrow::Cow;

use noak::AccessFlags;
use noak::reader::attributes::annotations::{Annotation, TargetInfo, TargetType, TypeAnnotation};
use noak::reader::attributes::{AttributeContent, Code};
use noak::reader::{self, Attribute, DecodeMany, cpool};

use super::pool::{Pool, all};
use super::signature::{MethodType, Signature};
use crate::javadoc::java::generics::Variables;
use crate::javadoc::java::{
    Class, ClassKind, ClassName, Field, Literal, Method, Modifiers, Name, Parameter, Primitive, Type,
    Visibility,
};

type Attributes<'a> = DecodeMany<'a, Attribute<'a>, u16>;

/// None unless the file holds the class `name`. `variables` are those of the classes around it.
pub fn read(file: &reader::Class, name: &ClassName, variables: &Variables) -> Option<Class> {
    let reader = Reader::new(file)?;
    let entry = reader.entry(&reader.own_name);
    if reader.class_name(&reader.own_name) != *name || entry.is_some_and(|entry| entry.member_of.is_none()) {
        return None;
    }
    // A nested class's own flags say neither `static`, `private` nor `protected`.
    let flags = entry.map_or(file.access_flags(), |entry| entry.flags);
    let modifiers = modifiers(flags);
    let parents = file.super_class().into_iter().chain(all(file.interfaces()));
    let erased: Vec<_> = parents.filter_map(|index| reader.class_type(index)).collect();
    let kind = match erased.first().and_then(Type::class_name).map(ClassName::path) {
        _ if flags.contains(AccessFlags::ANNOTATION) => ClassKind::Annotation,
        _ if flags.contains(AccessFlags::INTERFACE) => ClassKind::Interface,
        Some("java/lang/Enum") => ClassKind::Enum,
        Some("java/lang/Record") => ClassKind::Record,
        _ => ClassKind::Class,
    };

    let class_name = |binary: &str| reader.class_name(binary);
    let generic = reader.generic(file.attributes()).unwrap_or_default();
    let mut signature = Signature::new(&generic, variables, &class_name);
    let (type_parameters, mut interfaces) =
        signature.class().filter(|(_, all)| all.len() == erased.len()).unwrap_or((Vec::new(), erased));
    let superclass = (!interfaces.is_empty()).then(|| interfaces.remove(0)).filter(|_| !kind.is_interface());
    let variables = signature.variables;

    // The compiler passes an enum constant's name and ordinal, and an inner class's outer instance.
    let implicit = match kind {
        ClassKind::Enum => 2,
        _ => usize::from(entry.is_some() && !modifiers.is_static),
    };
    let members = reader.inner_classes.iter().filter_map(|entry| entry.member_of.as_ref());
    Some(Class {
        name: name.clone(),
        kind,
        modifiers,
        type_parameters,
        superclass,
        interfaces,
        fields: all(file.fields()).filter_map(|field| reader.field(&field, &variables)).collect(),
        methods: all(file.methods())
            .filter_map(|method| reader.method(&method, &variables, implicit))
            .collect(),
        nested: members
            .filter(|(outer, _)| *outer == reader.own_name)
            .map(|(_, own)| name.nested(own))
            .collect(),
        components: Vec::new(),
        annotations: reader.annotations(file.attributes(), None),
        place: None,
        comment: None,
    })
}

struct Reader<'f, 'a> {
    pool: Pool<'f, 'a>,
    own_name: Cow<'a, str>,
    inner_classes: Vec<InnerClass<'a>>,
}

struct InnerClass<'a> {
    binary: Cow<'a, str>,
    /// The class around it, and its simple name. None for a local or anonymous class.
    member_of: Option<(Cow<'a, str>, Cow<'a, str>)>,
    flags: AccessFlags,
}

impl<'f, 'a> Reader<'f, 'a> {
    fn new(file: &'f reader::Class<'a>) -> Option<Self> {
        let pool = Pool(file.pool());
        let mut inner_classes = Vec::new();
        if let Some(AttributeContent::InnerClasses(table)) = pool.find(file.attributes(), "InnerClasses") {
            for entry in all(table.classes()) {
                let outer = entry.outer_class().and_then(|index| pool.class(index));
                let member_of = outer.zip(entry.inner_name().and_then(|index| pool.text(index)));
                let (binary, flags) = (pool.class(entry.inner_class())?, entry.inner_access_flags());
                inner_classes.push(InnerClass { binary, member_of, flags });
            }
        }
        Some(Self { own_name: pool.class(file.this_class())?, pool, inner_classes })
    }

    fn entry(&self, binary: &str) -> Option<&InnerClass<'a>> {
        self.inner_classes.iter().find(|entry| entry.binary == binary)
    }

    /// Only the `InnerClasses` table tells nesting from a `$` in a name, but some compilers list
    /// too little in it.
    fn class_name(&self, binary: &str) -> ClassName {
        if !binary.contains('$') {
            return ClassName::new(binary);
        }
        let mut top = binary;
        let mut nesting = String::new();
        while let Some((outer, simple)) = self.entry(top).and_then(|entry| entry.member_of.as_ref())
            && outer.len() < top.len()
        {
            nesting = format!(".{simple}{nesting}");
            top = outer;
        }
        if !nesting.is_empty() || binary == self.own_name || binary.split(['/', '$']).any(str::is_empty) {
            ClassName::new(&[top, &nesting].concat())
        } else {
            ClassName::new(&binary.replace('$', "."))
        }
    }

    fn class_type(&self, index: cpool::Index<cpool::Class<'a>>) -> Option<Type> {
        Some(Type::raw(self.class_name(&self.pool.class(index)?)))
    }

    fn generic(&self, attributes: Attributes<'a>) -> Option<Cow<'a, str>> {
        let AttributeContent::Signature(generic) = self.pool.find(attributes, "Signature")? else {
            return None;
        };
        self.pool.text(generic.signature())
    }

    /// None for a member that the compiler made up.
    fn declared(&self, flags: AccessFlags, attributes: Attributes<'a>) -> Option<Modifiers> {
        let is_synthetic =
            flags.contains(AccessFlags::SYNTHETIC) || self.pool.find(attributes, "Synthetic").is_some();
        (!is_synthetic).then(|| modifiers(flags))
    }

    fn field(&self, field: &reader::Field<'a>, variables: &Variables) -> Option<Field> {
        let modifiers = self.declared(field.access_flags(), field.attributes())?;
        let class_name = |binary: &str| self.class_name(binary);
        let read = |text: Cow<str>| Signature::new(&text, variables, &class_name).field();
        let ty = self
            .generic(field.attributes())
            .and_then(read)
            .or_else(|| read(self.pool.text(field.descriptor())?))?;
        let constant = self.constant(field, &ty);
        Some(Field { name: self.pool.text(field.name())?.into(), ty, modifiers, constant })
    }

    fn constant(&self, field: &reader::Field<'a>, ty: &Type) -> Option<Literal> {
        let AttributeContent::ConstantValue(constant) =
            self.pool.find(field.attributes(), "ConstantValue")?
        else {
            return None;
        };
        Some(match (self.pool.0.get(constant.value()).ok()?, ty) {
            (cpool::Item::Integer(n), Type::Primitive(Primitive::Boolean)) => Literal::Boolean(n.value != 0),
            (cpool::Item::Integer(n), Type::Primitive(Primitive::Char)) => Literal::Char(n.value as u16),
            (cpool::Item::Integer(n), _) => Literal::Int(n.value),
            (cpool::Item::Long(n), _) => Literal::Long(n.value),
            (cpool::Item::Float(x), _) => Literal::Float(x.value),
            (cpool::Item::Double(x), _) => Literal::Double(x.value),
            (cpool::Item::String(text), _) => Literal::String(self.pool.text(text.string)?.into()),
            _ => return None,
        })
    }

    fn method(&self, method: &reader::Method<'a>, variables: &Variables, implicit: usize) -> Option<Method> {
        let modifiers = self.declared(method.access_flags(), method.attributes())?;
        let name = self.pool.text(method.name()).filter(|name| name != "<clinit>")?;
        let class_name = |binary: &str| self.class_name(binary);
        let read = |text: Cow<str>| Signature::new(&text, variables, &class_name).method();
        let erased = read(self.pool.text(method.descriptor())?)?;
        let mut names = self.parameter_names(method, &erased.parameters);
        let total = erased.parameters.len();
        let count = total.saturating_sub(if name == "<init>" { implicit } else { 0 });

        let generic = self.generic(method.attributes()).and_then(read);
        let MethodType { type_parameters, mut parameters, returns, mut throws } =
            generic.filter(|generic| [count, total].contains(&generic.parameters.len())).unwrap_or(erased);
        parameters.drain(..parameters.len() - count);
        names.drain(..total - count);
        if throws.is_empty()
            && let Some(AttributeContent::Exceptions(clause)) =
                self.pool.find(method.attributes(), "Exceptions")
        {
            throws.extend(all(clause.exceptions()).filter_map(|index| self.class_type(index)));
        }
        let parameter = |(index, (ty, name)): (usize, (Type, Option<Name>))| Parameter {
            name: name.unwrap_or_else(|| format!("arg{index}").into()),
            ty,
            annotations: self.annotations(method.attributes(), Some((index, count))),
            annotation_arguments: Vec::new(),
        };
        Some(Method {
            name: name.into(),
            modifiers,
            type_parameters,
            parameters: parameters.into_iter().zip(names).enumerate().map(parameter).collect(),
            is_varargs: method.access_flags().contains(AccessFlags::VARARGS),
            returns,
            throws,
            annotations: self.annotations(method.attributes(), None),
            place: None,
            comment: None,
        })
    }

    /// From `javac -parameters` or, failing that, `javac -g`.
    fn parameter_names(&self, method: &reader::Method<'a>, types: &[Type]) -> Vec<Option<Name>> {
        let name = |index| self.pool.text(index).map(Name::from);
        if let Some(AttributeContent::MethodParameters(table)) =
            self.pool.find(method.attributes(), "MethodParameters")
        {
            let names = all(table.parameters()).map(|parameter| parameter.name().and_then(name));
            return names.chain(std::iter::repeat(None)).take(types.len()).collect();
        }
        let code: Option<Code> = method.attributes().find_attribute(self.pool.0).ok().flatten();
        let variables: Vec<_> =
            match code.and_then(|code| self.pool.find(code.attributes(), "LocalVariableTable")) {
                Some(AttributeContent::LocalVariableTable(table)) => all(table.locals()).collect(),
                _ => Vec::new(),
            };
        let mut next_slot = usize::from(!method.access_flags().contains(AccessFlags::STATIC));
        let in_next_slot = |ty: &Type| {
            let slot = next_slot;
            next_slot += if [Type::LONG, Type::DOUBLE].contains(ty) { 2 } else { 1 };
            let variable =
                variables.iter().find(|v| v.range().start.as_u32() == 0 && usize::from(v.index()) == slot);
            name(variable?.name())
        };
        types.iter().map(in_next_slot).collect()
    }

    /// Those of a declaration or, given an index and a count, of one of its parameters.
    fn annotations(&self, attributes: Attributes<'a>, parameter: Option<(usize, usize)>) -> Vec<Name> {
        use AttributeContent::*;
        let plain =
            |list: DecodeMany<'a, Annotation<'a>, u16>| all(list).map(|one| one.type_()).collect::<Vec<_>>();
        let of_parameter = |lists: Vec<_>| {
            let own =
                parameter.and_then(|(index, count)| lists.get(lists.len().saturating_sub(count) + index));
            own.cloned().map(plain).unwrap_or_default()
        };
        let of_type = |list: DecodeMany<'a, TypeAnnotation<'a>, u16>| {
            let is_own = |one: &TypeAnnotation| match (one.target_info(), parameter) {
                (TargetInfo::Empty, None) => one.target_type() != TargetType::MethodReceiver,
                (TargetInfo::FormalParameter { formal_parameter_index: index }, Some((wanted, _))) => {
                    usize::from(*index) == wanted
                }
                _ => false,
            };
            let on_whole_type = all(list).filter(|one| one.target_path().iter().next().is_none());
            on_whole_type.filter(is_own).map(|one| one.type_()).collect()
        };
        let contents = self.pool.contents(attributes, |name| name.ends_with(b"Annotations"));
        let descriptors = contents.flat_map(|content| match content {
            RuntimeVisibleAnnotations(list) if parameter.is_none() => plain(list.annotations()),
            RuntimeInvisibleAnnotations(list) if parameter.is_none() => plain(list.annotations()),
            RuntimeVisibleParameterAnnotations(l) => {
                of_parameter(all(l.parameters()).map(|p| p.annotations()).collect())
            }
            RuntimeInvisibleParameterAnnotations(l) => {
                of_parameter(all(l.parameters()).map(|p| p.annotations()).collect())
            }
            RuntimeVisibleTypeAnnotations(list) => of_type(list.annotations()),
            RuntimeInvisibleTypeAnnotations(list) => of_type(list.annotations()),
            _ => Vec::new(),
        });
        let name = |index| {
            let descriptor = self.pool.text(index)?;
            Some(self.class_name(descriptor.strip_prefix('L')?.strip_suffix(';')?).qualified().into())
        };
        descriptors.filter_map(name).collect()
    }
}

fn modifiers(flags: AccessFlags) -> Modifiers {
    let visibility = match flags {
        _ if flags.contains(AccessFlags::PUBLIC) => Visibility::Public,
        _ if flags.contains(AccessFlags::PROTECTED) => Visibility::Protected,
        _ if flags.contains(AccessFlags::PRIVATE) => Visibility::Private,
        _ => Visibility::Package,
    };
    Modifiers {
        visibility,
        is_static: flags.contains(AccessFlags::STATIC),
        is_abstract: flags.contains(AccessFlags::ABSTRACT),
        is_final: flags.contains(AccessFlags::FINAL),
    }
}
