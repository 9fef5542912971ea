//! The words of a text that carry its content, in one form each.

use super::keywords::{is_stop_word, word_spans};
use super::syntax::plain_form;
use super::words::singular;

/// The content words of a text, without their endings.
pub fn stems(text: &str) -> Vec<String> {
    let text = text.replace(['-', '–', '/'], " ");
    let stem = |written: &str| {
        let word = written.to_lowercase().replace('.', "");
        let word = word.trim_end_matches("'s").trim_end_matches("’s");
        let is_acronym = written.len() > 1 && !written.contains(char::is_lowercase);
        let is_inflected = word.ends_with("ed") || word.ends_with("ing") || !word.ends_with('s');
        let plain = || plain_form(word).filter(|_| is_inflected).unwrap_or_else(|| singular(word).into());
        (is_acronym || !is_stop_word(word)).then(plain)
    };
    word_spans(&text).into_iter().filter_map(|span| stem(&text[span])).collect()
}
