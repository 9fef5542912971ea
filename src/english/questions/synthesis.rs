//! Puts an answer into its question.

use std::ops::Range;

use super::answer::{Filling, fit, has_aside, is_clause};
use super::clause::{is_at, is_preposition, opens_phrase, starts_phrase, tag_at, verb_is, word_at};
use super::gap::main_verb;
use super::question::{Form, Question, Slot, Unreadable, words_of};
use super::statement::{Statement, agree, is_many};
use crate::english::same_stem;
use crate::english::syntax::{Tag, Word, can_be_noun, can_be_verb, inflect, noun_phrases, plain_form};

/// The answer replaces the wh-phrase. A longer one says too much for the statement to do without it.
const MOST_LOST: usize = 2;

impl Question {
    /// The statement that "yes" affirms.
    pub fn affirmed(&self) -> Statement {
        Statement {
            words: self.words.clone(),
            subject: self.subject.clone(),
            answer: 0..0,
            is_sound: self.is_sound(),
        }
    }

    /// The statement that an answer other than yes or no makes.
    pub fn answered(&self, answer: &str) -> Result<Statement, Unreadable> {
        let mut answer = words_of(answer)?;
        let first = answer.first_mut().ok_or(Unreadable::Misfit)?;
        first.glued = false;
        if first.is_capital() && (first.tag.is_noun() || first.tag == Tag::Adjective || first.is("may")) {
            first.tag = Tag::Name;
        }
        let is_title = answer.get(1).is_some_and(Word::is_capital)
            && (answer[0].is_in("article") || answer[0].tag == Tag::Pronoun)
            && !is_clause(&answer);
        if !is_title
            && matches!(
                answer[0].tag,
                Tag::Determiner
                    | Tag::Preposition
                    | Tag::To
                    | Tag::Pronoun
                    | Tag::Possessive
                    | Tag::Wh
                    | Tag::Adverb
            )
            && !(answer[0].tag == Tag::Adverb && answer.get(1).is_some_and(Word::is_capital))
            && answer[0].text != "I"
            && answer.len() > 1
        {
            answer[0].text = answer[0].lower.clone();
        }
        match self.form {
            Form::Wh => self
                .filled(answer)
                .map(|made| Statement { is_sound: made.is_sound && made.is_well_formed(), ..made }),
            Form::EitherOr => self.chosen(&answer).ok_or(Unreadable::Misfit),
            Form::YesNo => Err(Unreadable::Misfit),
        }
    }

    fn filled(&self, answer: Vec<Word>) -> Result<Statement, Unreadable> {
        if self.slot == Slot::Phrase
            && self.gap > self.subject.end
            && self.asked.rest.is_empty()
            && matches!(word_at(&self.words, self.gap - 1), "do" | "does" | "did" | "doing" | "done")
        {
            return self.with_action(answer);
        }
        let is_sound = self.is_sound() && self.has_room() && self.suits(&answer);
        if self.slot == Slot::Subject && verb_is(&self.words, self.gap, "happening") && is_clause(&answer) {
            return self.with_event(answer);
        }
        // The answer says the question's own verb again, or is itself a predicate.
        let verb = &self.words[main_verb(&self.words, self.subject.end).min(self.words.len() - 1)];
        let repeats_verb = !verb.is_in("auxiliary") && answer.iter().any(|word| word.lower == verb.lower);
        let is_predicate = answer[0].is_in("auxiliary") && answer[0].tag != Tag::Name
            || matches!(answer[0].tag, Tag::Past | Tag::Third)
                && starts_phrase(&answer, 1)
                && self.slot != Slot::Equal
                && !can_be_noun(&answer[0].lower)
                && opens_phrase(&answer, 1);
        if (repeats_verb && verb.tag.is_verb() && answer.len() > 3) || is_predicate {
            return Err(Unreadable::Misfit);
        }
        if is_clause(&answer)
            && (self.slot != Slot::Equal || !opens_phrase(&self.words, self.subject.start))
            && self.asked.wh != "why"
            && !self.reports()
        {
            return Err(Unreadable::Misfit);
        }
        let Filling { before, answer, after } = fit(self, answer);
        let is_inside = self.gap < self.words.len() && !self.words[self.gap].is(",");
        let closing = (is_inside && self.slot == Slot::Subject && has_aside(&answer))
            .then(|| Word::new(",", Tag::Mark));
        let filling = [before, answer, after, closing.into_iter().collect()].concat();
        let is_lost = |word: &&Word| {
            !word.is_in("kind")
                && !word.is("of")
                && !word.is("many")
                && !filling.iter().any(|own| same_stem(&own.lower, &word.lower))
        };
        if self.asked.rest.iter().filter(is_lost).count() > MOST_LOST {
            return Err(Unreadable::Lossy);
        }
        let next = self.subject.end;
        let is_located =
            is_at(&self.words, next, "be") && matches!(word_at(&self.words, next + 1), "in" | "on" | "at");
        if self.slot == Slot::Subject && self.asked.is_count() && is_located && filling[0].tag == Tag::Number
        {
            let there = [Word::new("there", Tag::There), self.words[next].clone()];
            let words = [&self.words[..next], &there, &filling, &self.words[next + 1..]].concat();
            return Ok(Statement {
                words,
                subject: next..next + 1,
                answer: next + 2..next + 2 + filling.len(),
                is_sound,
            });
        }
        if self.slot == Slot::Equal && self.leads_with_answer(&filling) {
            let (opening, subject) = (&self.words[..self.subject.start], &self.words[self.subject.clone()]);
            let place = opening.len()..opening.len() + filling.len();
            let words = [opening, &filling, &self.words[self.subject.end..], subject].concat();
            return Ok(Statement { words, subject: place.clone(), answer: place, is_sound });
        }
        let mut statement = self.replaced(self.gap..self.gap, filling, is_sound);
        if self.slot == Slot::Subject && is_many(&statement.words[statement.subject.clone()]) {
            agree(&mut statement.words[statement.subject.end..], true);
        }
        Ok(statement)
    }

