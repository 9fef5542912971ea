//! One transformer layer, over a batch with no padding. Knows nothing of tokens or heads.

use anyhow::Result;
use tch::{Tensor, nn};

use crate::batch::Batch;
use crate::config::{Family, Shape};
use crate::parts::{Dense, Norm, with_enough_rows};
use crate::weights::Weights;

const BERT_NAMES: [&str; 8] = [
    "attention.self.query",
    "attention.self.key",
    "attention.self.value",
    "attention.output.dense",
    "attention.output.LayerNorm",
    "intermediate.dense",
    "output.dense",
    "output.LayerNorm",
];
const DISTILBERT_NAMES: [&str; 8] = [
    "attention.q_lin",
    "attention.k_lin",
    "attention.v_lin",
    "attention.out_lin",
    "sa_layer_norm",
    "ffn.lin1",
    "ffn.lin2",
    "output_layer_norm",
];

pub struct Layer {
    shape: Shape,
    query: Dense,
    key: Dense,
    value: Dense,
    mix: Dense,
    attention_norm: Norm,
    widen: Dense,
    narrow: Dense,
    output_norm: Norm,
}

/// The last layer, which can also work out one token of each input for a small part of the cost.
pub struct LastLayer {
    pub whole: Layer,
    key: nn::Linear,
    value: nn::Linear,
}

fn names(shape: Shape, index: i64) -> [String; 8] {
    match shape.family {
        Family::DistilBert => DISTILBERT_NAMES.map(|name| format!("transformer.layer.{index}.{name}")),
        Family::Bert | Family::Roberta => BERT_NAMES.map(|name| format!("encoder.layer.{index}.{name}")),
    }
}

impl Layer {
    pub fn load(shape: Shape, weights: &Weights, index: i64) -> Result<Self> {
        let [query, key, value, mix, attention_norm, widen, narrow, output_norm] = names(shape, index);
        Ok(Self {
            shape,
            query: Dense::load(weights, &query)?,
            key: Dense::load(weights, &key)?,
            value: Dense::load(weights, &value)?,
            mix: Dense::load(weights, &mix)?,
            attention_norm: Norm::load(weights, &attention_norm, shape.epsilon)?,
            widen: Dense::load(weights, &widen)?,
            narrow: Dense::load(weights, &narrow)?,
            output_norm: Norm::load(weights, &output_norm, shape.epsilon)?,
        })
    }

    pub fn apply(&self, states: &Tensor, batch: &Batch) -> Tensor {
        let tables = [&self.query, &self.key, &self.value].map(|dense| dense.apply(states));
        let attended = batch.groups.iter().map(|group| {
            let by_head = [group.count, group.length, self.shape.heads, -1];
            let [queries, keys, values] =
                tables.each_ref().map(|table| group.of(table).view(by_head).transpose(1, 2));
            attend(&queries, &keys, &values, None).transpose(1, 2).reshape([group.count * group.length, -1])
        });
        self.finish(&join(attended), states)
    }

    /// All that follows attention.
    fn finish(&self, attended: &Tensor, before: &Tensor) -> Tensor {
        let states = self.attention_norm.apply(&self.mix.apply(attended).g_add_(before));
        let wide = self.shape.activate(self.widen.apply(&states));
        self.output_norm.apply(&self.narrow.apply(&wide).g_add_(&states))
    }
}

impl LastLayer {
    pub fn load(shape: Shape, weights: &Weights) -> Result<Self> {
        let [_, key, value, ..] = names(shape, shape.layers - 1);
        Ok(Self {
            whole: Layer::load(shape, weights, shape.layers - 1)?,
            key: weights.linear(&key, weights.hardware.kind)?,
            value: weights.linear(&value, weights.hardware.kind)?,
        })
    }

    /// The state of each input's focus.
    ///
    /// No token's key or value is made. A query's product with the key `K x` is `(q K) x`, so the
    /// query is carried back through `K`; the key's bias is the same for all tokens and cancels. And
    /// a weighted mean of the values `V x` is `V` of the weighted mean of `x`.
    pub fn apply_at_focus(&self, states: &Tensor, batch: &Batch) -> Tensor {
        let (heads, features) = (self.whole.shape.heads, states.size()[1]);
        let size = features / heads;
        let per_head = |rows: &Tensor, matrices: Tensor| {
            with_enough_rows(rows, |rows| {
                rows.view([rows.size()[0], heads, -1])
                    .transpose(0, 1)
                    .bmm(&matrices)
                    .transpose(0, 1)
                    .flatten(1, 2)
            })
        };
        let focused = states.index_select(0, &batch.focus_rows());
        let probes = per_head(&self.whole.query.apply(&focused), self.key.ws.view([heads, size, features]));
        let means = batch.groups.iter().map(|group| {
            let probes = probes.narrow(0, group.first_input, group.count).view([-1, 1, heads, features]);
            let tokens = group.of(states).unsqueeze(1);
            attend(&probes, &tokens, &tokens, Some((size as f64).powf(-0.5))).reshape([group.count, -1])
        });
        let mut attended =
            per_head(&join(means), self.value.ws.view([heads, size, features]).transpose(1, 2));
        if let Some(bias) = &self.value.bs {
            attended += bias;
        }
        self.whole.finish(&attended, &focused)
    }
}

fn attend(queries: &Tensor, keys: &Tensor, values: &Tensor, scale: Option<f64>) -> Tensor {
    Tensor::scaled_dot_product_attention(queries, keys, values, None::<Tensor>, 0.0, false, scale, false)
}

/// One table under another.
pub fn join(tables: impl Iterator<Item = Tensor>) -> Tensor {
    match <[Tensor; 1]>::try_from(tables.collect::<Vec<_>>()) {
        Ok([only]) => only,
        Err(tables) => Tensor::cat(&tables, 0),
    }
}
