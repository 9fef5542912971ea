//! How much a run may do, and the one source of its randomness.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use sha2::{Digest, Sha256};

#[derive(Debug, Default)]
pub struct Effort {
    pub seed: u64,
    /// How many violations and inputs are shown for each relation.
    pub examples: usize,
    /// Whether the generated cases will be exported.
    pub keeps_cases: bool,
    /// The most inputs to test.
    pub limit: Option<usize>,
    deadline: Option<Instant>,
    was_spent: AtomicBool,
}

impl Effort {
    /// Starts the clock.
    pub fn within(budget: Option<Duration>) -> Self {
        Self { deadline: budget.and_then(|budget| Instant::now().checked_add(budget)), ..Self::default() }
    }

    pub fn has_deadline(&self) -> bool {
        self.deadline.is_some()
    }

    /// Ask only when there is work left: after a yes, the run counts as incomplete.
    pub fn is_spent(&self) -> bool {
        let is_spent = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        self.was_spent.fetch_or(is_spent, Ordering::Relaxed);
        is_spent
    }

    /// Half of the time that is left, for a step that must leave some to the next.
    pub fn half(&self) -> Self {
        Self::within(self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()) / 2))
    }

    /// If the part ran out of time, the whole is incomplete.
    pub fn absorb(&self, part: &Self) {
        self.was_spent.fetch_or(!part.is_complete(), Ordering::Relaxed);
    }

    pub fn is_complete(&self) -> bool {
        !self.was_spent.load(Ordering::Relaxed)
    }

    /// It depends on the seed and the key alone, so that one input's cases do not move with the others.
    pub fn rng(&self, key: &[&str]) -> fastrand::Rng {
        let mut hash = Sha256::new().chain_update(self.seed.to_le_bytes());
        key.iter().for_each(|part| hash.update([part.as_bytes(), &[0xFF]].concat()));
        fastrand::Rng::with_seed(
            hash.finalize()[..8].iter().fold(0, |seed, &byte| seed << 8 | u64::from(byte)),
        )
    }

    /// At most `limit` of the items, in their order. A larger limit keeps what a smaller one chose.
    pub fn sample<T>(&self, items: Vec<T>) -> Vec<T> {
        let Some(limit) = self.limit.filter(|&limit| limit < items.len()) else { return items };
        let mut ranks: Vec<_> = (0..items.len()).collect();
        self.rng(&["sample"]).shuffle(&mut ranks);
        items.into_iter().zip(ranks).filter(|(_, rank)| *rank < limit).map(|(item, _)| item).collect()
    }
}
