//! Counts the triples on which a predicted relation is not transitive, exactly, with bit sets.
//! Knows nothing of words or models.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    Yes,
    No,
    /// The model scored yes and no alike.
    Tied,
    /// The model gave no answer.
    Unknown,
}

/// Of ordered triples of different items whose two premises hold, by their conclusion.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Triples {
    pub tests: u64,
    pub violations: u64,
    pub ties: u64,
    pub unknown: u64,
    /// For each item, the tests and the violations that it is part of.
    pub shares: Vec<(u64, u64)>,
}

struct Matrix {
    width: usize,
    bits: Vec<u64>,
}

impl Matrix {
    /// With nothing on the diagonal.
    fn of(size: usize, is_set: impl Fn(usize, usize) -> bool) -> Self {
        let width = size.div_ceil(64);
        let mut bits = vec![0; size * width];
        for (row, column) in pairs(size).filter(|&(row, column)| is_set(row, column)) {
            bits[row * width + column / 64] |= 1 << (column % 64);
        }
        Self { width, bits }
    }

    fn row(&self, row: usize) -> &[u64] {
        &self.bits[row * self.width..][..self.width]
    }
}

fn shared(one: &[u64], other: &[u64]) -> u64 {
    one.iter().zip(other).map(|(one, other)| u64::from((one & other).count_ones())).sum()
}

/// Every ordered pair of different items. Those among the first k items come before any other.
pub fn pairs(size: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..size).flat_map(|late| (0..late).flat_map(move |early| [(early, late), (late, early)]))
}

pub fn count(size: usize, link: impl Fn(usize, usize) -> Link) -> Triples {
    let from = Matrix::of(size, |a, b| link(a, b) == Link::Yes);
    let to = Matrix::of(size, |b, a| link(a, b) == Link::Yes);
    let denied = Matrix::of(size, |a, b| link(a, b) == Link::No);
    let mut triples = Triples { shares: vec![(0, 0); size], ..Triples::default() };
    for (one, other) in pairs(size) {
        // The pair as a conclusion.
        let paths = shared(from.row(one), to.row(other));
        let (tests, violations) = match link(one, other) {
            Link::Yes => (paths, 0),
            Link::No => (paths, paths),
            Link::Tied => {
                triples.ties += paths;
                continue;
            }
            Link::Unknown => {
                triples.unknown += paths;
                continue;
            }
        };
        triples.tests += tests;
        triples.violations += violations;
        for end in [one, other] {
            triples.shares[end].0 += tests;
            triples.shares[end].1 += violations;
        }
        // The pair as a first premise, which gives the middle item its share.
        if link(one, other) == Link::Yes {
            let violations = shared(from.row(other), denied.row(one));
            triples.shares[other].0 += violations + shared(from.row(other), from.row(one));
            triples.shares[other].1 += violations;
        }
    }
    triples
}
