//! A changed input, and what must hold of it. Knows nothing of how it was made.

use clap::ValueEnum;
use compact_str::CompactString;

use super::Relation;
use super::asking::Input;
use crate::english::changes::Swap;

/// What a change must do to the model's output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Expect {
    /// The output stays
    #[default]
    Same,
    /// The class changes
    OtherClass,
    /// The score of --label rises
    Higher,
    /// The score of --label falls
    Lower,
    /// The score of --label does not fall
    NotLower,
    /// The score of --label does not rise
    NotHigher,
    /// What was positive, or an entailment, no longer is.
    #[value(skip)]
    NoLongerPositive,
    #[value(skip)]
    NoLongerNegative,
}

impl Expect {
    pub fn is_about_score(self) -> bool {
        matches!(self, Self::Higher | Self::Lower | Self::NotLower | Self::NotHigher)
    }
}

/// It holds only what differs from its input, since a run has many and a context may be long.
pub struct Variant {
    text: Edit,
    rest: Option<Box<Rest>>,
    /// Its position among the inputs.
    pub input: u32,
    pub expect: Expect,
}

struct Rest {
    second: Edit,
    swap: Option<Swap>,
}

/// A text's middle, between the bytes that stay at its start and at its end.
struct Edit {
    start: u32,
    end: u32,
    middle: CompactString,
}

impl Edit {
    fn between(old: &str, new: &str) -> Self {
        let shared = |pairs: &mut dyn Iterator<Item = (char, char)>| -> usize {
            pairs.take_while(|(one, other)| one == other).map(|(one, _)| one.len_utf8()).sum()
        };
        let start = shared(&mut old.chars().zip(new.chars()));
        let end = shared(&mut old[start..].chars().rev().zip(new[start..].chars().rev()));
        Self { start: start as u32, end: end as u32, middle: new[start..new.len() - end].into() }
    }

    fn apply(&self, old: &str) -> String {
        [&old[..self.start as usize], &self.middle, &old[old.len() - self.end as usize..]].concat()
    }
}

impl Variant {
    /// `at` is the input's position.
    pub fn new((at, input): (usize, &Input), [text, second]: [&str; 2], swap: Option<Swap>) -> Self {
        let has_more = second != &*input.second || swap.is_some();
        let rest = has_more.then(|| Box::new(Rest { second: Edit::between(&input.second, second), swap }));
        Self { text: Edit::between(&input.text, text), rest, input: at as u32, expect: Expect::Same }
    }

    pub fn expecting(self, expect: Expect) -> Self {
        Self { expect, ..self }
    }

    /// The two texts of its input, as changed.
    pub fn texts(&self, input: &Input) -> (String, String) {
        let second = self.rest.as_ref().map(|rest| rest.second.apply(&input.second));
        (self.text.apply(&input.text), second.unwrap_or_else(|| input.second.to_string()))
    }

    pub fn swap(&self) -> Option<&Swap> {
        self.rest.as_ref()?.swap.as_ref()
    }
}

/// What one change made of the inputs.
pub struct Variants {
    /// With no test yet.
    pub relation: Relation,
    /// In the order of their inputs.
    pub all: Vec<Variant>,
    /// How many of the first inputs there was time for.
    pub tried: usize,
}

impl Variants {
    pub fn of(&self, input: usize) -> &[Variant] {
        let before = |input: usize| self.all.partition_point(|own| (own.input as usize) < input);
        &self.all[before(input)..before(input + 1)]
    }
}
