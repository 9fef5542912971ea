//! Question answering by a T5 model, which rust-bert runs, with greedy decoding.

use std::path::Path;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use rust_bert::t5::{LayerState, T5Config, T5ForConditionalGeneration};
use tch::nn::VarStore;
use tch::{Device, Kind, Tensor};

use crate::batch::share_out;
use crate::config::Config;
use crate::hardware::Hardware;
use crate::network::fill_store;
use crate::prompt::prompt;
use crate::protocol::{Outcome, Output, Question};
use crate::tokenizer::Vocabulary;
use crate::weights::Weights;

/// In tokens. T5's positions have no end, but its attention grows with the square of the length.
const LONGEST_PROMPT: usize = 2048;
const LONGEST_ANSWER: usize = 96;

pub struct Generator {
    network: T5ForConditionalGeneration,
    vocabulary: Vocabulary,
    hardware: Hardware,
    start: i64,
    end: i64,
    /// Of the logits.
    scale: f64,
}

/// An answer as far as it has got.
#[derive(Clone, Default)]
struct Draft {
    ids: Vec<i64>,
    log_probability: f64,
    ended: bool,
}

// SAFETY: its tensors are only read, which libtorch allows from any thread.
unsafe impl Sync for Generator {}

impl Generator {
    pub fn config(config: &Config) -> Result<T5Config> {
        let real: T5Config = config.with_defaults()?;
        let even = config.get("num_decoder_layers", real.num_layers)? == real.num_layers;
        ensure!(even, "its encoder and decoder differ in depth, which the worker does not run");
        ensure!(!config.is_for("EncoderModel"), "it is T5's encoder alone, which the worker does not run");
        Ok(real)
    }

    pub fn load(folder: &Path, config: &Config, weights: &Weights) -> Result<Self> {
        let real = Self::config(config)?;
        // rust-bert fills a new network with random numbers, which takes longer than all the rest of
        // the start. So its tensors are made tiny.
        let store = VarStore::new(weights.hardware.device);
        let tiny =
            T5Config { vocab_size: 2, d_model: 1, d_ff: 1, tie_word_embeddings: Some(false), ..real.clone() };
        let network = T5ForConditionalGeneration::new(store.root(), &tiny);
        // transformers 5 calls every T5's embeddings tied. Its file says whether they are, and a key of its own
        // whether the logits are scaled.
        let may_be_tied = real.tie_word_embeddings != Some(false);
        let is_tied = may_be_tied && !weights.has("lm_head.weight");
        fill_store(
            store,
            weights,
            |name| if is_tied && name == "lm_head.weight" { "shared.weight" } else { name },
        )?;
        let is_scaled = config.get("scale_decoder_outputs", may_be_tied)?;
        Ok(Self {
            network,
            vocabulary: Vocabulary::load(folder, None)?,
            hardware: weights.hardware,
            start: real.decoder_start_token_id.unwrap_or(0),
            end: real.eos_token_id.unwrap_or(1),
            scale: if is_scaled { (real.d_model as f64).powf(-0.5) } else { 1.0 },
        })
    }

    pub fn answer(&self, inputs: &[Question]) -> Result<Vec<Outcome<Output>>> {
        let ids = |input: &Question| {
            // As in SentencePiece, no space is a token by itself.
            let words = prompt(input).split_whitespace().collect::<Vec<_>>().join(" ");
            Ok(self.vocabulary.split(&words)?.iter().map(|piece| piece.id).chain([self.end]).collect())
        };
        let prompts: Vec<Vec<_>> = inputs.par_iter().map(ids).collect::<Result<_>>()?;
        let lengths: Vec<_> = prompts.iter().map(Vec::len).collect();
        // A step of decoding reads every weight for one token an input, so it wants many inputs.
        let size = self.hardware.tokens_per_batch().max(4096);
        let outputs = share_out(&lengths, LONGEST_PROMPT, size, self.hardware, |batch| {
            let drafts =
                self.decode(&batch.iter().map(|&position| &*prompts[position]).collect::<Vec<_>>())?;
            drafts.iter().map(|draft| self.output(draft)).collect()
        })?;
        Ok(outputs.into_iter().map(|output| output?).collect())
    }

