//! Whether a statement can be trusted to be English. A doubt costs one test, and a garbled follow-up a false alarm.

use super::answer::is_clause;
use super::clause::{is_preposition, opens_clause, skip_adverbs, starts_phrase, tag_at, verb_is, word_at};
use super::gap::{after_stranded, main_verb};
use super::question::{Form, Question, Slot};
use super::statement::{Statement, is_many};
use crate::english::syntax::{Tag, Word};

impl Question {
    /// People write "it's" for "its", which has been spelled out as "it is".
    pub(super) fn is_sound(&self) -> bool {
        let is_contracted = |pair: &[Word]| pair[0].is("it") && pair[0].span == pair[1].span;
        let has_loose_end = self.words.len() > self.gap.max(1)
            && self.slot != Slot::Equal
            && self.words.last().is_some_and(|last| last.is_in("article") || last.is("of"));
        // "When was the map drawn that the tour was based on?" does not ask what it was based on.
        let is_misplaced = matches!(&*self.asked.wh, "when" | "why")
            && self.slot == Slot::Phrase
            && self.words.iter().any(|word| word.is("that"));
        let compares = self.slot == Slot::Equal && self.words.iter().any(|word| word.is("compared"));
        // "What was the bird called that sang?" has its relative clause torn from its noun.
        let is_torn = self.words.windows(3).any(|run| {
            run[0].tag.is_verb() && run[1].is("that") && (run[2].tag.is_verb() || run[2].tag == Tag::Modal)
        });
        // The gap may be in either clause.
        let is_nested = self.words.iter().filter(|word| word.is("that")).count() > 1;
        let is_stranded = self.slot == Slot::Circumstance
            && self.form == Form::Wh
            && after_stranded(&self.words[..self.gap]).is_some_and(|at| at < self.gap);
        !self.is_doubtful
            && !is_torn
            && !is_nested
            && !is_stranded
            && !is_misplaced
            && !compares
            && !has_loose_end
            && !self.words.windows(2).any(is_contracted)
    }

    /// Whether the answer has the form that its gap calls for.
    pub(super) fn suits(&self, answer: &[Word]) -> bool {
        let count = |mark: &str| answer.iter().filter(|word| word.is(mark)).count();
        let last = &answer[answer.len() - 1];
        let is_whole = count("(") == count(")")
            && count(".") + count(";") + count("\"") + count(":") == 0
            && !is_preposition(last)
            && !matches!(last.tag, Tag::Determiner | Tag::Conjunction);
        let start = skip_adverbs(answer, 0).min(answer.len() - 1);
        let is_phrase = (starts_phrase(answer, start)
            || answer.len() == 1
            || tag_at(answer, start) == Tag::Gerund
            || answer.iter().take(4).any(|word| word.tag == Tag::Number)
            || is_preposition(&answer[0]) && self.slot != Slot::Subject)
            && !is_clause(answer)
            && !matches!(answer[0].tag, Tag::Third | Tag::Conjunction);
        let is_manner = self.asked.wh == "how" && self.asked.rest.is_empty();
        let is_one_phrase = answer
            .windows(2)
            .all(|pair| !(pair[0].tag == Tag::Conjunction || pair[0].is(",")) || !is_preposition(&pair[1]));
        let follows_verb = self.gap > 0 && self.words[self.gap - 1].tag.is_verb();
        let is_degree = self.asked.wh == "how"
            && !self.asked.is_count()
            && !matches!(word_at(&self.asked.rest, 0), "" | "long" | "often");
        // "What aim do they have?" "To win" does not say that they have to win.
        let obliges = follows_verb && self.words[self.gap - 1].is_in("have") && answer[0].is("to");
        is_whole
            && !obliges
            && is_one_phrase
            && (follows_verb || !is_degree)
            && answer.len() <= 14
            && match &*self.asked.wh {
                "where" => is_phrase && (last.tag.is_noun() || last.tag == Tag::Number || last.is(")")),
                "why" => {
                    is_preposition(&answer[0])
                        || answer[0].is("because")
                        || answer[0].is("due")
                        || starts_phrase(answer, 0)
                }
                _ if is_manner => {
                    is_preposition(&answer[0])
                        || answer[0].tag == Tag::Gerund
                        || last.tag == Tag::Adverb
                        || (answer[0].tag.is_noun()
                            && self.words.last().is_some_and(|it| it.tag == Tag::Participle))
                }
                _ => {
                    is_phrase
                        || (self.slot == Slot::Equal
                            && matches!(answer[0].tag, Tag::Adjective | Tag::Participle))
                }
            }
    }

