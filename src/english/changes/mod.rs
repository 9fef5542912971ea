//! Ways to write a text that keep its meaning, or move it in a known way. Where a change might not, it is not made.
//! Knows nothing of what the texts are for.

mod contractions;
mod frame;
mod gender;
mod language;
mod lexicon;
mod names;
mod negation;
mod opinions;
mod surface;
mod swap;
mod synonyms;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use contractions::contractions;
pub use frame::Frame;
pub use language::is_foreign;
pub use negation::negated;
pub use opinions::{Reversal, antonyms, denials};
pub use surface::{Addition, cases, punctuations, typos};
pub use swap::Swap;
pub use synonyms::Synonyms;

/// The runs of letters that stand alone: not those in an address, a tag, a number or a compound.
fn plain_words(text: &str) -> Vec<Range<usize>> {
    let mut words = Vec::new();
    let mut start = 0;
    for piece in text.split_inclusive(char::is_whitespace) {
        let opened = piece.trim_start_matches(['(', '"', '“', '‘', '\'', '`']);
        let word = opened.trim_end_matches(|c: char| c.is_whitespace() || ".,;:!?)\"”’'…".contains(c));
        if !word.is_empty() && word.chars().all(|c| c.is_alphabetic() || c == '\'' || c == '’') {
            let at = start + piece.len() - opened.len();
            words.push(at..at + word.len());
        }
        start += piece.len();
    }
    words
}

/// Every run of letters, wherever it stands.
fn letter_runs(text: &str) -> impl Iterator<Item = Range<usize>> {
    text.split(|c: char| !c.is_alphabetic()).filter(|run| !run.is_empty()).map(|run| span_in(text, run))
}

/// The bytes of a slice of the text.
fn span_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

fn splice(text: &str, span: Range<usize>, new: &str) -> String {
    [&text[..span.start], new, &text[span.end..]].concat()
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `new`, in capitals or with a capital if `old` is.
fn in_case_of(old: &str, new: &str) -> String {
    match old.chars().filter(|c| c.is_uppercase()).count() {
        2.. if !old.contains(char::is_lowercase) => new.to_uppercase(),
        _ if old.starts_with(char::is_uppercase) => capitalised(new),
        _ => new.into(),
    }
}

/// Whether "an" goes before it.
fn takes_an(word: &str) -> bool {
    let word = word.to_lowercase();
    let starts = |starts: &[&str]| starts.iter().any(|start| word.starts_with(start));
    let is_negated = starts(&["unim", "unin", "unid"]);
    starts(&["hour", "honest", "hono", "heir"])
        || starts(&["a", "e", "i", "o", "u"])
            && (is_negated || !starts(&["eu", "uni", "us", "uti", "once", "ewe"]))
}

/// Whether a sentence starts at this offset.
fn opens_sentence(text: &str, at: usize) -> bool {
    let before = text[..at].trim_end_matches(|c: char| c.is_whitespace() || "(\"“‘`".contains(c));
    before.is_empty() || before.ends_with(['.', '!', '?'])
}
