//! A linear layer whose weights are laid out once, in the order in which a product reads them.

use crate::lanes::{Aligned, Cpu, Kernel, MOST_LANES, Vector};
use crate::quantize::{BLOCK, ZERO, quantize};
use crate::tile::{self, Left, ROWS, Start};

/// A product takes a panel's weights in pieces of this many words, which stay in the first cache.
const PIECE: usize = 8192;
/// The most rows that pass a piece at one time. They stay in the second cache, if they are not very wide.
const MOST_ROWS: usize = 32 * ROWS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbers {
    Floats,
    /// Weights and inputs are rounded to eight bits, with a scale for each row of either.
    Bytes,
}

/// What is done to each result, while it is at hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Then {
    Nothing,
    Gelu,
}

pub struct Matrix {
    cpu: Cpu,
    inputs: usize,
    /// The words of a row of the weights.
    depth: usize,
    /// Each has as many outputs as a tile has columns: their first words, then their second, and so on.
    panels: Aligned,
    bias: Vec<f32>,
    rounded: Option<Rounded>,
}

/// For each output.
struct Rounded {
    scales: Vec<f32>,
    /// Integers that cancel what the inputs' [`ZERO`] adds to the sum.
    starts: Vec<f32>,
}

impl Matrix {
    /// `weights` has a row of `inputs` numbers for each output.
    pub fn new(cpu: Cpu, numbers: Numbers, weights: &[f32], inputs: usize, bias: Option<&[f32]>) -> Self {
        let outputs = weights.len() / inputs;
        let padded = |mut numbers: Vec<f32>| {
            assert_eq!(numbers.len(), outputs, "a bias does not fit its weights");
            numbers.resize(outputs.next_multiple_of(cpu.columns()), 0.0);
            numbers
        };
        let bias = padded(bias.map_or_else(|| vec![0.0; outputs], <[f32]>::to_vec));
        if numbers == Numbers::Floats {
            return Self {
                cpu,
                inputs,
                depth: inputs,
                panels: pack(cpu, weights, inputs),
                bias,
                rounded: None,
            };
        }
        // Without VNNI, two products are added in 16 bits.
        let mut bytes = quantize(cpu, weights, inputs, if cpu.vnni { 127 } else { 63 });
        let depth = bytes.words_per_row;
        let mut starts = Vec::new();
        for row in bytes.words.chunks_exact_mut(depth) {
            let mut sum = 0;
            for word in row {
                let signed = word.to_le_bytes().map(|byte| byte ^ ZERO);
                sum += signed.iter().map(|&byte| i32::from(byte as i8)).sum::<i32>();
                *word = f32::from_le_bytes(signed);
            }
            starts.push(f32::from_bits((-sum * i32::from(ZERO)) as u32));
        }
        // Rounding would hide a damaged weight.
        let is_sound = |row: &[f32]| row.iter().fold(true, |sound, weight| sound & weight.is_finite());
        let scale =
            |(scale, row): (&f32, &[f32])| if is_sound(row) { scale / BLOCK as f32 } else { f32::NAN };
        let scales = padded(bytes.scales.iter().zip(weights.chunks_exact(inputs)).map(scale).collect());
        let rounded = Some(Rounded { scales, starts: padded(starts) });
        Self { cpu, inputs, depth, panels: pack(cpu, &bytes.words, depth), bias, rounded }
    }

    pub fn inputs(&self) -> usize {
        self.inputs
    }

    /// Of a row of results. Any that it has beyond the outputs are 0.
    pub fn columns(&self) -> usize {
        self.bias.len()
    }

    pub fn apply(&self, table: &[f32], then: Then, results: &mut [f32]) {
        let rows = results.len() / self.columns();
        assert_eq!((table.len(), results.len()), (rows * self.inputs, rows * self.columns()));
        let at_once = rows.div_ceil(rows.div_ceil(MOST_ROWS).max(1)).max(1).next_multiple_of(ROWS);
        let sums = &mut Aligned::zeros(at_once * self.cpu.columns());
        let parts = table.chunks(at_once * self.inputs).zip(results.chunks_mut(at_once * self.columns()));
        for (table, results) in parts {
            if self.rounded.is_some() {
                let bytes = quantize(self.cpu, table, self.inputs, 127);
                let (words, scales) = (&*bytes.words, &*bytes.scales);
                self.cpu.run(Product::<true> { matrix: self, words, scales, then, sums, results });
            } else {
                self.cpu.run(Product::<false> {
                    matrix: self,
                    words: table,
                    scales: &[],
                    then,
                    sums,
                    results,
                });
            }
        }
    }
}

