//! One transformer layer, over a batch with no padding. Knows nothing of tokens or heads.

use anyhow::Result;
use tch::Tensor;

use super::attention::{Attention, attend};
use super::positions::Positions;
use crate::batch::Batch;
use crate::config::{Family, Shape};
use crate::parts::{Activation, Dense, Norm, Shared, join, with_enough_rows};
use crate::weights::Weights;

pub struct Layer {
    /// Gives each token's query, key and value.
    project: Dense,
    attention: Attention,
    mix: Dense,
    widen: Dense,
    activation: Activation,
    narrow: Dense,
    wiring: Wiring,
}

enum Wiring {
    /// A norm follows each half of the layer.
    Bert { attention_norm: Norm, output_norm: Norm },
    /// A norm comes before each half, except at the very start, and the wide table is gated.
    Modern { attention_norm: Option<Norm>, wide_norm: Norm, gate: Dense },
}

/// Of the query, the key and the value; then of the mix, its norm, the wide layer, the narrow one and its norm.
pub fn names(family: Family, index: usize) -> ([String; 3], [String; 5]) {
    let bert = [
        "attention.output.dense",
        "attention.output.LayerNorm",
        "intermediate.dense",
        "output.dense",
        "output.LayerNorm",
    ];
    let (stack, projections, rest) = match family {
        Family::Deberta => ("encoder", ["self.query_proj", "self.key_proj", "self.value_proj"], bert),
        Family::DistilBert => (
            "transformer",
            ["q_lin", "k_lin", "v_lin"],
            ["attention.out_lin", "sa_layer_norm", "ffn.lin1", "ffn.lin2", "output_layer_norm"],
        ),
        Family::MpNet => (
            "encoder",
            ["attn.q", "attn.k", "attn.v"],
            ["attention.attn.o", "attention.LayerNorm", bert[2], bert[3], bert[4]],
        ),
        _ => ("encoder", ["self.query", "self.key", "self.value"], bert),
    };
    let layer = format!("{stack}.layer.{index}");
    (projections.map(|name| format!("{layer}.attention.{name}")), rest.map(|name| format!("{layer}.{name}")))
}

impl Layer {
    pub fn load(shape: Shape, weights: &Weights, index: usize, positions: Positions) -> Result<Self> {
        let attention = Attention { heads: shape.heads, positions, cpu: weights.hardware.cpu() };
        if shape.family == Family::ModernBert {
            return Self::load_modern(shape, weights, index, attention);
        }
        let (projections, [mix, attention_norm, widen, narrow, output_norm]) = names(shape.family, index);
        Ok(Self {
            project: Dense::fuse(weights, &projections)?,
            attention,
            mix: Dense::load(weights, &mix)?,
            widen: Dense::load(weights, &widen)?,
            activation: shape.activation,
            narrow: Dense::load(weights, &narrow)?,
            wiring: Wiring::Bert {
                attention_norm: Norm::load(weights, &attention_norm, shape.epsilon)?,
                output_norm: Norm::load(weights, &output_norm, shape.epsilon)?,
            },
        })
    }

    fn load_modern(shape: Shape, weights: &Weights, index: usize, attention: Attention) -> Result<Self> {
        let dense = |name| Dense::load(weights, &format!("layers.{index}.{name}"));
        let norm = |name| Norm::load(weights, &format!("layers.{index}.{name}"), shape.epsilon);
        let (matrix, bias) = weights.layer(&format!("layers.{index}.mlp.Wi"), weights.hardware.kind)?;
        let half = |which: usize| {
            let of = |whole: &Tensor| whole.chunk(2, 0).swap_remove(which);
            Dense::new(weights.hardware, of(&matrix), bias.as_ref().map(of))
        };
        Ok(Self {
            project: dense("attn.Wqkv")?,
            attention,
            mix: dense("attn.Wo")?,
            widen: half(0)?,
            activation: shape.activation,
            narrow: dense("mlp.Wo")?,
            wiring: Wiring::Modern {
                attention_norm: (index > 0).then(|| norm("attn_norm")).transpose()?,
                wide_norm: norm("mlp_norm")?,
                gate: half(1)?,
            },
        })
    }

    pub fn attend(&self, states: &Tensor, batch: &Batch) -> Tensor {
        let projected = match &self.wiring {
            Wiring::Modern { attention_norm: Some(norm), .. } => self.project.apply(&norm.apply(states)),
            _ => self.project.apply(states),
        };
        self.attention.apply(projected, batch)
    }

    /// All that follows attention, which treats each token alone.
    pub fn finish(&self, attended: &Tensor, before: &Tensor) -> Tensor {
        let mut mixed = self.mix.apply(attended);
        match &self.wiring {
            Wiring::Bert { attention_norm, output_norm } => {
                let states = attention_norm.of_sum(mixed, before);
                output_norm
                    .of_sum(self.narrow.apply(&self.widen.activated(&states, self.activation)), &states)
            }
            Wiring::Modern { wide_norm, gate, .. } => {
                let states = wide_norm.apply(&mixed.g_add_(before));
                let wide = self.widen.activated(&states, self.activation).g_mul_(&gate.apply(&states));
                mixed.g_add_(&self.narrow.apply(&wide))
            }
        }
    }
}

/// The last layer's attention for one token of each input, at a small part of the cost.
///
/// No token's key or value is made. A query's product with the key `K x` is `(q K) x`, so the
/// query is carried back through `K`; the key's bias is the same for all tokens and cancels. And
/// a weighted mean of the values `V x` is `V` of the weighted mean of `x`.
pub struct Shortcut {
    heads: i64,
    query: Dense,
    key: Shared,
    value: Shared,
    value_bias: Option<Shared>,
}

impl Shortcut {
    pub fn load(shape: Shape, weights: &Weights) -> Result<Self> {
        let ([query, key, value], _) = names(shape.family, shape.layers as usize - 1);
        let (value, value_bias) = weights.layer(&value, weights.hardware.kind)?;
        Ok(Self {
            heads: shape.heads,
            query: Dense::load(weights, &query)?,
            key: weights.layer(&key, weights.hardware.kind)?.0.into(),
            value: value.into(),
            value_bias: value_bias.map(Shared::from),
        })
    }

    /// `focused` has one row of `states` for each input.
    pub fn attend(&self, focused: &Tensor, states: &Tensor, batch: &Batch) -> Tensor {
        let (heads, features) = (self.heads, states.size()[1]);
        let size = self.key.size()[0] / heads;
        let per_head = |rows: &Tensor, matrices: Tensor| {
            with_enough_rows(rows, |rows| {
                rows.view([rows.size()[0], heads, -1])
                    .transpose(0, 1)
                    .bmm(&matrices)
                    .transpose(0, 1)
                    .flatten(1, 2)
            })
        };
        let probes = per_head(&self.query.apply(focused), self.key.view([heads, size, features]));
        let means = batch.groups.iter().map(|group| {
            let probes = probes.narrow(0, group.first_input, group.count).view([-1, 1, heads, features]);
            let tokens = group.of(states).unsqueeze(1);
            attend([&probes, &tokens, &tokens], group.mask(), (size as f64).powf(-0.5))
                .reshape([group.count, -1])
        });
        let attended = per_head(&join(means), self.value.view([heads, size, features]).transpose(1, 2));
        self.value_bias.iter().fold(attended, |attended, bias| attended + &**bias)
    }
}
