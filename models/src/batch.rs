//! Grouping inputs into padded tensors. Knows nothing of tasks.

use std::collections::BTreeMap;

use tch::{Device, Tensor};

use crate::tokenizer::Tokens;

/// Each tensor is inputs by tokens.
pub struct Batch {
    /// Which input each row is.
    pub positions: Vec<usize>,
    pub ids: Tensor,
    pub segments: Tensor,
    /// 1 for a token, 0 for padding.
    pub mask: Tensor,
}

/// The batches for all inputs of at most `limit` tokens, shortest first.
///
/// How far an input is padded depends on its own length alone. Padding to the longest of a batch
/// would let an input's neighbours change its last digits, and with them a near tie.
pub fn batches(inputs: &[Tokens], limit: usize, padding: i64, device: Device) -> Vec<Batch> {
    // A CPU pays for every token and wants a batch that fits its cache; a GPU wants few, large ones.
    let (step, tokens_per_batch) = if device.is_cuda() { (16, 16_384) } else { (2, 512) };
    let mut by_width = BTreeMap::<usize, Vec<usize>>::new();
    for (position, input) in inputs.iter().enumerate().filter(|(_, input)| input.ids.len() <= limit) {
        by_width.entry(input.ids.len().next_multiple_of(step).min(limit)).or_default().push(position);
    }
    let batch = |width: usize, positions: &[usize]| {
        let table = |cell: &dyn Fn(&Tokens, usize) -> i64| {
            let cells =
                positions.iter().flat_map(|&p| (0..width).map(move |column| cell(&inputs[p], column)));
            Tensor::from_slice(&cells.collect::<Vec<_>>()).view([-1, width as i64]).to(device)
        };
        Batch {
            positions: positions.to_vec(),
            ids: table(&|input, column| input.ids.get(column).copied().unwrap_or(padding)),
            segments: table(&|input, column| (input.second..input.ids.len()).contains(&column).into()),
            mask: table(&|input, column| (column < input.ids.len()).into()),
        }
    };
    let groups = by_width.iter().flat_map(|(&width, positions)| {
        positions.chunks((tokens_per_batch / width).max(1)).map(move |chunk| (width, chunk))
    });
    groups.map(|(width, positions)| batch(width, positions)).collect()
}
