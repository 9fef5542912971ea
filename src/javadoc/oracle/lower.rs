//! Conditions and values as Java text, which compiles over raw types and over generic ones.

use std::fmt::Write;

use super::{Arithmetic, Comparison, Condition, Quantifier, Sequence, Target, Test, Value, ValueKind};
use crate::javadoc::java::{ClassName, Literal, Method, Primitive, Type};

/// How an expression spells the things that it speaks of. A parameter's spelling must be a
/// primary expression; inside a quantifier, variables must be effectively final.
pub struct Style<'a> {
    pub parameters: Vec<String>,
    pub this: &'a str,
    pub result: &'a str,
    /// The result is a constructor's, and so needs no check for null.
    pub is_new: bool,
    pub class: &'a dyn Fn(&ClassName) -> String,
    /// Spells `$old(value)`, given the value and its text.
    pub old: &'a dyn Fn(&Value, &str) -> String,
}

/// Java's precedence levels, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Or,
    And,
    Relation,
    Sum,
    Product,
    Unary,
    Primary,
}

struct Text(String, Level);

impl Text {
    fn primary(text: String) -> Text {
        Text(text, Level::Primary)
    }

    /// The text as an operand that must bind at least as tightly as `level`.
    fn at(self, level: Level) -> String {
        if self.1 < level { format!("({})", self.0) } else { self.0 }
    }
}

