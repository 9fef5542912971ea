//! Words and kinds of token as numbers, so that a pattern tests a token in one step.

use rustc_hash::FxHashMap;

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
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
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

    pub fn len(&self) -> u32 {
        self.0.iter().map(|bits| bits.count_ones()).sum()
    }

    pub fn add(&mut self, other: &Keys) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own |= other);
    }
}

/// One of a grammar's sets of keys.
#[derive(Clone, Copy, Debug, Default)]
pub struct Set(u32);

/// The sets that patterns test tokens against. A token is tested against hundreds, so they are also kept by key:
/// all of one token's answers then lie in a few lines of the processor's cache.
#[derive(Debug, Default)]
pub struct Sets {
    all: Vec<Keys>,
    known: FxHashMap<Keys, Set>,
    /// For each key, a row with a bit for each set.
    rows: Vec<u64>,
}

impl Sets {
    pub fn add(&mut self, keys: Keys) -> Set {
        *self.known.entry(keys).or_insert_with_key(|keys| {
            self.all.push(keys.clone());
            Set(self.all.len() as u32 - 1)
        })
    }

    pub fn keys(&self, set: Set) -> &Keys {
        &self.all[set.0 as usize]
    }

    /// Once every set has been added.
    pub fn index(&mut self, key_count: usize) {
        let width = self.width();
        self.rows = vec![0; key_count * width];
        for (set, keys) in self.all.iter().enumerate() {
            for (block, mut bits) in keys.0.iter().copied().enumerate() {
                while bits != 0 {
                    let key = block * 64 + bits.trailing_zeros() as usize;
                    self.rows[key * width + set / 64] |= 1 << (set % 64);
                    bits &= bits - 1;
                }
            }
        }
    }

    /// Each token is given as the keys that it answers to.
    pub fn memberships(&self, tokens: impl Iterator<Item = [usize; 3]>) -> Memberships {
        let width = self.width();
        let mut bits = Vec::with_capacity(tokens.size_hint().0 * width);
        for keys in tokens {
            let [a, b, c] = keys.map(|key| &self.rows[key * width..][..width]);
            bits.extend(a.iter().zip(b).zip(c).map(|((a, b), c)| a | b | c));
        }
        Memberships { bits, width }
    }

    fn width(&self) -> usize {
        self.all.len().div_ceil(64)
    }
}

/// The sets that each token of a sentence is in.
pub struct Memberships {
    bits: Vec<u64>,
    width: usize,
}

impl Memberships {
    /// For each token, the sets that it or a later one is in.
    pub fn onward(&self) -> Self {
        let mut bits = self.bits.clone();
        for at in (self.width..bits.len()).rev() {
            bits[at - self.width] |= bits[at];
        }
        Self { bits, width: self.width }
    }

    pub fn has(&self, at: u16, set: Set) -> bool {
        self.bits[usize::from(at) * self.width + set.0 as usize / 64] >> (set.0 % 64) & 1 == 1
    }
}
