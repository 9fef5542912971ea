//! How each family tells attention where its tokens are.
//!
//! A table "by distance" has a column for each distance from a query to a key, with 0 in the middle.

use std::sync::Arc;

use anyhow::{Result, ensure};
use tch::{Device, Kind, Tensor};

use super::layer::names;
use crate::config::{Config, Family, Shape};
use crate::hardware::Hardware;
use crate::parts::{Norm, Shared};
use crate::weights::Weights;

/// Of one layer.
pub enum Positions {
    /// They are in the embeddings.
    Absolute,
    /// MPNet's bias for each head, by distance.
    Bias(Arc<Shared>),
    /// DeBERTa's.
    Disentangled(Disentangled),
    /// ModernBERT's, and how far the layer sees to either side.
    Rotary(Arc<Rotary>, Option<i64>),
}

/// A token's query meets the key of its distance from another token, and its key meets the query of that distance.
pub struct Disentangled {
    /// The bucket, by distance.
    buckets: Arc<Shared>,
    /// Each is heads by buckets by features.
    keys: Option<Shared>,
    queries: Option<Shared>,
}

/// The cosines and the sines, each as places by 1 by half of a head's features.
pub struct Rotary([Shared; 2]);

impl Positions {
    /// For each layer of a model that takes `limit` tokens.
    pub fn load(shape: Shape, config: &Config, weights: &Weights, limit: i64) -> Result<Vec<Self>> {
        let (layers, hardware) = (0..shape.layers as usize, weights.hardware);
        let distances = Tensor::arange_start(1 - limit, limit, (Kind::Int64, Device::Cpu));
        match shape.family {
            Family::Deberta if config.get("relative_attention", false)? => {
                Disentangled::load(shape, config, weights, &distances)
            }
            Family::ModernBert => {
                let size = config.get("hidden_size", 768)? / shape.heads;
                let rotary = |local| {
                    anyhow::Ok(Arc::new(Rotary::new(Rotary::base(config, local)?, size, limit, hardware)))
                };
                let (global, local, reach) =
                    (rotary(false)?, rotary(true)?, config.get("local_attention", 128)? / 2);
                let period = config.get("global_attn_every_n_layers", 3_usize)?.max(1);
                let is_local = |index: usize| match config.raw("layer_types")[index].as_str() {
                    Some(kind) => kind == "sliding_attention",
                    None => !index.is_multiple_of(period),
                };
                let layer = |index| match is_local(index) {
                    true => Self::Rotary(Arc::clone(&local), Some(reach)),
                    false => Self::Rotary(Arc::clone(&global), None),
                };
                Ok(layers.map(layer).collect())
            }
            Family::MpNet => {
                let far = distances.abs();
                // 16 buckets to each side: 8 of one distance each, and 8 that grow up to a distance of 128.
                let grown = ((far.clamp_min(8).to_kind(Kind::Float) / 8).log() / 16_f64.ln() * 8)
                    .to_kind(Kind::Int64);
                let buckets = far.where_self(&far.lt(8), &(grown + 8).clamp_max(15)) + distances.gt(0) * 16;
                let table = weights.cast("encoder.relative_attention_bias.weight", hardware.kind)?;
                let table = Arc::new(Shared::from(
                    table.f_index_select(0, &buckets.to(hardware.device))?.tr().contiguous(),
                ));
                Ok(layers.map(|_| Self::Bias(Arc::clone(&table))).collect())
            }
            _ => Ok(layers.map(|_| Self::Absolute).collect()),
        }
    }

    /// How many products add up to a score.
    pub fn terms(&self) -> i64 {
        match self {
            Self::Disentangled(own) => 1 + i64::from(own.keys.is_some()) + i64::from(own.queries.is_some()),
            _ => 1,
        }
    }

    /// What is added to the scores. Both tensors are inputs by heads by places by features.
    pub fn bias(&self, queries: &Tensor, keys: &Tensor, scale: f64) -> Option<Tensor> {
        let length = queries.size()[2];
        match self {
            Self::Bias(table) => {
                Some(within(table, length).unfold(1, length, 1).flip(1).contiguous().unsqueeze(0))
            }
            Self::Disentangled(own) => own.bias(queries, keys, scale),
            Self::Rotary(_, Some(reach)) if length > reach + 1 => {
                let none =
                    Tensor::full([length, length], f64::NEG_INFINITY, (queries.kind(), queries.device()));
                Some((none.triu(reach + 1) + none.tril(-reach - 1)).view([1, 1, length, length]))
            }
            Self::Absolute | Self::Rotary(..) => None,
        }
    }
}

/// The part of a table by distance that an input of this length needs.
fn within(table: &Tensor, length: i64) -> Tensor {
    let middle = table.size()[table.dim() - 1] / 2;
    table.narrow(-1, middle + 1 - length, 2 * length - 1)
}

