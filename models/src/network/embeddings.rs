//! From token ids to the states that the first layer gets.

use anyhow::Result;
use tch::{Kind, Tensor};

use crate::batch::Batch;
use crate::config::{Config, Family, Shape};
use crate::parts::{Dense, Norm, Shared};
use crate::weights::Weights;

pub struct Embeddings {
    pub words: Shared,
    positions: Option<Shared>,
    segments: Option<Shared>,
    norm: Norm,
    /// If they are narrower than the layers, DeBERTa widens them before the norm, and ELECTRA after it.
    before_norm: Option<Dense>,
    after_norm: Option<Dense>,
    kind: Kind,
    /// The most tokens that it has positions for.
    pub limit: usize,
}

impl Embeddings {
    pub fn load(shape: Shape, config: &Config, weights: &Weights) -> Result<Self> {
        let table = |name| weights.tensor(&format!("embeddings.{name}_embeddings.weight"));
        let dense =
            |name| weights.has(&format!("{name}.weight")).then(|| Dense::load(weights, name)).transpose();
        let first_position = match shape.family {
            Family::Deberta if !config.get("position_biased_input", true)? => None,
            Family::ModernBert => None,
            Family::MpNet => Some(2),
            Family::Roberta => Some(config.get("pad_token_id", 1)? + 1),
            _ => Some(0),
        };
        let positions =
            first_position.map(|first| anyhow::Ok(table("position")?.f_slice(0, first, None, 1)?));
        let positions = positions.transpose()?;
        let has_segments = match shape.family {
            Family::Deberta => config.get("type_vocab_size", 0)? > 0,
            family => matches!(family, Family::Bert | Family::Electra | Family::Roberta),
        };
        let (words, norm, longest) = match shape.family {
            Family::ModernBert => ("tok", "embeddings.norm", 8192),
            _ => ("word", "embeddings.LayerNorm", 512),
        };
        Ok(Self {
            words: table(words)?.into(),
            limit: match &positions {
                Some(positions) => positions.size2()?.0 as usize,
                None => config.get("max_position_embeddings", longest)?,
            },
            positions: positions.map(Shared::from),
            segments: has_segments.then(|| table("token_type")).transpose()?.map(Shared::from),
            norm: Norm::load(weights, norm, shape.epsilon)?,
            before_norm: dense("embeddings.embed_proj")?,
            after_norm: dense("embeddings_project")?,
            kind: weights.hardware.kind,
        })
    }

    pub fn apply(&self, batch: &Batch) -> Tensor {
        let mut sum = self.words.index_select(0, &batch.column(|input, at| input.ids[at]));
        if let Some(segments) = &self.segments {
            let paired = segments.size()[0] > 1;
            sum += segments.index_select(0, &batch.column(|input, at| (paired && at >= input.second).into()));
        }
        if let Some(positions) = &self.positions {
            sum += positions.index_select(0, &batch.places);
        }
        let widen =
            |rows: Tensor, dense: &Option<Dense>| dense.iter().fold(rows, |rows, dense| dense.apply(&rows));
        widen(self.norm.apply(&widen(sum.to_kind(self.kind), &self.before_norm)), &self.after_norm)
    }
}
