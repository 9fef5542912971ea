//! Reads the result that a comment, a row or a sentence shows.

use super::scan::{after, after_any, depth_change, operand, outside_literals};
use crate::javadoc::java::{ClassName, Formula, Literal, Program, Role};
use crate::javadoc::oracle::Shown;
use crate::javadoc::translate::language::{Lexicon, List};

/// A value that is written without quotes or brackets has no more words than this.
const MOST_WORDS: usize = 4;

/// What stands before a result.
#[derive(Clone, Copy, PartialEq)]
pub enum Marker {
    None,
    Gives,
    Prints,
    Throws,
}

pub enum Ending {
    Value(Shown),
    Throws(ClassName),
}

/// The marker that the note starts with, and the rest. The note may first name the `variable` that it is about.
pub fn marked<'a>(note: &'a str, variable: Option<&str>, lexicon: &Lexicon) -> (Marker, &'a str) {
    let gives = [List::TableArrow, List::TableDash, List::ExampleGives, List::ExampleIs, List::SampleGives];
    let named = variable.and_then(|name| note.strip_prefix(name)).filter(|rest| rest.starts_with([' ', '=']));
    let note = named.map_or(note, str::trim_start);
    let (marker, rest) = after(List::SamplePrints, note, lexicon)
        .map(|rest| (Marker::Prints, rest))
        .or_else(|| Some((Marker::Gives, after_any(&gives, note, lexicon)?)))
        .unwrap_or((Marker::None, note));
    match after(List::ExampleThrows, rest, lexicon) {
        Some(rest) => (Marker::Throws, after(List::Article, rest, lexicon).unwrap_or(rest)),
        None => (marker, after(List::ExampleResultNoun, rest, lexicon).unwrap_or(rest)),
    }
}

/// None unless all of the text is a result, but for a reason that may follow it.
pub fn ending(text: &str, marker: Marker, program: &mut Program, lexicon: &Lexicon) -> Option<Ending> {
    let text = without_reason(text, lexicon).trim().trim_end_matches(';');
    let name = text.split([' ', ':', ',']).next().filter(|name| marker == Marker::Throws || *name == text);
    if let Some(class) = name.and_then(|name| program.exception_named(name)) {
        return Some(Ending::Throws(class));
    }
    let is_elided =
        text.contains("...") && !text.starts_with('"') || text.contains(['…', '?']) && !text.starts_with('"');
    if marker == Marker::Throws || text.is_empty() || is_elided {
        return None;
    }
    literal(text).or_else(|| java(text, program)).or_else(|| notation(text, marker)).map(Ending::Value)
}

fn without_reason<'a>(text: &'a str, lexicon: &Lexicon) -> &'a str {
    let is_reason =
        |rest: &str| after(List::ExampleBecause, rest.trim_start_matches([',', ' ', '(']), lexicon).is_some();
    operand(text).filter(|(_, rest)| is_reason(rest)).map_or(text, |(own, _)| own)
}

/// Text in single quotes, as prose often has it, is a string.
pub fn as_java(text: &str) -> String {
    let inner = text.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
    let is_string = |inner: &&str| !inner.contains(['"', '\'']) && Formula::parse(text).is_none();
    inner.filter(is_string).map_or(text.into(), |inner| format!("\"{inner}\""))
}

/// `java.lang.String@1e23`.
pub fn has_identity_hash(text: &str) -> bool {
    text.split('@')
        .skip(1)
        .any(|after| after.chars().take_while(char::is_ascii_hexdigit).count() >= 2 && !after.contains('.'))
}

fn literal(text: &str) -> Option<Shown> {
    let Formula::Literal(literal) = Formula::parse(&as_java(text)).filter(|_| !text.starts_with('('))? else {
        return None;
    };
    let places =
        || text.split('.').nth(1).map_or(0, |rest| rest.chars().take_while(char::is_ascii_digit).count());
    match literal {
        Literal::Float(_) | Literal::Double(_) => {
            let digits = text.trim_end_matches(['f', 'F', 'd', 'D']);
            Some(Shown::Decimal(digits.parse().ok().filter(|_| !digits.contains(['e', 'E']))?, places()))
        }
        Literal::String(text) if has_identity_hash(&text) => None,
        other => Some(Shown::Literal(other)),
    }
}

/// An expression that starts with a class or a constant: `Color.RED`, `ONE`, `List.of(1)`, `new Point(1, 2)`.
fn java(text: &str, program: &mut Program) -> Option<Shown> {
    let head = text.split(['(', '[']).next()?;
    let is_constant = !text.contains(char::is_lowercase);
    let is_likely = text.starts_with("new ")
        || head.starts_with(char::is_uppercase) && (head.contains('.') || is_constant);
    match program.read(Some(text).filter(|_| is_likely)?).ok()?.pop()?.role {
        Role::Expression { value, .. } => Some(Shown::Java(value)),
        _ => None,
    }
}

fn notation(text: &str, marker: Marker) -> Option<Shown> {
    let is_whole = operand(text).is_some_and(|(_, rest)| rest.is_empty());
    let is_balanced = outside_literals(text).map(|(_, letter)| depth_change(letter)).sum::<i32>() == 0;
    let is_word = |word: &str| word.chars().all(|own| own.is_lowercase() || own.is_ascii_punctuation());
    let is_result = if text.ends_with([')', ']', '}']) {
        // "(1)" is a footnote, and "(see below)" a remark.
        is_whole && is_balanced && (marker != Marker::None || !text.starts_with('(') || text.contains(','))
    } else {
        let has_figure =
            text.contains(|own: char| own.is_ascii_digit()) || !text.contains(char::is_lowercase);
        let is_name = is_whole && marker != Marker::None && text.starts_with(char::is_uppercase);
        let words: Vec<_> = text.split(' ').collect();
        marker == Marker::Prints
            || is_name
            || has_figure
                && words.len() <= MOST_WORDS
                && !words.into_iter().any(is_word)
                && !text.contains('"')
    };
    (is_result && !has_identity_hash(text)).then(|| Shown::Text(text.into()))
}