    fn output(&self, draft: &Draft) -> Result<Outcome<Output>> {
        if !draft.ended {
            return Ok(Err(format!("the model's answer did not end within {LONGEST_ANSWER} tokens")));
        }
        let answer = Some(self.vocabulary.text(&draft.ids)?).filter(|text| !text.is_empty());
        Ok(Ok(Output::Answer { answer, score: draft.log_probability.exp() }))
    }

    /// The encoder's states, padded to the longest prompt, and their mask. The prompts come shortest first.
    fn encode(&self, prompts: &[&[i64]]) -> (Tensor, Tensor) {
        let longest = |prompts: &[&[i64]]| prompts.last().map_or(0, |ids| ids.len());
        let table = |prompts: &[&[i64]], cell: fn(Option<&i64>) -> i64| {
            let cells = prompts.iter().flat_map(|ids| (0..longest(prompts)).map(move |at| cell(ids.get(at))));
            self.column(&cells.collect::<Vec<_>>()).view([prompts.len() as i64, -1])
        };
        let mask = |prompts: &[&[i64]]| table(prompts, |id| id.is_some().into());
        // On a CPU, one at a time: padding would cost more than it saves, and move the last digits.
        let parts = prompts.chunks(if self.hardware.device.is_cuda() { 32 } else { 1 }).map(|part| {
            let states = self.network.encode(&table(part, |id| id.copied().unwrap_or(0)), Some(&mask(part)));
            states.constant_pad_nd([0, 0, 0, (longest(prompts) - longest(part)) as i64])
        });
        (Tensor::cat(&parts.collect::<Vec<_>>(), 0), mask(prompts))
    }

    fn column(&self, numbers: &[i64]) -> Tensor {
        Tensor::from_slice(numbers).to(self.hardware.device)
    }

    fn decode(&self, prompts: &[&[i64]]) -> Result<Vec<Draft>> {
        let (mut encoded, mut mask) = self.encode(prompts);
        let mut drafts = vec![Draft::default(); prompts.len()];
        let (mut open, mut cache): (Vec<usize>, _) = ((0..prompts.len()).collect(), None);
        for _ in 0..=LONGEST_ANSWER {
            let last: Vec<_> =
                open.iter().map(|&row| *drafts[row].ids.last().unwrap_or(&self.start)).collect();
            let last = self.column(&last).unsqueeze(1);
            let step = self.network.forward_t(
                None,
                Some(&mask),
                Some(&encoded),
                Some(&last),
                None,
                None,
                None,
                cache,
                false,
            );
            let logits = step.decoder_output.squeeze_dim(1) * self.scale;
            let (logs, next) = logits.log_softmax(-1, Kind::Double).max_dim(-1, false);
            let [logs, next] = [logs, next].map(|column| column.to(Device::Cpu));
            for ((&row, log), id) in
                open.iter().zip(Vec::<f64>::try_from(logs)?).zip(Vec::<i64>::try_from(next)?)
            {
                ensure!(log.is_finite(), "the model gave NaN; its weights may be damaged");
                let draft = &mut drafts[row];
                draft.log_probability += log;
                draft.ended = id == self.end;
                draft.ids.extend((!draft.ended).then_some(id));
            }
            let kept: Vec<_> =
                (0..).zip(&open).filter(|(_, row)| !drafts[**row].ended).map(|(at, _)| at).collect();
            if kept.is_empty() {
                break;
            }
            cache = step.next_cache;
            if kept.len() < open.len() {
                let kept = self.column(&kept);
                mask = mask.index_select(0, &kept);
                let states = cache.iter_mut().flatten().flat_map(|(own, cross)| [own, cross]).flatten();
                states.for_each(|state| keep_rows(state, &kept));
                open.retain(|&row| !drafts[row].ended);
            }
            // rust-bert projects these again at every step, and then uses its cache. One token will do.
            encoded = encoded.narrow(0, 0, open.len() as i64).narrow(1, 0, 1).contiguous();
        }
        Ok(drafts)
    }
}

fn keep_rows(state: &mut LayerState, rows: &Tensor) {
    state.prev_key = state.prev_key.index_select(0, rows);
    state.prev_value = state.prev_value.index_select(0, rows);
}