    /// Whether the words on both sides of a noun phrase's gap leave room for one.
    pub(super) fn has_room(&self) -> bool {
        let words = &self.words;
        let Some(before) = self.gap.checked_sub(1).filter(|_| self.slot == Slot::Phrase) else { return true };
        let verb = (0..self.gap).rfind(|&at| words[at].tag.is_verb());
        let takes_two = verb.is_some_and(|verb| verb_is(words, verb, "naming") || words[verb].is_in("be"));
        let is_passive = words[before].tag == Tag::Participle
            && words[..before]
                .iter()
                .rev()
                .take(3)
                .any(|word| word.is_in("be") || word.is("be") || word.is("been"));
        // "Which channel did it launch in May that showed plays?" leaves its relative clause behind.
        let is_torn =
            (self.gap + 1..words.len()).any(|at| words[at].is("that") && tag_at(words, at + 1).is_verb());
        !is_torn
            && (takes_two || !(words[before].tag.is_noun() || words[before].tag == Tag::Number || is_passive))
    }
}

impl Statement {
    /// Whether it is free of the marks that a misread question leaves.
    pub(super) fn is_well_formed(&self) -> bool {
        let (words, subject) = (&self.words, &self.words[self.subject.clone()]);
        let main =
            |words: &[Word]| (1..words.len()).find(|&at| opens_clause(words, at)).unwrap_or(words.len());
        let is_helper = |word: &Word| word.is_in("auxiliary") && word.tag != Tag::Name && !word.tag.is_noun();
        let has_second_verb = subject[..main(subject)].iter().any(is_helper);
        let is_loose = after_stranded(words).is_some_and(|end| {
            let is_particle = matches!(word_at(words, end - 1), "in" | "on") || word_at(words, end) == "as";
            !is_particle && !(1..end).any(|at| opens_clause(words, at))
        }) || words.windows(2).any(|pair| pair[0].tag == Tag::To && pair[1].tag == Tag::To);
        let ends_in_verb = subject.len() > 1
            && subject
                .last()
                .is_some_and(|last| verb_is(std::slice::from_ref(last), 0, "calling") && last.tag.is_verb());
        let opens_with_verb = subject
            .first()
            .is_some_and(|first| matches!(first.tag, Tag::Past | Tag::Participle | Tag::Third))
            && !tag_at(subject, 1).is_noun();
        // "The mill keeps the rye is ground": only a verb of saying takes a clause without "that".
        let verb = main_verb(words, self.subject.end);
        let mut rest = (verb + 1..words.len()).take_while(|&at| !opens_clause(words, at));
        let is_spliced = !verb_is(words, verb, "saying")
            && self.answer.end <= self.subject.end
            && rest.any(|at| words[at].is_in("be") && is_helper(&words[at]) && words[at - 1].tag.is_noun());
        !has_second_verb && !is_spliced && !is_loose && !ends_in_verb && !opens_with_verb
    }

    /// Whether its yes/no question shows where the subject ends, and has a verb that agrees with it.
    /// "Is the way in which it is made casting?" is English, but few can read it.
    pub fn inverts_clearly(&self) -> bool {
        const LONGEST_SUBJECT: usize = 12;
        let (words, subject) = (&self.words, &self.words[self.subject.clone()]);
        let is_inner = |word: &Word| {
            word.tag.is_verb() && word.tag != Tag::Gerund && *word != subject[0]
                || matches!(word.tag, Tag::Wh | Tag::Modal)
                || word.is("that")
                || word.is(",")
        };
        let Some(verb) = words.get(skip_adverbs(words, self.subject.end)) else { return false };
        let is_singular = verb.tag == Tag::Third || verb.is("was");
        let head = subject.iter().take_while(|word| !is_preposition(word)).last();
        let may_be_many = is_many(subject)
            || word_at(subject, 0) == "the"
                && head.is_some_and(|head| head.tag == Tag::Name && crate::english::is_plural(&head.lower));
        let is_counted = head.is_some_and(|head| head.tag == Tag::Plural);
        let is_linked = main_verb(words, self.subject.end) == self.subject.end && verb.is_in("be");
        let runs_on = is_linked
            && self.answer.start > self.subject.end
            && subject.len() > 6
            && !words.get(self.answer.start).is_some_and(is_preposition);
        let is_one = head.is_some_and(|head| head.tag == Tag::Noun) && !is_many(subject);
        // "Does she think wars was the cause?": only the main verb is made to agree with the answer.
        let is_inner_subject = self.answer.start > self.subject.end
            && words.get(self.answer.end).is_some_and(|next| next.is("was") || next.tag == Tag::Third)
            && is_many(&words[self.answer.clone()]);
        subject.len() <= LONGEST_SUBJECT
            && subject.last().is_some_and(|last| last.tag != Tag::Adjective)
            && !(is_one && (verb.is("were") || verb.is("are")))
            && !is_inner_subject
            && !subject.iter().any(is_inner)
            && !(is_singular && (may_be_many || is_counted))
            && !runs_on
    }
}
