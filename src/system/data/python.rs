//! What Python's `json` writes, though it is not JSON: `NaN`, `Infinity`, and half of a surrogate pair.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

/// Stands for half a character. Unicode keeps it for a program's own use, so no text has it.
pub const HALF: char = '\u{FDD0}';

/// A string is matched whole, so that a "NaN" in it stays.
static TOKEN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#""(?:[^"\\\n]|\\.)*"|NaN|-?Infinity"#).expect("it is a valid pattern"));
static ESCAPE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\\u(?i:d[89ab]..)\\u(?i:d[c-f]..)|(\\u(?i:d[89a-f][0-9a-f]{2}))|\\.")
        .expect("it is a valid pattern")
});

/// The text as JSON, with `null` for those numbers and [`HALF`] for each half. The lines keep their numbers.
pub fn as_json(text: &str) -> Cow<'_, str> {
    if !["NaN", "Infinity", "\\ud", "\\uD"].iter().any(|sign| text.contains(sign)) {
        return text.into();
    }
    let escape = |found: &Captures| found.get(1).map_or_else(|| found[0].to_owned(), |_| HALF.into());
    TOKEN.replace_all(text, |found: &Captures| match found[0].starts_with('"') {
        true => ESCAPE.replace_all(&found[0], escape).into_owned(),
        false => "null".to_owned(),
    })
}
