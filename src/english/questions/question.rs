//! Reads a question: undoes its inversion, and notes the gap that its answer fills.

use std::ops::Range;

use super::clause::{
    before_adverbs, finite_verb, full_phrase_end, is_at, is_preposition, opens_clause, opens_phrase,
    retag_finite, starts_phrase, word_at,
};
use super::fronted::fronted;
use super::inversion::{Clause, sameness, uninvert};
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
    pub fn read(text: &str) -> Result<Question, Unreadable> {
        let mut words = prepare(text)?;
        let is_wh = |at: &usize| is_at(&words, *at, "wh");
        let places: Vec<usize> = (0..words.len()).filter(is_wh).collect();
        let after_comma = |at: usize| at == 0 || words[at - 1].is(",");
        let opens_inverted = |at: usize| after_comma(at) && is_at(&words, at, "auxiliary");
        if opens_inverted(0) || places.is_empty() {
            let start = (0..words.len()).find(|&at| opens_inverted(at)).ok_or(Unreadable::NoQuestion)?;
            let rest = words.split_off(start);
            return yes_no(words, &rest);
        }
        let asks_again = |&at: &usize| {
            at > 1 && words[at - 1].is("and") && (at > places[0] || is_at(&words, at + 1, "auxiliary"))
        };
        if places.iter().any(asks_again) {
            return Err(Unreadable::Several);
        }
        // "When it rains, what opens?" and "When it rains what opens?" ask with their second wh-word.
        let is_subordinate = |at: usize| {
            places.len() > 1
                && matches!(word_at(&words, at), "when" | "where")
                && !is_at(&words, at + 1, "auxiliary")
        };
        let is_relative = |at: usize| {
            at > 0
                && !words[at].is("what")
                && !words[at].is("how")
                && words[at - 1].tag.is_noun()
                && places.len() > 1
        };
        let asking = places.iter().copied().find(|&at| !is_subordinate(at) && !is_relative(at));
        let last = places[places.len() - 1];
        let wh =
            asking.filter(|&at| at == 0 || !words[last].is("what") || last + 1 < words.len()).unwrap_or(last);
        let mut lead = wh;
        while lead > 0 && (is_preposition(&words[lead - 1]) || is_at(&words, lead - 1, "lead")) {
            lead -= 1;
        }
        let has_verb_before = finite_verb(&words[..lead], 0).is_some_and(|at| words[at].tag != Tag::Plural);
        // "Members of which club voted?" asks about a part of its subject.
        let is_in_subject = lead < wh && starts_phrase(&words, 0);
        let is_fronted = after_comma(lead) || (!has_verb_before && !is_in_subject) || opens_clause(&words, 0);
        match finite_verb(&words, wh).filter(|_| is_fronted) {
            Some(verb) => fronted(words, lead, wh, verb),
            None if lead == 0 => Err(Unreadable::NoVerb),
            None => in_place(words, wh),
        }
    }

    /// The form alone, which shows even where the rest cannot be read.
    pub fn form_of(text: &str) -> Option<Form> {
        Question::read(text).map(|question| question.form).ok().or_else(|| {
            let words = words_of(text).ok()?;
            let has_wh = words.iter().any(|word| word.is_in("wh"));
            if is_at(&words, 0, "auxiliary") { Some(Form::YesNo) } else { has_wh.then_some(Form::Wh) }
        })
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

fn prepare(text: &str) -> Result<Vec<Word>, Unreadable> {
    let mut words = words_of(text)?;
    words.dedup_by(|word, before| word.is("else") && before.is_in("wh"));
    if words.iter().any(|word| matches!(&*word.text, "?" | "." | ";")) {
        return Err(Unreadable::Several);
    }
    for at in 1..words.len() {
        if (at == 1 || words[at - 2].is(","))
            && words[at - 1].is_in("wh")
            && matches!(&*words[at].lower, "'s" | "’s")
        {
            words[at] = Word::new("is", Tag::Third);
        }
    }
    words.dedup_by(|word, before| word.text == before.text && (word.is("the") || word.is("is")));
    words.iter_mut().take(1).for_each(|first| first.glued = false);
    if let Some(first) = words.first_mut().filter(|first| first.tag != Tag::Name && first.text != "I") {
        first.text = first.lower.clone();
    }
    Ok(words)
}

fn yes_no(opening: Vec<Word>, words: &[Word]) -> Result<Question, Unreadable> {
    let (subject, mut predicate) =
        sameness(words).or_else(|| uninvert(&words[0], &words[1..], true)).ok_or(Unreadable::NoVerb)?;
    predicate.retain(|word| word.text != "ever");
    let has_choice = words.iter().any(|word| word.is("or"));
    let question = Question::new(opening, (subject, predicate), 0, Slot::Circumstance, Asked::default());
    Ok(Question { form: if has_choice { Form::EitherOr } else { Form::YesNo }, ..question })
}

/// "The river flows into which sea?"
fn in_place(mut words: Vec<Word>, wh: usize) -> Result<Question, Unreadable> {
    let degree = usize::from(words[wh].is("how") && wh + 1 < words.len());
    let takes_noun = matches!(word_at(&words, wh), "what" | "which" | "whose" | "how");
    let has_noun = takes_noun && !opens_phrase(&words, wh + 1 + degree);
    let end = full_phrase_end(&words, wh + 1 + degree).filter(|_| has_noun).unwrap_or(wh + 1 + degree);
    let mut rest: Vec<Word> = words.drain(wh..end).collect();
    let asked = Asked { lead: Vec::new(), wh: rest.remove(0).lower.into(), rest };
    words.insert(wh, Word::new("it", Tag::Pronoun));
    let verb = finite_verb(&words, 0).ok_or(Unreadable::NoVerb)?;
    let comma = words[..verb].iter().position(|word| word.is(",")).filter(|_| !starts_phrase(&words, 0));
    let (start, end) = (comma.map_or(0, |comma| comma + 1), before_adverbs(&words, verb));
    retag_finite(&mut words[verb]);
    words.remove(wh);
    let subject = start - usize::from(wh < start)..end.max(start) - usize::from(wh < end.max(start));
    let slot = if matches!(&*asked.wh, "when" | "where" | "why") { Slot::Circumstance } else { Slot::Phrase };
    Ok(Question { form: Form::Wh, words, subject, gap: wh, slot, asked, is_doubtful: false })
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
            _ => matches!(head, "year" | "years" | "date" | "day" | "month" | "century" | "decade" | "era"),
        }
    }
}
