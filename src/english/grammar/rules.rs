//! A grammar once it is compiled: its categories, rules and word lists. Knows neither the notation
//! nor how a sentence is parsed.

use std::ops::Range;
use std::sync::Arc;

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use super::keys::{Set, Sets};
use super::lists::WordList;
use super::term::Term;
use super::vocabulary::{AnyName, Vocabulary};

/// How many categories one rule may name.
pub const SLOTS: usize = 8;

#[derive(Debug)]
pub struct Grammar<V: Vocabulary = AnyName> {
    pub(super) categories: Vec<Category<V>>,
    pub(super) category_ids: FxHashMap<String, usize>,
    pub(super) rules: Vec<Rule<V>>,
    /// Every literal word, numbered from `Class::COUNT`.
    pub(super) word_ids: FxHashMap<CompactString, usize>,
    pub(super) sets: Sets,
    pub(super) lists: FxHashMap<String, WordList>,
    /// The lists that no pattern and no other list names, each with the place of its first line.
    pub(super) unused_lists: Vec<(String, String)>,
    pub(super) examples: Vec<Example>,
}

#[derive(Debug)]
pub struct Category<V> {
    pub name: String,
    /// All readings of one run become one, `pack(cheapest, next, ...)`, so that they do not multiply.
    pub pack: Option<V>,
    pub rules: Vec<usize>,
    /// For each of those, the tokens that a match can start with.
    pub starts: Vec<Set>,
    /// All of those tokens.
    pub first: Set,
}

#[derive(Debug)]
pub struct Rule<V: Vocabulary> {
    pub category: usize,
    pub pattern: Vec<Item>,
    /// The category that fills each slot.
    pub slots: Vec<usize>,
    pub meaning: Meaning<V>,
    pub cost: Cost,
    /// A match has a token of each of these, besides that of its first item.
    pub needs: Vec<Set>,
    /// `file:line`.
    pub place: String,
}

/// A `+` or `-` line under a rule.
#[derive(Debug)]
pub struct Example {
    pub(super) rule: usize,
    pub is_near_miss: bool,
    pub text: String,
    /// The `=` lines under it, which are the caller's to check.
    pub results: Vec<String>,
    /// Which of the grammar's files it stands in.
    pub file: usize,
    /// `file:line`.
    pub place: String,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    pub points: u32,
    pub for_each_token: bool,
}

#[derive(Clone, Debug)]
pub enum Item {
    /// One token.
    Token(Set),
    /// One or more tokens, none of them among these.
    Run(Set),
    Category {
        category: usize,
        slot: usize,
    },
    /// An optional item is a choice with an empty branch.
    Choice(Vec<Vec<Item>>),
    /// The next token is, or is not, among these. Consumes nothing.
    Ahead {
        keys: Set,
        wanted: bool,
    },
}

/// A term with holes for the parts of a match.
#[derive(Clone, Debug)]
pub enum Meaning<V: Vocabulary> {
    None,
    Slot(usize),
    /// The tokens that the rule matched.
    Span,
    Apply(V, Vec<Meaning<V>>),
    Code(Arc<V::Code>, Vec<Meaning<V>>),
}

impl<V: Vocabulary> Grammar<V> {
    pub fn word_list(&self, name: &str) -> Option<&WordList> {
        self.lists.get(name)
    }

    /// Whether the word list has this lower-case word.
    pub fn lists(&self, list: &str, word: &str) -> bool {
        self.word_list(list).is_some_and(|list| list.has(word))
    }

    /// The words that share an entry `a:b` of the list with this one.
    pub fn partners(&self, list: &str, word: &str) -> impl Iterator<Item = &String> {
        self.word_list(list).map_or(&[][..], |list| list.partners(word)).iter()
    }

    pub fn list(&self, list: &str) -> &[String] {
        self.word_list(list).map_or(&[], WordList::entries)
    }

    pub fn list_names(&self) -> impl Iterator<Item = &str> {
        self.lists.keys().map(String::as_str)
    }

    /// The name and place of each list that only the caller could be reading.
    pub fn unused_lists(&self) -> &[(String, String)] {
        &self.unused_lists
    }

    pub fn examples(&self) -> &[Example] {
        &self.examples
    }
}

impl<V: Vocabulary> Meaning<V> {
    /// How many parts its term has, given those of its slots.
    pub fn size(&self, slot: &impl Fn(usize) -> u32) -> u32 {
        match self {
            Meaning::Slot(index) => slot(*index),
            Meaning::None | Meaning::Span => 1,
            Meaning::Apply(_, arguments) | Meaning::Code(_, arguments) => {
                1 + arguments.iter().map(|argument| argument.size(slot)).sum::<u32>()
            }
        }
    }

    pub fn build(&self, slot: &impl Fn(usize) -> Option<Term<V>>, span: Range<usize>) -> Term<V> {
        let all =
            |meanings: &[Self]| meanings.iter().map(|meaning| meaning.build(slot, span.clone())).collect();
        match self {
            Meaning::None => Term::None,
            Meaning::Slot(index) => slot(*index).unwrap_or(Term::None),
            Meaning::Span => Term::Span(span),
            Meaning::Apply(head, arguments) => Term::Apply(head.clone(), all(arguments)),
            Meaning::Code(code, arguments) => Term::Code(code.clone(), all(arguments)),
        }
    }
}
