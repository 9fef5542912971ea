//! From a class file to the declarations that its source had.

use cafebabe::attributes::{Annotation, AttributeData, AttributeInfo, InnerClassEntry, TypeAnnotationTarget};
use cafebabe::constant_pool::LiteralConstant;
use cafebabe::descriptors::FieldType;
use cafebabe::{AccessFlags, ClassFile, FieldInfo, MethodInfo, ParseOptions};

use super::signature::{MethodType, Signature};
use crate::java::generics::Variables;
use crate::java::{
    Class, ClassKind, ClassName, Field, Literal, Method, Modifiers, Name, Parameter, Primitive, Type,
    Visibility,
};

pub fn parse(bytes: &[u8]) -> Result<ClassFile<'_>, String> {
    cafebabe::parse_class_with_options(bytes, ParseOptions::default().parse_bytecode(false))
        .map_err(|error| error.to_string())
}

/// None unless the file holds the class `name`. `variables` are those of the classes around it.
pub fn read(file: &ClassFile, name: &ClassName, variables: &Variables) -> Option<Class> {
    let inner_classes = find(&file.attributes, |data| match data {
        AttributeData::InnerClasses(entries) => Some(&entries[..]),
        _ => None,
    });
    let reader = Reader { file, inner_classes: inner_classes.unwrap_or_default() };
    let entry = reader.entry(&file.this_class);
    if reader.class_name(&file.this_class) != *name || entry.is_some_and(|e| e.outer_class_info.is_none()) {
        return None;
    }
    // A nested class's own flags say neither `static`, `private` nor `protected`.
    let flags = flags(entry.map_or(file.access_flags.bits(), |entry| entry.access_flags.bits()));
    let kind = match file.super_class.as_deref() {
        _ if flags.contains(AccessFlags::ANNOTATION) => ClassKind::Annotation,
        _ if flags.contains(AccessFlags::INTERFACE) => ClassKind::Interface,
        Some("java/lang/Enum") => ClassKind::Enum,
        Some("java/lang/Record") => ClassKind::Record,
        _ => ClassKind::Class,
    };
    let modifiers = modifiers(flags);

    let class_name = |binary: &str| reader.class_name(binary);
    let mut signature = Signature::new(generic(&file.attributes).unwrap_or_default(), variables, &class_name);
    let (type_parameters, mut interfaces) =
        signature.class().filter(|(_, all)| !all.is_empty()).unwrap_or_else(|| {
            let all = file.super_class.iter().chain(&file.interfaces);
            (Vec::new(), all.map(|binary| Type::raw(class_name(binary))).collect())
        });
    let superclass = (!interfaces.is_empty()).then(|| interfaces.remove(0)).filter(|_| !kind.is_interface());
    let variables = signature.variables;

    // The compiler passes an enum constant's name and ordinal, and an inner class's outer instance.
    let implicit = match kind {
        ClassKind::Enum => 2,
        _ => usize::from(entry.is_some() && !modifiers.is_static),
    };
    let nested =
        reader.inner_classes.iter().filter(|e| e.outer_class_info.as_deref() == Some(&file.this_class));
    Some(Class {
        name: name.clone(),
        kind,
        modifiers,
        type_parameters,
        superclass,
        interfaces,
        fields: file.fields.iter().filter_map(|field| reader.field(field, &variables)).collect(),
        methods: file
            .methods
            .iter()
            .filter_map(|method| reader.method(method, &variables, implicit))
            .collect(),
        nested: nested.filter_map(|entry| Some(name.nested(entry.inner_name.as_ref()?))).collect(),
        annotations: reader.annotations(&file.attributes, None),
        components: Vec::new(),
        place: None,
        comment: None,
    })
}

struct Reader<'f, 'a> {
    file: &'f ClassFile<'a>,
    inner_classes: &'f [InnerClassEntry<'a>],
}

