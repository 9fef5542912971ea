//! The phrases of a statement, other than its answer, that a new question could ask for.

use std::ops::Range;

use super::answer::is_year;
use super::clause::{full_phrase_end, is_at, is_preposition, opens_clause, tag_at, verb_is, word_at};
use super::gap::main_verb;
use super::statement::Statement;
use crate::english::syntax::{Tag, Word, noun_phrases, spell};

/// In the order in which they tend to make a question with one answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// "in 1932"
    Time,
    /// The number in "three ships".
    Count,
    /// "the king's", without its "'s".
    Owner,
    Subject,
    Object,
    /// What follows a preposition.
    Linked,
}

#[derive(Clone, Debug)]
pub struct Target {
    pub role: Role,
    /// Up to its head: "the king" of "the king of Spain".
    pub core: Vec<Word>,
    pub text: String,
    pub(super) range: Range<usize>,
}

impl Target {
    pub fn head(&self) -> &Word {
        let last = &self.core[self.core.len() - 1];
        self.core.iter().rfind(|word| word.tag != Tag::Number).unwrap_or(last)
    }

    pub fn is_name(&self) -> bool {
        self.head().tag == Tag::Name
    }

    /// The wh-phrase that keeps the head and asks for the rest: "which bridge" for "the old bridge".
    pub fn by_head(&self) -> Option<String> {
        let head = self.head();
        let modifiers = || self.core.iter().filter(|word| *word != head && word.tag != Tag::Determiner);
        let is_told = modifiers().any(|word| !word.is_in("weak_modifier") && word.tag != Tag::Possessive);
        if head.tag == Tag::Name {
            let is_longer = is_told || self.range.len() > self.core.len();
            return (head.is_in("classifier") && is_longer).then(|| format!("which {}", head.lower));
        }
        let is_definite = self.core[0].is("the") || modifiers().any(|word| word.tag == Tag::Owner);
        let is_named = modifiers().any(|word| word.tag == Tag::Name);
        let wh = if is_definite || is_named { "which" } else { "what kind of" };
        (is_told
            && head.tag.is_noun()
            && head.text.trim_end_matches('s').len() > 2
            && self.core.last() == Some(head)
            && self.range.len() == self.core.len())
        .then(|| format!("{wh} {}", head.text))
    }
}

impl Statement {
    pub fn targets(&self) -> Vec<Target> {
        let words = &self.words[..];
        let mut targets = Vec::new();
        let mut add = |role, range: Range<usize>, core_end: usize| {
            let is_apart = range.end <= self.answer.start || range.start >= self.answer.end;
            let is_pronoun = |word: &Word| {
                matches!(word.tag, Tag::Pronoun | Tag::Possessive | Tag::There) || word.is_in("pointing")
            };
            let core = &words[range.start..core_end];
            if is_apart && !core.iter().any(is_pronoun) {
                targets.push(Target { role, core: core.to_vec(), text: spell(&words[range.clone()]), range });
            }
        };
        for phrase in self.phrases() {
            let (start, before) = (phrase.start, phrase.start.checked_sub(1).map(|at| &words[at]));
            let is_listed = |word: &Word| word.tag == Tag::Conjunction;
            let end = full_phrase_end(words, start).unwrap_or(phrase.end);
            let has_verb = words[self.subject.clone()].iter().any(|word| word.tag.is_verb() || word.is(","));
            if start == self.subject.start
                && !has_verb
                && self.subject.len() <= 10
                && (!self.is_definition() || self.is_figure())
            {
                add(Role::Subject, self.subject.clone(), phrase.end.min(self.subject.end).max(start + 1));
            }
            if before.is_some_and(is_listed) || words.get(end).is_some_and(is_listed) {
                continue;
            }
            if let Some(owner) = phrase.clone().find(|&at| words[at].tag == Tag::Owner) {
                add(Role::Owner, start..owner, owner);
            }
            let is_counted = words[start].tag == Tag::Number
                && !is_year(&words[start])
                && words[start].text.chars().all(char::is_alphanumeric);
            let is_hedged = before.is_some_and(|before| {
                matches!(&*before.lower, "than" | "over" | "about" | "least" | "to" | "around")
            });
            if is_counted
                && !is_hedged
                && phrase.len() > 1
                && words[phrase.end - 1].tag == Tag::Plural
                && tag_at(words, start + 1) != Tag::Number
            {
                add(Role::Count, start..start + 1, start + 1);
            }
            let (Some(before), true) = (before, self.stands_alone(start..end)) else { continue };
            let is_in_title = before.is("of")
                && start > 1
                && words[start - 2].tag == Tag::Name
                && !words[start - 2].is_in("person");
            if is_in_title || words[..start].iter().any(|word| word.is("than")) {
                continue;
            } else if is_date(&words[start..end]) {
                if matches!(&*before.lower, "in" | "on" | "during") && word_at(words, end) != "to" {
                    add(Role::Time, start..end, end);
                }
            } else if before.is_in("linking") && words[phrase.clone()].iter().any(|word| word.tag.is_noun()) {
                add(Role::Linked, start..end, phrase.end);
            } else if before.tag.is_verb()
                && !before.is_in("be")
                && !before.is("be")
                && !before.is("been")
                && start > self.subject.end
                && !verb_is(words, start - 1, "calling")
                && !verb_is(words, start - 1, "saying")
            {
                add(Role::Object, start..end, phrase.end);
            }
        }
        targets
    }

    /// No phrase runs over the edge of the subject or of the answer.
    fn phrases(&self) -> Vec<Range<usize>> {
        let mut edges = [0, self.subject.start, self.subject.end, self.words.len()];
        edges.sort_unstable();
        let within = |edge: &[usize]| {
            let start = edge[0];
            noun_phrases(&self.words[start..edge[1]])
                .into_iter()
                .map(move |it| it.start + start..it.end + start)
        };
        edges.windows(2).flat_map(within).collect()
    }

    /// A figure is seldom said of two things.
    fn is_figure(&self) -> bool {
        self.words[self.answer.clone()].iter().any(|word| word.tag == Tag::Number && word.text.len() > 2)
    }

    /// "What is Lima?" need not lead back to "the capital".
    fn is_definition(&self) -> bool {
        let verb = main_verb(&self.words, self.subject.end);
        let only_names = is_at(&self.words, verb, "be") || verb_is(&self.words, verb, "calling");
        only_names && self.answer.start == verb + 1 && self.words.len() - self.answer.end < 3
    }

    /// Nothing that describes the phrase would be left behind, and it is not the subject of an inner clause.
    fn stands_alone(&self, phrase: Range<usize>) -> bool {
        let (words, end) = (&self.words, phrase.end);
        let Some(next) = words.get(end) else { return true };
        end == self.subject.end
            || end == self.answer.start
            || (next.is(",") && end + 1 == self.subject.start)
            || (is_preposition(next) && !next.is("of"))
            || (opens_clause(words, end) && matches!(&*next.lower, "when" | "because" | "if" | "while"))
    }
}

fn is_date(words: &[Word]) -> bool {
    let is_part =
        |word: &Word| word.tag == Tag::Number || word.is_in("month") || word.is("of") || word.is("the");
    let is_century = words.last().is_some_and(|last| last.is("century"));
    is_century
        || (words.iter().all(is_part)
            && words.iter().any(|word| word.is_in("month") || is_year(word) || word.lower.ends_with("0s")))
}
