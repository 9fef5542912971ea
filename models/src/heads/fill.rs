//! The head of a masked language model: how well words suit a gap.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use tch::{Kind, Tensor};

use super::Transform;
use crate::config::{Config, Family};
use crate::network::Encoder;
use crate::parts::{Dense, numbers};
use crate::protocol::{Filler, Gap, Outcome, Output};
use crate::tokenizer::Tokenizer;
use crate::weights::Weights;

/// A candidate of more tokens scores 0. Each token costs a pass.
const LONGEST_CANDIDATE: usize = 8;

pub struct Predictor {
    transform: Transform,
    vocabulary: Dense,
}

/// A gap, its number of masks, and the one to look at.
type Pass = (usize, usize, usize);

impl Predictor {
    pub fn load(encoder: &Encoder, config: &Config, weights: &Weights) -> Result<Self> {
        let words = &encoder.stack()?.embeddings.words;
        let under = |head: &str, names: [&str; 4]| names.map(|name| format!("{head}{name}"));
        let [dense, norm, decoder, bias] = match encoder.shape.family {
            Family::Deberta if weights.has("lm_predictions.lm_head.dense.weight") => {
                under("lm_predictions.lm_head.", ["dense", "LayerNorm", "decoder", "bias"])
            }
            Family::Bert | Family::Deberta => {
                under("cls.predictions.", ["transform.dense", "transform.LayerNorm", "decoder", "bias"])
            }
            Family::DistilBert => under("vocab_", ["transform", "layer_norm", "projector", "projector.bias"]),
            Family::Electra => {
                under("generator_", ["predictions.dense", "predictions.LayerNorm", "lm_head", "lm_head.bias"])
            }
            Family::ModernBert => under("", ["head.dense", "head.norm", "decoder", "decoder.bias"]),
            _ => under("lm_head.", ["dense", "layer_norm", "decoder", "bias"]),
        };
        let refusal = "the model does not fill gaps; choose a masked language model";
        // ModernBERT's other heads have this one's first layers.
        ensure!(encoder.shape.family != Family::ModernBert || !weights.has("classifier.weight"), refusal);
        let transform = Transform::load(encoder.shape, config, weights, &dense, &norm).context(refusal)?;
        // Most checkpoints share this matrix with the embeddings.
        let matrix = weights.tensor(&format!("{decoder}.weight")).unwrap_or_else(|_| words.shallow_clone());
        let bias = weights.tensor(&bias).or_else(|_| weights.tensor(&format!("{decoder}.bias"))).ok();
        Ok(Self { transform, vocabulary: Dense::new(weights.hardware, matrix, bias)? })
    }

    /// A candidate of several tokens gets as many masks, and the geometric mean of their probabilities.
    pub fn fill(
        &self,
        gaps: &[Gap],
        tokenizer: &Tokenizer,
        encoder: &Encoder,
    ) -> Result<Vec<Outcome<Output>>> {
        let spelled = |gap: &Gap| -> Vec<Vec<i64>> {
            let spaced = gap.before.ends_with(char::is_whitespace);
            let spell =
                |word: &String| tokenizer.spell(word, spaced).filter(|ids| ids.len() <= LONGEST_CANDIDATE);
            gap.candidates.iter().map(|word| spell(word).unwrap_or_default()).collect()
        };
        let candidates: Vec<_> = gaps.par_iter().map(spelled).collect();
        let mut wanted = BTreeMap::<Pass, Vec<i64>>::new();
        for (gap, spellings) in candidates.iter().enumerate() {
            for ids in spellings {
                ids.iter()
                    .enumerate()
                    .for_each(|(at, &id)| wanted.entry((gap, ids.len(), at)).or_default().push(id));
            }
        }
        let (passes, wanted): (Vec<Pass>, Vec<_>) = wanted.into_iter().unzip();
        let tokens = passes.par_iter().map(|&(gap, masks, at)| tokenizer.masked(&gaps[gap], masks, at));
        let logs = encoder.run(&tokens.collect::<Result<Vec<_>>>()?, |batch| {
            let ids = || batch.positions.iter().map(|&pass| &wanted[pass]);
            let rows = ids().zip(0_i64..).flat_map(|(ids, row)| ids.iter().map(move |_| row));
            let cells = [rows.collect::<Vec<_>>(), ids().flatten().copied().collect()];
            let cells = cells.map(|column| Some(Tensor::from_slice(&column).to(encoder.hardware.device)));
            let logits = self.vocabulary.apply(&self.transform.apply(&encoder.stack()?.focus(batch)));
            // Only the candidates leave the device.
            let logs = numbers(&logits.log_softmax(-1, Kind::Float).index(&cells).unsqueeze(0))?.concat();
            let mut logs = logs.into_iter().map(f64::from);
            Ok(ids().map(|ids| ids.iter().copied().zip(&mut logs).collect::<BTreeMap<_, _>>()).collect())
        })?;
        let logs: BTreeMap<_, _> = passes.into_iter().zip(logs).collect();

        let probability = |gap: usize, ids: &[i64]| {
            let log =
                |(at, id)| logs[&(gap, ids.len(), at)].as_ref().map(|logs| logs[id]).map_err(String::clone);
            let sum = ids.iter().enumerate().map(log).sum::<Outcome<f64>>()?;
            Ok(if ids.is_empty() { 0.0 } else { (sum / ids.len() as f64).exp() })
        };
        let output = |(gap, spellings): (usize, &Vec<Vec<i64>>)| {
            let filler = |(text, ids): (&String, &Vec<i64>)| {
                probability(gap, ids).map(|score| Filler { text: text.clone(), score })
            };
            let fillers = gaps[gap].candidates.iter().zip(spellings).map(filler).collect::<Outcome<_>>()?;
            Ok(Output::Fillers { fillers })
        };
        Ok(candidates.iter().enumerate().map(output).collect())
    }
}
