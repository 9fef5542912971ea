//! The layer norm, with the sum that comes before it.

use crate::lanes::{Cpu, Kernel, Vector};

/// Sums are kept in this many parts, which the compiler turns into vectors.
const PARTS: usize = 32;

#[derive(Clone, Copy)]
pub struct Norm<'a> {
    pub weight: &'a [f32],
    pub bias: &'a [f32],
    pub epsilon: f32,
}

impl Norm<'_> {
    /// In place. `added` is first added to the table.
    pub fn apply(self, cpu: Cpu, table: &mut [f32], added: Option<&[f32]>) {
        assert!(self.weight.len() == self.bias.len() && table.len().is_multiple_of(self.weight.len()));
        assert!(added.is_none_or(|added| added.len() == table.len()));
        cpu.run(Normalize { norm: self, table, added });
    }
}

struct Normalize<'a> {
    norm: Norm<'a>,
    table: &'a mut [f32],
    added: Option<&'a [f32]>,
}

impl Kernel for Normalize<'_> {
    #[inline(always)]
    unsafe fn run<V: Vector, const VECTORS: usize>(self) {
        let Norm { weight, bias, epsilon } = self.norm;
        for (index, row) in self.table.chunks_exact_mut(weight.len()).enumerate() {
            if let Some(added) = self.added {
                row.iter_mut().zip(&added[index * weight.len()..]).for_each(|(x, added)| *x += added);
            }
            let centre = mean(row, |x| x);
            let scale = (mean(row, |x| (x - centre) * (x - centre)) + epsilon).sqrt().recip();
            for ((x, weight), bias) in row.iter_mut().zip(weight).zip(bias) {
                *x = (*x - centre) * scale * weight + bias;
            }
        }
    }
}

#[inline(always)]
fn mean(row: &[f32], of: impl Fn(f32) -> f32) -> f32 {
    let (mut parts, (chunks, rest)) = ([0.0; PARTS], row.as_chunks::<PARTS>());
    for chunk in chunks {
        parts.iter_mut().zip(chunk).for_each(|(part, &x)| *part += of(x));
    }
    for half in [16, 8, 4, 2, 1] {
        (0..half).for_each(|at| parts[at] += parts[at + half]);
    }
    rest.iter().fold(parts[0], |sum, &x| sum + of(x)) / row.len() as f32
}