impl Reader<'_, '_> {
    fn entry(&self, binary: &str) -> Option<&InnerClassEntry<'_>> {
        self.inner_classes.iter().find(|entry| entry.inner_class_info == binary)
    }

    /// Only the `InnerClasses` table tells nesting from a `$` in a name, but some compilers list
    /// too little in it.
    fn class_name(&self, binary: &str) -> ClassName {
        if !binary.contains('$') {
            return ClassName::new(binary);
        }
        let mut top = binary;
        let mut nesting = String::new();
        while let Some(InnerClassEntry { outer_class_info: Some(outer), inner_name: Some(simple), .. }) =
            self.entry(top)
            && outer.len() < top.len()
        {
            nesting = format!(".{simple}{nesting}");
            top = outer;
        }
        let is_known = !nesting.is_empty() || binary == &*self.file.this_class;
        if is_known || binary.split(['/', '$']).any(str::is_empty) {
            ClassName::new(&[top, &nesting].concat())
        } else {
            ClassName::new(&binary.replace('$', "."))
        }
    }

    fn field(&self, field: &FieldInfo, variables: &Variables) -> Option<Field> {
        let flags = declared(field.access_flags.bits(), &field.attributes)?;
        let class_name = |binary: &str| self.class_name(binary);
        let read = |text: &str| Signature::new(text, variables, &class_name).field();
        let ty = generic(&field.attributes).and_then(read).or_else(|| read(&field.descriptor.to_string()))?;
        let constant = find(&field.attributes, |data| match data {
            AttributeData::ConstantValue(value) => literal(value, &ty),
            _ => None,
        });
        Some(Field { name: field.name.as_ref().into(), ty, modifiers: modifiers(flags), constant })
    }

    fn method(&self, method: &MethodInfo, variables: &Variables, implicit: usize) -> Option<Method> {
        let flags =
            declared(method.access_flags.bits(), &method.attributes).filter(|_| method.name != "<clinit>")?;
        let all = method.descriptor.parameters.len();
        let count = all.saturating_sub(if method.name == "<init>" { implicit } else { 0 });

        let class_name = |binary: &str| self.class_name(binary);
        let read = |text: &str| Signature::new(text, variables, &class_name).method();
        let MethodType { type_parameters, mut parameters, returns, mut throws } = generic(&method.attributes)
            .and_then(read)
            .filter(|generic| [count, all].contains(&generic.parameters.len()))
            .or_else(|| read(&method.descriptor.to_string()))?;
        parameters.drain(..parameters.len() - count);
        if throws.is_empty() {
            let exceptions = find(&method.attributes, |data| match data {
                AttributeData::Exceptions(names) => Some(names),
                _ => None,
            });
            throws.extend(exceptions.into_iter().flatten().map(|binary| Type::raw(class_name(binary))));
        }
        let parameter = |(index, ty)| Parameter {
            name: parameter_name(method, all - count + index).unwrap_or_else(|| format!("arg{index}").into()),
            ty,
            annotations: self.annotations(&method.attributes, Some((index, count))),
        };
        Some(Method {
            name: method.name.as_ref().into(),
            modifiers: modifiers(flags),
            type_parameters,
            parameters: parameters.into_iter().enumerate().map(parameter).collect(),
            is_varargs: flags.contains(AccessFlags::VARARGS),
            returns,
            throws,
            annotations: self.annotations(&method.attributes, None),
            place: None,
            comment: None,
        })
    }

    /// Those of a declaration or, given an index and a count, of one of its parameters.
    fn annotations(&self, attributes: &[AttributeInfo], parameter: Option<(usize, usize)>) -> Vec<Name> {
        use AttributeData::*;
        let mut found: Vec<&Annotation> = Vec::new();
        for attribute in attributes {
            match (&attribute.data, parameter) {
                (RuntimeVisibleAnnotations(all) | RuntimeInvisibleAnnotations(all), None) => {
                    found.extend(all)
                }
                (
                    RuntimeVisibleParameterAnnotations(all) | RuntimeInvisibleParameterAnnotations(all),
                    Some((index, count)),
                ) => {
                    let own = all.get(all.len().saturating_sub(count) + index);
                    found.extend(own.into_iter().flat_map(|own| &own.annotations));
                }
                (RuntimeVisibleTypeAnnotations(all) | RuntimeInvisibleTypeAnnotations(all), _) => {
                    let on_whole_type = all.iter().filter(|annotation| annotation.target_path.is_empty());
                    let own = on_whole_type.filter(|annotation| match (&annotation.target_type, parameter) {
                        (TypeAnnotationTarget::Empty, None) => true,
                        (TypeAnnotationTarget::FormalParameter { index }, Some((wanted, _))) => {
                            usize::from(*index) == wanted
                        }
                        _ => false,
                    });
                    found.extend(own.map(|annotation| &annotation.annotation));
                }
                _ => {}
            }
        }
        let names = found.iter().filter_map(|annotation| match &annotation.type_descriptor.field_type {
            FieldType::Object(binary) => Some(self.class_name(binary).qualified().into()),
            _ => None,
        });
        names.collect()
    }
}

