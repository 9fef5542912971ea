//! Question answering by a T5 model, which rust-bert runs, with greedy decoding.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};
use rust_bert::t5::{LayerState, T5Config, T5ForConditionalGeneration};
use tch::nn::VarStore;
use tch::{Device, Kind, Tensor};

use crate::batch::share_out;
use crate::config::{Config, with_defaults};
use crate::hardware::Hardware;
use crate::prompt::prompt;
use crate::protocol::{Outcome, Output, Question};
use crate::unigram::Unigram;
use crate::weights::Weights;

/// In tokens. T5's positions have no end, but its attention grows with the square of the length.
const LONGEST_PROMPT: usize = 2048;
const LONGEST_ANSWER: usize = 96;

pub struct Generator {
    network: T5ForConditionalGeneration,
    tokenizer: Unigram,
    hardware: Hardware,
    start: i64,
    end: i64,
    /// For the logits of a model that shares its output matrix with its embeddings.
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
    pub fn load(folder: &Path, config: &Config, weights: &Weights) -> Result<Self> {
        let real: T5Config = with_defaults(config)?;
        let even =
            config.get("num_decoder_layers").is_none_or(|count| count.is_null() || *count == real.num_layers);
        ensure!(even, "its encoder and decoder differ in depth, which is not supported; use cmd:");
        let tokenizer = Unigram::load(folder)?;

        // rust-bert fills a new network with random numbers, which takes longer than all the rest of
        // the start. So its tensors are made tiny; the checkpoint's replace them whole.
        let mut store = VarStore::new(weights.hardware.device);
        let tiny = T5Config { vocab_size: 2, d_model: 1, d_ff: 1, ..real.clone() };
        let network = T5ForConditionalGeneration::new(store.root(), &tiny);
        store.freeze();
        for (name, mut variable) in store.variables().into_iter().collect::<BTreeMap<_, _>>() {
            variable.f_set_data(&weights.cast(&name, weights.hardware.kind)?)?;
        }
        Ok(Self {
            network,
            tokenizer,
            hardware: weights.hardware,
            start: real.decoder_start_token_id.unwrap_or(0),
            end: real.eos_token_id.unwrap_or(1),
            scale: if real.tie_word_embeddings == Some(false) {
                1.0
            } else {
                (real.d_model as f64).powf(-0.5)
            },
        })
    }

    pub fn answer(&self, inputs: &[Question]) -> Result<Vec<Outcome<Output>>> {
        let prompts: Vec<_> = inputs
            .iter()
            .map(|input| [self.tokenizer.ids(&prompt(input)), vec![self.end]].concat())
            .collect();
        let lengths: Vec<_> = prompts.iter().map(Vec::len).collect();
        // A step of decoding reads every weight for one token an input, so it wants many inputs.
        let drafts =
            share_out(&lengths, LONGEST_PROMPT, self.hardware.tokens_per_batch().max(4096), |batch| {
                self.decode(&batch.iter().map(|&position| &*prompts[position]).collect::<Vec<_>>())
            })?;
        Ok(drafts.into_iter().map(|draft| self.output(&draft?)).collect())
    }

    fn output(&self, draft: &Draft) -> Outcome<Output> {
        if !draft.ended {
            return Err(format!("the model's answer did not end within {LONGEST_ANSWER} tokens"));
        }
        let text = self.tokenizer.text(&draft.ids);
        Ok(Output::Answer {
            answer: Some(text).filter(|text| !text.is_empty()),
            score: draft.log_probability.exp(),
        })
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
            let (logs, next) = logits.log_softmax(-1, Kind::Double).to(Device::Cpu).max_dim(-1, false);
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
