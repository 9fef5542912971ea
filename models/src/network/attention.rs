//! Self-attention, by the worker's own kernel where that knows enough of positions, and otherwise by libtorch's.

use kernels::Cpu;
use tch::{Device, Kind, Tensor};

use super::positions::Positions;
use crate::batch::Batch;
use crate::parts::{floats, floats_mut, join};

pub struct Attention {
    pub heads: i64,
    pub positions: Positions,
    pub cpu: Option<Cpu>,
}

impl Attention {
    /// A row of `table` is a token's query, key and value.
    pub fn apply(&self, table: Tensor, batch: &Batch) -> Tensor {
        let (rows, size) = (table.size()[0], table.size()[1] / (3 * self.heads));
        let mut reach = None;
        if let Positions::Rotary(rotary, own_reach) = &self.positions {
            rotary.turn(table.view([rows, -1, size]).narrow(1, 0, 2 * self.heads), &batch.places);
            reach = own_reach.map(|reach| reach as usize);
        }
        if let (Some(cpu), Positions::Absolute | Positions::Rotary(..)) = (self.cpu, &self.positions) {
            let lengths: Vec<_> = batch.inputs.iter().map(|input| input.ids.len()).collect();
            let mut results = Tensor::empty([rows, self.heads * size], (Kind::Float, Device::Cpu));
            let kernel = kernels::Attention { heads: self.heads as usize, size: size as usize, reach };
            kernel.apply(cpu, floats(&table), &lengths, floats_mut(&mut results));
            return results;
        }
        let scale = ((size * self.positions.terms()) as f64).powf(-0.5);
        join(batch.groups.iter().map(|group| {
            let parts = group.of(&table).view([group.count, group.length, 3, self.heads, size]);
            let [queries, keys, values] = [0, 1, 2].map(|part| parts.select(2, part).transpose(1, 2));
            let mask = group.mask().map(Tensor::shallow_clone);
            let bias =
                self.positions.bias(&queries, &keys, scale).into_iter().chain(mask).reduce(|a, b| a + b);
            group.tokens(&attend([&queries, &keys, &values], bias.as_ref(), scale).transpose(1, 2))
        }))
    }
}

pub fn attend([queries, keys, values]: [&Tensor; 3], bias: Option<&Tensor>, scale: f64) -> Tensor {
    Tensor::scaled_dot_product_attention(queries, keys, values, bias, 0.0, false, scale, false)
}
