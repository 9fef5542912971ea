//! Translates Bean Validation's constraints on parameters, such as `@Min(1)`. They are preconditions, and promise no
//! exception, since only a validator enforces them.

use super::examples::scan::{depth_change, outside_literals};
use super::said::Said;
use crate::javadoc::java::{Formula, Literal, Parameter};
use crate::javadoc::oracle::{Checker, Claim, Condition, Reason, Value, ValueKind};

/// What each constraint demands of `it`, by its element, which is `a`. Of several forms, the first that fits counts.
const DEMANDS: [(&str, &str, &[&str]); 21] = [
    ("NotBlank", "", &["!it.isBlank()", "!it.toString().isBlank()"]),
    ("NotEmpty", "", &["it.length != 0", "!it.isEmpty()"]),
    ("Positive", "", &["it > 0"]),
    ("PositiveOrZero", "", &["it >= 0"]),
    ("Negative", "", &["it < 0"]),
    ("NegativeOrZero", "", &["it <= 0"]),
    ("AssertTrue", "", &["it"]),
    ("AssertFalse", "", &["!it"]),
    ("Min", "value", &["it >= a"]),
    ("Max", "value", &["it <= a"]),
    ("DecimalMin", "value", &["it >= a"]),
    ("DecimalMax", "value", &["it <= a"]),
    ("Range", "min", &["it >= a"]),
    ("Range", "max", &["it <= a"]),
    ("Size", "min", &["it.length >= a", "it.size() >= a"]),
    ("Size", "max", &["it.length <= a", "it.size() <= a"]),
    ("Length", "min", &["it.length >= a"]),
    ("Length", "max", &["it.length <= a"]),
    ("Pattern", "regexp", &["it.matches(a)", "java.util.regex.Pattern.matches(a, it)"]),
    ("Email", "", &["it.isEmpty() || it.contains(\"@\")"]),
    ("Digits", "fraction", &["it.stripTrailingZeros().scale() <= a"]),
];
/// Every other constraint lets null pass.
const REFUSE_NULL: [&str; 2] = ["NotBlank", "NotEmpty"];
/// Their rows above are only a part of what they demand.
const IN_PART: [&str; 2] = ["Email", "Digits"];
const PACKAGES: [&str; 3] =
    ["jakarta.validation.constraints", "javax.validation.constraints", "org.hibernate.validator.constraints"];

/// The text of each constraint, and what it says.
pub fn translate(checker: &Checker) -> Vec<(String, Said)> {
    let mut found = Vec::new();
    for (index, parameter) in checker.member.parameters.iter().enumerate() {
        for (annotation, arguments) in parameter.annotations.iter().zip(&parameter.annotation_arguments) {
            // A name that came in by a `*` has no package if the library is not on the classpath.
            let (package, name) = annotation.rsplit_once('.').unwrap_or((PACKAGES[0], annotation));
            if PACKAGES.contains(&package) && DEMANDS.iter().any(|row| row.0 == name) {
                let said = demand(checker, &checker.parameter(index), name, &elements(arguments));
                found.push((text(name, arguments, parameter), said));
            }
        }
    }
    found
}

fn text(name: &str, arguments: &str, parameter: &Parameter) -> String {
    let arguments = arguments.split_whitespace().collect::<Vec<_>>().join(" ");
    match arguments.as_str() {
        "" => format!("@{name} {}", parameter.name),
        _ => format!("@{name}({arguments}) {}", parameter.name),
    }
}

fn demand(checker: &Checker, it: &Value, name: &str, elements: &[(&str, &str)]) -> Said {
    let element = |wanted: &str| elements.iter().find(|(own, _)| *own == wanted).map(|(_, value)| *value);
    // A constraint in a group holds only when that group is asked for, and flags change what a pattern matches.
    if element("groups").or(element("flags")).is_some() {
        return Said::lost(Reason::Ambiguous);
    }
    let mut said = Said { lost: IN_PART.contains(&name).then_some(Reason::NoParse), ..Said::default() };
    let mut parts = Vec::new();
    for (_, key, forms) in DEMANDS.iter().filter(|row| row.0 == name) {
        let Some(written) = element(key).or(key.is_empty().then_some("0")) else { continue };
        let is_strict = element("inclusive") == Some("false");
        let condition = operand(checker, name, written).and_then(|a| {
            let checker = Checker { bindings: &[("it", it), ("a", &a)], ..*checker };
            let forms =
                forms.iter().map(|form| if is_strict { form.replace('=', "") } else { form.to_string() });
            forms.filter_map(|form| Formula::parse(&form)).find_map(|form| checker.condition(&form).ok())
        });
        match condition {
            Some(condition) => parts.push(condition),
            None => said.lose(Reason::IllTyped),
        }
    }
    let null = (it.ty.is_reference() && !REFUSE_NULL.contains(&name)).then(|| Condition::null(it.clone()));
    let condition = Condition::or(null.into_iter().chain([Condition::and(parts)]));
    said.claim(Claim::Requires { condition }, false);
    said
}

/// The bound of a `@DecimalMin` is a number in a string.
fn operand(checker: &Checker, name: &str, written: &str) -> Option<Value> {
    let value = checker.value(&Formula::parse(written)?).ok()?;
    match &value.kind {
        ValueKind::Literal(Literal::String(number)) if name.starts_with("Decimal") => {
            checker.value(&Formula::parse(number)?).ok().filter(|own| own.number().is_some())
        }
        _ => Some(value),
    }
}

/// The names and values in `min = 1, message = "a, b"`. A value alone is called `value`.
fn elements(arguments: &str) -> Vec<(&str, &str)> {
    let (mut depth, mut start) = (0, 0);
    let commas = outside_literals(arguments).filter_map(|(at, letter)| {
        depth += depth_change(letter);
        (depth == 0 && letter == ',').then_some(at)
    });
    let parts = commas
        .chain([arguments.len()])
        .map(|end| arguments[std::mem::replace(&mut start, end + 1)..end].trim());
    let parts = parts.filter(|part| !part.is_empty());
    let named = parts.map(|part| {
        let pair = part.split_once('=').map(|(name, value)| (name.trim(), value.trim()));
        pair.filter(|(name, _)| name.chars().all(char::is_alphanumeric)).unwrap_or(("value", part))
    });
    named.collect()
}

#[cfg(test)]
mod tests {
    use super::elements;

    #[test]
    fn a_comma_in_a_string_or_an_array_parts_no_elements() {
        assert_eq!(elements("5"), [("value", "5")]);
        assert_eq!(elements(r#""a=b""#), [("value", r#""a=b""#)]);
        assert_eq!(
            elements(r#"regexp = "\"{1,2}", groups={A.class, B.class}"#),
            [("regexp", r#""\"{1,2}""#), ("groups", "{A.class, B.class}")]
        );
    }
}
