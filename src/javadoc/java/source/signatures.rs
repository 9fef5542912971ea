//! Reads the parts of an outline's signatures from their trees.

use super::grammar::{Part, Tree};
use super::skim::{Declaration, Form, Outline};
use super::unit::{ParameterSyntax, TypeParameterSyntax, TypeSyntax};
use crate::javadoc::java::{Name, Primitive, Type};

/// The parts of a class's, field's or method's signature. Each has only some of them.
#[derive(Default)]
pub struct Signature<'a> {
    /// More than one only in `int a, b[];`.
    pub names: Vec<Declarator<'a>>,
    pub type_parameters: Vec<TypeParameterSyntax>,
    /// A field's type or a method's result.
    pub ty: Option<TypeSyntax>,
    pub parameters: Option<Vec<ParameterSyntax>>,
    pub superclass: Option<TypeSyntax>,
    pub interfaces: Vec<TypeSyntax>,
    pub throws: Vec<TypeSyntax>,
    pub annotations: Vec<String>,
}

pub struct Declarator<'a> {
    pub name: Name,
    /// In the source.
    pub offset: usize,
    /// The brackets after the name.
    pub dimensions: usize,
    pub initialiser: Option<&'a str>,
}

/// None if the declaration is not valid Java.
pub fn parse<'a>(outline: &Outline<'a>, declaration: &Declaration) -> Option<Signature<'a>> {
    if matches!(declaration.form, Form::EnumConstant { .. }) {
        return Some(Signature::default());
    }
    let tree = Tree::parse(&outline.signatures[declaration.range.clone()], declaration.form != Form::Member)?;
    Some(Reader { outline, tree: &tree, shift: declaration.range.start }.signature(&tree.root))
}

struct Reader<'o, 'a> {
    outline: &'o Outline<'a>,
    tree: &'o Tree,
    /// Where the signature starts among the outline's.
    shift: usize,
}