    /// "What did she say?" may be answered with a clause.
    fn reports(&self) -> bool {
        self.slot == Slot::Phrase && self.gap > 0 && verb_is(&self.words, self.gap - 1, "saying")
    }

    /// "Which river is the longest?" gives "The Nile is the longest", not the reverse.
    fn leads_with_answer(&self, filling: &[Word]) -> bool {
        let subject = &self.words[self.subject.clone()];
        let is_named = subject.iter().all(|word| word.tag == Tag::Name || word.is("the"));
        let names = subject.iter().take(4).any(|word| word.is("name")) && subject[0].is("the");
        match () {
            _ if self.asked.head().is_some_and(|head| head.is_in("share")) => true,
            _ if self.asked.is_count() => !is_named && self.asked.rest.len() > 1,
            _ if is_named || !starts_phrase(filling, 0) || is_clause(filling) => false,
            _ if self.asked.head().is_some_and(|head| head.is_in("property") || head.is_in("kind")) => false,
            _ => {
                !self.asked.rest.is_empty()
                    || self.asked.wh == "who"
                    || names
                    || subject[0].is("one")
                    || subject.len() > 11
            }
        }
    }

    fn replaced(&self, place: Range<usize>, filling: Vec<Word>, is_sound: bool) -> Statement {
        let answer = place.start..place.start + filling.len();
        let in_subject = place.start < self.subject.end
            || self.slot == Slot::Subject
            || (place.start == self.subject.end && self.form == Form::Wh);
        let moved = |at: usize| at + filling.len() - place.len().min(at + filling.len());
        let start =
            if place.start < self.subject.start { moved(self.subject.start) } else { self.subject.start };
        let subject = start..if in_subject { moved(self.subject.end) } else { self.subject.end };
        let mut words = self.words.clone();
        words.splice(place, filling);
        Statement { words, subject, answer, is_sound }
    }

    /// "What did she do?": the answer's verb takes the place and the form of "do".
    fn with_action(&self, mut answer: Vec<Word>) -> Result<Statement, Unreadable> {
        let form = self.words[self.gap - 1].tag;
        if answer[0].tag == Tag::To && answer.len() > 1 {
            answer.remove(0);
        }
        let plain = plain_form(&answer[0].lower).filter(|_| answer[0].tag.is_verb());
        let plain = plain.or_else(|| can_be_verb(&answer[0].lower).then(|| answer[0].lower.to_string()));
        answer[0] = Word::new(&inflect(&plain.ok_or(Unreadable::Misfit)?, form), form);
        Ok(self.replaced(self.gap - 1..self.gap, answer, false))
    }

    /// "What happened in May?": the answer is the clause, and the question keeps only its circumstances.
    fn with_event(&self, answer: Vec<Word>) -> Result<Statement, Unreadable> {
        if tag_at(&self.words, self.gap + 1) == Tag::To {
            return Err(Unreadable::Misfit);
        }
        Ok(self.replaced(self.gap..self.gap + 1, answer, false))
    }

    /// Keeps the alternative that the answer names.
    fn chosen(&self, answer: &[Word]) -> Option<Statement> {
        let words = &self.words;
        let or = words.iter().position(|word| word.is("or")).filter(|&or| or > 0 && or + 1 < words.len())?;
        let phrases = noun_phrases(words);
        let is_adjective = words[or - 1].tag == Tag::Adjective;
        let left = phrases.iter().find(|phrase| phrase.end == or).map_or(or - 1, |phrase| phrase.start);
        let second = or + 1 + usize::from(is_preposition(&words[or + 1]) && or + 2 < words.len());
        let end = phrases
            .iter()
            .find(|phrase| phrase.start == second && !is_adjective)
            .map_or(second + 1, |it| it.end);
        let left =
            if second > or + 1 && left > 0 && is_preposition(&words[left - 1]) { left - 1 } else { left };
        let names = |own: &[Word], other: &[Word]| {
            let is_in =
                |word: &Word, words: &[Word]| words.iter().any(|it| same_stem(&it.lower, &word.lower));
            own.iter().any(|word| !word.is_in("article") && is_in(word, answer) && !is_in(word, other))
        };
        let (first, second) = (&words[left..or], &words[or + 1..end]);
        let is_one_side = left >= self.subject.end || (left >= self.subject.start && end <= self.subject.end);
        let is_denied = answer.iter().any(|word| word.is_in("negation"));
        match (names(first, second), names(second, first)) {
            _ if !is_one_side || is_denied || word_at(words, left.wrapping_sub(1)) == "," => None,
            (true, false) => Some(self.replaced(left..end, first.to_vec(), true)),
            (false, true) => Some(self.replaced(left..end, second.to_vec(), true)),
            _ => None,
        }
    }
}
