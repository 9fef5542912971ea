//! The innermost loop of every product: a few rows by a few vectors, summed in registers.

use crate::lanes::Vector;

/// With four vectors that takes 24 of AVX-512's 32 registers, and with two, 12 of AVX2's 16.
pub const ROWS: usize = 6;

/// The left factor. A word is a float or four bytes.
#[derive(Clone, Copy)]
pub struct Left {
    pub start: *const f32,
    /// In words, from a row to the next, and from a word of a row to the next.
    pub row_step: usize,
    pub word_step: usize,
    /// If it has fewer than [`ROWS`], the last stands in for the others.
    pub rows: usize,
}

/// What the sums start from.
#[derive(Clone, Copy)]
pub enum Start {
    Zero,
    /// The same for every row.
    Row(*const f32),
    /// What is there.
    Sums,
}

/// Adds up `depth` words of each row of `left` times the rows of `right`, into [`ROWS`] rows of `sums`. The rows of
/// those two have `VECTORS` vectors.
///
/// # Safety
/// The processor must have the instructions of `V`, and the tables must be that large.
#[inline(always)]
#[allow(
    clippy::needless_range_loop,
    reason = "counted loops are unrolled, which keeps the sums in registers"
)]
pub unsafe fn multiply<V: Vector, const VECTORS: usize, const BYTES: bool>(
    left: Left,
    right: *const f32,
    depth: usize,
    start: Start,
    sums: *mut f32,
) {
    // SAFETY: the caller's.
    unsafe {
        let width = VECTORS * V::LANES;
        let mut rows = [left.start; ROWS];
        let mut held = [[V::splat(0.0); VECTORS]; ROWS];
        for row in 0..ROWS {
            rows[row] = left.start.add(row.min(left.rows - 1) * left.row_step);
            for at in 0..VECTORS {
                held[row][at] = match start {
                    Start::Zero => V::splat(0.0),
                    Start::Row(first) => V::load(first.add(at * V::LANES)),
                    Start::Sums => V::load(sums.add(row * width + at * V::LANES)),
                };
            }
        }
        for word in 0..depth {
            let mut factors = [V::splat(0.0); VECTORS];
            for at in 0..VECTORS {
                factors[at] = V::load(right.add(word * width + at * V::LANES));
            }
            for row in 0..ROWS {
                let own = V::splat(*rows[row].add(word * left.word_step));
                for at in 0..VECTORS {
                    held[row][at] = match BYTES {
                        true => own.dot_bytes(factors[at], held[row][at]),
                        false => own.mul_add(factors[at], held[row][at]),
                    };
                }
            }
        }
        for row in 0..ROWS {
            for at in 0..VECTORS {
                held[row][at].store(sums.add(row * width + at * V::LANES));
            }
        }
    }
}
