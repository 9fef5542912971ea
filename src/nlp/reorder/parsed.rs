//! A tagged question, whose words can be moved as they were written. Knows no rule.

use std::ops::Range;
use std::sync::LazyLock;

use crate::english::{Grammar, Word, noun_phrases, tag};

/// Longer questions have too many ways to be misread.
const MOST_WORDS: usize = 40;

pub static LISTS: LazyLock<Grammar> = LazyLock::new(|| {
    Grammar::new(&[("grammars/reorder.grammar", include_str!("../../../grammars/reorder.grammar"))])
        .expect("the built-in word lists are valid")
});

pub struct Parsed<'a> {
    /// Without its question mark.
    pub text: &'a str,
    pub mark: &'a str,
    pub words: Vec<Word>,
    pub phrases: Vec<Range<usize>>,
}

impl<'a> Parsed<'a> {
    pub fn new(whole: &'a str) -> Option<Self> {
        let text = whole.trim_end_matches(['?', ' ']);
        let mut words = Some(whole).filter(|_| text.split(' ').count() <= MOST_WORDS).map(tag)?;
        words.retain(|word| word.span.end <= text.len());
        let is_one_sentence = !words.is_empty() && !words.iter().any(|word| is(word, ". ? ! ; :"));
        is_one_sentence.then(|| Parsed {
            text,
            mark: whole[text.len()..].trim(),
            phrases: noun_phrases(&words),
            words,
        })
    }

    pub fn has(&self, at: usize, list: &str) -> bool {
        self.words.get(at).is_some_and(|word| is(word, list))
    }

    pub fn spell(&self, words: Range<usize>) -> &str {
        self.words
            .get(words)
            .and_then(|run| self.text.get(run.first()?.span.start..run.last()?.span.end))
            .unwrap_or("")
    }

    pub fn replace(&self, words: Range<usize>, with: &str) -> String {
        let (start, end) = (self.words[words.start].span.start, self.words[words.end - 1].span.end);
        let with = if start == 0 { self.opening(with) } else { with.into() };
        format!("{}{with}{}", &self.text[..start], &self.text[end..])
    }

    /// With a capital, if the question starts with one.
    pub fn opening(&self, text: &str) -> String {
        let length = text.chars().next().filter(|_| self.words[0].is_capital()).map_or(0, char::len_utf8);
        text[..length].to_uppercase() + &text[length..]
    }

    /// Words that start with no name, as they are written inside a sentence.
    pub fn inside(&self, words: Range<usize>) -> String {
        let rest = self.spell(words.clone()).get(self.words[words.start].text.len()..).unwrap_or("");
        format!("{}{rest}", self.words[words.start].lower)
    }

    pub fn phrase_at(&self, start: usize) -> Option<Range<usize>> {
        self.phrases.iter().find(|phrase| phrase.start == start).cloned()
    }
}

/// Whether the word is among these, where `<name>` is a list of `grammars/reorder.grammar`.
pub fn is(word: &Word, entries: &str) -> bool {
    entries.split(' ').any(|entry| match entry.strip_prefix('<') {
        Some(list) => LISTS.lists(list.trim_end_matches('>'), &word.lower),
        None => word.is(entry),
    })
}
