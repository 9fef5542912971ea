//! Entailment problems, made by putting the two words of a pair into one context. Knows no model.

use std::collections::HashSet;
use std::ops::Range;

use super::Skips;
use crate::english::changes::Frame;
use crate::system::data::{Column, Place, Table};

/// Of a context or a word pair, each of which is copied into many problems.
const LONGEST: usize = 1000;

pub const CONTEXT_COLUMNS: [Column; 5] = [
    Column::new("context", &["context", "template", "sentence", "text"]),
    Column::new("monotonicity", &["monotonicity", "direction", "polarity"]).optional(),
    Column::new("singular", &["singular"]).optional(),
    Column::new("mass", &["mass"]).optional(),
    Column::new("plural", &["plural"]).optional(),
];

pub const PAIR_COLUMNS: [Column; 5] = [
    Column::new("x", &["x", "word1", "hyponym", "first", "left"]),
    Column::new("y", &["y", "word2", "hypernym", "second", "right"]),
    Column::new("relation", &["insertion_rel", "relation", "rel", "label"]).optional(),
    Column::new("x_grammar", &["x_grammar", "grammar"]).optional(),
    Column::new("y_grammar", &["y_grammar", "grammar"]).optional(),
];

/// Whether a context stays true for a broader word ("I saw a x"), or for a narrower one ("I saw no x").
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Monotonicity {
    Up,
    Down,
}

/// What the first word of a pair is to the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    Narrower,
    Broader,
    Neither,
}

impl Monotonicity {
    /// The pairs for which the premise entails the hypothesis.
    pub fn needs(self) -> Scope {
        if self == Monotonicity::Up { Scope::Narrower } else { Scope::Broader }
    }
}

pub struct Context {
    pub place: Place,
    pub text: String,
    frame: Frame,
    pub monotonicity: Monotonicity,
    /// Singular, mass and plural nouns.
    takes: [bool; 3],
}

pub struct WordPair {
    pub words: [String; 2],
    pub scope: Scope,
    /// Positions in `Context::takes`.
    kinds: [Option<usize>; 2],
    /// A pair and its reverse have the same.
    pub number: usize,
}

pub struct Problem<'a> {
    pub context: &'a Context,
    pub pair: &'a WordPair,
    /// The premise and the hypothesis, each with the bytes of its word.
    pub sentences: [(String, Range<usize>); 2],
}

impl Problem<'_> {
    pub fn is_entailed(&self) -> bool {
        self.pair.scope == self.context.monotonicity.needs()
    }
}

/// Whether the table's first column holds sentences with a gap, and not words.
pub fn are_contexts(table: &Table) -> bool {
    table.rows.iter().any(|row| Frame::parse(row.text(0)).is_ok() && row.text(0).contains(' '))
}

pub fn contexts(table: &Table, default: Option<Monotonicity>, skipped: &mut Skips) -> Vec<Context> {
    let (mut contexts, mut seen) = (Vec::new(), HashSet::new());
    for row in &table.rows {
        let monotonicity = match row.text(1).to_lowercase().as_str() {
            "" => default.ok_or("its monotonicity is not given; add the column, or --monotonicity"),
            "up" | "upward" | "increasing" | "+" | "↑" => Ok(Monotonicity::Up),
            "down" | "downward" | "decreasing" | "-" | "↓" => Ok(Monotonicity::Down),
            _ => Err("its monotonicity is neither up nor down"),
        };
        let is_marked = |column| !["", "0", "no", "n", "false"].contains(&&*row.text(column).to_lowercase());
        let takes = Some([2, 3, 4].map(is_marked)).filter(|takes| takes.contains(&true)).unwrap_or([true; 3]);
        let (place, text) = (row.place, row.text(0));
        match Frame::parse(text).and_then(|frame| Ok((frame, monotonicity?))) {
            _ if text.len() > LONGEST => skipped.add(format!("it is longer than {LONGEST} bytes"), place),
            Ok(_) if !seen.insert(text) => skipped.add("it repeats an earlier context", place),
            Ok((frame, monotonicity)) => {
                contexts.push(Context { place, text: text.into(), frame, monotonicity, takes })
            }
            Err(reason) => skipped.add(reason, place),
        }
    }
    contexts
}

/// Each pair both ways round. With no relation given, the first word is a kind of the second.
pub fn word_pairs(table: &Table, skipped: &mut Skips) -> Vec<WordPair> {
    let (mut pairs, mut seen) = (Vec::new(), HashSet::new());
    let has_relations = table.has(2);
    for row in &table.rows {
        let [x, y] = [0, 1].map(|column| row.text(column).replace('_', " "));
        let scopes = match row.text(2).to_lowercase().as_str() {
            "leq" | "<" | "hyp" | "hyper" | "hypernym" | "narrower" => {
                Some([Scope::Narrower, Scope::Broader])
            }
            "" if !has_relations => Some([Scope::Narrower, Scope::Broader]),
            "geq" | ">" | "broader" => Some([Scope::Broader, Scope::Narrower]),
            "none" | "#" | "random" | "unrelated" | "neither" | "ant" => Some([Scope::Neither; 2]),
            _ => None,
        };
        let kind =
            |column| ["s", "m", "p"].iter().position(|own| row.text(column).to_lowercase().starts_with(own));
        let number = seen.len();
        match scopes {
            _ if x.is_empty() || y.is_empty() => skipped.add("a word of the pair is empty", row.place),
            _ if x.len() + y.len() > LONGEST => {
                skipped.add(format!("it is longer than {LONGEST} bytes"), row.place)
            }
            _ if x == y => skipped.add("the pair's words are the same", row.place),
            None => skipped.add("the pair's relation is not leq, geq or none", row.place),
            Some(_) if !seen.insert((x.clone().min(y.clone()), x.clone().max(y.clone()))) => {
                skipped.add("it repeats an earlier word pair", row.place)
            }
            Some([forth, back]) => {
                let words = [x.clone(), y.clone()];
                pairs.push(WordPair { words, scope: forth, kinds: [kind(3), kind(4)], number });
                pairs.push(WordPair { words: [y, x], scope: back, kinds: [kind(4), kind(3)], number });
            }
        }
    }
    pairs
}

impl Context {
    pub fn takes(&self, pair: &WordPair) -> bool {
        pair.kinds.iter().flatten().all(|&kind| self.takes[kind])
    }

    pub fn problem<'a>(&'a self, pair: &'a WordPair) -> Problem<'a> {
        Problem { context: self, pair, sentences: pair.words.each_ref().map(|word| self.frame.fill(word)) }
    }
}
