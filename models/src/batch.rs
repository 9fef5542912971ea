//! Laying inputs end to end, with no padding. Knows nothing of tasks.
//!
//! All but attention treats each token alone, so a batch is one table with a row for each token. libtorch's
//! attention takes a group of inputs at a time: those of one length, or on a GPU, where each call has its price,
//! those of like length with padding.

use std::ops::Range;

use anyhow::Result;
use rayon::prelude::*;
use tch::{Device, Kind, Tensor};

use crate::hardware::Hardware;
use crate::protocol::Outcome;
use crate::tokenizer::Tokens;

/// A smaller batch spends its time reading the weights, and on a GPU launching kernels.
const FEWEST_TOKENS: usize = 32;
const FEWEST_TOKENS_ON_GPU: usize = 4096;

pub struct Batch<'a> {
    /// Shortest first.
    pub inputs: Vec<&'a Tokens>,
    /// Where each input stands in the request.
    pub positions: Vec<usize>,
    /// The rows of each input.
    pub rows: Vec<Range<i64>>,
    pub groups: Vec<Group>,
    /// Each token's place in its input.
    pub places: Tensor,
    device: Device,
}

pub struct Group {
    pub first_input: i64,
    first_row: i64,
    pub count: i64,
    /// Of its longest input.
    pub length: i64,
    padding: Option<Padding>,
}

struct Padding {
    /// The row for each place of each input. Its last token fills the places beyond its end.
    rows: Tensor,
    /// The places that hold a token of their own.
    real: Tensor,
    mask: Tensor,
}

/// How several rows become one, by the numbers of libtorch's `embedding_bag`.
#[derive(Clone, Copy)]
pub enum Pool {
    Sum = 0,
    Mean = 1,
    Max = 2,
}

impl Group {
    fn new(first_input: usize, inputs: &[Range<i64>], hardware: Hardware) -> Self {
        let lengths = || inputs.iter().map(|rows| rows.end - rows.start);
        let (count, length) = (inputs.len() as i64, lengths().max().unwrap_or(0));
        let padding = lengths().any(|own| own < length).then(|| {
            let rows =
                inputs.iter().flat_map(|rows| (0..length).map(|at| (rows.start + at).min(rows.end - 1)));
            let real = lengths().zip(0..).flat_map(|(own, input)| input * length..input * length + own);
            // CUDA's attention copies a mask whose rows are not a multiple of 16 apart.
            let width = (length as usize).next_multiple_of(16) as i64;
            let mask = lengths()
                .flat_map(|own| (0..width).map(move |at| if at < own { 0.0 } else { f32::NEG_INFINITY }));
            let mask =
                Tensor::from_slice(&mask.collect::<Vec<_>>()).to(hardware.device).to_kind(hardware.kind);
            Padding {
                rows: column(rows, hardware.device),
                real: column(real, hardware.device),
                mask: mask.view([count, 1, 1, width]).narrow(3, 0, length),
            }
        });
        Self { first_input: first_input as i64, first_row: inputs[0].start, count, length, padding }
    }

    /// Its part of a table of the batch's tokens, as inputs by places by features.
    pub fn of(&self, table: &Tensor) -> Tensor {
        let rows = match &self.padding {
            Some(padding) => table.index_select(0, &padding.rows),
            None => table.narrow(0, self.first_row, self.count * self.length),
        };
        rows.view([self.count, self.length, -1])
    }

    /// From inputs by places back to a row for each token.
    pub fn tokens(&self, places: &Tensor) -> Tensor {
        let rows = places.reshape([self.count * self.length, -1]);
        match &self.padding {
            Some(padding) => rows.index_select(0, &padding.real),
            None => rows,
        }
    }

    /// What attention adds to its scores, as inputs by 1 by 1 by places: 0, and for padding minus infinity.
    pub fn mask(&self) -> Option<&Tensor> {
        self.padding.as_ref().map(|padding| &padding.mask)
    }
}