fn find<'f, 'a, T>(
    attributes: &'f [AttributeInfo<'a>],
    select: impl Fn(&'f AttributeData<'a>) -> Option<T>,
) -> Option<T> {
    attributes.iter().find_map(|attribute| select(&attribute.data))
}

fn generic<'f>(attributes: &'f [AttributeInfo]) -> Option<&'f str> {
    find(attributes, |data| match data {
        AttributeData::Signature(text) => Some(&**text),
        _ => None,
    })
}

fn flags(bits: u16) -> AccessFlags {
    AccessFlags::from_bits_truncate(bits)
}

/// The flags of a member that the compiler did not make up.
fn declared(bits: u16, attributes: &[AttributeInfo]) -> Option<AccessFlags> {
    let is_marked = attributes.iter().any(|attribute| matches!(attribute.data, AttributeData::Synthetic));
    Some(flags(bits)).filter(|flags| !is_marked && !flags.contains(AccessFlags::SYNTHETIC))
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

fn literal(value: &LiteralConstant, ty: &Type) -> Option<Literal> {
    Some(match (value, ty) {
        (LiteralConstant::Integer(n), Type::Primitive(Primitive::Boolean)) => Literal::Boolean(*n != 0),
        (LiteralConstant::Integer(n), Type::Primitive(Primitive::Char)) => Literal::Char(*n as u16),
        (LiteralConstant::Integer(n), _) => Literal::Int(*n),
        (LiteralConstant::Long(n), _) => Literal::Long(*n),
        (LiteralConstant::Float(n), _) => Literal::Float(*n),
        (LiteralConstant::Double(n), _) => Literal::Double(*n),
        (LiteralConstant::String(text), _) => Literal::String(text.as_ref().into()),
        (LiteralConstant::StringBytes(_), _) => return None,
    })
}

/// From `javac -parameters` or, failing that, `javac -g`.
fn parameter_name(method: &MethodInfo, index: usize) -> Option<Name> {
    let declared = find(&method.attributes, |data| match data {
        AttributeData::MethodParameters(entries) => entries.get(index)?.name.as_deref(),
        _ => None,
    });
    let from_variables = || {
        let is_wide = |ty: &&cafebabe::descriptors::FieldDescriptor| {
            ty.dimensions == 0 && matches!(ty.field_type, FieldType::Long | FieldType::Double)
        };
        let has_this = !flags(method.access_flags.bits()).contains(AccessFlags::STATIC);
        let slot = usize::from(has_this)
            + index
            + method.descriptor.parameters[..index].iter().filter(is_wide).count();
        let code = find(&method.attributes, |data| match data {
            AttributeData::Code(code) => Some(code),
            _ => None,
        })?;
        find(&code.attributes, |data| match data {
            AttributeData::LocalVariableTable(entries) => {
                entries.iter().find(|e| e.start_pc == 0 && usize::from(e.index) == slot).map(|e| &*e.name)
            }
            _ => None,
        })
    };
    declared.or_else(from_variables).map(Name::from)
}