impl<'a> Reader<'_, 'a> {
    fn start(&self, node: &Part) -> usize {
        self.tree.range(node).start + self.shift
    }

    fn text(&self, node: &Part) -> &str {
        &self.outline.signatures[self.shift..][self.tree.range(node)]
    }

    fn source_offset(&self, at: usize) -> usize {
        let words = &self.outline.words;
        words[..words.partition_point(|word| word.0 <= at)].last().map_or(0, |word| word.1)
    }

    /// Reads a parameter too, which is shaped like a field.
    fn signature(&self, node: &Part) -> Signature<'a> {
        let mut signature = Signature::default();
        let (mut type_start, mut name_start) = (0, None);
        for child in &node.children {
            match child.kind {
                "identifier" | "underscore_pattern" | "variable_declarator" => {
                    name_start.get_or_insert(self.start(child));
                    signature.names.push(self.declarator(child));
                }
                "dimensions" => {
                    if let Some(name) = signature.names.last_mut() {
                        name.dimensions += self.text(child).len() / 2;
                    }
                }
                "type_parameters" => {
                    signature.type_parameters =
                        child.children.iter().map(|n| self.type_parameter(n)).collect();
                }
                "formal_parameters" => {
                    signature.parameters =
                        Some(child.children.iter().filter_map(|n| self.parameter(n)).collect());
                }
                "superclass" => signature.superclass = self.types(child).pop(),
                "super_interfaces" | "extends_interfaces" => {
                    signature.interfaces = child.children.iter().flat_map(|list| self.types(list)).collect();
                }
                "throws" => signature.throws = self.types(child),
                _ if name_start.is_some() => {}
                _ => (type_start, signature.ty) = (self.start(child), Some(self.ty(child))),
            }
        }
        let is_array = matches!(signature.ty, Some(TypeSyntax::Array(_)))
            || signature.names.first().is_some_and(|name| name.dimensions > 0)
            || node.kind == "spread_parameter";
        let all = &self.outline.annotations;
        signature.annotations = all[all.partition_point(|(at, _)| *at < self.start(node))..]
            .iter()
            .take_while(|(at, _)| Some(*at) <= name_start)
            .filter(|(at, name)| {
                !(is_array
                    && *at <= type_start
                    && self.annotates_types(name.split('(').next().unwrap_or_default()))
            })
            .map(|(_, name)| name.clone())
            .collect();
        signature
    }

    /// In `@Nullable String[]`, these libraries' annotations are about the elements.
    fn annotates_types(&self, name: &str) -> bool {
        let is_of_types =
            |name: &str| name.starts_with("org.jspecify") || name.starts_with("org.checkerframework");
        let imports = || self.outline.header.imports.iter().map(|import| import.name.as_str());
        match imports().find(|import| import.rsplit('.').next() == Some(name)) {
            Some(import) => is_of_types(import),
            None => is_of_types(name) || !name.contains('.') && imports().any(is_of_types),
        }
    }

    fn declarator(&self, node: &Part) -> Declarator<'a> {
        let text = self.text(node);
        let name = text.trim_end_matches(['[', ']']);
        let initialisers = &self.outline.initialisers;
        let found = initialisers.binary_search_by_key(&(self.start(node) + text.len()), |value| value.0);
        Declarator {
            name: name.into(),
            offset: self.source_offset(self.start(node)),
            dimensions: (text.len() - name.len()) / 2,
            initialiser: found.ok().map(|index| initialisers[index].1),
        }
    }

    /// None for the receiver parameter, `Foo this`.
    fn parameter(&self, node: &Part) -> Option<ParameterSyntax> {
        let kind = node.kind;
        if kind == "receiver_parameter" {
            return None;
        }
        let Signature { mut names, ty, annotations, .. } = self.signature(node);
        let Declarator { name, dimensions, .. } = names.pop().filter(|last| &*last.name != "this")?;
        let is_varargs = kind == "spread_parameter";
        let ty = array(ty?, dimensions + usize::from(is_varargs));
        Some(ParameterSyntax { name, ty, is_varargs, annotations })
    }

    fn type_parameter(&self, node: &Part) -> TypeParameterSyntax {
        let mut parts = node.children.iter();
        let name = parts.next().map_or("", |name| self.text(name)).into();
        TypeParameterSyntax { name, bounds: parts.flat_map(|bound| self.types(bound)).collect() }
    }

    fn types(&self, node: &Part) -> Vec<TypeSyntax> {
        node.children.iter().map(|child| self.ty(child)).collect()
    }

    fn ty(&self, node: &Part) -> TypeSyntax {
        let text = self.text(node);
        let (first, last) = (node.children.first(), node.children.last());
        match node.kind {
            "array_type" => {
                let element = first.map_or(TypeSyntax::Known(Type::object()), |element| self.ty(element));
                array(element, (text.len() - text.trim_end_matches(['[', ']']).len()) / 2)
            }
            "generic_type" => {
                let arguments = last.map(|list| self.types(list)).unwrap_or_default();
                TypeSyntax::Named { name: without_arguments(text), arguments }
            }
            "wildcard" => {
                let bound = last.map(|bound| Box::new(self.ty(bound)));
                match first.is_some_and(|keyword| keyword.kind == "super") {
                    true => TypeSyntax::Wildcard { upper: None, lower: bound },
                    false => TypeSyntax::Wildcard { upper: bound, lower: None },
                }
            }
            "void_type" => TypeSyntax::Known(Type::Void),
            _ => match Primitive::from_keyword(text) {
                Some(primitive) => TypeSyntax::Known(Type::Primitive(primitive)),
                None => TypeSyntax::Named { name: without_arguments(text), arguments: Vec::new() },
            },
        }
    }
}

pub fn array(element: TypeSyntax, dimensions: usize) -> TypeSyntax {
    (0..dimensions).fold(element, |ty, _| TypeSyntax::Array(Box::new(ty)))
}

/// `Outer.Inner` for `Outer<A>.Inner<B>`.
fn without_arguments(text: &str) -> Box<str> {
    if !text.contains('<') {
        return text.into();
    }
    let mut depth = 0;
    let is_outside = |c: &char| {
        depth += i32::from(*c == '<') - i32::from(*c == '>');
        depth == 0 && *c != '>'
    };
    text.chars().filter(is_outside).collect()
}
