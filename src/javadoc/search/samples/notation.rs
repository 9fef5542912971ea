//! Compares a value as a writer shows it, such as `["a", "b"]`, with the text that it prints.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::protocol::{Kind, Seen};

static BRACKETED: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?s)^([\w.]*) ?[\[({](.*)[\])}]$"));
static NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern(r"(\d+)(?:\.(\d*[1-9])?0*)?(?:[Ldf]\b)?"));
static DIGITS: LazyLock<Regex> = LazyLock::new(|| pattern(r"-?\d+(\.\d+)?"));
static QUOTED: LazyLock<Regex> = LazyLock::new(|| pattern(r#""[^"]*"|'[^']*'|\d[Ldf]\b"#));
static LONG_FRACTION: LazyLock<Regex> = LazyLock::new(|| pattern(r"\.\d{5}"));

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

#[derive(Debug, PartialEq)]
pub enum Likeness {
    Same,
    /// The same items, of something that may have no order.
    Reordered,
    /// With the text that it would print if it were as shown.
    Differs(String),
    Unclear,
}

pub fn compare(shown: &str, seen: &Seen) -> Likeness {
    let (actual, is_rounded) = (&*seen.text, LONG_FRACTION.is_match(&seen.text));
    if shown == actual {
        return Likeness::Same;
    }
    let (Some(own), Some(other)) = (BRACKETED.captures(shown), BRACKETED.captures(actual)) else {
        // Two dates or two amounts are written alike but for their digits.
        let shape = |text| DIGITS.replace_all(text, "0");
        return match shape(shown) == shape(actual) {
            true if plain(shown) == plain(actual) && seen.kind != Kind::Text => Likeness::Same,
            true if plain(shown) != plain(actual) && !is_rounded => Likeness::Differs(shown.into()),
            _ => Likeness::Unclear,
        };
    };
    let is_container = matches!(seen.kind, Kind::Array | Kind::Sequence | Kind::Unordered);
    if !is_container && !own[1].is_empty() && own[1] != other[1] {
        return Likeness::Unclear;
    }
    let (items, others) = (plain(&own[2]), plain(&other[2]));
    if items == others {
        Likeness::Same
    } else if !matches!(seen.kind, Kind::Array | Kind::Sequence) && sorted(&items) == sorted(&others) {
        Likeness::Reordered
    } else if is_rounded || !are_written_alike(&own[2], &other[2], is_container) {
        Likeness::Unclear
    } else {
        let inner = other.get(2).map_or(0..0, |own| own.range());
        Likeness::Differs(
            [&actual[..inner.start], &own[2].replace(['"', '\''], ""), &actual[inner.end..]].concat(),
        )
    }
}

/// Without what a writer adds or leaves out at will: spaces, quotes, the kinds of brackets and the types of numbers.
fn plain(text: &str) -> String {
    let number = |found: &Captures| {
        found.get(2).map_or(found[1].into(), |own| format!("{}.{}", &found[1], own.as_str()))
    };
    let text = NUMBER.replace_all(text, number).replace([' ', '"', '\''], "");
    text.replace(['[', '{'], "(").replace([']', '}'], ")")
}

fn sorted(items: &str) -> Vec<&str> {
    let mut items: Vec<_> = items.split(',').collect();
    items.sort_unstable();
    items
}

/// A word stands for itself only among strings, and a sign that one of the two lacks is another notation.
fn are_written_alike(shown: &str, actual: &str, holds_literals: bool) -> bool {
    let signs = |text: &str| -> BTreeSet<char> {
        plain(text).chars().filter(|own| own.is_ascii_punctuation() && !",.-".contains(*own)).collect()
    };
    let has_words = |text: &str| QUOTED.replace_all(text, "").contains(char::is_alphabetic);
    let is_either_empty = shown.is_empty() || actual.is_empty();
    (signs(shown) == signs(actual) || is_either_empty && holds_literals)
        && (holds_literals || !has_words(shown) && (!has_words(actual) || shown.contains(['"', '\''])))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn likeness(shown: &str, kind: Kind, text: &str) -> Likeness {
        let (r#type, text) = (String::new(), text.into());
        compare(shown, &Seen { kind, r#type, is_primitive: false, text, equals_previous: false })
    }

    #[test]
    fn quotes_brackets_and_suffixes_are_the_writers_choice() {
        assert_eq!(likeness(r#"{"a", "b"}"#, Kind::Array, "[a, b]"), Likeness::Same);
        assert_eq!(likeness("(1L,2L)", Kind::Other, "Row(1, 2)"), Likeness::Same);
        assert_eq!(likeness("[1, 20]", Kind::Sequence, "[1.0, 20.0]"), Likeness::Same);
        assert_eq!(likeness("[b, a]", Kind::Unordered, "[a, b]"), Likeness::Reordered);
    }

    #[test]
    fn other_items_or_digits_in_the_same_notation_differ() {
        assert_eq!(likeness(r#"("b", "a")"#, Kind::Sequence, "[a, b]"), Likeness::Differs("[b, a]".into()));
        assert_eq!(likeness("Row(1)", Kind::Other, "Row(1, 2)"), Likeness::Differs("Row(1)".into()));
        assert_eq!(likeness("EUR 2.50", Kind::Other, "EUR 2.05"), Likeness::Differs("EUR 2.50".into()));
    }

    #[test]
    fn another_notation_is_no_difference() {
        for (shown, kind, text) in [
            ("{a: 1}", Kind::Unordered, "{a=1}"),
            ("PT60S", Kind::Other, "PT1M"),
            ("[0.33]", Kind::Array, "[0.3333333]"),
            ("(1, 2)", Kind::Other, "Point[x=1, y=2]"),
            ("Left(1)", Kind::Other, "Right(1)"),
            ("[ann]", Kind::Other, "[Person Ann]"),
        ] {
            assert_eq!(likeness(shown, kind, text), Likeness::Unclear, "{shown}");
        }
    }
}
