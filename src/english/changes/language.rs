//! Tells text that is surely not English. A name or a few words of jargon are given the benefit of the doubt.

use super::lexicon::{is_word, lists};
use super::plain_words;
use crate::english::is_stop_word;

/// The start of a text is enough.
const MOST_WORDS: usize = 60;
/// Where Latin letters end and Greek ones begin, and where the Vietnamese ones are.
const LATIN: [std::ops::Range<char>; 2] = ['\0'..'\u{370}', '\u{1E00}'..'\u{1F00}'];

pub fn is_foreign(text: &str) -> bool {
    let letters = || text.chars().filter(|c| c.is_alphabetic());
    let others = letters().filter(|c| !LATIN.iter().any(|range| range.contains(c))).count();
    if others * 2 > letters().count() {
        return true;
    }
    // A capital inside the text may be a name, and English has names from everywhere.
    let spans = plain_words(text).into_iter().take(MOST_WORDS).enumerate();
    let spans = spans.filter(|(at, span)| *at == 0 || !text[span.clone()].starts_with(char::is_uppercase));
    let words: Vec<_> = spans.map(|(_, span)| text[span].to_lowercase()).collect();
    // Other languages have "a", "in", "so" and "no".
    let is_english =
        |word: &&String| word.len() > 2 && is_stop_word(word) || ["is", "it", "of"].contains(&&***word);
    let english = words.iter().filter(is_english).count();
    let foreign = words.iter().filter(|word| lists("foreign", word)).count();
    if english > foreign || words.len() < 2 {
        return false;
    }
    let is_unknown = |word: &&String| {
        lists("foreign", word) || !(is_stop_word(word) || word.contains(['\'', '’']) || is_word(word))
    };
    let unknown = words.iter().filter(is_unknown).count();
    match foreign - english {
        0 => unknown >= 3 && unknown * 4 >= words.len() * 3,
        1 => unknown >= 2 && unknown * 2 >= words.len(),
        _ => unknown * 3 >= words.len(),
    }
}