impl Disentangled {
    fn load(shape: Shape, config: &Config, weights: &Weights, distances: &Tensor) -> Result<Vec<Positions>> {
        let farthest = match config.get("max_relative_positions", -1)? {
            ..1 => config.get("max_position_embeddings", 512)?,
            given => given,
        };
        // DeBERTa counts from the key to the query.
        let (mut buckets, mut span) = (distances.neg(), farthest);
        if let count @ 1.. = config.get("position_buckets", -1_i64)? {
            let (far, near) = (distances.abs(), count / 2);
            let whole = Tensor::from(((farthest - 1) as f64 / near as f64) as f32).log();
            let grown =
                ((far.clamp_min(near).to_kind(Kind::Float) / near).log() / whole * (near - 1)).ceil() + near;
            buckets = buckets.where_self(&far.le(near), &(grown.to_kind(Kind::Int64) * buckets.sign()));
            span = count;
        }
        let buckets =
            Arc::new(Shared::from((buckets + span).clamp(0, 2 * span - 1).to(weights.hardware.device)));

        let kind = weights.hardware.kind;
        let mut vectors = weights.cast("encoder.rel_embeddings.weight", kind)?.f_narrow(0, 0, 2 * span)?;
        // These two are lists, or names with bars between them.
        let mentions = |key: &str, name: &str| config.raw(key).to_string().to_lowercase().contains(name);
        if mentions("norm_rel_ebd", "layer_norm") {
            vectors = Norm::load(weights, "encoder.LayerNorm", shape.epsilon)?.apply(&vectors);
        }
        let shares_layers = config.get("share_att_key", false)?;
        let project = |term: &str, name: &str| {
            let name = if shares_layers { name.to_owned() } else { name.replace(".self.", ".self.pos_") };
            let projected = || {
                let (matrix, bias) = weights.layer(&name, kind)?;
                let by_head = vectors.f_linear(&matrix, bias)?.f_view([2 * span, shape.heads, -1])?;
                anyhow::Ok(Shared::from(by_head.transpose(0, 1).contiguous()))
            };
            mentions("pos_att_type", term).then(projected).transpose()
        };
        let layer = |index| {
            let ([query, key, _], _) = names(shape.family, index);
            let (keys, queries) = (project("c2p", &key)?, project("p2c", &query)?);
            Ok(Positions::Disentangled(Self { buckets: Arc::clone(&buckets), keys, queries }))
        };
        (0..shape.layers as usize).map(layer).collect()
    }

    fn bias(&self, queries: &Tensor, keys: &Tensor, scale: f64) -> Option<Tensor> {
        let (count, heads, length) = (queries.size()[0], queries.size()[1], queries.size()[2]);
        // Each token's product with the vector of each distance, and of those the ones that lead to a token.
        let products = |tokens: &Tensor, vectors: &Tensor, buckets: &Tensor| {
            let vectors = vectors.index_select(1, buckets) * scale;
            let all = tokens.transpose(0, 1).flatten(1, 2).bmm(&vectors.transpose(1, 2));
            let width = 2 * length - 1;
            let steps = [length * width, count * length * width, width - 1, 1];
            all.contiguous().as_strided([count, heads, length, length], steps, length - 1)
        };
        let buckets = within(&self.buckets, length);
        let of_queries = self.keys.as_ref().map(|own| products(queries, own, &buckets));
        let of_keys = self.queries.as_ref().map(|own| products(keys, own, &buckets.flip(0)).transpose(2, 3));
        of_queries.into_iter().chain(of_keys).reduce(|a, b| a + b).map(|bias| bias.contiguous())
    }
}

impl Rotary {
    /// Of the wavelengths, in the layers that see only nearby tokens or in the others.
    pub fn base(config: &Config, local: bool) -> Result<f64> {
        let newer =
            &config.raw("rope_parameters")[if local { "sliding_attention" } else { "full_attention" }];
        let is_plain = newer["rope_type"].as_str().is_none_or(|kind| kind == "default");
        ensure!(is_plain && config.raw("rope_scaling").is_null(), "its rotary positions are scaled");
        let global = config.get("global_rope_theta", 160_000.0)?;
        // transformers 4 reads a null there as the global one.
        let unset = if config.has("local_rope_theta") { global } else { 10_000.0 };
        let older = if local { config.get("local_rope_theta", unset)? } else { global };
        Ok(newer["rope_theta"].as_f64().unwrap_or(older))
    }

    /// In 32 bits, as transformers works them out: a far place's angle shows the rounding.
    fn new(base: f64, size: i64, limit: i64, hardware: Hardware) -> Self {
        let floats = (Kind::Float, Device::Cpu);
        let rates =
            Tensor::pow_scalar(base, &(Tensor::arange_start_step(0, size, 2, floats) / size)).reciprocal();
        let angles = Tensor::arange(limit, floats).outer(&rates).unsqueeze(1);
        Self(
            [angles.cos(), angles.sin()].map(|table| table.to(hardware.device).to_kind(hardware.kind).into()),
        )
    }

    /// Turns vectors in place. They are tokens by heads by features.
    pub fn turn(&self, vectors: Tensor, places: &Tensor) {
        let [cosines, sines] = self.0.each_ref().map(|table| table.index_select(0, places));
        let half = cosines.size()[2];
        let [mut first, mut second] = [0, half].map(|start| vectors.narrow(2, start, half));
        let (from_first, from_second) = (&first * &sines, &second * &sines);
        first *= &cosines;
        first -= from_second;
        second *= &cosines;
        second += from_first;
    }
}