impl Style<'_> {
    /// The style of the records: parameter names, `$this`, `$result`, `$old(e)`, qualified classes.
    pub fn of(method: &Method) -> Style<'static> {
        Style {
            parameters: method.parameters.iter().map(|parameter| parameter.name.to_string()).collect(),
            this: "$this",
            result: "$result",
            is_new: method.is_constructor(),
            class: &ClassName::qualified,
            old: &|_, text| format!("$old({text})"),
        }
    }

    /// A boolean expression that is true exactly where the condition is defined and true. It does
    /// not dereference null, overflow or leave an array; a method that it calls may still throw.
    pub fn condition(&self, condition: &Condition) -> String {
        let mut known = Vec::new();
        condition.walk(&mut |value| {
            known.extend((value.kind == ValueKind::Result).then(|| Condition::null(value.clone()).negated()))
        });
        known.retain(|need| self.is_given(need));
        self.boolean(&condition.total_given(&mut known), &mut Vec::new()).0
    }

    /// The condition as it stands, with no null checks.
    pub fn unguarded(&self, condition: &Condition) -> String {
        self.boolean(condition, &mut Vec::new()).0
    }

    /// What must be checked before the condition's own values can be evaluated.
    pub fn prerequisites(&self, condition: &Condition) -> Vec<Condition> {
        condition.prerequisites().into_iter().filter(|need| !self.is_given(need)).collect()
    }

    fn is_given(&self, need: &Condition) -> bool {
        self.is_new
            && matches!(need, Condition::Test { test: Test::Null(value), expected: false } if value.kind == ValueKind::Result)
    }

    /// The value as it stands, with no null checks.
    pub fn value(&self, value: &Value) -> String {
        self.text(value, &[]).0
    }

    /// The type's erasure.
    pub fn type_name(&self, ty: &Type) -> String {
        match ty.erasure() {
            Type::Class { name, .. } => (self.class)(&name),
            Type::Array(element) => self.type_name(&element) + "[]",
            other => other.erased_name(),
        }
    }

    fn named(&self, path: &str) -> String {
        (self.class)(&ClassName::new(path))
    }

    /// `elements` spells the variables of the enclosing quantifiers.
    fn boolean(&self, condition: &Condition, elements: &mut Vec<String>) -> Text {
        match condition {
            Condition::Constant(value) => Text::primary(value.to_string()),
            Condition::Test { test, expected } => self.test(test, *expected, elements),
            Condition::Compare { comparison, left, right } => {
                // `==` between two boxes would compare their identities.
                let left = match left.ty.unboxed() {
                    Some(primitive) if left.ty.is_reference() && right.ty.is_reference() => {
                        &left.clone().cast(Type::Primitive(primitive))
                    }
                    _ => left,
                };
                let [left, right] = [left, right].map(|value| self.text(value, elements).at(Level::Sum));
                Text(format!("{left} {} {right}", comparison.symbol()), Level::Relation)
            }
            Condition::And(parts) | Condition::Or(parts) => {
                let is_and = matches!(condition, Condition::And(_));
                let parts: Vec<_> =
                    parts.iter().map(|part| self.boolean(part, elements).at(Level::Relation)).collect();
                if is_and {
                    Text(parts.join(" && "), Level::And)
                } else {
                    Text(parts.join(" || "), Level::Or)
                }
            }
            Condition::Quantified { quantifier, source, sequence, depth, body } => {
                let (stream, variable, element) = self.stream(source, *sequence, *depth, elements);
                let outer = elements.clone();
                elements.resize(*depth, String::new());
                elements.push(element);
                let body = self.boolean(body, elements).0;
                *elements = outer;
                let method = if *quantifier == Quantifier::Any { "anyMatch" } else { "allMatch" };
                Text::primary(format!("{stream}.{method}({variable} -> {body})"))
            }
        }
    }

    /// A stream over the source, the name of a lambda's variable, and the element in its terms.
    fn stream(
        &self,
        source: &Value,
        sequence: Sequence,
        depth: usize,
        elements: &[String],
    ) -> (String, String, String) {
        let text = self.text(source, elements).at(Level::Primary);
        let fresh = |stem: &str| {
            let mut name = if depth == 0 { stem.to_string() } else { format!("{stem}{depth}") };
            while self.parameters.contains(&name) || name == self.this || name == self.result {
                name.push('_');
            }
            name
        };
        if let ValueKind::Call { target: Target::Instance(indices), name, .. } = &source.kind
            && &**name == "toArray"
            && indices.ty.is_class("java/util/stream/IntStream")
        {
            return (self.text(indices, elements).at(Level::Primary), fresh("i"), fresh("i"));
        }
        let stream = match (sequence, &source.ty) {
            (Sequence::Array, Type::Array(element)) if !has_stream(element) => {
                let index = fresh("i");
                let stream = format!("{}.range(0, {text}.length)", self.named("java/util/stream/IntStream"));
                return (stream, index.clone(), format!("{text}[{index}]"));
            }
            (Sequence::Array, _) => format!("{}.stream({text})", self.named("java/util/Arrays")),
            (Sequence::Collection, _) => format!("{text}.stream()"),
            (Sequence::Iterable, _) => format!(
                "{}.stream({text}.spliterator(), false)",
                self.named("java/util/stream/StreamSupport")
            ),
        };
        (stream, fresh("e"), fresh("e"))
    }

    fn test(&self, test: &Test, expected: bool, elements: &[String]) -> Text {
        let operand = |value, level| self.text(value, elements).at(level);
        let sign = if expected { "==" } else { "!=" };
        let positive = match test {
            Test::Null(value) => {
                return Text(format!("{} {sign} null", operand(value, Level::Sum)), Level::Relation);
            }
            Test::Same(a, b) => {
                return Text(
                    format!("{} {sign} {}", operand(a, Level::Sum), operand(b, Level::Sum)),
                    Level::Relation,
                );
            }
            Test::Holds(value) => self.text(value, elements),
            Test::InstanceOf(value, ty) => Text(
                format!("{} instanceof {}", operand(value, Level::Sum), self.type_name(ty)),
                Level::Relation,
            ),
            Test::Equal(a, b @ Value { kind: ValueKind::Literal(Literal::String(_)), .. }) => {
                Text::primary(format!("{}.equals({})", operand(b, Level::Primary), operand(a, Level::Or)))
            }
            Test::Equal(a, b) => {
                let has_array = [a, b].iter().any(|value| matches!(value.ty, Type::Array(_)));
                let method = if has_array { "deepEquals" } else { "equals" };
                let objects = self.named("java/util/Objects");
                Text::primary(format!(
                    "{objects}.{method}({}, {})",
                    operand(a, Level::Or),
                    operand(b, Level::Or)
                ))
            }
        };
        if expected { positive } else { Text(format!("!{}", positive.at(Level::Primary)), Level::Unary) }
    }

    fn text(&self, value: &Value, elements: &[String]) -> Text {
        let operand = |value, level| self.text(value, elements).at(level);
        let list = |values: &[Value]| {
            values.iter().map(|value| self.text(value, elements).0).collect::<Vec<_>>().join(", ")
        };
        let target = |target: &Target| match target {
            Target::Static(class) => (self.class)(class),
            Target::Instance(value) => self.text(value, elements).at(Level::Primary),
        };
        Text::primary(match &value.kind {
            ValueKind::Literal(literal) => {
                let text = java_literal(literal);
                let level = if text.starts_with('-') { Level::Unary } else { Level::Primary };
                return Text(text, level);
            }
            ValueKind::Parameter(index) => self.parameters[*index].clone(),
            ValueKind::This => self.this.into(),
            ValueKind::Result => self.result.into(),
            ValueKind::Old(inner) => (self.old)(inner, &operand(inner, Level::Or)),
            ValueKind::Element(depth) => elements.get(*depth).cloned().unwrap_or_else(|| "e".into()),
            ValueKind::Field { target: owner, name } => format!("{}.{name}", target(owner)),
            ValueKind::Call { target: owner, name, arguments } => {
                format!("{}.{name}({})", target(owner), list(arguments))
            }
            ValueKind::Length(array) => format!("{}.length", operand(array, Level::Primary)),
            ValueKind::Index { array, index } => {
                format!("{}[{}]", operand(array, Level::Primary), operand(index, Level::Or))
            }
            ValueKind::Arithmetic { operator, left, right } => {
                return self.arithmetic(value, *operator, left, right, elements);
            }
            ValueKind::Operation { symbol, left, right } => {
                let (level, least) = match *symbol {
                    "+" | "-" => (Level::Sum, Level::Product),
                    "*" | "/" | "%" => (Level::Product, Level::Unary),
                    _ => (Level::Or, Level::Unary),
                };
                let left = operand(left, if level == Level::Or { least } else { level });
                return Text(format!("{left} {symbol} {}", operand(right, least)), level);
            }
            ValueKind::Total { source, sequence, depth, term } => {
                let (stream, variable, element) = self.stream(source, *sequence, *depth, elements);
                let mut inner = elements.to_vec();
                inner.resize(*depth, String::new());
                inner.push(element);
                let function = format!("{variable} -> {}", self.text(term, &inner).0);
                let is_primitive = matches!(&source.ty, Type::Array(element) if !element.is_reference());
                let boxed = if is_primitive { ".boxed()" } else { "" };
                let decimal = self.named("java/math/BigDecimal");
                match value.ty {
                    _ if term.ty == Type::BOOLEAN => format!("{stream}.filter({function}).count()"),
                    Type::LONG => format!("{stream}{boxed}.mapToLong({function}).sum()"),
                    Type::DOUBLE => format!("{stream}{boxed}.mapToDouble({function}).sum()"),
                    // The casts are for a raw stream.
                    _ => format!(
                        "(({decimal}) {stream}{boxed}.map({function}).reduce({decimal}.ZERO, \
                         ($a, $b) -> (({decimal}) $a).add(({decimal}) $b)))"
                    ),
                }
            }
            ValueKind::New(arguments) => format!("new {}({})", self.type_name(&value.ty), list(arguments)),
            ValueKind::Cast(inner) => {
                // `(Long) -1` would be read as a subtraction.
                let negative = value.ty.is_reference() && matches!(inner.kind, ValueKind::Literal(_));
                let inner = operand(inner, if negative { Level::Primary } else { Level::Unary });
                return Text(format!("({}) {inner}", self.type_name(&value.ty)), Level::Unary);
            }
            ValueKind::ClassLiteral(ty) => format!("{}.class", self.type_name(ty)),
            ValueKind::Array(items) => {
                return Text(format!("new {} {{{}}}", self.type_name(&value.ty), list(items)), Level::Unary);
            }
        })
    }

    fn arithmetic(
        &self,
        whole: &Value,
        operator: Arithmetic,
        left: &Value,
        right: &Value,
        elements: &[String],
    ) -> Text {
        let (symbol, level, tighter) = match operator {
            Arithmetic::Add => ("+", Level::Sum, Level::Product),
            Arithmetic::Subtract => ("-", Level::Sum, Level::Product),
            Arithmetic::Multiply => ("*", Level::Product, Level::Unary),
            Arithmetic::Divide => ("/", Level::Product, Level::Unary),
            Arithmetic::Remainder => ("%", Level::Product, Level::Unary),
        };
        let is_long = |value: &Value| value.ty.unboxed() == Some(Primitive::Long);
        let left = if is_long(whole) && !is_long(left) && !is_long(right) {
            &left.clone().cast(Type::LONG)
        } else {
            left
        };
        Text(
            format!(
                "{} {symbol} {}",
                self.text(left, elements).at(level),
                self.text(right, elements).at(tighter)
            ),
            level,
        )
    }
}

