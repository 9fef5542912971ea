//! An encoder's embeddings and layers, in order.

use std::ops::Range;

use anyhow::Result;
use rayon::prelude::*;
use tch::{Kind, Tensor};

use super::convolution::Convolution;
use super::embeddings::Embeddings;
use super::layer::{Layer, Shortcut};
use super::positions::Positions;
use crate::batch::{Batch, Pool};
use crate::config::{Config, Family, Shape};
use crate::parts::Norm;
use crate::weights::Weights;

pub struct Stack {
    pub embeddings: Embeddings,
    layers: Vec<Layer>,
    convolution: Option<Convolution>,
    /// For the last layer, if its attention knows nothing of positions.
    shortcut: Option<Shortcut>,
    final_norm: Option<Norm>,
    /// A classifier reads the mean of the tokens instead of the first.
    averages: bool,
    kind: Kind,
}

impl Stack {
    pub fn load(shape: Shape, config: &Config, weights: &Weights) -> Result<Self> {
        let embeddings = Embeddings::load(shape, config, weights)?;
        let positions = Positions::load(shape, config, weights, embeddings.limit as i64)?;
        // The shortcut's last digits may move with the batch, and rounding to bytes would magnify that.
        let is_plain = matches!(positions.last(), Some(Positions::Absolute)) && !weights.hardware.is_int8();
        // Laying out the weights is most of the start.
        let layers =
            positions.into_par_iter().enumerate().map(|(index, own)| Layer::load(shape, weights, index, own));
        let is_modern = shape.family == Family::ModernBert;
        Ok(Self {
            embeddings,
            layers: layers.collect::<Vec<_>>().into_iter().collect::<Result<_>>()?,
            convolution: Convolution::load(shape, config, weights)?,
            shortcut: is_plain.then(|| Shortcut::load(shape, weights)).transpose()?,
            final_norm: is_modern.then(|| Norm::load(weights, "final_norm", shape.epsilon)).transpose()?,
            averages: is_modern && config.raw("classifier_pooling") == "mean",
            kind: weights.hardware.kind,
        })
    }

    pub fn depth(&self) -> usize {
        self.layers.len()
    }

    /// The last layer's state of each input's focus.
    pub fn focus(&self, batch: &Batch) -> Tensor {
        self.focus_from(self.embeddings.apply(batch), 0, batch)
    }

    /// The row that a classifier reads of each input.
    pub fn summary(&self, batch: &Batch) -> Tensor {
        self.summary_from(self.embeddings.apply(batch), 0, batch)
    }

    /// Each token's state after `depth` layers and, if wanted, what [`summary`](Self::summary) gives.
    pub fn states_at(&self, depth: usize, with_summary: bool, batch: &Batch) -> (Tensor, Option<Tensor>) {
        let shared = depth.min(self.depth() - 1);
        let states = self.advance(self.embeddings.apply(batch), 0..shared, batch);
        let summary = with_summary.then(|| self.summary_from(states.shallow_clone(), shared, batch));
        (self.advance(states, shared..depth, batch), summary)
    }

    fn advance(&self, states: Tensor, layers: Range<usize>, batch: &Batch) -> Tensor {
        layers.fold(states, |before, index| {
            let layer = &self.layers[index];
            let mut states = layer.finish(&layer.attend(&before, batch), &before);
            if let Some(convolution) = self.convolution.as_ref().filter(|_| index == 0) {
                states = convolution.apply(&before, states, batch);
            }
            if index + 1 == self.depth() { self.close(states) } else { states }
        })
    }

    fn close(&self, states: Tensor) -> Tensor {
        self.final_norm.iter().fold(states, |states, norm| norm.apply(&states))
    }

    fn summary_from(&self, states: Tensor, depth: usize, batch: &Batch) -> Tensor {
        if !self.averages {
            return self.focus_from(states, depth, batch);
        }
        batch
            .pool(&self.advance(states, depth..self.depth(), batch), &batch.rows, Pool::Mean)
            .to_kind(self.kind)
    }

    /// The last layer works out no other token, unless a convolution needs them.
    fn focus_from(&self, states: Tensor, depth: usize, batch: &Batch) -> Tensor {
        let (rows, last) = (batch.rows_at(|input| input.focus), self.depth() - 1);
        if last == 0 && self.convolution.is_some() {
            return self.advance(states, 0..1, batch).index_select(0, &rows);
        }
        let states = self.advance(states, depth..last, batch);
        let focused = states.index_select(0, &rows);
        let attended = match &self.shortcut {
            Some(shortcut) => shortcut.attend(&focused, &states, batch),
            None => self.layers[last].attend(&states, batch).index_select(0, &rows),
        };
        self.close(self.layers[last].finish(&attended, &focused))
    }
}
