//! Rows of floats as rows of bytes, each with a scale of its own.
//!
//! A few features of a transformer's states are far larger than the others, which would be left only a few of a
//! byte's values. So each block of a row is first multiplied by a Hadamard matrix, which spreads every feature over
//! the block. Done to both factors, that multiplies their product by [`BLOCK`] and changes nothing else.

use crate::lanes::{Aligned, Cpu, Kernel, MOST_LANES, Vector};

pub const BLOCK: usize = 128;
/// The byte that stands for 0.
pub const ZERO: u8 = 128;

pub struct Bytes {
    /// Four bytes to a word.
    pub words: Aligned,
    pub words_per_row: usize,
    /// What a step of each row's bytes is worth.
    pub scales: Vec<f32>,
}

/// The bytes lie within `reach` of [`ZERO`].
pub fn quantize(cpu: Cpu, table: &[f32], width: usize, reach: u8) -> Bytes {
    let (rows, words_per_row) = (table.len() / width, width.next_multiple_of(BLOCK) / 4);
    let mut bytes =
        Bytes { words: Aligned::zeros(rows * words_per_row), words_per_row, scales: vec![0.0; rows] };
    cpu.run(Quantize { table, width, reach: reach.into(), bytes: &mut bytes });
    bytes
}

struct Quantize<'a> {
    table: &'a [f32],
    width: usize,
    reach: f32,
    bytes: &'a mut Bytes,
}

impl Kernel for Quantize<'_> {
    #[inline(always)]
    unsafe fn run<V: Vector, const VECTORS: usize>(self) {
        let Bytes { words, words_per_row, scales } = self.bytes;
        let mut spread = Aligned::zeros(*words_per_row * 4);
        let rows = self.table.chunks_exact(self.width).zip(words.chunks_exact_mut(*words_per_row));
        for ((row, words), scale) in rows.zip(scales) {
            // SAFETY: the caller vouches for `V`, and `words` has a byte for each float of `spread`.
            unsafe {
                let mut largest = V::splat(0.0);
                for (from, to) in row.chunks(BLOCK).zip(spread.as_chunks_mut::<BLOCK>().0) {
                    largest = largest.max(match from.first_chunk() {
                        Some(whole) => hadamard(whole, to),
                        None => hadamard(&std::array::from_fn(|at| from.get(at).copied().unwrap_or(0.0)), to),
                    });
                }
                *scale = largest.highest_lane() / self.reach;
                let factor = V::splat(if scale.is_normal() { scale.recip() } else { 0.0 });
                for at in (0..spread.len()).step_by(V::LANES) {
                    let bytes = V::load(spread.as_ptr().add(at)).mul_add(factor, V::splat(ZERO.into()));
                    bytes.store_bytes(words.as_mut_ptr().cast::<u8>().add(at));
                }
            }
        }
    }
}

/// For each stage within a vector, -1 in the lanes that take the difference of their pair, and 1 in the others.
const SIGNS: [[f32; MOST_LANES]; 4] = {
    let (mut signs, mut at) = ([[1.0; MOST_LANES]; 4], 0);
    while at < 4 * MOST_LANES {
        let (stage, lane) = (at / MOST_LANES, at % MOST_LANES);
        signs[stage][lane] = if lane >> stage & 1 == 1 { -1.0 } else { 1.0 };
        at += 1;
    }
    signs
};

/// Gives the largest size that each lane has in the result.
///
/// # Safety
/// The processor must have the instructions of `V`.
#[inline(always)]
#[allow(
    clippy::needless_range_loop,
    reason = "counted loops are unrolled, which keeps the block in registers"
)]
unsafe fn hadamard<V: Vector>(from: &[f32; BLOCK], to: &mut [f32; BLOCK]) -> V {
    // SAFETY: a block is `count` vectors.
    unsafe {
        let count = BLOCK / V::LANES;
        let mut block = [V::splat(0.0); BLOCK / 8];
        for at in 0..count {
            block[at] = V::load(from.as_ptr().add(at * V::LANES));
            for stage in 0..V::LANES.ilog2() as usize {
                block[at] = block[at].mul_add(V::load(SIGNS[stage].as_ptr()), block[at].swap(1 << stage));
            }
        }
        for stage in 0..count.ilog2() {
            for at in 0..count {
                let other = at ^ (1 << stage);
                if at < other {
                    (block[at], block[other]) = (block[at].add(block[other]), block[at].sub(block[other]));
                }
            }
        }
        let mut largest = V::splat(0.0);
        for at in 0..count {
            block[at].store(to.as_mut_ptr().add(at * V::LANES));
            largest = largest.max(block[at].abs());
        }
        largest
    }
}