impl<'a> Batch<'a> {
    fn new(all: &'a [Tokens], positions: &[usize], hardware: Hardware) -> Self {
        let inputs: Vec<_> = positions.iter().map(|&position| &all[position]).collect();
        let next = |end: &mut i64, input: &&Tokens| {
            Some(std::mem::replace(end, *end + input.ids.len() as i64)..*end)
        };
        let rows: Vec<_> = inputs.iter().scan(0, next).collect();
        let (mut groups, mut first) = (Vec::new(), 0);
        while let Some(shortest) = inputs.get(first).map(|input| input.ids.len()) {
            let longest = match hardware.device {
                _ if !hardware.padded => shortest,
                Device::Cpu => shortest + shortest / 4 + 2,
                _ => 2 * shortest + 64,
            };
            let count = inputs[first..].partition_point(|input| input.ids.len() <= longest);
            groups.push(Group::new(first, &rows[first..first + count], hardware));
            first += count;
        }
        let places = column(rows.iter().flat_map(|rows| 0..rows.end - rows.start), hardware.device);
        Self { inputs, positions: positions.to_vec(), rows, groups, places, device: hardware.device }
    }

    /// A number for each token, from its input and its place there.
    pub fn column(&self, cell: impl Fn(&Tokens, usize) -> i64) -> Tensor {
        let cell = &cell;
        let cells = self.inputs.iter().flat_map(|input| (0..input.ids.len()).map(move |at| cell(input, at)));
        column(cells, self.device)
    }

    /// The row of one token of each input.
    pub fn rows_at(&self, place: impl Fn(&Tokens) -> usize) -> Tensor {
        let rows = self.rows.iter().zip(&self.inputs).map(|(rows, input)| rows.start + place(input) as i64);
        column(rows, self.device)
    }

    /// A row of 32-bit floats for each range of a table's rows, all from one kernel.
    pub fn pool(&self, table: &Tensor, ranges: &[Range<i64>], pool: Pool) -> Tensor {
        let rows = column(ranges.iter().cloned().flatten(), self.device);
        let starts =
            ranges.iter().scan(0, |end, rows| Some(std::mem::replace(end, *end + rows.end - rows.start)));
        let (table, starts) = (table.to_kind(Kind::Float), column(starts, self.device));
        Tensor::embedding_bag(&table, &rows, &starts, false, pool as i64, false, None::<Tensor>, false).0
    }
}

fn column(cells: impl Iterator<Item = i64>, device: Device) -> Tensor {
    Tensor::from_slice(&cells.collect::<Vec<_>>()).to(device)
}

/// What `work` gives for each input of each batch, in the inputs' order. One of over `limit` tokens is refused.
pub fn run<T: Send>(
    inputs: &[Tokens],
    limit: usize,
    hardware: Hardware,
    work: impl Fn(&Batch) -> Result<Vec<T>> + Sync,
) -> Result<Vec<Outcome<T>>> {
    let lengths: Vec<_> = inputs.iter().map(|input| input.ids.len()).collect();
    share_out(&lengths, limit, hardware.tokens_per_batch(), hardware, |positions| {
        work(&Batch::new(inputs, positions, hardware))
    })
}

/// The same for inputs of these lengths, in batches of about `size` tokens. `work` gets their
/// positions, shortest first.
pub fn share_out<T: Send>(
    lengths: &[usize],
    limit: usize,
    size: usize,
    hardware: Hardware,
    work: impl Fn(&[usize]) -> Result<Vec<T>> + Sync,
) -> Result<Vec<Outcome<T>>> {
    let mut order: Vec<_> = (0..lengths.len()).filter(|&position| lengths[position] <= limit).collect();
    order.sort_by_key(|&position| lengths[position]);
    // Batches of like size, and as many for each thread, unless that would make them too small.
    let total: usize = order.iter().map(|&position| lengths[position]).sum();
    let fewest = if hardware.device.is_cuda() { FEWEST_TOKENS_ON_GPU } else { FEWEST_TOKENS };
    let count = total.div_ceil(size).next_multiple_of(hardware.batches_at_once()).min(total / fewest);
    let mut tokens = 0;
    let ends_batch = |&position: &usize| {
        let before = tokens * count / total;
        tokens += lengths[position];
        tokens * count / total > before
    };
    let batches: Vec<_> = order.split_inclusive(ends_batch).collect();
    let in_turn =
        if hardware.device.is_cuda() { batches.len().div_ceil(hardware.batches_at_once()) } else { 1 };
    let turns = batches.par_chunks(in_turn.max(1)).with_max_len(1);
    let results =
        turns.flat_map_iter(|turn| turn.iter().map(|batch| work(batch))).collect::<Result<Vec<_>>>()?;

    let refusal = |length| Err(format!("it has {length} tokens, and the model takes {limit}"));
    let mut outcomes: Vec<_> = lengths.iter().map(refusal).collect();
    order
        .iter()
        .zip(results.into_iter().flatten())
        .for_each(|(&position, result)| outcomes[position] = Ok(result));
    Ok(outcomes)
}
