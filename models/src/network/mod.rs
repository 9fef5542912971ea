//! The transformer that turns tokens into hidden states. Knows nothing of the heads on top of it.

mod attention;
mod bart;
mod convolution;
mod embeddings;
mod layer;
mod positions;
mod stack;

use anyhow::{Result, bail};
use tch::Tensor;
use tch::nn::VarStore;

use self::bart::Bart;
use self::stack::Stack;
use crate::batch::{self, Batch};
use crate::config::{ADAPTER, Config, Family, Shape};
use crate::hardware::Hardware;
use crate::protocol::Outcome;
use crate::tokenizer::Tokens;
use crate::weights::Weights;

pub struct Encoder {
    body: Body,
    pub shape: Shape,
    pub hardware: Hardware,
    /// The most tokens that it takes.
    pub limit: usize,
}

enum Body {
    Stack(Box<Stack>),
    Bart(Box<Bart>),
}

impl Encoder {
    /// Fails if [`load`](Self::load) would for what the config says.
    pub fn check(shape: Shape, config: &Config) -> Result<()> {
        match shape.family {
            Family::Bart => Bart::config(config).map(drop),
            Family::ModernBert => {
                positions::Rotary::base(config, true).and(positions::Rotary::base(config, false)).map(drop)
            }
            _ => Ok(()),
        }
    }

    pub fn load(shape: Shape, config: &Config, weights: &Weights) -> Result<Self> {
        let (limit, body) = if shape.family == Family::Bart {
            let bart = Bart::load(config, weights)?;
            (bart.limit, Body::Bart(bart.into()))
        } else {
            let stack = Stack::load(shape, config, weights)?;
            (stack.embeddings.limit, Body::Stack(stack.into()))
        };
        Ok(Self { body, shape, hardware: weights.hardware, limit })
    }

    /// What `work` gives for each input that is short enough.
    pub fn run<T: Send>(
        &self,
        inputs: &[Tokens],
        work: impl Fn(&Batch) -> Result<Vec<T>> + Sync,
    ) -> Result<Vec<Outcome<T>>> {
        batch::run(inputs, self.limit, self.hardware, work)
    }

    /// The last layer's state of each token.
    pub fn states(&self, batch: &Batch) -> Tensor {
        match &self.body {
            Body::Stack(stack) => stack.states_at(stack.depth(), false, batch).0,
            Body::Bart(bart) => bart.states(batch),
        }
    }

    /// The row that a classifier reads of each input.
    pub fn summary(&self, batch: &Batch) -> Tensor {
        match &self.body {
            Body::Stack(stack) => stack.summary(batch),
            Body::Bart(bart) => {
                let last = batch.rows_at(|input| input.ids.len() - 1);
                bart.states(batch).index_select(0, &last)
            }
        }
    }

    /// For the tasks that look inside.
    pub fn stack(&self) -> Result<&Stack> {
        match &self.body {
            Body::Stack(stack) => Ok(stack),
            Body::Bart(_) => bail!("the worker cannot look inside a BART; choose an encoder, or {ADAPTER}"),
        }
    }
}

/// Gives one of rust-bert's networks a checkpoint's tensors, which replace its own whole. `source` names each there.
pub fn fill_store(mut store: VarStore, weights: &Weights, source: impl Fn(&str) -> &str) -> Result<()> {
    store.freeze();
    for (name, mut variable) in store.variables().into_iter().collect::<std::collections::BTreeMap<_, _>>() {
        variable.f_set_data(&weights.cast(source(&name), weights.hardware.kind)?)?;
    }
    Ok(())
}
