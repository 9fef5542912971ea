//! Names and comments for tests, made from the sentences that they test.

use std::collections::HashSet;
use std::fmt::Write;

use crate::javadoc::java::{Member, Topic};
use crate::javadoc::oracle::Statement;

const WORDS_LIMIT: usize = 9;
const ARTICLES: [&str; 3] = ["a", "an", "the"];

/// For example `merge_throwsIfEitherArrayIsNull`.
pub fn method_name(member: &Member, statement: Option<&Statement>) -> String {
    let sentence = match statement {
        None => "does not crash".into(),
        Some(Statement { topic: Topic::Param { name, .. }, text, .. }) => format!("{name} {text}"),
        Some(Statement { topic: Topic::Return, text, .. }) => format!("returns {text}"),
        Some(Statement { topic: Topic::Throws(_), text, .. }) => format!("throws {text}"),
        // An example repeats the member's name, and what comes before that says nothing.
        Some(Statement { text, .. }) => text
            .split_once(&format!("{}(", member.name))
            .map_or(text.clone(), |(_, rest)| format!("of {rest}")),
    };
    let subject = if member.is_constructor() { "constructor" } else { &member.name };
    format!("{subject}_{}", camel_case(&sentence))
}

/// The stem, with a number if `taken` has that already.
pub fn unique(stem: &str, taken: &mut HashSet<String>) -> String {
    let numbered = (1..).map(|number| if number == 1 { stem.into() } else { format!("{stem}_{number}") });
    numbered.into_iter().find(|name| taken.insert(name.clone())).expect("the numbers do not end")
}

fn camel_case(sentence: &str) -> String {
    let symbols = [("\"\"", "empty"), ("<=", "at most"), (">=", "at least"), ("!=", "is not"), ("==", "is")];
    let symbols = symbols.into_iter().chain([("<", "below"), (">", "above"), ("=", "gives"), ("*", "any")]);
    let spoken =
        symbols.fold(sentence.to_owned(), |text, (symbol, word)| text.replace(symbol, &format!(" {word} ")));
    let words =
        spoken.split(|c: char| !c.is_ascii_alphanumeric()).filter(|w| !w.is_empty() && !ARTICLES.contains(w));
    let mut name = String::new();
    for word in words.take(WORDS_LIMIT) {
        let (first, rest) = word.split_at(1);
        name += &if name.is_empty() { first.to_ascii_lowercase() } else { first.to_ascii_uppercase() };
        name.extend(rest.chars().take(30));
    }
    name
}

/// Text that stays inside a `//` comment, in any encoding: javac reads `\u000a` as a line break even there.
pub fn comment(text: &str) -> String {
    let ascii: String =
        text.chars().map(|c| if c == ' ' || c.is_ascii_graphic() { c } else { '?' }).collect();
    ascii.replace("\\u", "\\ u").trim_end().into()
}

/// Names may hold any letter, and the project's build may read any encoding.
pub fn ascii(java: &str) -> String {
    let mut text = String::with_capacity(java.len());
    for unit in java.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii() => text.push(byte.into()),
            _ => _ = write!(text, "\\u{unit:04x}"),
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_becomes_an_identifier() {
        assert_eq!(camel_case("throws if the array is null, or n <= 0"), "throwsIfArrayIsNullOrNAtMost");
        assert_eq!(camel_case("of \"\", *) = é null"), "ofEmptyAnyGivesNull");
    }

    #[test]
    fn a_comment_cannot_end_itself() {
        assert_eq!(comment("a\nb \\u000a é"), "a?b \\ u000a ?");
    }
}
