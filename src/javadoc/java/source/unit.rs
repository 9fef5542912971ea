//! A source file's declarations, as they are written: no name is resolved yet.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::header::Header;
use crate::javadoc::java::{ClassKind, ClassName, Comment, Literal, Modifiers, Name, Type, Warning};

#[derive(Debug, Default)]
pub struct Unit {
    pub file: Name,
    pub header: Header,
    /// That of `package-info.java`.
    pub package_comment: Option<Comment>,
    /// Nested ones too, each after the class around it.
    pub classes: Vec<ClassSyntax>,
    /// Where in `classes` each name is, and where the top-level ones are.
    pub by_name: FxHashMap<ClassName, usize>,
    pub top_level: Vec<usize>,
    /// Whether the file leaves its class implicit (Java 25), which imports `java.base`.
    pub is_compact: bool,
    /// The line of the first `///` comment with a tag, if the file's Java is too old to have it read.
    pub skipped_markdown: Option<u32>,
    /// The first thing wrong with the file.
    pub warning: Option<Warning>,
}

impl Unit {
    pub fn find(self: &Arc<Self>, name: &ClassName) -> Option<SourceClass> {
        let index = *self.by_name.get(name)?;
        Some(SourceClass { unit: self.clone(), index })
    }

    pub fn top_level(&self) -> impl Iterator<Item = &ClassName> {
        self.top_level.iter().map(|&index| &self.classes[index].name)
    }

    /// Lombok adds members that only the class files have.
    pub fn uses_lombok(&self) -> bool {
        self.header.imports.iter().any(|import| import.name.split('.').next() == Some("lombok"))
    }
}

/// A class, with the file that declares it.
#[derive(Clone)]
pub struct SourceClass {
    pub unit: Arc<Unit>,
    /// In `unit.classes`.
    pub index: usize,
}

impl std::ops::Deref for SourceClass {
    type Target = ClassSyntax;

    fn deref(&self) -> &ClassSyntax {
        &self.unit.classes[self.index]
    }
}

#[derive(Debug)]
pub struct ClassSyntax {
    pub name: ClassName,
    pub kind: ClassKind,
    pub modifiers: Modifiers,
    pub type_parameters: Vec<TypeParameterSyntax>,
    pub superclass: Option<TypeSyntax>,
    pub interfaces: Vec<TypeSyntax>,
    /// A record's.
    pub components: Vec<ParameterSyntax>,
    pub fields: Vec<FieldSyntax>,
    /// The first field of each name, made when one is sought.
    pub field_index: OnceLock<FxHashMap<Name, usize>>,
    pub methods: Vec<MethodSyntax>,
    pub nested: Vec<ClassName>,
    pub annotations: Vec<String>,
    pub line: u32,
    pub comment: Option<Comment>,
}

impl ClassSyntax {
    pub fn field(&self, name: &str) -> Option<&FieldSyntax> {
        let index =
            || self.fields.iter().enumerate().rev().map(|(at, field)| (field.name.clone(), at)).collect();
        self.field_index.get_or_init(index).get(name).map(|&at| &self.fields[at])
    }
}

#[derive(Debug)]
pub struct FieldSyntax {
    pub name: Name,
    pub ty: TypeSyntax,
    pub modifiers: Modifiers,
    /// Kept only where it could be a constant.
    pub initialiser: Option<Box<str>>,
    /// The initialiser's value, once it is known.
    pub value: OnceLock<Literal>,
}

#[derive(Debug)]
pub struct MethodSyntax {
    pub name: Name,
    pub modifiers: Modifiers,
    pub type_parameters: Vec<TypeParameterSyntax>,
    pub parameters: Vec<ParameterSyntax>,
    pub returns: TypeSyntax,
    pub throws: Vec<TypeSyntax>,
    pub annotations: Vec<String>,
    pub line: u32,
    pub comment: Option<Comment>,
}

#[derive(Clone, Debug)]
pub struct ParameterSyntax {
    pub name: Name,
    pub ty: TypeSyntax,
    pub is_varargs: bool,
    pub annotations: Vec<String>,
}

#[derive(Debug)]
pub struct TypeParameterSyntax {
    pub name: Name,
    pub bounds: Vec<TypeSyntax>,
}

#[derive(Clone, Debug)]
pub enum TypeSyntax {
    /// A primitive, `void`, or a type that is implied.
    Known(Type),
    /// A class or a type variable. The name may be dotted.
    Named {
        name: Box<str>,
        arguments: Vec<TypeSyntax>,
    },
    Array(Box<TypeSyntax>),
    Wildcard {
        upper: Option<Box<TypeSyntax>>,
        lower: Option<Box<TypeSyntax>>,
    },
}
