//! Reads a question: undoes its inversion, and notes the gap that its answer fills.

use super::clause::{
    before_adverbs, finite_verb, full_phrase_end, is_at, is_preposition, opens_clause, opens_phrase,
    retag_finite, starts_phrase, word_at,
};
use super::fronted::fronted;
use super::inversion::{sameness, uninvert};
use super::question::{Asked, Form, Question, Slot, Unreadable, words_of};
use crate::english::syntax::{Tag, Word};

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
