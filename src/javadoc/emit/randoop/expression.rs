//! Boolean Java that never throws, and names for its variables that survive Randoop's renaming.

use std::collections::HashSet;

use crate::javadoc::emit::duties::outer_instance;
use crate::javadoc::java::{Member, Type};
use crate::javadoc::oracle::effects::may_throw;
use crate::javadoc::oracle::{Condition, Proposition, Style, Value};

/// Variables stand between these marks until [`Spelling`] names them. No Java text holds the marks.
const MARKS: [char; 2] = ['«', '»'];
pub const RECEIVER: &str = "«this»";
pub const OUTER: &str = "«outer»";
pub const RESULT: &str = "«result»";

/// Two-valued, unlike a [`Condition`].
pub type Expression = Proposition<String>;

/// Turns the conditions of one member into expressions.
pub struct Lowering(Style<'static>);

impl Lowering {
    pub fn for_guards(member: &Member) -> Self {
        Self::new(member, |_| false)
    }

    /// Randoop pastes a property into its tests, where an argument's variable may have a narrower type
    /// than the parameter, or a primitive one. Without a cast, `x == null` would not compile there.
    pub fn for_properties(member: &Member) -> Self {
        Self::new(member, |ty| ty.class_name().is_some() && !ty.is_class("java/lang/String"))
    }

    fn new(member: &Member, needs_cast: fn(&Type) -> bool) -> Self {
        let parameters =
            member.parameters.iter().enumerate().map(|(index, parameter)| match needs_cast(&parameter.ty) {
                true => format!("(({}) «{index}»)", parameter.ty.erased_name()),
                false => format!("«{index}»"),
            });
        Self(Style {
            parameters: parameters.collect(),
            this: if member.is_constructor() { RESULT } else { RECEIVER },
            result: RESULT,
            // Only what the call cannot change gets here.
            old: &|_, text| format!("({text})"),
            ..Style::of(member)
        })
    }

    /// True where the condition is defined and true. One case that throws does not hide the others.
    pub fn is_true(&self, condition: &Condition) -> Expression {
        match may_throw(condition) {
            true => Expression::any(condition.disjuncts().iter().map(|case| self.lower(case, false))),
            false => self.lower(condition, false),
        }
    }

    /// True where the condition is true, or calls a method that throws.
    pub fn is_kept(&self, condition: &Condition) -> Expression {
        self.lower(condition, true)
    }

    /// True where the value is an array, a collection or a map with a null in it, or cannot be looked into.
    pub fn holds_null(&self, value: &Value) -> Expression {
        let own = format!("((java.lang.Object) {})", self.0.value(value));
        let has_null = |array: &str| format!("java.util.Arrays.asList({array}).contains(null)");
        let array = format!(
            "{own} instanceof java.lang.Object[] && {}",
            has_null(&format!("(java.lang.Object[]) {own}"))
        );
        if let Type::Array(_) = value.ty {
            return Expression::of(array);
        }
        let items = has_null(&format!("((java.util.Collection) {own}).toArray()"));
        let [keys, values] =
            ["keySet", "values"].map(|view| has_null(&format!("((java.util.Map) {own}).{view}().toArray()")));
        let text = format!(
            "{array} || {own} instanceof java.util.Collection && {items} \
             || {own} instanceof java.util.Map && ({keys} || {values})"
        );
        Expression::of(caught(&text, true))
    }

    fn lower(&self, condition: &Condition, if_thrown: bool) -> Expression {
        if let Condition::Constant(value) = condition {
            return Expression::Constant(*value);
        }
        let text = self.0.condition(condition);
        Expression::of(if may_throw(condition) { caught(&text, if_thrown) } else { text })
    }
}

/// An exception in a condition would end Randoop's run, and only a lambda can put `try` in an expression.
fn caught(text: &str, if_thrown: bool) -> String {
    format!(
        "((java.util.function.BooleanSupplier) () -> {{ try {{ return {text}; }} \
         catch (java.lang.Throwable undefined) {{ return {if_thrown}; }} }}).getAsBoolean()"
    )
}

/// Randoop renames variables by replacing words, even in strings and after dots: first ours with
/// `x0`, `x1` and so on, and then those with its own.
pub struct Spelling {
    pub outer: Option<String>,
    pub parameters: Vec<String>,
    pub receiver: String,
    pub result: String,
}

impl Spelling {
    pub fn new<'a>(member: &Member, expressions: impl Iterator<Item = &'a Expression>) -> Self {
        let mut taken = HashSet::new();
        for text in expressions.map(Expression::to_string) {
            let words = text.split(MARKS).step_by(2).flat_map(|java| java.split(|c| !is_word_part(c)));
            taken.extend(words.map(str::to_owned));
        }
        let mut fresh = |wanted: &str| {
            let mut name = if wanted.chars().all(is_word_part) { wanted } else { "argument" }.to_string();
            while !taken.insert(name.clone()) {
                name.push('_');
            }
            name
        };
        Self {
            receiver: fresh("receiver"),
            result: fresh("result"),
            parameters: member.parameters.iter().map(|parameter| fresh(&parameter.name)).collect(),
            outer: outer_instance(member).map(|_| fresh("outer")),
        }
    }

    pub fn spell(&self, expression: &Expression) -> String {
        let text = expression.to_string();
        let name = |variable: &str| match (variable, variable.parse::<usize>()) {
            (_, Ok(index)) => self.parameters[index].clone(),
            ("result", _) => self.result.clone(),
            ("outer", _) => self.outer.clone().unwrap_or_default(),
            _ => self.receiver.clone(),
        };
        let parts = text.split(MARKS).enumerate();
        parts
            .map(|(position, part)| if position % 2 == 0 { hide_dummies(part) } else { name(part) })
            .collect()
    }
}

fn is_word_part(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// Spells a field or a string such as `x1` with an escape, which javac reads and Randoop does not.
fn hide_dummies(java: &str) -> String {
    let hide = |piece: &str| match piece.trim_end_matches(|c| !is_word_part(c)).strip_prefix('x') {
        Some(number) if number.parse::<u8>().is_ok() => format!("\\u0078{}", &piece[1..]),
        _ => piece.to_string(),
    };
    java.split_inclusive(|c| !is_word_part(c)).map(hide).collect()
}
