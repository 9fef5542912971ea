//! A compositional grammar engine. Rules, read from text, turn tokens into terms; what a term
//! means is the caller's business. `docs/grammar.md` describes the notation.

mod compile;
mod notation;
mod parser;
mod term;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Token;
pub use term::Term;

#[derive(Debug, Default)]
pub struct Grammar {
    categories: Vec<Category>,
    category_ids: FxHashMap<String, usize>,
    rules: Vec<Rule>,
    /// Every literal word, numbered from `Class::COUNT`.
    word_ids: FxHashMap<String, usize>,
    lists: FxHashMap<String, List>,
    definitions: FxHashMap<String, Meaning>,
}

#[derive(Debug, Default)]
struct List {
    in_order: Vec<String>,
    words: FxHashSet<String>,
    /// For an entry `a:b:c`, the other words of each.
    partners: FxHashMap<String, Vec<String>>,
}

#[derive(Debug)]
struct Category {
    name: String,
    /// All readings of one run become one, `pack(cheapest, next, ...)`, so that they do not multiply.
    pack: Option<std::sync::Arc<str>>,
    rules: Vec<usize>,
    first: Keys,
}

#[derive(Debug)]
struct Rule {
    category: usize,
    pattern: Vec<Item>,
    meaning: Meaning,
    cost: Cost,
    /// The tokens that a match can start with.
    first: Keys,
    /// `file:line`.
    place: String,
    /// Each with whether the rule must match it.
    examples: Vec<(bool, String)>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Cost {
    points: u32,
    for_each_token: bool,
}

#[derive(Clone, Debug)]
enum Item {
    /// One token.
    Token(Keys),
    /// One or more tokens, none of them among these.
    Run(Keys),
    Category {
        category: usize,
        slot: usize,
    },
    /// An optional item is a choice with an empty branch.
    Choice(Vec<Vec<Item>>),
    /// The next token is, or is not, among these. Consumes nothing.
    Ahead {
        keys: Keys,
        wanted: bool,
    },
}

#[derive(Clone, Debug)]
enum Meaning {
    Slot(usize),
    /// The tokens that the rule matched.
    Span,
    Apply(std::sync::Arc<str>, Vec<Meaning>),
    Code(std::sync::Arc<str>, Vec<Meaning>),
}

/// The keys that tokens have besides their words.
#[derive(Clone, Copy)]
enum Class {
    /// A word that no rule or list names.
    Other,
    Number,
    Quoted,
    Code,
    Name,
    Symbol,
    End,
}

impl Class {
    const COUNT: usize = Class::End as usize + 1;
}

/// A set of words and token classes.
#[derive(Clone, Debug, Default, PartialEq)]
struct Keys(Vec<u64>);

impl Keys {
    fn of(keys: impl IntoIterator<Item = usize>) -> Keys {
        let mut bits = Vec::new();
        for key in keys {
            bits.resize(bits.len().max(key / 64 + 1), 0);
            bits[key / 64] |= 1 << (key % 64);
        }
        Keys(bits)
    }

    fn has(&self, key: usize) -> bool {
        self.0.get(key / 64).is_some_and(|bits| bits >> (key % 64) & 1 == 1)
    }

    fn add(&mut self, other: &Keys) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own |= other);
    }
}

/// One reading of a whole run of tokens.
#[derive(Clone, Debug)]
pub struct Parse {
    pub term: Term,
    /// The sum of its rules' costs.
    pub cost: u32,
}

impl Grammar {
    /// Reads named grammar texts. Later ones add to the categories and lists of earlier ones.
    pub fn new(files: &[(&str, &str)]) -> anyhow::Result<Grammar> {
        compile::compile(files)
    }

    /// The cheapest readings of all the tokens as `category`, cheapest first.
    pub fn parse(&self, category: &str, tokens: &[Token]) -> Vec<Parse> {
        self.category_ids.get(category).map_or_else(Vec::new, |&id| parser::parse(self, id, tokens))
    }

    /// Whether so many tokens have no parse, whatever they are.
    pub fn is_too_long(tokens: &[Token]) -> bool {
        tokens.len() > parser::LONGEST
    }

    /// Whether the word list has this lower-case word.
    pub fn lists(&self, list: &str, word: &str) -> bool {
        self.lists.get(list).is_some_and(|list| list.words.contains(word))
    }

    /// The words that share an entry `a:b` of the list with this one.
    pub fn partners(&self, list: &str, word: &str) -> impl Iterator<Item = &String> {
        self.lists.get(list).and_then(|list| list.partners.get(word)).into_iter().flatten()
    }

    pub fn list(&self, list: &str) -> &[String] {
        self.lists.get(list).map_or(&[], |list| &list.in_order)
    }

    /// Each rule's place and meaning, with `none` for the parts that come from other rules.
    pub fn meanings(&self) -> impl Iterator<Item = (&str, Term)> {
        self.rules.iter().map(|rule| (rule.place.as_str(), rule.meaning.build(&|_| None, 0..0)))
    }

    /// A message for each example that its rule does not match, and each near miss that it does.
    pub fn failed_examples(&self, tokenize: impl Fn(&str) -> Vec<Token>) -> Vec<String> {
        let mut failures = Vec::new();
        for (id, rule) in self.rules.iter().enumerate() {
            for (wanted, text) in &rule.examples {
                if parser::matches(self, id, &tokenize(text)) != *wanted {
                    let verb = if *wanted { "does not match" } else { "must not match" };
                    failures.push(format!("{}: the rule {verb} \"{text}\"", rule.place));
                }
            }
        }
        failures
    }
}

#[cfg(test)]
mod tests;
