//! The rewrites that move words from one end of a question to the other.

use std::ops::Range;

use super::parsed::{LISTS, Parsed, is};
use crate::english::{Tag, Word, inflect, plain_form};

impl Parsed<'_> {
    /// Whether the words are one clause, so that a setting belongs to all of it at either end.
    fn is_one_clause(&self, words: Range<usize>) -> bool {
        let words = &self.words[words];
        let is_link = |word: &Word| {
            matches!(word.tag, Tag::Wh | Tag::Conjunction | Tag::Gerund | Tag::To)
                || is(word, "that if because than as , not")
        };
        let verbs = words.iter().filter(|word| word.tag.is_verb() && !is(word, "<auxiliary>")).count();
        words.first().is_some_and(|first| first.tag == Tag::Wh || is(first, "<auxiliary>"))
            && !words[1..].iter().any(is_link)
            && verbs <= 1
            && words.last().is_some_and(|last| last.tag != Tag::Preposition)
    }

    /// "In 2009", "during the war", "according to the report".
    fn is_setting(&self, words: Range<usize>) -> bool {
        let start = words.start + if self.has(words.start, "according as") { 2 } else { 1 };
        let is_year =
            |word: &Word| word.text.len() == 4 && word.text.parse::<u16>().is_ok_and(|year| year >= 1000);
        let is_phrase = self.phrase_at(start).is_some_and(|phrase| phrase.end == words.end);
        is_phrase
            && match self.words[words.start].lower.as_str() {
                "in" => is_year(&self.words[words.end - 1]),
                "as" => self.has(words.start + 1, "of"),
                word => ["during", "according"].contains(&word),
            }
    }

    pub fn setting_first(&self) -> Option<String> {
        let end = self.words.len();
        let start = (2..end).find(|start| self.is_setting(*start..end) && self.is_one_clause(0..*start))?;
        // In "the law passed in 1918", the year is the law's.
        let follows_verb = matches!(self.words[start - 1].tag, Tag::Participle | Tag::Past);
        let asks_which = self.has(0, "who what which") && self.has(1, "is was are were");
        let is_present = self.words.iter().any(|word| is(word, "is are does do"));
        let is_safe = self.has(start, "according") || !((follows_verb && asks_which) || is_present);
        is_safe.then(|| format!("{}, {}", self.opening(self.spell(start..end)), self.inside(0..start)))
    }

    pub fn setting_last(&self) -> Option<String> {
        let (comma, end) = (self.words.iter().position(|word| word.is(","))?, self.words.len());
        let is_place = self.has(0, "in") && self.phrase_at(1) == Some(1..comma);
        let is_movable =
            comma > 0 && (is_place || self.is_setting(0..comma)) && self.is_one_clause(comma + 1..end);
        // The comma keeps a place from attaching to the last noun.
        let pause = if self.is_setting(0..comma.max(1)) && !self.has(0, "according") { "" } else { "," };
        is_movable
            .then(|| format!("{}{pause} {}", self.opening(self.spell(comma + 1..end)), self.inside(0..comma)))
    }

    pub fn preposition_first(&self) -> Option<String> {
        let last = self.words.len().checked_sub(1).filter(|last| *last > 2)?;
        let parts = self.can_part(last - 1, last);
        let asks = self.has(0, "what which") && self.is_one_clause(0..last) && self.is_inverted(0);
        (parts && asks).then(|| format!("{} {}", self.opening(&self.words[last].lower), self.inside(0..last)))
    }

    pub fn preposition_last(&self) -> Option<String> {
        let end = self.words.len();
        let parts = self.can_part(end - 1, 0);
        let is_time = self.has(0, "in")
            && self.has(2, "year century decade month")
            && self.words[end - 1].tag.is_verb();
        let asks = self.has(1, "what which")
            && !self.has(2, "way ways")
            && self.is_one_clause(1..end)
            && self.is_inverted(1);
        ((parts || is_time) && asks)
            .then(|| format!("{} {}", self.opening(self.spell(1..end)), self.words[0].lower))
    }

    /// Whether the words are noun phrases that these prepositions join, and nothing else.
    fn is_chain(&self, words: Range<usize>, prepositions: &str) -> bool {
        self.phrase_at(words.start).is_some_and(|phrase| {
            phrase.end == words.end
                || (phrase.end < words.end
                    && self.has(phrase.end, prepositions)
                    && self.is_chain(phrase.end + 1..words.end, prepositions))
        })
    }

    pub fn asking_last(&self) -> Option<String> {
        let end = self.words.len();
        // Without an article, "What is common in bats?" would pass.
        let defines = self.has(0, "what") && self.has(1, "is was are were") && self.has(2, "the an a");
        let is_plain = defines
            && !self.words[1].glued
            && self.words[0].span != self.words[1].span
            && self.is_chain(2..end, "of for in");
        is_plain.then(|| format!("{} {} what", self.opening(self.spell(2..end)), self.words[1].lower))
    }

    pub fn asking_first(&self) -> Option<String> {
        let verb = self.words.len().checked_sub(2)?;
        let defines =
            self.has(0, "the an a") && self.has(verb, "is was are were") && self.has(verb + 1, "what who");
        let start = self.opening(&self.words[verb + 1].lower);
        (defines && self.is_chain(0..verb, "of for in"))
            .then(|| format!("{start} {} {}", self.words[verb].lower, self.inside(0..verb)))
    }

    pub fn passive(&self) -> Option<String> {
        let (verb, end) = (self.words.get(1).filter(|_| self.has(0, "who what"))?, self.words.len());
        let plain = plain_form(&verb.lower).filter(|plain| LISTS.lists("passive", plain))?;
        let object = self.phrase_at(2).filter(|_| self.is_chain(2..end, "of") && !verb.is("found"))?;
        let head = &self.words[object.end - 1];
        // "The Alps" and "Athens" look alike, as do "measles" and "cells".
        let is_plural = head.tag == Tag::Plural && !head.is_capital() && self.has(2, "the these");
        if (head.lower.ends_with('s') && !is_plural)
            || head.tag == Tag::Number
            || self.has(object.end - 1, "most many some")
        {
            return None;
        }
        let be = match (verb.tag, is_plural) {
            (Tag::Third, false) => "is",
            (Tag::Third, true) => "are",
            (Tag::Past, false) => "was",
            (Tag::Past, true) => "were",
            _ => return None,
        };
        Some(format!(
            "{} {be} {} {} by",
            self.words[0].text,
            self.spell(2..end),
            inflect(&plain, Tag::Participle)
        ))
    }

    fn can_part(&self, verb: usize, preposition: usize) -> bool {
        LISTS.lists("parted", &format!("{}/{}", self.words[verb].lower, self.words[preposition].lower))
    }

    /// Whether the question word's phrase is followed by an auxiliary, and that by a subject.
    fn is_inverted(&self, start: usize) -> bool {
        let verb = (start..self.words.len()).find(|at| self.has(*at, "<auxiliary>"));
        let is_subject =
            |at: usize| self.phrase_at(at).is_some() || self.has(at, "it they he she this these");
        verb.is_some_and(|verb| is_subject(verb + 1))
    }
}
