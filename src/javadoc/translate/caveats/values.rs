//! Finds the input values that a sentence names, without reading what it says of them.

use super::words::{has, is};
use crate::english::{Token, TokenKind, tokenize};
use crate::javadoc::java::{ClassName, Formula, Primitive, Section, Topic};
use crate::javadoc::oracle::{Checker, Comparison, Condition, Target, Value, ValueKind};
use crate::javadoc::translate::ground::holdings::holds;
use crate::javadoc::translate::ground::reading::Scope;
use crate::javadoc::translate::language::text::Sentence;

/// How many tokens may stand between a value and the name of what has it: "name is not given or empty".
const REACH: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Null,
    Empty,
    Zero,
    Negative,
    NotANumber,
    Infinite,
    /// Written as Java.
    Constant,
}

const LISTS: [(&str, Kind); 6] = [
    ("null", Kind::Null),
    ("empty", Kind::Empty),
    ("zero", Kind::Zero),
    ("negative", Kind::Negative),
    ("nan", Kind::NotANumber),
    ("infinite", Kind::Infinite),
];

/// That some input has a value which a sentence names.
pub struct Named {
    pub condition: Condition,
    kind: Kind,
    token: Token,
}

impl Named {
    /// Whether this other text names the value too.
    pub fn is_in(&self, text: &str) -> bool {
        let name = self.token.text.rsplit('.').next().unwrap_or_default();
        self.token.text.contains(' ') && text.contains(&*self.token.text)
            || tokenize(text).iter().any(|token| match self.kind {
                Kind::Constant => token.text == name,
                own => kind(token) == Some(own),
            })
    }
}

fn kind(token: &Token) -> Option<Kind> {
    let listed = LISTS.iter().find(|(list, _)| is(list, token)).map(|(_, kind)| *kind);
    let is_written = matches!(token.kind, TokenKind::Code | TokenKind::Number | TokenKind::Quoted);
    match &*token.text {
        "0" => Some(Kind::Zero),
        "\"\"" => Some(Kind::Empty),
        _ => listed.or((is_written && !token.is_name).then_some(Kind::Constant)),
    }
}

pub fn named(scope: &Scope, section: &Section, sentence: &Sentence) -> Vec<Named> {
    let (checker, tokens) = (scope.checker(section), &sentence.tokens);
    let mut found = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let may_be_case =
            token.kind == TokenKind::Code && !token.is_name && has("before-input", &tokens[..at]);
        if may_be_case && let Some(condition) = written_case(&checker, token) {
            found.push(Named { condition, kind: Kind::Constant, token: token.clone() });
            continue;
        }
        let Some(kind) = kind(token) else { continue };
        let constant = (kind == Kind::Constant).then(|| constant(&checker, token)).flatten();
        let (before, after) =
            (&tokens[at.saturating_sub(REACH)..at], &tokens[at + 1..tokens.len().min(at + 3)]);
        let this = checker.this().ok().filter(|_| kind == Kind::Empty && has("receiver", before));
        let has_value = |input: Value| Some((condition(&checker, &input, kind, constant.as_ref())?, input));
        let fitting: Vec<_> = checker.parameters().filter_map(has_value).collect();

        // Few sentences speak of these but to make a case of them.
        let is_rare = matches!(kind, Kind::NotANumber | Kind::Infinite)
            || token.kind == TokenKind::Quoted && fitting.len() == 1
            || constant.as_ref().is_some_and(|own| matches!(own.kind, ValueKind::Field { .. }));
        let is_input = has("before-input", before) || has("after-input", after);
        let is_meant = |input: &Value| match section.topic {
            Topic::Param { index, .. } => index == input.as_parameter(),
            _ => {
                let names = |near: &Token| {
                    near.is_name && checker.parameter_named(&near.text) == input.as_parameter()
                };
                is_rare || is_input && fitting.len() == 1 || before.iter().chain(after).any(names)
            }
        };
        let meant =
            fitting.iter().filter(|(_, input)| is_meant(input)).cloned().chain(this.and_then(has_value));
        found.extend(meant.map(|(condition, _)| Named { condition, kind, token: token.clone() }));
    }
    found
}

/// A condition on the inputs that is written as Java: "if `from < 0`".
fn written_case(checker: &Checker, token: &Token) -> Option<Condition> {
    let condition = checker.condition(&Formula::parse(&token.text)?).ok()?;
    let is_of_result = condition.mentions(|value| value.kind == ValueKind::Result);
    (!condition.parameters().is_empty() && !is_of_result).then_some(condition)
}

fn constant(checker: &Checker, token: &Token) -> Option<Value> {
    let value = checker.value(&Formula::parse(&token.text)?).ok()?;
    matches!(value.kind, ValueKind::Literal(_) | ValueKind::Field { target: Target::Static(_), .. })
        .then_some(value)
}

fn condition(checker: &Checker, input: &Value, kind: Kind, constant: Option<&Value>) -> Option<Condition> {
    let compare = |left: &Value, comparison, right| checker.compare(left.clone(), comparison, right).ok();
    let is_real = input.ty.number() >= Some(Primitive::Float);
    let of_double = |name| {
        let class = Target::Static(ClassName::new("java/lang/Double"));
        checker.call(&class, name, std::slice::from_ref(input)).ok().filter(|_| is_real)
    };
    match kind {
        Kind::Null => input.ty.is_reference().then(|| Condition::null(input.clone())),
        Kind::Empty => {
            let attribute = |name| checker.attribute(&Target::of(input.clone()), name).ok();
            let length =
                attribute("length").and_then(|length| compare(&length, Comparison::Equal, Value::int(0)));
            length.or_else(|| checker.call(&Target::of(input.clone()), "isEmpty", &[]).ok().map(holds))
        }
        Kind::Zero => input.ty.number().and_then(|_| compare(input, Comparison::Equal, Value::int(0))),
        Kind::Negative => input.ty.number().and_then(|_| compare(input, Comparison::Less, Value::int(0))),
        Kind::NotANumber => of_double("isNaN").map(holds),
        Kind::Infinite => of_double("isInfinite").map(holds),
        Kind::Constant => compare(input, Comparison::Equal, constant?.clone()),
    }
}
