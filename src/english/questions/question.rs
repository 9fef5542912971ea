//! A question in the order of a statement, with the gap that its answer fills. Knows nothing of how it was read.

use std::ops::Range;

use super::clause::{is_preposition, word_at};
use super::inversion::Clause;
use crate::english::syntax::{Tag, Word, tag};

/// Longer questions are not read: the rules would only guess.
const MOST_WORDS: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Wh,
    YesNo,
    /// "Is it red or blue?", which may also be answered yes or no.
    EitherOr,
}

/// Why a question and its answer give no statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    NoQuestion,
    TooLong,
    Several,
    NoVerb,
    NoGap,
    Misfit,
    Lossy,
}

impl Unreadable {
    pub fn reason(self) -> &'static str {
        match self {
            Unreadable::NoQuestion => "it is not worded as a question",
            Unreadable::TooLong => "the question or its answer has more than 60 words",
            Unreadable::Several => "it is several questions or sentences",
            Unreadable::NoVerb => "the question's subject and verb were not found",
            Unreadable::NoGap => "the answer's place in the question was not found",
            Unreadable::Lossy => "the statement would leave out too much of the question",
            Unreadable::Misfit => "the answer is not of the form that the question asks for",
        }
    }
}

/// The wh-phrase: "in" "which" "year".
#[derive(Clone, Debug, Default)]
pub(super) struct Asked {
    pub lead: Vec<Word>,
    pub wh: String,
    pub rest: Vec<Word>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slot {
    /// The whole subject.
    Subject,
    /// A noun phrase elsewhere.
    Phrase,
    /// What the subject is said to be.
    Equal,
    /// A time, place, cause or manner.
    Circumstance,
}

#[derive(Clone, Debug)]
pub struct Question {
    pub form: Form,
    /// In the order of a statement, without the wh-phrase.
    pub(super) words: Vec<Word>,
    pub(super) subject: Range<usize>,
    pub(super) gap: usize,
    pub(super) slot: Slot,
    pub(super) asked: Asked,
    /// Something in it does not fit the reading.
    pub(super) is_doubtful: bool,
}

impl Question {
    /// "Who built it?" does, and "What did she build?" does not.
    pub fn asks_for_subject(&self) -> bool {
        self.slot == Slot::Subject
    }

    pub(super) fn new(
        mut opening: Vec<Word>,
        (subject, predicate): Clause,
        gap: usize,
        slot: Slot,
        asked: Asked,
    ) -> Question {
        if opening.last().is_some_and(|last| last.tag != Tag::Mark && !is_preposition(last)) {
            opening.push(Word::new(",", Tag::Mark));
        }
        let range = opening.len()..opening.len() + subject.len();
        let (gap, words) = (range.end + gap, [opening, subject, predicate].concat());
        Question { form: Form::Wh, words, subject: range, gap, slot, asked, is_doubtful: false }
    }
}

pub(super) fn words_of(text: &str) -> Result<Vec<Word>, Unreadable> {
    if text.split_whitespace().nth(MOST_WORDS).is_some() || text.len() > MOST_WORDS * 30 {
        return Err(Unreadable::TooLong);
    }
    let mut words = tag(text);
    while words.pop_if(|last| matches!(&*last.text, "?" | "." | "!" | "," | ";" | ":")).is_some() {}
    if words.len() > 2 * MOST_WORDS { Err(Unreadable::TooLong) } else { Ok(words) }
}

impl Asked {
    /// "About how many ...?"
    pub fn is_approximate(&self) -> bool {
        matches!(&*self.wh, "how" | "when")
            && self.lead.iter().all(|word| word.is_in("lead") || word.is("about") || word.is("around"))
            || self.rest.first().is_some_and(|first| first.is_in("share") || first.is_in("time_noun"))
                && self.lead.iter().all(|word| word.is("about") || word.is_in("lead"))
    }

    /// The noun that says what is asked for: "year" in "which school year of his life".
    pub fn head(&self) -> Option<&Word> {
        self.rest.iter().take_while(|word| !is_preposition(word)).last()
    }

    pub fn is_count(&self) -> bool {
        self.wh == "how" && matches!(word_at(&self.rest, 0), "many" | "much")
    }

    pub fn is_circumstance(&self) -> bool {
        let head = self.head().map_or("", |head| &head.lower);
        match &*self.wh {
            "when" | "where" | "why" => true,
            "how" => !self.is_count() || head == "times",
            _ => matches!(
                head,
                "time" | "year" | "years" | "date" | "day" | "month" | "century" | "decade" | "era"
            ),
        }
    }
}
