//! The Java that a rule has in backticks, read once when the grammar loads. Resolves no names.

use anyhow::{Context, Result};

use crate::english::Code;
use crate::javadoc::java::Formula;

/// What a template calls the thing that it is said of, and its arguments.
pub const SUBJECT: &str = "it";
pub const OPERANDS: [&str; 3] = ["a", "b", "c"];

#[derive(Clone, Debug)]
pub struct Template {
    text: String,
    pub formula: Formula,
    pub needs_subject: bool,
    pub operands: usize,
    /// It is `$same(x, y)`, which means `==` even between objects.
    pub is_identity: bool,
    /// What it means as the first argument of `for`.
    pub as_type: TypeTest,
}

#[derive(Clone, Debug)]
pub enum TypeTest {
    Array,
    WholeNumber,
    Number,
    /// By its path, such as `java/io/File`.
    Class(String),
}

impl Code for Template {
    fn compile(text: &str) -> Result<Template> {
        let formula =
            Formula::parse(text).with_context(|| format!("`{text}` is not Java that an oracle can hold"))?;
        Ok(Template {
            text: text.into(),
            needs_subject: names(&formula, SUBJECT),
            operands: OPERANDS
                .iter()
                .rposition(|operand| names(&formula, operand))
                .map_or(0, |last| last + 1),
            is_identity: text.starts_with("$same"),
            as_type: match text {
                "[]" => TypeTest::Array,
                "long" => TypeTest::WholeNumber,
                "double" => TypeTest::Number,
                class => TypeTest::Class(class.replace('.', "/")),
            },
            formula,
        })
    }

    fn text(&self) -> &str {
        &self.text
    }

    fn operands(&self) -> usize {
        self.operands
    }
}

fn names(formula: &Formula, variable: &str) -> bool {
    let within = |part: &Formula| names(part, variable);
    match formula {
        Formula::Name(name) => name == variable,
        Formula::Literal(_) | Formula::Wildcard => false,
        Formula::Field(part, _)
        | Formula::Not(part)
        | Formula::InstanceOf(part, _)
        | Formula::Cast(_, part) => within(part),
        Formula::Index(left, right) | Formula::Binary(_, left, right) => within(left) || within(right),
        Formula::Call { target, arguments, .. } => target.as_deref().into_iter().chain(arguments).any(within),
        Formula::Array(_, parts) => parts.iter().any(within),
    }
}
