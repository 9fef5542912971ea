//! Turning a part of a table on its side.

use crate::lanes::{MOST_LANES, Vector};

/// Each table's rows are its step apart. `rows` and `columns` are those of `from`.
///
/// It reads and writes whole vectors, so the rows of both must have room up to a multiple of the lanes. What it writes
/// beyond the end of a row repeats that row's last number.
///
/// # Safety
/// The processor must have the instructions of `V`.
#[inline(always)]
#[allow(
    clippy::needless_range_loop,
    reason = "counted loops are unrolled, which keeps the square in registers"
)]
pub unsafe fn transpose<V: Vector>(
    from: &[f32],
    from_step: usize,
    to: &mut [f32],
    to_step: usize,
    size: [usize; 2],
) {
    let [rows, columns] = size;
    for row in (0..rows).step_by(V::LANES) {
        for column in (0..columns).step_by(V::LANES) {
            // SAFETY: the caller vouches for `V`, and each vector goes through a slice of its size.
            unsafe {
                let mut square = [V::splat(0.0); MOST_LANES];
                for at in 0..V::LANES {
                    square[at] =
                        V::load(from[(row + at).min(rows - 1) * from_step + column..][..V::LANES].as_ptr());
                }
                for _ in 0..V::LANES.ilog2() {
                    let before = square;
                    for at in 0..V::LANES / 2 {
                        [square[2 * at], square[2 * at + 1]] =
                            before[at].interleave(before[at + V::LANES / 2]);
                    }
                }
                for at in 0..V::LANES {
                    if column + at < columns {
                        square[at].store(to[(column + at) * to_step + row..][..V::LANES].as_mut_ptr());
                    }
                }
            }
        }
    }
}

/// The same, for rows that have no such room.
#[inline(always)]
pub fn transpose_slowly(from: &[f32], from_step: usize, to: &mut [f32], to_step: usize, size: [usize; 2]) {
    for row in 0..size[0] {
        (0..size[1]).for_each(|column| to[column * to_step + row] = from[row * from_step + column]);
    }
}
