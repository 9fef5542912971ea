//! BART as a reader, which rust-bert runs: its decoder is given the encoder's own text, one token late.

use anyhow::Result;
use rust_bert::bart::{BartConfig, BartModel};
use tch::nn::VarStore;
use tch::{Kind, Tensor};

use super::fill_store;
use crate::batch::Batch;
use crate::config::Config;
use crate::parts::join;
use crate::weights::Weights;

/// rust-bert makes the decoder's mask by counting in the states' own type, and bf16 counts no further.
const LIMIT_AT_BF16: i64 = 256;

pub struct Bart {
    network: BartModel,
    start: i64,
    pub limit: usize,
}

// SAFETY: its tensors are only read, which libtorch allows from any thread.
unsafe impl Sync for Bart {}

impl Bart {
    pub fn config(config: &Config) -> Result<BartConfig> {
        let (output_past, output_attentions, output_hidden_states) = (Some(false), None, None);
        Ok(BartConfig { output_past, output_attentions, output_hidden_states, ..config.with_defaults()? })
    }

    pub fn load(config: &Config, weights: &Weights) -> Result<Self> {
        let real = Self::config(config)?;
        // rust-bert fills a new network with random numbers, so all that it does not take a size from is made tiny.
        let tiny = BartConfig { vocab_size: 2, encoder_ffn_dim: 1, decoder_ffn_dim: 1, ..real.clone() };
        let store = VarStore::new(weights.hardware.device);
        let network = BartModel::new(store.root(), &tiny);
        fill_store(store, weights, |name| name)?;
        let countable = if weights.hardware.kind == Kind::BFloat16 { LIMIT_AT_BF16 } else { i64::MAX };
        let limit = real.max_position_embeddings.min(countable) as usize;
        Ok(Self { network, start: real.decoder_start_token_id.unwrap_or(2), limit })
    }

    /// The decoder's last state of each token.
    pub fn states(&self, batch: &Batch) -> Tensor {
        let ids = batch.column(|input, at| input.ids[at]);
        let late = batch.column(|input, at| at.checked_sub(1).map_or(self.start, |before| input.ids[before]));
        join(batch.groups.iter().map(|group| {
            let [ids, late] = [&ids, &late].map(|column| group.of(column).squeeze_dim(2));
            let mask = group.mask().map(|mask| mask.eq(0.0).reshape([group.count, -1]));
            // Padding comes last, so the decoder's own mask hides it.
            let found =
                self.network.forward_t(Some(&ids), mask.as_ref(), Some(&late), None, None, None, false);
            group.tokens(&found.decoder_output)
        }))
    }
}
