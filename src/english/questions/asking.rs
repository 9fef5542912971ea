//! Turns a statement into a question: whether it is so, or what one of its phrases is.

use super::answer::is_year;
use super::clause::{is_at, is_preposition, opens_clause, skip_adverbs, tag_at, verb_is, word_at};
use super::gap::main_verb;
use super::statement::{Statement, agree, sentence};
use super::targets::{Role, Target};
use crate::english::syntax::{Tag, Word, has_form, plain_form};

impl Statement {
    /// The yes/no question. `None` where the verb is not known.
    pub fn ask_whether(&self) -> Option<String> {
        let (opening, clause) = self.words.split_at(self.subject.start);
        Some(sentence(&[opening, &invert(clause, self.subject.len())?].concat(), '?'))
    }

    /// The wh-question whose answer is the target. `wh` stands for a plain noun phrase: "who" or "what".
    pub fn ask_for(&self, target: &Target, wh: &str) -> Option<String> {
        let (words, subject, range) = (&self.words, &self.subject, target.range.clone());
        let by_head = target.by_head();
        let asking = match target.role {
            Role::Time if range.len() == 1 && is_year(&words[range.start]) => "what year",
            Role::Time if target.head().is("century") => "which century",
            Role::Time => "when",
            Role::Count => "how many",
            Role::Owner => "whose",
            _ => by_head.as_deref().unwrap_or(wh),
        };
        let mut phrase: Vec<Word> = asking.split(' ').map(|word| Word::new(word, Tag::Wh)).collect();
        let mut gap = range.start..range.end + usize::from(target.role == Role::Owner);
        if target.role == Role::Time {
            gap.start -= 1;
            phrase.splice(..0, (asking != "when").then(|| Word::new("in", Tag::Preposition)));
        }
        let mut asked = words.clone();
        let is_opening =
            gap.end + 1 == subject.start && gap.start == usize::from(target.role == Role::Linked);
        if gap.end <= subject.start && !(is_opening && (target.role == Role::Time || asking.contains(' '))) {
            return None;
        } else if is_opening {
            let phrase = [&words[..gap.start], &phrase].concat();
            return Some(sentence(&[phrase, invert(&words[subject.start..], subject.len())?].concat(), '?'));
        } else if target.role == Role::Subject {
            agree(&mut asked[subject.end..], by_head.is_some() && target.head().tag == Tag::Plural);
        } else if gap.end == subject.end && self.is_equation() && target.role != Role::Time {
            // "The capital of what is Lima?" reads better the other way round.
            let (opening, described) = (&words[..subject.start], &words[subject.start..gap.start]);
            let answer = &words[self.answer.clone()];
            asked = [opening, answer, &words[subject.end..self.answer.start], described, &phrase].concat();
            return Some(sentence(&asked, '?'));
        } else if self.can_front(target) {
            asked.drain(gap);
            let (opening, clause) = asked.split_at(subject.start);
            return Some(sentence(&[opening, &phrase, &invert(clause, subject.len())?].concat(), '?'));
        }
        asked.splice(gap, phrase);
        Some(sentence(&asked, '?'))
    }

    /// The statement says only that its subject is the answer.
    fn is_equation(&self) -> bool {
        is_at(&self.words, self.subject.end, "be")
            && self.answer == (self.subject.end + 1..self.words.len())
            && !is_preposition(&self.words[self.answer.start.min(self.words.len() - 1)])
            && self.words.last().is_some_and(|last| last.tag.is_noun() || last.tag == Tag::Number)
    }

    /// A phrase can move to the front only from the main verb's own objects and circumstances.
    fn can_front(&self, target: &Target) -> bool {
        let (words, start) = (&self.words, target.range.start);
        let verb = main_verb(words, self.subject.end);
        let is_inner = |at: usize| opens_clause(words, at) || words[at].tag.is_verb() || words[at].is(",");
        start > verb
            && !(verb + 1..start).any(is_inner)
            && match target.role {
                Role::Time => true,
                Role::Object => start == verb + 1 && !verb_is(words, verb, "naming"),
                Role::Linked => {
                    start == verb + 2 && !is_at(words, verb, "be") && is_at(words, verb + 1, "strands")
                }
                Role::Subject | Role::Owner | Role::Count => false,
            }
    }
}

/// The clause with its helping verb before the subject, which is its first `length` words.
fn invert(clause: &[Word], length: usize) -> Option<Vec<Word>> {
    let (subject, predicate) = clause.split_at_checked(length).filter(|_| length > 0)?;
    let mut predicate = predicate.to_vec();
    let at = skip_adverbs(&predicate, 0);
    let verb = predicate.get(at)?.clone();
    let is_perfect = verb.is_in("have")
        && matches!(tag_at(&predicate, skip_adverbs(&predicate, at + 1)), Tag::Participle | Tag::Past);
    let is_denied = verb.is_in("do") && word_at(&predicate, at + 1) == "not";
    let helper = if verb.is_in("be") || verb.is_in("modal") || is_perfect || is_denied {
        predicate.remove(at)
    } else {
        let (helper, plain) = match verb.tag {
            Tag::Past | Tag::Participle => ("did", plain_form(&verb.lower)?),
            Tag::Third => ("does", plain_form(&verb.lower)?),
            Tag::Verb => ("do", verb.lower.to_string()),
            _ => return None,
        };
        // In "sells rye and mills wheat", the second may be a verb that "does" must take too, or a noun.
        let is_joined = |pair: &[Word]| {
            pair[0].tag == Tag::Conjunction
                && !pair[1].is_capital()
                && has_form(&pair[1].lower, if verb.tag == Tag::Third { Tag::Third } else { Tag::Past })
        };
        let is_surely_noun = |run: &[Word]| run[0].tag == Tag::Plural && run[2].tag == Tag::Plural;
        let has_twin = (at + 1..predicate.len().saturating_sub(1))
            .any(|and| is_joined(&predicate[and..]) && !is_surely_noun(&predicate[and - 1..]));
        if has_twin && verb.tag != Tag::Verb {
            return None;
        }
        predicate[at] = Word::new(&plain, Tag::Verb);
        Word::new(helper, verb.tag)
    };
    let mut words = [&[helper], subject, &predicate].concat();
    words[1].glued = false;
    Some(words)
}
