//! Each input's part in a relation's tests, which is what two runs are compared by. It holds no text.

use std::cmp::Ordering;

use crate::system::cache::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    /// A digest of the input, so that it is known again wherever it stands in the data.
    pub id: u64,
    pub tests: u64,
    pub violations: u64,
}

impl Share {
    pub fn new(texts: &[&str], tests: u64, violations: u64) -> Self {
        let id = Key::of(texts).as_ref()[..6].iter().fold(0, |id, &byte| id << 8 | u64::from(byte));
        Self { id, tests, violations }
    }
}

/// A test of a pair or a triple is in the share of each of its inputs.
#[derive(Clone, Copy, Debug)]
pub struct Tally<'a> {
    pub tests: u64,
    pub violations: u64,
    /// In the order of their ids. Each has a test.
    pub shares: &'a [Share],
}

impl Tally<'_> {
    pub fn rate(&self) -> f64 {
        self.violations as f64 / self.tests as f64
    }

    /// The positions, here and there, of the inputs that both have. Those with one id pair off in their order.
    pub fn shared_with(&self, other: &Tally) -> impl Iterator<Item = (usize, usize)> {
        let (mut pairs, mut own, mut theirs) = (Vec::new(), 0, 0);
        while let Some((one, another)) = self.shares.get(own).zip(other.shares.get(theirs)) {
            let order = one.id.cmp(&another.id);
            pairs.extend((order == Ordering::Equal).then_some((own, theirs)));
            own += usize::from(order != Ordering::Greater);
            theirs += usize::from(order != Ordering::Less);
        }
        pairs.into_iter()
    }
}
