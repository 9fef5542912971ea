//! Laying inputs end to end, with no padding. Knows nothing of tasks.
//!
//! All but attention treats each token alone, so a batch is one table with a row for each token.
//! Attention takes the inputs of one length together.

use anyhow::Result;
use rayon::prelude::*;
use tch::{Device, Tensor};

use crate::hardware::Hardware;
use crate::protocol::Outcome;
use crate::tokenizer::Tokens;

/// A smaller batch spends its time reading the weights.
const FEWEST_TOKENS: usize = 32;

pub struct Batch<'a> {
    /// Shortest first.
    pub inputs: Vec<&'a Tokens>,
    /// Where each input stands in the request.
    pub positions: Vec<usize>,
    pub groups: Vec<Group>,
    device: Device,
}

/// The inputs of one length.
pub struct Group {
    pub first_input: i64,
    first_row: i64,
    pub count: i64,
    pub length: i64,
}

impl Group {
    /// Its part of a table of the batch's tokens, as inputs by tokens by features.
    pub fn of(&self, table: &Tensor) -> Tensor {
        table.narrow(0, self.first_row, self.count * self.length).view([self.count, self.length, -1])
    }
}

impl<'a> Batch<'a> {
    fn new(all: &'a [Tokens], positions: &[usize], device: Device) -> Self {
        let inputs: Vec<_> = positions.iter().map(|&position| &all[position]).collect();
        let (mut groups, mut first_input, mut first_row) = (Vec::new(), 0, 0);
        for alike in inputs.chunk_by(|a, b| a.ids.len() == b.ids.len()) {
            let (count, length) = (alike.len() as i64, alike[0].ids.len() as i64);
            groups.push(Group { first_input, first_row, count, length });
            first_input += count;
            first_row += count * length;
        }
        Self { inputs, positions: positions.to_vec(), groups, device }
    }

    /// A number for each token, from its input and its place there.
    pub fn column(&self, cell: impl Fn(&Tokens, usize) -> i64) -> Tensor {
        let cell = &cell;
        let cells = self.inputs.iter().flat_map(|input| (0..input.ids.len()).map(move |at| cell(input, at)));
        Tensor::from_slice(&cells.collect::<Vec<_>>()).to(self.device)
    }

    /// The row of each input's first token.
    pub fn starts(&self) -> impl Iterator<Item = i64> {
        self.groups
            .iter()
            .flat_map(|group| (0..group.count).map(|index| group.first_row + index * group.length))
    }

    /// The row of each input's [`Tokens::focus`].
    pub fn focus_rows(&self) -> Tensor {
        let rows = self.starts().zip(&self.inputs).map(|(start, input)| start + input.focus as i64);
        Tensor::from_slice(&rows.collect::<Vec<_>>()).to(self.device)
    }
}

/// What `work` gives for each input of each batch, in the inputs' order. One of over `limit` tokens is refused.
pub fn run<T: Send>(
    inputs: &[Tokens],
    limit: usize,
    hardware: Hardware,
    work: impl Fn(&Batch) -> Result<Vec<T>> + Sync,
) -> Result<Vec<Outcome<T>>> {
    let lengths: Vec<_> = inputs.iter().map(|input| input.ids.len()).collect();
    share_out(&lengths, limit, hardware.tokens_per_batch(), |positions| {
        work(&Batch::new(inputs, positions, hardware.device))
    })
}

/// The same for inputs of these lengths, in batches of about `size` tokens. `work` gets their
/// positions, shortest first.
pub fn share_out<T: Send>(
    lengths: &[usize],
    limit: usize,
    size: usize,
    work: impl Fn(&[usize]) -> Result<Vec<T>> + Sync,
) -> Result<Vec<Outcome<T>>> {
    let mut order: Vec<_> = (0..lengths.len()).filter(|&position| lengths[position] <= limit).collect();
    order.sort_by_key(|&position| lengths[position]);
    // Batches of like size, and as many for each thread, unless that would make them too small.
    let total: usize = order.iter().map(|&position| lengths[position]).sum();
    let count =
        total.div_ceil(size).next_multiple_of(rayon::current_num_threads()).min(total / FEWEST_TOKENS);
    let mut tokens = 0;
    let ends_batch = |&position: &usize| {
        let before = tokens * count / total;
        tokens += lengths[position];
        tokens * count / total > before
    };
    let batches: Vec<_> = order.split_inclusive(ends_batch).collect();
    let results = batches.par_iter().with_max_len(1).map(|batch| work(batch)).collect::<Result<Vec<_>>>()?;

    let refusal = |length| Err(format!("it has {length} tokens, and the model takes {limit}"));
    let mut outcomes: Vec<_> = lengths.iter().map(refusal).collect();
    order
        .iter()
        .zip(results.into_iter().flatten())
        .for_each(|(&position, result)| outcomes[position] = Ok(result));
    Ok(outcomes)
}
