//! Java's types, and the names of classes.

use std::fmt;
use std::sync::Arc;

/// An identifier, cheap to clone.
pub type Name = Arc<str>;

/// A class's full name, kept as `java/util/Map.Entry` so that package and nesting stay apart.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ClassName(Name);

impl ClassName {
    /// From the form `java/util/Map.Entry`.
    pub fn new(path: &str) -> Self {
        Self(path.into())
    }

    /// From a package in the form `java/util`.
    pub fn top_level(package: &str, simple: &str) -> Self {
        if package.is_empty() { Self::new(simple) } else { Self::new(&[package, "/", simple].concat()) }
    }

    /// From the form `java.util.Map$Entry`.
    pub fn from_binary(name: &str) -> Self {
        Self::new(&name.replace('.', "/").replace('$', "."))
    }

    pub fn nested(&self, simple: &str) -> Self {
        Self::new(&[self.path(), ".", simple].concat())
    }

    /// The top-level class that this one is, or is nested in.
    pub fn outermost(&self) -> Self {
        self.0.split_once('.').map_or_else(|| self.clone(), |(top, _)| Self::new(top))
    }

    /// `java/util`, or nothing for the default package.
    pub fn package_path(&self) -> &str {
        self.0.rsplit_once('/').map_or("", |(package, _)| package)
    }

    /// The form `java/util/Map.Entry`.
    pub fn path(&self) -> &str {
        &self.0
    }

    /// As source code spells it: `java.util.Map.Entry`.
    pub fn qualified(&self) -> String {
        self.0.replace('/', ".")
    }

    /// As `Class.getName()` spells it: `java.util.Map$Entry`.
    pub fn binary(&self) -> String {
        self.0.replace('.', "$").replace('/', ".")
    }

    /// `java.util`, or nothing for the default package.
    pub fn package(&self) -> String {
        self.0.rsplit_once('/').map_or_else(String::new, |(package, _)| package.replace('/', "."))
    }

    /// `Map.Entry`.
    pub fn without_package(&self) -> &str {
        self.0.rsplit('/').next().unwrap_or_default()
    }

    /// `Entry`.
    pub fn simple(&self) -> &str {
        &self.0[self.0.bytes().rposition(|byte| byte == b'/' || byte == b'.').map_or(0, |at| at + 1)..]
    }

    /// The class that this one is nested in.
    pub fn outer(&self) -> Option<ClassName> {
        self.0.rsplit_once('.').map(|(outer, _)| Self::new(outer))
    }
}

impl fmt::Display for ClassName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.qualified())
    }
}

/// The numeric types are in the order in which they widen, but for `Char` and `Short`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Primitive {
    Boolean,
    Byte,
    Short,
    Char,
    Int,
    Long,
    Float,
    Double,
}

const PRIMITIVES: [(Primitive, &str, &str); 8] = [
    (Primitive::Boolean, "boolean", "java/lang/Boolean"),
    (Primitive::Byte, "byte", "java/lang/Byte"),
    (Primitive::Short, "short", "java/lang/Short"),
    (Primitive::Char, "char", "java/lang/Character"),
    (Primitive::Int, "int", "java/lang/Integer"),
    (Primitive::Long, "long", "java/lang/Long"),
    (Primitive::Float, "float", "java/lang/Float"),
    (Primitive::Double, "double", "java/lang/Double"),
];

impl Primitive {
    pub fn from_keyword(keyword: &str) -> Option<Self> {
        PRIMITIVES.iter().find(|row| row.1 == keyword).map(|row| row.0)
    }

    pub fn keyword(self) -> &'static str {
        PRIMITIVES[self as usize].1
    }

    pub fn boxed(self) -> Type {
        Type::class(PRIMITIVES[self as usize].2)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Void,
    /// The type of the literal `null`.
    Null,
    Primitive(Primitive),
    /// With no arguments, the class is raw or not generic.
    Class {
        name: ClassName,
        arguments: Vec<Type>,
    },
    Array(Box<Type>),
    /// `erasure` is that of the first bound; the declaring [`super::TypeParameter`] has them all.
    Variable {
        name: Name,
        erasure: Box<Type>,
    },
    /// `?`, `? extends upper` or `? super lower`.
    Wildcard {
        upper: Option<Box<Type>>,
        lower: Option<Box<Type>>,
    },
    /// A class that is nowhere to be found, qualified as far as the imports tell.
    Unresolved(Name),
}

impl Type {
    pub const BOOLEAN: Type = Type::Primitive(Primitive::Boolean);
    pub const INT: Type = Type::Primitive(Primitive::Int);
    pub const LONG: Type = Type::Primitive(Primitive::Long);
    pub const DOUBLE: Type = Type::Primitive(Primitive::Double);

    /// A raw class type, from the form `java/util/Map.Entry`.
    pub fn class(path: &str) -> Type {
        Type::raw(ClassName::new(path))
    }

    pub fn raw(name: ClassName) -> Type {
        Type::Class { name, arguments: Vec::new() }
    }

    pub fn object() -> Type {
        Type::class("java/lang/Object")
    }

    pub fn erasure(&self) -> Type {
        match self {
            Type::Class { name, .. } => Type::raw(name.clone()),
            Type::Array(element) => Type::Array(Box::new(element.erasure())),
            Type::Variable { erasure, .. } => erasure.erasure(),
            Type::Wildcard { upper, .. } => upper.as_ref().map_or_else(Type::object, |t| t.erasure()),
            other => other.clone(),
        }
    }

    /// The class of this type's erasure.
    pub fn class_name(&self) -> Option<&ClassName> {
        match self {
            Type::Class { name, .. } => Some(name),
            Type::Variable { erasure: bound, .. } | Type::Wildcard { upper: Some(bound), .. } => {
                bound.class_name()
            }
            _ => None,
        }
    }

    /// Whether it is a class of `java.time`.
    pub fn is_of_time(&self) -> bool {
        self.class_name().is_some_and(|name| name.package_path() == "java/time")
    }

    /// Whether this type's erasure is the class `java/util/Map.Entry`, say.
    pub fn is_class(&self, path: &str) -> bool {
        self.class_name().is_some_and(|name| name.path() == path)
    }

    pub fn is_reference(&self) -> bool {
        !matches!(self, Type::Void | Type::Primitive(_))
    }

    /// The primitive that this type is or boxes.
    pub fn unboxed(&self) -> Option<Primitive> {
        match self {
            Type::Primitive(primitive) => Some(*primitive),
            _ => PRIMITIVES.iter().find(|row| self.is_class(row.2)).map(|row| row.0),
        }
    }

    /// The erasure as source code spells it: `java.util.Map.Entry[]`.
    pub fn erased_name(&self) -> String {
        match self {
            Type::Void => "void".into(),
            Type::Null => "null".into(),
            Type::Primitive(primitive) => primitive.keyword().into(),
            Type::Class { name, .. } => name.qualified(),
            Type::Array(element) => element.erased_name() + "[]",
            Type::Variable { .. } | Type::Wildcard { .. } => self.erasure().erased_name(),
            Type::Unresolved(name) => name.to_string(),
        }
    }

    /// The erasure as `Class.getTypeName()` spells it: `java.util.Map$Entry[]`.
    pub fn binary_name(&self) -> String {
        match self.erasure() {
            Type::Class { name, .. } => name.binary(),
            Type::Array(element) => element.binary_name() + "[]",
            other => other.erased_name(),
        }
    }
}
