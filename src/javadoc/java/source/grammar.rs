//! Parses one signature with tree-sitter.
//!
//! Signatures that differ only in their names have the same tree, and a project has far fewer such
//! shapes than signatures. So it is the shape that is parsed, once: `a a(a a);` for `int get(K key);`.

use std::sync::{Arc, LazyLock};

use tree_sitter::Node;

use crate::javadoc::java::cache::Cache;
use crate::javadoc::java::parser;

const OPENING: &str = "class X{";

/// A named node of the grammar, with offsets in the shape.
pub struct Part {
    pub kind: &'static str,
    start: usize,
    end: usize,
    pub children: Vec<Part>,
}

pub struct Tree {
    pub root: Arc<Part>,
    /// For each offset in the shape, that in the signature.
    offsets: Vec<usize>,
}

impl Tree {
    /// None if the signature is not one declaration of Java.
    pub fn parse(signature: &str, is_class: bool) -> Option<Self> {
        static SHAPES: LazyLock<Cache<String, Option<Arc<Part>>>> = LazyLock::new(Cache::default);
        let (shape, offsets) = shape(signature, is_class);
        Some(Self { root: SHAPES.get_or(&shape, || parse_shape(&shape))?, offsets })
    }

    /// In the signature.
    pub fn range(&self, part: &Part) -> std::ops::Range<usize> {
        self.offsets[part.start]..self.offsets[part.end]
    }
}

fn shape(signature: &str, is_class: bool) -> (String, Vec<usize>) {
    let (mut shape, mut offsets) =
        (String::with_capacity(signature.len()), Vec::with_capacity(signature.len() + 1));
    let mut at = 0;
    while at < signature.len() {
        let length =
            signature.as_bytes()[at..].iter().take_while(|&&byte| super::lexer::is_word_byte(byte)).count();
        let token = &signature[at..at + length.max(1)];
        shape.push_str(match token {
            _ if length == 0 => token,
            "boolean" | "byte" | "short" | "char" | "int" | "long" | "float" | "double" => "int",
            "void" | "class" | "interface" | "enum" | "extends" | "implements" | "super" | "throws"
            | "this" => token,
            "record" | "permits" if is_class => token,
            // A statement that has strayed out of its method could pass for a field.
            "return" | "throw" | "new" | "if" | "else" | "for" | "while" | "do" | "switch" | "case"
            | "try" | "catch" | "finally" | "break" | "continue" | "assert" | "import" | "package" => "#",
            _ => "a",
        });
        offsets.resize(shape.len(), at);
        at += token.len();
    }
    offsets.push(at);
    (shape, offsets)
}

fn parse_shape(shape: &str) -> Option<Arc<Part>> {
    let tree = parser::parse(&[OPENING, shape, "}"].concat())?;
    let class = Some(tree.root_node()).filter(|root| !root.has_error())?.named_child(0)?;
    let declaration = class.child_by_field_name("body")?.named_child(0)?;
    (declaration.byte_range().len() == shape.len()).then(|| Arc::new(part(declaration)))
}

fn part(node: Node) -> Part {
    Part {
        kind: node.kind(),
        start: node.start_byte() - OPENING.len(),
        end: node.end_byte() - OPENING.len(),
        children: node.named_children(&mut node.walk()).map(part).collect(),
    }
}
