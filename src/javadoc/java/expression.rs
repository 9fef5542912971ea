//! Java expressions as javac reads them, for text that a user means as Java. [`super::Formula`] reads the looser
//! Java of doc comments. Resolves no name.

use tree_sitter::Node;

use super::{Formula, Literal, parser};

#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Literal(Literal),
    Name(String),
    Field(Box<Expression>, String),
    Call {
        target: Option<Box<Expression>>,
        name: String,
        arguments: Vec<Expression>,
    },
    New(String, Vec<Expression>),
    /// `new int[] {1}`, with the array's type.
    Array(String, Vec<Expression>),
    Index(Box<Expression>, Box<Expression>),
    Not(Box<Expression>),
    /// With its operator as it is written.
    Binary(&'static str, Box<Expression>, Box<Expression>),
    InstanceOf(Box<Expression>, String),
    Cast(String, Box<Expression>),
    Conditional(Box<[Expression; 3]>),
    /// With one parameter.
    Lambda(String, Box<Expression>),
    MethodReference(Box<Expression>, String),
}

/// These bound the recursion of all that reads an expression.
const LONGEST: usize = 2000;
const DEEPEST: usize = 40;

const OPENING: &str = "class X{Object x=";

impl Expression {
    /// The error says what is wrong, in words for the user.
    pub fn parse(text: &str) -> Result<Expression, String> {
        if text.len() > LONGEST {
            return Err(format!("it is longer than {LONGEST} bytes"));
        }
        let text = text.trim().trim_end_matches(';');
        let source = [OPENING, text, ";}"].concat();
        let tree = parser::parse(&source).filter(|tree| !tree.root_node().has_error());
        let node = tree.as_ref().and_then(|tree| {
            let field = tree.root_node().named_child(0)?.child_by_field_name("body")?.named_child(0)?;
            field.child_by_field_name("declarator")?.child_by_field_name("value")
        });
        let whole = node.filter(|node| node.byte_range().len() == text.len());
        Reader { source: &source, depth: 0 }.read(whole.ok_or("it is not a Java expression")?)
    }

    /// `java.util.Map`, if this is nothing but names and dots.
    pub fn dotted(&self) -> Option<String> {
        match self {
            Expression::Name(name) => Some(name.clone()),
            Expression::Field(owner, name) => Some(format!("{}.{name}", owner.dotted()?)),
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    source: &'a str,
    depth: usize,
}

impl Reader<'_> {
    fn text(&self, node: Node) -> String {
        self.source[node.byte_range()].into()
    }

    fn read(self, node: Node) -> Result<Expression, String> {
        if self.depth > DEEPEST {
            return Err(format!("it is nested more than {DEEPEST} deep"));
        }
        let inner = Reader { depth: self.depth + 1, ..self };
        let refusal = || format!("an oracle cannot hold `{}`", self.text(node));
        let field = |name| node.child_by_field_name(name).ok_or_else(refusal);
        let part = |name| inner.read(field(name)?).map(Box::new);
        let list =
            |name| parts(field(name)?).into_iter().map(|item| inner.read(item)).collect::<Result<_, _>>();
        let ty = |name| field(name).map(|ty| without_arguments(&self.text(ty)));
        let literal = |text: &str| match Formula::parse(text) {
            Some(Formula::Literal(literal)) => Some(Expression::Literal(literal)),
            _ => None,
        };
        let number = |number| Box::new(Expression::Literal(Literal::Int(number)));
        Ok(match (node.kind(), &parts(node)[..]) {
            ("parenthesized_expression", [only]) => inner.read(*only)?,
            ("identifier" | "this", _) => Expression::Name(self.text(node)),
            ("field_access", _) => Expression::Field(part("object")?, self.text(field("field")?)),
            ("class_literal", [ty]) => {
                Expression::Field(Box::new(Expression::Name(self.text(*ty))), "class".into())
            }
            ("method_invocation", _) => Expression::Call {
                target: field("object").ok().map(|_| part("object")).transpose()?,
                name: self.text(field("name")?),
                arguments: list("arguments")?,
            },
            ("object_creation_expression", [_, _]) => Expression::New(ty("type")?, list("arguments")?),
            ("array_creation_expression", _) => {
                let dimensions = self.text(field("dimensions")?).replace(' ', "");
                match dimensions.as_str() {
                    "[0]" => Expression::Array(ty("type")? + "[]", Vec::new()),
                    _ => Expression::Array(ty("type")? + &dimensions, list("value")?),
                }
            }
            ("array_access", _) => Expression::Index(part("array")?, part("index")?),
            ("unary_expression", _) => match (literal(&self.text(node)), field("operator")?.kind()) {
                (Some(signed), _) => signed,
                (_, "!") => Expression::Not(part("operand")?),
                (_, "~") => Expression::Binary("^", part("operand")?, number(-1)),
                (_, sign) => Expression::Binary(sign, number(0), part("operand")?),
            },
            ("binary_expression", _) => {
                Expression::Binary(field("operator")?.kind(), part("left")?, part("right")?)
            }
            ("instanceof_expression", [_, _]) => Expression::InstanceOf(part("left")?, ty("right")?),
            ("cast_expression", [_, _]) => Expression::Cast(ty("type")?, part("value")?),
            ("ternary_expression", _) => Expression::Conditional(Box::new([
                *part("condition")?,
                *part("consequence")?,
                *part("alternative")?,
            ])),
            ("lambda_expression", [parameters, _]) => {
                let name = self.text(*parameters);
                let name =
                    name.trim_matches(['(', ')', ' ']).rsplit(' ').next().filter(|_| !name.contains(','));
                Expression::Lambda(name.ok_or_else(refusal)?.into(), part("body")?)
            }
            ("method_reference", [owner, name]) => {
                Expression::MethodReference(inner.read(*owner).map(Box::new)?, self.text(*name))
            }
            ("type_identifier" | "scoped_type_identifier", _) => Expression::Name(self.text(node)),
            (kind, _) if kind.ends_with("literal") || matches!(kind, "true" | "false") => {
                literal(&self.text(node)).or_else(|| bits(&self.text(node))).ok_or_else(refusal)?
            }
            _ => return Err(refusal()),
        })
    }
}

fn parts(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra()).collect()
}

/// `0xFFFFFFFF`, which is negative in Java and seldom meant so in a comment.
fn bits(text: &str) -> Option<Expression> {
    let text = text.replace('_', "").to_ascii_lowercase();
    let digits = text.strip_prefix("0x")?;
    Some(Expression::Literal(match digits.strip_suffix('l') {
        Some(digits) => Literal::Long(u64::from_str_radix(digits, 16).ok()?.cast_signed()),
        None => Literal::Int(u32::from_str_radix(digits, 16).ok()?.cast_signed()),
    }))
}

/// `List[]` for `List<String>[]`.
fn without_arguments(ty: &str) -> String {
    let (start, end) = (ty.find('<').unwrap_or(ty.len()), ty.rfind('>').map_or(ty.len(), |end| end + 1));
    [&ty[..start], &ty[end.max(start)..]].concat().replace(' ', "")
}
