//! Words and kinds of token as numbers, so that a pattern tests a token in one step.

/// The keys that tokens have besides their words.
#[derive(Clone, Copy)]
pub enum Class {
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
    pub const COUNT: usize = Class::End as usize + 1;
}

/// A set of words and token classes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Keys(Vec<u64>);

impl Keys {
    pub fn of(keys: impl IntoIterator<Item = usize>) -> Keys {
        let mut bits = Vec::new();
        for key in keys {
            bits.resize(bits.len().max(key / 64 + 1), 0);
            bits[key / 64] |= 1 << (key % 64);
        }
        Keys(bits)
    }

    pub fn has(&self, key: usize) -> bool {
        self.0.get(key / 64).is_some_and(|bits| bits >> (key % 64) & 1 == 1)
    }

    pub fn add(&mut self, other: &Keys) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own |= other);
    }
}
