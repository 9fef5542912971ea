//! The static methods of one small file, bodies and all, cut up so that they can be printed elsewhere. It is for
//! files of properties, and never for the code under test. Looks nothing up: a class is imported or in `java.lang`.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail};
use tree_sitter::Node;

use super::parser;
use super::types::ClassName;

pub struct Listing {
    /// With its package.
    pub class: ClassName,
    pub annotations: Annotations,
    pub functions: Vec<Function>,
}

/// By simple name, and then by element. A value is a list of strings without their quotes, of classes' paths, or of
/// other expressions as they are written.
pub type Annotations = BTreeMap<String, BTreeMap<String, Vec<String>>>;

pub struct Function {
    pub name: String,
    pub annotations: Annotations,
    pub parameters: Vec<String>,
    /// Every name in its body.
    pub names: BTreeSet<String>,
    /// All after its modifiers.
    pub declaration: Vec<Piece>,
    pub statements: Vec<Statement>,
}

/// One of those that a body is made of, with any that it holds.
pub struct Statement {
    /// From 1.
    pub last_line: usize,
    pub pieces: Vec<Piece>,
}

/// Comments are left out.
#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Text(String),
    Class(ClassName),
    /// One of the function's own.
    TypeVariable(String),
    /// The name in a call that has no receiver.
    Callee(String),
    /// A statement in a block that is nothing but such a call.
    Command {
        callee: String,
        lines: RangeInclusive<usize>,
        pieces: Vec<Piece>,
    },
}

impl Listing {
    pub fn parse(text: &str) -> Result<Self> {
        let tree = parser::parse(text).context("cannot parse it")?;
        let root = tree.root_node();
        if let Some(error) = descendants(root).into_iter().find(|node| node.is_error() || node.is_missing()) {
            bail!("line {} is not Java", error.start_position().row + 1);
        }
        let mut reader = Reader { text, imports: BTreeMap::new(), variables: BTreeSet::new() };
        let path = |kind| {
            of_kind(root, kind)
                .filter_map(|own| own.named_child(0))
                .map(|name| text[name.byte_range()].replace('.', "/"))
        };
        let package = path("package_declaration").next().unwrap_or_default();
        reader.imports = path("import_declaration")
            .map(|path| ClassName::new(&path))
            .map(|class| (class.simple().into(), class))
            .collect();
        let class = of_kind(root, "class_declaration").next().context("it declares no class")?;
        let methods = class
            .child_by_field_name("body")
            .into_iter()
            .flat_map(|body| of_kind(body, "method_declaration"));
        Ok(Self {
            class: ClassName::top_level(&package, reader.field(class, "name")),
            annotations: reader.annotations(class),
            functions: methods.map(|method| reader.function(method)).collect(),
        })
    }
}

struct Reader<'a> {
    text: &'a str,
    imports: BTreeMap<String, ClassName>,
    /// The type variables of the function that is being read.
    variables: BTreeSet<String>,
}

