//! The types in class files' descriptors and `Signature` attributes (JVMS 4.3, 4.7.9.1).

use crate::javadoc::java::generics::Variables;
use crate::javadoc::java::{ClassName, Primitive, Type, TypeParameter};

const MAX_DEPTH: usize = 300;

/// Reads one signature from left to right. None means that it is malformed.
pub struct Signature<'a> {
    rest: &'a str,
    pub variables: Variables,
    /// From `java/util/Map$Entry`.
    class_name: &'a dyn Fn(&str) -> ClassName,
}

pub struct MethodType {
    pub type_parameters: Vec<TypeParameter>,
    pub parameters: Vec<Type>,
    pub returns: Type,
    pub throws: Vec<Type>,
}

impl<'a> Signature<'a> {
    pub fn new(text: &'a str, variables: &Variables, class_name: &'a dyn Fn(&str) -> ClassName) -> Self {
        Self { rest: text, variables: variables.clone(), class_name }
    }

    /// The type parameters, then the superclass and the interfaces.
    pub fn class(&mut self) -> Option<(Vec<TypeParameter>, Vec<Type>)> {
        let parameters = self.type_parameters()?;
        let mut supertypes = Vec::new();
        while !self.rest.is_empty() {
            supertypes.push(self.ty(0)?);
        }
        Some((parameters, supertypes))
    }

    pub fn method(mut self) -> Option<MethodType> {
        let type_parameters = self.type_parameters()?;
        self.eat('(').then_some(())?;
        let parameters = self.types_until(')', 0)?;
        let returns = self.ty(0)?;
        let mut throws = Vec::new();
        while self.eat('^') {
            throws.push(self.ty(0)?);
        }
        Some(MethodType { type_parameters, parameters, returns, throws })
    }

    pub fn field(mut self) -> Option<Type> {
        self.ty(0)
    }

    fn eat(&mut self, wanted: char) -> bool {
        self.rest.strip_prefix(wanted).map(|rest| self.rest = rest).is_some()
    }

    fn until(&mut self, ends: &[char]) -> Option<&'a str> {
        let (taken, rest) = self.rest.split_at(self.rest.find(ends)?);
        self.rest = rest;
        Some(taken)
    }

    fn type_parameters(&mut self) -> Option<Vec<TypeParameter>> {
        let mut parameters = Vec::new();
        if self.eat('<') {
            while !self.eat('>') {
                let name = self.until(&[':'])?.into();
                let mut bounds = Vec::new();
                while self.eat(':') {
                    if !self.rest.starts_with(':') {
                        bounds.push(self.ty(0)?);
                    }
                }
                // The compiler's way to say that there is no bound.
                if matches!(&bounds[..], [only @ Type::Class { .. }] if only.is_class("java/lang/Object")) {
                    bounds.clear();
                }
                parameters.push(TypeParameter { name, bounds });
            }
            self.variables.declare(&mut parameters);
        }
        Some(parameters)
    }

    fn types_until(&mut self, end: char, depth: usize) -> Option<Vec<Type>> {
        let mut types = Vec::new();
        while !self.eat(end) {
            types.push(self.ty(depth)?);
        }
        Some(types)
    }

    fn ty(&mut self, depth: usize) -> Option<Type> {
        let (code, rest) = self.rest.split_at_checked(1).filter(|_| depth < MAX_DEPTH)?;
        self.rest = rest;
        Some(match code {
            "V" => Type::Void,
            "Z" => Type::BOOLEAN,
            "B" => Type::Primitive(Primitive::Byte),
            "S" => Type::Primitive(Primitive::Short),
            "C" => Type::Primitive(Primitive::Char),
            "I" => Type::INT,
            "J" => Type::LONG,
            "F" => Type::Primitive(Primitive::Float),
            "D" => Type::DOUBLE,
            "[" => Type::Array(Box::new(self.ty(depth + 1)?)),
            "*" => Type::Wildcard { upper: None, lower: None },
            "+" => Type::Wildcard { upper: Some(Box::new(self.ty(depth + 1)?)), lower: None },
            "-" => Type::Wildcard { upper: None, lower: Some(Box::new(self.ty(depth + 1)?)) },
            "T" => {
                let name = self.until(&[';'])?;
                self.eat(';');
                self.variables.get(name).cloned().unwrap_or_else(|| Variables::pending(name))
            }
            "L" => self.class_type(depth)?,
            _ => return None,
        })
    }

    /// `Outer<A>.Inner<B>;` keeps only the last arguments.
    fn class_type(&mut self, depth: usize) -> Option<Type> {
        const ENDS: [char; 3] = ['<', '.', ';'];
        let mut name = (self.class_name)(self.until(&ENDS)?);
        loop {
            let arguments = if self.eat('<') { self.types_until('>', depth + 1)? } else { Vec::new() };
            if !self.eat('.') {
                return self.eat(';').then_some(Type::Class { name, arguments });
            }
            name = name.nested(self.until(&ENDS)?);
        }
    }
}
