//! Classes and their members, the same whether they came from a source or a class file.

use std::ops::Deref;
use std::sync::Arc;

use super::{ClassName, Name, Type};

/// Ordered from the most hidden to the most open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Visibility {
    Private,
    Package,
    Protected,
    Public,
}

/// Modifiers as they take effect: an interface's method is public and abstract without saying so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Modifiers {
    pub visibility: Visibility,
    pub is_static: bool,
    pub is_abstract: bool,
    pub is_final: bool,
}

impl Modifiers {
    /// Neither static, abstract nor final.
    pub fn of(visibility: Visibility) -> Self {
        Self { visibility, is_static: false, is_abstract: false, is_final: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClassKind {
    Class,
    Interface,
    Enum,
    Record,
    Annotation,
}

impl ClassKind {
    /// An annotation is one too.
    pub fn is_interface(self) -> bool {
        matches!(self, ClassKind::Interface | ClassKind::Annotation)
    }
}

/// A doc comment as it is written, with its `/**` or `///`. [`super::Symbols::sections`] reads it.
#[derive(Clone, Debug)]
pub struct Comment {
    pub text: Arc<str>,
    /// Where it starts.
    pub line: u32,
}

/// A line of a source file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// As users see it: the path that they gave, or the entry's name in a sources archive.
    pub file: Name,
    /// From 1.
    pub line: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypeParameter {
    pub name: Name,
    pub bounds: Vec<Type>,
}

/// A constant expression's value.
#[derive(Clone, Debug)]
pub enum Literal {
    Null,
    Boolean(bool),
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    /// A UTF-16 code unit.
    Char(u16),
    String(Name),
}

/// As they are written, so that 0.0 is not -0.0.
impl PartialEq for Literal {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Null, Self::Null) => true,
            (Self::Boolean(a), Self::Boolean(b)) => a == b,
            (Self::Int(a), Self::Int(b)) => a == b,
            (Self::Long(a), Self::Long(b)) => a == b,
            (Self::Float(a), Self::Float(b)) => a.to_bits() == b.to_bits(),
            (Self::Double(a), Self::Double(b)) => a.to_bits() == b.to_bits(),
            (Self::Char(a), Self::Char(b)) => a == b,
            (Self::String(a), Self::String(b)) => a == b,
            _ => false,
        }
    }
}

#[derive(Debug)]
pub struct Class {
    pub name: ClassName,
    pub kind: ClassKind,
    pub modifiers: Modifiers,
    pub type_parameters: Vec<TypeParameter>,
    pub superclass: Option<Type>,
    pub interfaces: Vec<Type>,
    /// Enum constants among them.
    pub fields: Vec<Field>,
    /// Constructors and implicit members among them; no bridges or other synthetic ones.
    pub methods: Vec<Method>,
    pub nested: Vec<ClassName>,
    /// A record's, if it is read from source.
    pub components: Vec<Parameter>,
    /// Qualified where they resolve.
    pub annotations: Vec<Name>,
    /// None for a class file.
    pub place: Option<Place>,
    pub comment: Option<Comment>,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: Name,
    pub ty: Type,
    pub modifiers: Modifiers,
    pub constant: Option<Literal>,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: Name,
    /// A variable number of arguments is an array.
    pub ty: Type,
    pub annotations: Vec<Name>,
    /// For each of them, what stands between its parentheses. A class file's parameters have none of these.
    pub annotation_arguments: Vec<Name>,
}

#[derive(Clone, Debug)]
pub struct Method {
    /// `<init>` for a constructor.
    pub name: Name,
    pub modifiers: Modifiers,
    pub type_parameters: Vec<TypeParameter>,
    /// As in the source: an inner class's constructor does not list the outer instance.
    pub parameters: Vec<Parameter>,
    pub is_varargs: bool,
    /// `Void` for a constructor.
    pub returns: Type,
    /// The `throws` clause.
    pub throws: Vec<Type>,
    pub annotations: Vec<Name>,
    /// None for a class file.
    pub place: Option<Place>,
    pub comment: Option<Comment>,
}

impl Class {
    /// The type of `this` inside the class.
    pub fn own_type(&self) -> Type {
        let variable = |parameter: &TypeParameter| Type::Variable {
            name: parameter.name.clone(),
            erasure: Box::new(parameter.bounds.first().map_or_else(Type::object, Type::erasure)),
        };
        let arguments = self.type_parameters.iter().map(variable).collect();
        Type::Class { name: self.name.clone(), arguments }
    }

    pub fn members(self: &Arc<Self>) -> impl Iterator<Item = Member> {
        (0..self.methods.len()).map(|index| Member { class: self.clone(), index })
    }
}

impl Method {
    pub fn is_constructor(&self) -> bool {
        &*self.name == "<init>"
    }

    pub fn has_receiver(&self) -> bool {
        !self.modifiers.is_static && !self.is_constructor()
    }

    pub fn is_deprecated(&self) -> bool {
        self.annotations.iter().any(|annotation| annotation.ends_with("Deprecated"))
    }

    /// Whether its parameters have the same erasures as these.
    pub fn takes(&self, parameters: &[Parameter]) -> bool {
        let erasure = |parameter: &Parameter| parameter.ty.erasure();
        self.parameters.iter().map(erasure).eq(parameters.iter().map(erasure))
    }
}

/// A method or constructor, with the class that declares it.
#[derive(Clone, Debug)]
pub struct Member {
    pub class: Arc<Class>,
    /// In `class.methods`.
    pub index: usize,
}

/// Tells members apart, as the key of a map.
pub type MemberKey = (ClassName, usize);

impl Member {
    pub fn key(&self) -> MemberKey {
        (self.class.name.clone(), self.index)
    }

    /// `merge(java.lang.Object[], int)`.
    pub fn signature(&self) -> String {
        let types: Vec<_> = self.parameters.iter().map(|parameter| parameter.ty.erased_name()).collect();
        format!("{}({})", self.name, types.join(", "))
    }

    /// As users and stored files name it: `a.b.Outer.Inner#merge(java.lang.Object[], int)`.
    pub fn id(&self) -> String {
        format!("{}#{}", self.class.name, self.signature())
    }
}

impl Deref for Member {
    type Target = Method;

    fn deref(&self) -> &Method {
        &self.class.methods[self.index]
    }
}

impl PartialEq for Member {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index && self.class.name == other.class.name
    }
}