fn pack(cpu: Cpu, words: &[f32], depth: usize) -> Aligned {
    let columns = cpu.columns();
    let mut panels = Aligned::zeros(words.len().next_multiple_of(depth * columns));
    for (panel, rows) in panels.chunks_exact_mut(depth * columns).zip(words.chunks(depth * columns)) {
        // A cache line of each row at a time.
        for (part, first) in panel.chunks_mut(MOST_LANES * columns).zip((0..).step_by(MOST_LANES)) {
            for (column, row) in rows.chunks_exact(depth).enumerate() {
                part.chunks_exact_mut(columns)
                    .zip(&row[first..])
                    .for_each(|(line, &word)| line[column] = word);
            }
        }
    }
    panels
}

struct Product<'a, const BYTES: bool> {
    matrix: &'a Matrix,
    /// The rows to multiply, and for bytes their scales.
    words: &'a [f32],
    scales: &'a [f32],
    then: Then,
    /// Room for one panel's sums, in whole tiles.
    sums: &'a mut [f32],
    results: &'a mut [f32],
}

impl<const BYTES: bool> Kernel for Product<'_, BYTES> {
    #[inline(always)]
    unsafe fn run<V: Vector, const VECTORS: usize>(mut self) {
        let Matrix { depth, ref panels, ref bias, ref rounded, .. } = *self.matrix;
        let (rows, width) = (self.results.len() / bias.len(), VECTORS * V::LANES);
        let starts = rounded.as_ref().map_or(bias, |rounded| &rounded.starts);
        let step = depth.div_ceil(depth.div_ceil(PIECE / width));
        // Each tile asks for its share of the next piece, which comes from main memory.
        let share = (step * width).div_ceil(rows.div_ceil(ROWS)).next_multiple_of(MOST_LANES);
        for (panel, column) in panels.chunks_exact(depth * width).zip((0..).step_by(width)) {
            for (piece, word) in panel.chunks(step * width).zip((0..).step_by(step)) {
                let start = if word == 0 { Start::Row(starts[column..].as_ptr()) } else { Start::Sums };
                let mut ahead = piece.as_ptr_range().end;
                for row in (0..rows).step_by(ROWS) {
                    for _ in 0..share / MOST_LANES {
                        V::prefetch(ahead);
                        ahead = ahead.wrapping_add(MOST_LANES);
                    }
                    let is_last = word + step >= depth;
                    for within in (0..ROWS).filter(|_| is_last) {
                        let results =
                            self.results.as_ptr().wrapping_add((row + within) * bias.len() + column);
                        (0..width).step_by(MOST_LANES).for_each(|at| V::prefetch(results.wrapping_add(at)));
                    }
                    let first = self.words[row * depth + word..].as_ptr();
                    let left =
                        Left { start: first, row_step: depth, word_step: 1, rows: ROWS.min(rows - row) };
                    // With one piece, every tile can use the same place.
                    let place = if step == depth { 0 } else { row * width };
                    let sums = self.sums[place..][..ROWS * width].as_mut_ptr();
                    // SAFETY: the caller vouches for `V`, and `apply` for the sizes.
                    unsafe {
                        tile::multiply::<V, VECTORS, BYTES>(
                            left,
                            piece.as_ptr(),
                            piece.len() / width,
                            start,
                            sums,
                        );
                        if is_last {
                            for within in 0..left.rows {
                                self.finish::<V, VECTORS>(sums.add(within * width), row + within, column);
                            }
                        }
                    }
                }
            }
        }
    }
}

impl<const BYTES: bool> Product<'_, BYTES> {
    /// From one row of a tile's sums to its results.
    #[inline(always)]
    unsafe fn finish<V: Vector, const VECTORS: usize>(
        &mut self,
        sums: *const f32,
        row: usize,
        column: usize,
    ) {
        let Matrix { bias, rounded, .. } = self.matrix;
        let results = self.results[row * bias.len() + column..][..VECTORS * V::LANES].as_mut_ptr();
        for at in (0..VECTORS).map(|vector| vector * V::LANES) {
            // SAFETY: the caller's, and the bias and the scales are padded to whole panels.
            unsafe {
                let mut result = V::load(sums.add(at));
                if BYTES && let Some(Rounded { scales, .. }) = rounded {
                    let scale = V::load(scales.as_ptr().add(column + at)).mul(V::splat(self.scales[row]));
                    result =
                        result.integers_to_floats().mul_add(scale, V::load(bias.as_ptr().add(column + at)));
                }
                if self.then == Then::Gelu {
                    result = result.gelu();
                }
                result.store(results.add(at));
            }
        }
    }
}
