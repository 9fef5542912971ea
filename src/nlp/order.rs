//! Counts the pairs of items that two scores put in opposite orders, exactly and in O(n log n).
//! Knows nothing of what the scores are. It imports nothing, as `benches/counting.rs` includes it.

/// Of unordered pairs. A pair that either score cannot order is a tie, and no test.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Disorder {
    pub tests: u64,
    pub violations: u64,
    pub ties: u64,
    /// For each item, the tests and the violations that it is part of.
    pub shares: Vec<(u32, u32)>,
}

/// A score orders two items if it differs by more than `tolerance`. The scores are finite.
pub fn count(scores: &[(f64, f64)], tolerance: f64) -> Disorder {
    let size = scores.len();
    let by_first = sorted(scores.iter().map(|score| score.0));
    let by_second = sorted(scores.iter().map(|score| score.1));
    let mut ranks = vec![Rank::default(); size];
    let (mut below, mut not_above) = (0, 0);
    for (own, &(score, item)) in by_second.iter().enumerate() {
        while score - by_second[below].0 > tolerance {
            below += 1;
        }
        while not_above < size && by_second[not_above].0 - score <= tolerance {
            not_above += 1;
        }
        ranks[item as usize] = Rank { own: own as u32, below: below as u32, not_above: not_above as u32 };
    }
    let mut items: Vec<_> = by_first.iter().map(|&(score, item)| (score, ranks[item as usize])).collect();

    // Each item meets those under it, and then, with both orders reversed, those over it.
    let upward = sweep(&items, tolerance);
    items.reverse();
    for (score, rank) in &mut items {
        (*score, *rank) = (-*score, rank.mirrored(size as u32));
    }
    let downward = sweep(&items, tolerance);

    let mut disorder = Disorder { shares: vec![(0, 0); size], ..Disorder::default() };
    for ((&(_, item), up), down) in by_first.iter().zip(upward).zip(downward.into_iter().rev()) {
        disorder.tests += u64::from(up.0);
        disorder.violations += u64::from(up.1);
        disorder.shares[item as usize] = (up.0 + down.0, up.1 + down.1);
    }
    disorder.ties = size as u64 * (size as u64).saturating_sub(1) / 2 - disorder.tests;
    disorder
}

fn sorted(scores: impl Iterator<Item = f64>) -> Vec<(f64, u32)> {
    let mut sorted: Vec<_> = scores.zip(0..).collect();
    sorted.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
    sorted
}

/// An item's place by the second score, and how many items are clearly below it, and not clearly above it.
#[derive(Clone, Copy, Default)]
struct Rank {
    own: u32,
    below: u32,
    not_above: u32,
}

impl Rank {
    fn mirrored(self, size: u32) -> Self {
        Self { own: size - 1 - self.own, below: size - self.not_above, not_above: size - self.below }
    }
}

/// Each item's tests and violations with the items whose first score is clearly lower.
fn sweep(items: &[(f64, Rank)], tolerance: f64) -> Vec<(u32, u32)> {
    let mut lower = RankSet::new(items.len());
    let mut added = 0;
    let meet = |&(score, rank): &(f64, Rank)| {
        while score - items[added].0 > tolerance {
            lower.insert(items[added].1.own);
            added += 1;
        }
        let violations = added as u32 - lower.count_below(rank.not_above);
        (lower.count_below(rank.below) + violations, violations)
    };
    items.iter().map(meet).collect()
}

/// A Fenwick tree over words of 64 bits, so that a million ranks stay in the processor's cache.
struct RankSet {
    bits: Vec<u64>,
    tree: Vec<u32>,
}

impl RankSet {
    fn new(size: usize) -> Self {
        Self { bits: vec![0; size / 64 + 1], tree: vec![0; size / 64 + 2] }
    }

    fn insert(&mut self, rank: u32) {
        self.bits[rank as usize / 64] |= 1 << (rank % 64);
        let mut node = rank as usize / 64 + 1;
        while node < self.tree.len() {
            self.tree[node] += 1;
            node += node & node.wrapping_neg();
        }
    }

    fn count_below(&self, rank: u32) -> u32 {
        let mut node = rank as usize / 64;
        let mut count = (self.bits[node] & ((1 << (rank % 64)) - 1)).count_ones();
        while node > 0 {
            count += self.tree[node];
            node &= node - 1;
        }
        count
    }
}