impl Comparison {
    fn symbol(self) -> &'static str {
        match self {
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
        }
    }
}

/// Whether `Arrays.stream` takes an array of these.
fn has_stream(element: &Type) -> bool {
    !matches!(element, Type::Primitive(p) if !matches!(p, Primitive::Int | Primitive::Long | Primitive::Double))
}

/// The literal as Java source, in ASCII.
pub fn java_literal(literal: &Literal) -> String {
    let special = |class: &str, value: f64| match value {
        f64::INFINITY => format!("java.lang.{class}.POSITIVE_INFINITY"),
        f64::NEG_INFINITY => format!("java.lang.{class}.NEGATIVE_INFINITY"),
        _ => format!("java.lang.{class}.NaN"),
    };
    match literal {
        Literal::Null => "null".into(),
        Literal::Boolean(value) => value.to_string(),
        Literal::Int(value) => value.to_string(),
        Literal::Long(value) => format!("{value}L"),
        Literal::Float(value) if value.is_finite() => format!("{value:?}f"),
        Literal::Float(value) => special("Float", f64::from(*value)),
        Literal::Double(value) if value.is_finite() => format!("{value:?}"),
        Literal::Double(value) => special("Double", *value),
        Literal::Char(unit) => quoted([*unit], '\''),
        Literal::String(text) => quoted(text.encode_utf16(), '"'),
    }
}

fn quoted(units: impl IntoIterator<Item = u16>, quote: char) -> String {
    let mut text = String::from(quote);
    for unit in units {
        match u8::try_from(unit).map(char::from) {
            Ok('\n') => text.push_str("\\n"),
            Ok('\r') => text.push_str("\\r"),
            Ok('\t') => text.push_str("\\t"),
            Ok(c) if c == quote || c == '\\' => text.extend(['\\', c]),
            Ok(c @ ' '..='~') => text.push(c),
            _ => _ = write!(text, "\\u{unit:04x}"),
        }
    }
    text.push(quote);
    text
}
