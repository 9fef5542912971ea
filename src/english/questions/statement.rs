//! A question and its answer, said as one sentence.

use std::ops::Range;

use super::clause::{is_preposition, skip_adverbs};
use crate::english::syntax::{Tag, Word, can_be_noun, inflect, plain_form, spell};

#[derive(Clone, Debug)]
pub struct Statement {
    pub(super) words: Vec<Word>,
    pub(super) subject: Range<usize>,
    /// What the answer brought; empty after a yes or a no.
    pub(super) answer: Range<usize>,
    /// The answer has the form that its place calls for, so the sentence can be trusted to be English.
    pub is_sound: bool,
}

impl Statement {
    pub fn words(&self) -> &[Word] {
        &self.words
    }

    /// "You can swim there" and "It is legal to swim" are about nothing in particular.
    pub fn has_topic(&self) -> bool {
        let is_general = |word: &Word| matches!(word.tag, Tag::Pronoun | Tag::There) || word.is_in("general");
        !self.words[self.subject.clone()].iter().any(is_general)
    }

    /// Whether it can be true of one subject only: "is the longest river", "was the first to".
    pub fn singles_out(&self) -> bool {
        let is_unique = |word: &Word| {
            (word.tag == Tag::Adjective && word.lower.ends_with("est")) || word.is("first") || word.is("only")
        };
        self.words[self.subject.end..].windows(2).any(|pair| pair[0].is("the") && is_unique(&pair[1]))
    }

    pub fn is_affirmation(&self) -> bool {
        self.answer.is_empty()
    }

    pub fn text(&self) -> String {
        sentence(&self.words, '.')
    }

    /// What "no" says.
    pub fn denial(&self) -> String {
        sentence(&[&[Word::new("it is not true that", Tag::Preposition)], &self.words[..]].concat(), '.')
    }
}

/// Whether a subject is plural beyond doubt.
pub(super) fn is_many(subject: &[Word]) -> bool {
    let head: Vec<_> =
        subject.iter().take_while(|word| !is_preposition(word) && word.tag != Tag::Wh).collect();
    let is_many = |last: &Word| {
        last.tag == Tag::Plural
            || (last.tag == Tag::Name && last.lower.ends_with("ans") && can_be_noun(&last.lower))
    };
    head.last().is_some_and(|last| is_many(last)) && head[0].tag != Tag::Gerund && head[0].tag != Tag::Number
        || (head.iter().any(|word| word.is("and")) && !head[0].is("a") && !head[0].is("an"))
}

/// Makes the verb that opens a predicate plural or singular.
pub(super) fn agree(predicate: &mut [Word], is_plural: bool) {
    let at = skip_adverbs(predicate, 0);
    let Some(verb) = predicate.get_mut(at) else { return };
    let (text, tag) = match (&*verb.lower, verb.tag, is_plural) {
        ("is", _, true) => ("are".into(), Tag::Verb),
        ("are" | "am", _, false) => ("is".into(), Tag::Third),
        ("was", _, true) => ("were".into(), Tag::Past),
        ("were", _, false) => ("was".into(), Tag::Past),
        (word, Tag::Third, true) => (plain_form(word).unwrap_or_else(|| word.into()), Tag::Verb),
        (word, Tag::Verb, false) => (inflect(word, Tag::Third), Tag::Third),
        _ => return,
    };
    *verb = Word::new(&text, tag);
}

pub(super) fn sentence(words: &[Word], stop: char) -> String {
    let text = spell(words);
    let mut letters = text.chars();
    let is_name = words.first().is_some_and(|first| first.text.chars().skip(1).any(char::is_uppercase));
    let mut text: String = match letters.next() {
        Some(first) if !is_name => first.to_uppercase().chain(letters).collect(),
        _ => text,
    };
    let is_closed = stop == '.' && is_closed_by_quotation(&text);
    if !text.ends_with(stop) && !is_closed {
        text.push(stop);
    }
    text
}

/// Whether it ends with a quoted sentence, whose stop serves for both.
pub fn is_closed_by_quotation(text: &str) -> bool {
    [".\"", "?\"", "!\""].iter().any(|end| text.ends_with(end))
}
