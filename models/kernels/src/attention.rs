//! Self-attention over inputs that lie end to end.
//!
//! Each query has a lane. So the softmax never works across lanes, and keys and values are read where they are.

use std::ops::Range;

use crate::lanes::{Aligned, Cpu, Kernel, MOST_LANES, Vector};
use crate::tile::{self, Left, ROWS, Start};
use crate::transpose::{transpose, transpose_slowly};

/// No key weighs less than 2 to this power, beside the best one's 1. Denormal numbers would be slow.
const LOWEST_POWER: f32 = -60.0;

#[derive(Clone, Copy)]
pub struct Attention {
    pub heads: usize,
    /// The features of a head.
    pub size: usize,
    /// How far a token sees to either side.
    pub reach: Option<usize>,
}

impl Attention {
    /// A row of `table` is a token's query, key and value, and `lengths` says how many rows each input has.
    pub fn apply(self, cpu: Cpu, table: &[f32], lengths: &[usize], results: &mut [f32]) {
        let count = lengths.iter().sum::<usize>() * self.heads * self.size;
        assert_eq!((table.len(), results.len()), (3 * count, count));
        let room = |rows: usize| Aligned::zeros(rows.next_multiple_of(ROWS) * cpu.columns());
        let (features, scores) = (room(self.size), room(lengths.iter().copied().max().unwrap_or(0)));
        cpu.run(Attend { shape: self, table, lengths, results, features, scores });
    }
}

struct Attend<'a> {
    shape: Attention,
    table: &'a [f32],
    lengths: &'a [usize],
    results: &'a mut [f32],
    /// A row for each feature of a head, and a column for each query: first the queries, and then their results.
    features: Aligned,
    /// A row for each key, and a column for each query.
    scores: Aligned,
}

impl Kernel for Attend<'_> {
    #[inline(always)]
    unsafe fn run<V: Vector, const VECTORS: usize>(mut self) {
        let (mut start, reach) = (0, self.shape.reach.unwrap_or(usize::MAX));
        for length in self.lengths {
            let end = start + length;
            for head in 0..self.shape.heads {
                // A head's parts of the rows are too far apart for the processor to foresee. So each head asks for its
                // share of the next input's.
                let (first, share) = (end * self.shape.heads * self.shape.size, length * self.shape.size);
                for at in (first + head * share..).step_by(MOST_LANES).take(share / MOST_LANES) {
                    (0..3).for_each(|line| {
                        V::prefetch(self.table.as_ptr().wrapping_add(3 * at + line * MOST_LANES))
                    });
                    V::prefetch(self.results.as_ptr().wrapping_add(at));
                }
                for first in (start..end).step_by(VECTORS * V::LANES) {
                    let queries = first..end.min(first + VECTORS * V::LANES);
                    let keys =
                        start.max(first.saturating_sub(reach))..end.min(queries.end.saturating_add(reach));
                    // SAFETY: the caller vouches for `V`.
                    unsafe {
                        match queries.len().div_ceil(V::LANES) {
                            1 => self.block::<V, 1>(head, queries, keys),
                            2 => self.block::<V, 2>(head, queries, keys),
                            3 if VECTORS > 3 => self.block::<V, 3>(head, queries, keys),
                            _ => self.block::<V, VECTORS>(head, queries, keys),
                        }
                    }
                }
            }
            start = end;
        }
    }
}

impl Attend<'_> {
    /// One head, for the queries in some rows of the table. What the lanes without a query work out is dropped.
    #[inline(always)]
    unsafe fn block<V: Vector, const VECTORS: usize>(
        &mut self,
        head: usize,
        queries: Range<usize>,
        keys: Range<usize>,
    ) {
        let Attention { heads, size, reach } = self.shape;
        let (width, all) = (VECTORS * V::LANES, heads * size);
        let (features, scores) =
            (&mut self.features[..size.next_multiple_of(ROWS) * width], &mut *self.scores);

        let is_whole = size.is_multiple_of(V::LANES);
        let own = &self.table[3 * queries.start * all + head * size..];
        // SAFETY: `apply` checked the table's size, and made room for whole tiles.
        unsafe {
            match is_whole {
                true => transpose::<V>(own, 3 * all, features, width, [queries.len(), size]),
                false => transpose_slowly(own, 3 * all, features, width, [queries.len(), size]),
            }
            for (key, sums) in keys.clone().step_by(ROWS).zip(scores.chunks_exact_mut(ROWS * width)) {
                let start = self.table[(3 * key + 1) * all + head * size..].as_ptr();
                let left = Left { start, row_step: 3 * all, word_step: 1, rows: ROWS.min(keys.end - key) };
                tile::multiply::<V, VECTORS, false>(
                    left,
                    features.as_ptr(),
                    size,
                    Start::Zero,
                    sums.as_mut_ptr(),
                );
            }
            let scores = &mut scores[..keys.len() * width];
            if let Some(reach) = reach {
                for (key, row) in keys.clone().zip(scores.chunks_exact_mut(width)) {
                    let unseen =
                        row.iter_mut().zip(queries.clone()).filter(|(_, query)| query.abs_diff(key) > reach);
                    unseen.for_each(|(score, _)| *score = f32::NEG_INFINITY);
                }
            }
            let shares = exponentiate::<V, VECTORS>(scores, std::f32::consts::LOG2_E / (size as f32).sqrt());
            for (feature, sums) in (0..size).step_by(ROWS).zip(features.chunks_exact_mut(ROWS * width)) {
                let start = self.table[(3 * keys.start + 2) * all + head * size + feature..].as_ptr();
                let left = Left { start, row_step: 1, word_step: 3 * all, rows: ROWS.min(size - feature) };
                tile::multiply::<V, VECTORS, false>(
                    left,
                    scores.as_ptr(),
                    keys.len(),
                    Start::Zero,
                    sums.as_mut_ptr(),
                );
            }
            for row in features.chunks_exact_mut(width) {
                for (lanes, share) in row.chunks_exact_mut(V::LANES).zip(shares) {
                    V::load(lanes.as_ptr()).mul(share).store(lanes.as_mut_ptr());
                }
            }
            let results = &mut self.results[queries.start * all + head * size..];
            match is_whole {
                true => transpose::<V>(features, width, results, all, [size, queries.len()]),
                false => transpose_slowly(features, width, results, all, [size, queries.len()]),
            }
        }
    }
}

/// Turns each score into 2 to the power of its scaled distance below its column's highest, and gives 1 over each
/// column's sum.
#[inline(always)]
unsafe fn exponentiate<V: Vector, const VECTORS: usize>(scores: &mut [f32], scale: f32) -> [V; VECTORS] {
    // SAFETY: the caller vouches for `V`.
    let mut shares = [unsafe { V::splat(1.0) }; VECTORS];
    for (share, at) in shares.iter_mut().zip((0..).step_by(V::LANES)) {
        // SAFETY: each row has these lanes.
        unsafe {
            let (mut highest, mut total) = (V::splat(f32::NEG_INFINITY), V::splat(0.0));
            for row in scores.chunks_exact(VECTORS * V::LANES) {
                highest = highest.max(V::load(row.as_ptr().add(at)));
            }
            for row in scores.chunks_exact_mut(VECTORS * V::LANES) {
                let power = V::load(row.as_ptr().add(at)).sub(highest).mul(V::splat(scale));
                let weight = V::splat(LOWEST_POWER).max(power).exp2();
                weight.store(row.as_mut_ptr().add(at));
                total = total.add(weight);
            }
            *share = share.div(total);
        }
    }
    shares
}