impl<'a> Reader<'a> {
    fn of(&self, node: Node) -> &'a str {
        &self.text[node.byte_range()]
    }

    fn field(&self, node: Node, name: &str) -> &'a str {
        node.child_by_field_name(name).map_or("", |child| self.of(child))
    }

    fn function(&mut self, method: Node) -> Function {
        let variables = method.child_by_field_name("type_parameters").into_iter().flat_map(children);
        self.variables =
            variables.filter_map(|own| own.named_child(0)).map(|name| self.of(name).into()).collect();
        let parameters = method
            .child_by_field_name("parameters")
            .into_iter()
            .flat_map(|own| of_kind(own, "formal_parameter"));
        let body = method.child_by_field_name("body");
        let names = body.into_iter().flat_map(descendants).filter(|node| node.kind() == "identifier");
        let statements =
            body.into_iter().flat_map(children).filter(|node| node.is_named() && !node.is_extra());
        let parts: Vec<_> = children(method).filter(|part| part.kind() != "modifiers").collect();
        Function {
            name: self.field(method, "name").into(),
            annotations: self.annotations(method),
            parameters: parameters.map(|parameter| self.field(parameter, "name").into()).collect(),
            names: names.map(|name| self.of(name).into()).collect(),
            declaration: self.run(&parts),
            statements: statements
                .map(|own| Statement { last_line: own.end_position().row + 1, pieces: self.pieces(own) })
                .collect(),
        }
    }

    fn annotations(&self, declaration: Node) -> Annotations {
        let element = |pair: Node| {
            let values = pair.child_by_field_name("value").map(|value| self.values(value));
            (self.field(pair, "key").to_owned(), values.unwrap_or_default())
        };
        let annotation = |node: Node| {
            let pairs = node
                .child_by_field_name("arguments")
                .into_iter()
                .flat_map(|own| of_kind(own, "element_value_pair"));
            (self.field(node, "name").to_owned(), pairs.map(element).collect())
        };
        let modifiers = of_kind(declaration, "modifiers").flat_map(children);
        modifiers.filter(|node| node.kind().ends_with("annotation")).map(annotation).collect()
    }

    fn values(&self, value: Node) -> Vec<String> {
        match value.kind() {
            "element_value_array_initializer" => {
                children(value).filter(Node::is_named).flat_map(|own| self.values(own)).collect()
            }
            "string_literal" => vec![self.of(value)[1..self.of(value).len() - 1].replace("\\\"", "\"")],
            "class_literal" => {
                let mut names = self.of(value).trim_end_matches(".class").split('.');
                let outer = self.class(names.next().unwrap_or_default());
                vec![names.fold(outer, |class, nested| class.nested(nested)).path().into()]
            }
            _ => vec![self.of(value).into()],
        }
    }

    fn class(&self, simple: &str) -> ClassName {
        self.imports.get(simple).cloned().unwrap_or_else(|| ClassName::top_level("java/lang", simple))
    }

    fn pieces(&self, node: Node) -> Vec<Piece> {
        let text = self.of(node);
        let parent = node.parent();
        let is_first = node.prev_sibling().is_none();
        let is_name = matches!(node.kind(), "identifier" | "type_identifier");
        let starts_call = parent.is_some_and(|own| own.kind() == "method_invocation") && is_first;
        let is_receiver =
            is_first && node.next_sibling().is_some_and(|next| matches!(next.kind(), "." | "::"));
        let is_nested = parent.is_some_and(|own| own.kind() == "scoped_type_identifier") && !is_first;
        let is_type = node.kind() == "type_identifier" && !is_nested || is_name && is_receiver;
        let piece = if node.is_extra() {
            return Vec::new();
        } else if is_type && self.variables.contains(text) {
            Piece::TypeVariable(text.into())
        } else if is_type && text.starts_with(char::is_uppercase) {
            Piece::Class(self.class(text))
        } else if is_name && starts_call && !is_receiver {
            Piece::Callee(text.into())
        } else if node.child_count() == 0 || node.kind() == "string_literal" {
            Piece::Text(text.into())
        } else {
            let pieces = self.run(&children(node).collect::<Vec<_>>());
            let is_command =
                node.kind() == "expression_statement" && parent.is_some_and(|own| own.kind() == "block");
            match pieces.first() {
                Some(Piece::Callee(callee)) if is_command => Piece::Command {
                    callee: callee.clone(),
                    lines: node.start_position().row + 1..=node.end_position().row + 1,
                    pieces,
                },
                _ => return pieces,
            }
        };
        vec![piece]
    }

    /// Neighbours, with the spaces between them.
    fn run(&self, nodes: &[Node]) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for (index, node) in nodes.iter().enumerate() {
            if index > 0 {
                pieces.push(Piece::Text(self.text[nodes[index - 1].end_byte()..node.start_byte()].into()));
            }
            pieces.extend(self.pieces(*node));
        }
        pieces
    }
}

fn children(node: Node) -> impl Iterator<Item = Node> {
    node.children(&mut node.walk()).collect::<Vec<_>>().into_iter()
}

fn of_kind<'t>(parent: Node<'t>, kind: &'static str) -> impl Iterator<Item = Node<'t>> {
    children(parent).filter(move |child| child.kind() == kind)
}

fn descendants(node: Node) -> Vec<Node> {
    std::iter::once(node).chain(children(node).flat_map(descendants)).collect()
}
