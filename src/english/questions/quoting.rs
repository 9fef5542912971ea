//! Asks whether a sentence is true, in its own words. Turns nothing round, so it cannot garble it.

use super::clause::{finite_verb, is_preposition, starts_phrase};
use crate::english::syntax::{Tag, Word, tag};

/// A longer sentence makes too many claims for one yes or no.
const MOST_WORDS: usize = 40;

/// `None` unless the text is one affirmative sentence that can be understood alone.
pub fn ask_if_true(text: &str) -> Option<String> {
    let text = text.strip_suffix('.')?;
    let words = tag(text);
    let is_verb = |word: &Word| word.tag.is_verb() || word.tag == Tag::Modal;
    let verb = finite_verb(&words, 0).filter(|&verb| verb > 0 && is_verb(&words[verb]))?;
    let leans = |word: &Word| {
        matches!(word.tag, Tag::Pronoun | Tag::Possessive)
            || word.is_in("pointing_back")
            || word.is_in("source_text")
    };
    let is_in_the_way =
        |word: &Word| word.is_in("negation") || matches!(&*word.text, "." | ";" | ":" | "?" | "!");
    let opens_plainly = is_preposition(&words[0]) || matches!(words[0].tag, Tag::There | Tag::Determiner);
    let stands_alone = (opens_plainly || starts_phrase(&words, 0)) && !words[..verb].iter().any(leans);
    // Any other first word may be a name.
    let (first, rest) = text.split_once(' ')?;
    let first = if opens_plainly { first.to_lowercase() } else { first.into() };
    (stands_alone && words.len() <= MOST_WORDS && !words.iter().any(is_in_the_way))
        .then(|| format!("Is it true that {first} {rest}?"))
}
