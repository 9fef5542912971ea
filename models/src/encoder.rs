//! The transformer that turns tokens into hidden states. Knows nothing of the heads on top of it.

use anyhow::Result;
use tch::Tensor;

use crate::batch::{self, Batch};
use crate::config::{Family, Shape};
use crate::hardware::Hardware;
use crate::layer::{LastLayer, Layer};
use crate::parts::Norm;
use crate::protocol::Outcome;
use crate::tokenizer::Tokens;
use crate::weights::Weights;

pub struct Encoder {
    pub words: Tensor,
    positions: Tensor,
    /// DistilBERT has none.
    segments: Option<Tensor>,
    norm: Norm,
    layers: Vec<Layer>,
    last: LastLayer,
    pub shape: Shape,
    pub hardware: Hardware,
    /// The most tokens that it has positions for.
    pub limit: usize,
}

// SAFETY: its tensors are only read, which libtorch allows from any thread.
unsafe impl Sync for Encoder {}

impl Encoder {
    pub fn load(shape: Shape, weights: &Weights) -> Result<Self> {
        let table = |name| weights.tensor(&format!("embeddings.{name}_embeddings.weight"));
        // RoBERTa counts positions from 2.
        let first = if shape.family == Family::Roberta { 2 } else { 0 };
        let positions = table("position")?.f_slice(0, first, None, 1)?;
        Ok(Self {
            words: table("word")?,
            limit: positions.size2()?.0 as usize,
            positions,
            segments: (shape.family != Family::DistilBert).then(|| table("token_type")).transpose()?,
            norm: Norm::load(weights, "embeddings.LayerNorm", shape.epsilon)?,
            layers: (0..shape.layers - 1)
                .map(|index| Layer::load(shape, weights, index))
                .collect::<Result<_>>()?,
            last: LastLayer::load(shape, weights)?,
            shape,
            hardware: weights.hardware,
        })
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
        self.advance(self.embed(batch), 0..self.depth(), batch)
    }

    /// The last layer's state of each input's focus.
    pub fn focus(&self, batch: &Batch) -> Tensor {
        self.focus_from(self.embed(batch), 0, batch)
    }

    /// Each token's state after `depth` layers and, if wanted, what [`focus`](Self::focus) gives.
    pub fn states_at(&self, depth: usize, with_focus: bool, batch: &Batch) -> (Tensor, Option<Tensor>) {
        let shared = depth.min(self.layers.len());
        let states = self.advance(self.embed(batch), 0..shared, batch);
        let focus = with_focus.then(|| self.focus_from(states.shallow_clone(), shared, batch));
        (self.advance(states, shared..depth, batch), focus)
    }

    pub fn depth(&self) -> usize {
        self.layers.len() + 1
    }

    fn embed(&self, batch: &Batch) -> Tensor {
        let mut sum = self.words.index_select(0, &batch.column(|input, at| input.ids[at]));
        if let Some(segments) = &self.segments {
            let paired = self.shape.family == Family::Bert;
            sum += segments.index_select(0, &batch.column(|input, at| (paired && at >= input.second).into()));
        }
        sum += self.positions.index_select(0, &batch.column(|_, at| at as i64));
        self.norm.apply(&sum.to_kind(self.hardware.kind))
    }

    fn advance(&self, states: Tensor, layers: std::ops::Range<usize>, batch: &Batch) -> Tensor {
        layers.fold(states, |states, index| {
            self.layers.get(index).unwrap_or(&self.last.whole).apply(&states, batch)
        })
    }

    fn focus_from(&self, states: Tensor, depth: usize, batch: &Batch) -> Tensor {
        self.last.apply_at_focus(&self.advance(states, depth..self.layers.len(), batch), batch)
    }
}
