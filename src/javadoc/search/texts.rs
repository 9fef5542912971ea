//! The strings that a class's comments show, and its constants. They make good inputs, and never an oracle.

use std::sync::LazyLock;

use regex::Regex;

use crate::javadoc::java::{Class, Literal};

const LIMIT: usize = 24;
const LENGTH_LIMIT: usize = 60;

/// A quotation, or a word in code font.
static SHOWN: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?x) <a\s[^>]*> | "([^"\\\n]+)" | &quot;([^&\\\n]+)&quot;
        | \{@(?:code|literal)\s+([^\s"(){}]+)\} | <(?:code|tt)>([^\s"()<&]+)</ | `([^\s"()`]+)`"#;
    Regex::new(pattern).expect("the pattern is valid")
});

/// None for a class that takes no text. What its members with text parameters show comes first.
pub fn texts(class: &Class) -> Vec<String> {
    let is_text = |name: &str| matches!(name, "java/lang/String" | "java/lang/CharSequence");
    let takers = class.methods.iter().filter(|method| {
        method.parameters.iter().any(|own| own.ty.class_name().is_some_and(|name| is_text(name.path())))
    });
    let takers: Vec<_> = takers.collect();
    if takers.is_empty() {
        return Vec::new();
    }
    let comments = takers.iter().filter_map(|method| method.comment.as_ref()).chain(&class.comment);
    let constants = class.fields.iter().filter_map(|field| match &field.constant {
        Some(Literal::String(text)) => Some(&**text),
        _ => None,
    });
    let mut texts = Vec::new();
    for text in comments.flat_map(|comment| shown(&comment.text)).chain(constants) {
        if texts.len() < LIMIT && text.len() <= LENGTH_LIMIT && !texts.iter().any(|own| own == text) {
            texts.push(text.to_owned());
        }
    }
    texts
}

fn shown(comment: &str) -> impl Iterator<Item = &str> {
    SHOWN.captures_iter(comment).filter_map(|found| {
        let quoted = found.get(1).or(found.get(2));
        let code = (3..=5).find_map(|group| found.get(group)).filter(|word| is_value(word.as_str()));
        quoted.or(code).map(|text| text.as_str())
    })
}

/// As opposed to the name of a parameter, a class or a keyword.
fn is_value(word: &str) -> bool {
    let is_name = word.chars().all(|letter| letter.is_alphabetic() || matches!(letter, '.' | '[' | ']'));
    !is_name || !word.chars().any(char::is_lowercase)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::javadoc::java::Symbols;

    fn of(source: &str) -> Vec<String> {
        texts(&Symbols::of_sources(&[("A.java", source)]).expect_member("A", "f").class)
    }

    #[test]
    fn quotations_values_in_code_font_and_constants_are_texts() {
        let source = r#"/** Such as <code>AB-12</code>; see <a href="x.html">this</a>. */
            class A {
                static final String NONE = "n/a";
                /** Reads {@code text}, as in {@code f("1 2")} or {@code GBP}, but not {@code null}. */
                void f(String text) {}
            }"#;
        assert_eq!(of(source), ["1 2", "GBP", "AB-12", "n/a"]);
    }

    #[test]
    fn a_class_that_takes_no_text_has_none() {
        assert_eq!(of(r#"/** As "a". */ class A { void f(int n) {} }"#), [""; 0]);
    }
}
