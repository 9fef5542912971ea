//! Parses a sample's statements, and writes each out again with its names resolved.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::names::declares;
use super::state::{Flaw, Program, Source};
use crate::javadoc::java::{Snippet, parser};

const OPENING: &str = "class X{void f(){";
/// These bound the work on one statement, and the recursion over it.
const LONGEST: usize = 4000;
const DEEPEST: usize = 100;
/// One statement at the top of a sample.
pub struct Line {
    pub code: Snippet,
    pub role: Role,
    /// It neither declares nor uses a variable of the sample.
    pub stands_alone: bool,
    /// The name of the last call that it makes.
    pub call: Option<String>,
}

/// What a comment beside the statement would be about.
pub enum Role {
    /// The statement is this expression. It is a command if it could stand in a test as it is.
    Expression {
        value: Snippet,
        is_command: bool,
    },
    /// It gives this variable a value.
    Variable(String),
    /// It prints this.
    Print(Snippet),
    Other,
}

impl Program<'_> {
    /// The text is whole statements. The last may lack its semicolon.
    pub fn read(&mut self, code: &str) -> Result<Vec<Line>, Flaw> {
        if let Some(name) = code.strip_prefix("import ") {
            return self.import(name.trim_end_matches(';').trim()).map(|()| Vec::new());
        } else if code.len() > LONGEST || !Snippet::can_hold(code) {
            return Err(Flaw::NotJava);
        }
        let text = [OPENING, code, ";}}"].concat();
        let tree = parser::parse(&text).filter(|tree| !tree.root_node().has_error());
        let body = tree.as_ref().and_then(|tree| {
            let method = tree.root_node().named_child(0)?.child_by_field_name("body")?.named_child(0)?;
            method.child_by_field_name("body").filter(|body| body.end_byte() == text.len() - 1)
        });
        parts(body.ok_or(Flaw::NotJava)?).into_iter().map(|node| self.line(node, &text)).collect()
    }

    fn line(&mut self, node: Node, text: &str) -> Result<Line, Flaw> {
        let is_declaration = node.kind().ends_with("declaration") && !node.kind().starts_with("local");
        let is_field = ["public ", "protected ", "private ", "static "]
            .iter()
            .any(|own| text[node.byte_range()].starts_with(own));
        if is_declaration
            || is_field
            || matches!(node.kind(), "return_statement" | "throw_statement" | "labeled_statement")
        {
            return Err(Flaw::NotJava);
        }
        let mut source = Source { text, names: BTreeSet::new(), uses_variables: false };
        source.note_names(node, 0)?;
        let inner = parts(node);
        let name = |owner: Node, field| {
            owner.child_by_field_name(field).map(|own| text[own.byte_range()].to_owned())
        };
        let (mut role, mut value) = (Role::Other, None);
        match (node.kind(), &inner[..]) {
            ("local_variable_declaration", [.., last]) => {
                let declarators = inner.iter().filter(|own| own.kind() == "variable_declarator");
                self.variables.extend(declarators.filter_map(|own| name(*own, "name")));
                value = last.child_by_field_name("value");
                self.has_null_variable |= value.is_none_or(|own| own.kind() == "null_literal");
                role = name(*last, "name").filter(|_| value.is_some()).map_or(Role::Other, Role::Variable);
                source.uses_variables = true;
            }
            ("expression_statement", [only]) if only.kind() == "assignment_expression" => {
                value = only.child_by_field_name("right");
                let target = name(*only, "left").filter(|own| self.variables.contains(own));
                role = target.map_or(Role::Other, Role::Variable);
            }
            ("expression_statement", [only]) => {
                let arguments = only.child_by_field_name("arguments").map(parts).unwrap_or_default();
                let is_print = ["System.out.println(", "System.out.print("]
                    .iter()
                    .any(|start| text[only.byte_range()].starts_with(start));
                value = Some(if is_print && arguments.len() == 1 { arguments[0] } else { *only });
                let own = self.snippet(value.unwrap_or(*only), &mut source)?;
                let is_command = only.child_by_field_name("arguments").is_some();
                role = if value == Some(*only) {
                    Role::Expression { value: own, is_command }
                } else {
                    Role::Print(own)
                };
            }
            _ => {}
        }
        let code = self.snippet(node, &mut source)?;
        let call = value.and_then(|own| name(own, "name"));
        Ok(Line { code, role, stands_alone: !source.uses_variables, call })
    }

    fn snippet(&mut self, node: Node, source: &mut Source) -> Result<Snippet, Flaw> {
        let mut text = String::new();
        self.write(node, source, &mut text)?;
        Ok(Snippet::marked(&text))
    }

    pub(super) fn write(&mut self, node: Node, source: &mut Source, out: &mut String) -> Result<(), Flaw> {
        let text = &source.text[node.byte_range()];
        match node.kind() {
            "identifier" | "type_identifier" => out.push_str(&self.name(node, source)?),
            // Whether `assert` is on depends on the JVM.
            "assert_statement" => {
                out.push_str("assertTrue(");
                self.write(*parts(node).first().ok_or(Flaw::NotJava)?, source, out)?;
                out.push_str(");");
            }
            "this" | "super" if !is_in_class(node) => return Err(Flaw::Undeclared(text.into())),
            "string_literal" if text.contains('\n') => return Err(Flaw::NotJava),
            _ if node.is_extra() => {}
            kind if node.child_count() == 0 || kind == "string_literal" => out.push_str(text),
            _ => {
                let mut end = node.start_byte();
                for child in node.children(&mut node.walk()) {
                    out.push_str(&source.text[end..child.start_byte()]);
                    self.write(child, source, out)?;
                    end = child.end_byte();
                }
            }
        }
        Ok(())
    }
}

impl Source<'_> {
    pub(super) fn note_names(&mut self, node: Node, depth: usize) -> Result<(), Flaw> {
        if depth > DEEPEST {
            return Err(Flaw::NotJava);
        } else if declares(node) {
            self.names.insert(&self.text[node.byte_range()]);
        }
        parts(node).into_iter().try_for_each(|part| self.note_names(part, depth + 1))
    }
}

/// Whether it lies in an anonymous class. All lies in the class that wraps the sample.
fn is_in_class(node: Node) -> bool {
    std::iter::successors(node.parent(), Node::parent).filter(|own| own.kind() == "class_body").count() > 1
}

pub(super) fn parts(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra()).collect()
}
