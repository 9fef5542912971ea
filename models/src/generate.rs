//! Question answering by a T5 model, which rust-bert runs, with greedy decoding.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use rust_bert::t5::{LayerState, T5Config, T5ForConditionalGeneration};
use rust_tokenizers::tokenizer::{T5Tokenizer, Tokenizer as _};
use tch::nn::VarStore;
use tch::{Device, Kind, Tensor};

use crate::batch::too_long;
use crate::config::{Config, with_defaults};
use crate::hardware::Hardware;
use crate::prompt::prompt;
use crate::protocol::{Outcome, Output, Question};
use crate::weights::Weights;

/// In tokens. T5's positions have no end, but its attention grows with the square of the length.
const LONGEST_PROMPT: usize = 2048;
const LONGEST_ANSWER: usize = 96;
/// A prompt is padded to a multiple of this, so that its padding does not depend on its neighbours.
const WIDTH_STEP: usize = 16;

pub struct Generator {
    network: T5ForConditionalGeneration,
    tokenizer: T5Tokenizer,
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

impl Generator {
    pub fn load(folder: &Path, config: &Config, weights: &Weights) -> Result<Self> {
        let real: T5Config = with_defaults(config)?;
        let even =
            config.get("num_decoder_layers").is_none_or(|count| count.is_null() || *count == real.num_layers);
        ensure!(even, "its encoder and decoder differ in depth, which is not supported; use cmd:");
        let vocabulary = folder.join("spiece.model");
        ensure!(
            vocabulary.is_file(),
            "it has no spiece.model; copy that from the model that it was tuned from"
        );
        let mut tokenizer = T5Tokenizer::from_file(&vocabulary, false)
            .with_context(|| format!("cannot read {}", vocabulary.display()))?;
        // So that `</s>` in a text stays text.
        tokenizer.vocab_mut().special_values.clear();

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
        let prompts: Vec<_> = inputs.iter().map(|input| self.tokens(&prompt(input))).collect();
        let mut outcomes: Vec<_> =
            prompts.iter().map(|ids| Err(too_long(ids.len(), LONGEST_PROMPT))).collect();
        let mut by_width = BTreeMap::<usize, Vec<usize>>::new();
        for (position, ids) in prompts.iter().enumerate().filter(|(_, ids)| ids.len() <= LONGEST_PROMPT) {
            by_width.entry(ids.len().next_multiple_of(WIDTH_STEP)).or_default().push(position);
        }
        for (width, positions) in by_width {
            // A step of decoding reads every weight for one token an input, so it wants many inputs.
            for batch in positions.chunks((self.hardware.tokens_per_batch().max(4096) / width).max(1)) {
                let rows: Vec<_> = batch.iter().map(|&position| &*prompts[position]).collect();
                for (&position, draft) in batch.iter().zip(self.decode(&rows, width)?) {
                    outcomes[position] = self.output(&draft);
                }
            }
        }
        Ok(outcomes)
    }

    fn tokens(&self, text: &str) -> Vec<i64> {
        let words =
            text.split_whitespace().flat_map(|word| self.tokenizer.tokenize(word)).collect::<Vec<_>>();
        [self.tokenizer.convert_tokens_to_ids(&words), vec![self.end]].concat()
    }

    fn output(&self, draft: &Draft) -> Outcome<Output> {
        if !draft.ended {
            return Err(format!("the model's answer did not end within {LONGEST_ANSWER} tokens"));
        }
        let text = self.tokenizer.decode(&draft.ids, true, false).trim().to_owned();
        Ok(Output::Answer {
            answer: Some(text).filter(|text| !text.is_empty()),
            score: draft.log_probability.exp(),
        })
    }

    fn decode(&self, prompts: &[&[i64]], width: usize) -> Result<Vec<Draft>> {
        let column = |numbers: &[i64]| Tensor::from_slice(numbers).to(self.hardware.device);
        let table = |cell: fn(Option<&i64>) -> i64| {
            let cells = prompts.iter().flat_map(|ids| (0..width).map(move |at| cell(ids.get(at))));
            column(&cells.collect::<Vec<_>>()).view([-1, width as i64])
        };
        let (ids, mut mask) = (table(|id| id.copied().unwrap_or(0)), table(|id| id.is_some().into()));
        let rows = (self.hardware.tokens_per_batch() / 2 / width).max(1) as i64;
        let parts = ids.split(rows, 0).into_iter().zip(mask.split(rows, 0));
        let mut encoded = Tensor::cat(
            &parts.map(|(ids, mask)| self.network.encode(&ids, Some(&mask))).collect::<Vec<_>>(),
            0,
        );

        let mut drafts = vec![Draft::default(); prompts.len()];
        let (mut open, mut cache): (Vec<usize>, _) = ((0..prompts.len()).collect(), None);
        for _ in 0..=LONGEST_ANSWER {
            let last: Vec<_> =
                open.iter().map(|&row| *drafts[row].ids.last().unwrap_or(&self.start)).collect();
            let last = column(&last).unsqueeze(1);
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
            let (logs, next) = logits.log_softmax(-1, Kind::Float).to(Device::Cpu).max_dim(-1, false);
            for ((&row, log), id) in
                open.iter().zip(Vec::<f32>::try_from(logs)?).zip(Vec::<i64>::try_from(next)?)
            {
                ensure!(log.is_finite(), "the model gave NaN; its weights may be damaged");
                let draft = &mut drafts[row];
                draft.log_probability += f64::from(log);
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
                let kept = column(&kept);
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
