//! The head of a masked language model: how well words suit a gap.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use tch::Kind;

use crate::config::Family;
use crate::encoder::Encoder;
use crate::parts::{Dense, Norm, numbers};
use crate::protocol::{Filler, Gap, Outcome, Output};
use crate::tokenizer::Tokenizer;
use crate::weights::Weights;

/// A candidate of more tokens scores 0. Each token costs a pass.
const LONGEST_CANDIDATE: usize = 8;

pub struct Predictor {
    transform: Dense,
    norm: Norm,
    vocabulary: Dense,
}

/// A gap, its number of masks, and the one to look at.
type Pass = (usize, usize, usize);

impl Predictor {
    pub fn load(encoder: &Encoder, weights: &Weights) -> Result<Self> {
        let [transform, norm, decoder, bias] = match encoder.shape.family {
            Family::Bert => ["transform.dense", "transform.LayerNorm", "decoder", "bias"]
                .map(|name| format!("cls.predictions.{name}")),
            Family::DistilBert => {
                ["transform", "layer_norm", "projector", "projector.bias"].map(|name| format!("vocab_{name}"))
            }
            Family::Roberta => {
                ["dense", "layer_norm", "decoder", "bias"].map(|name| format!("lm_head.{name}"))
            }
        };
        let transform = Dense::load(weights, &transform)
            .context("the model does not fill gaps; choose a masked language model")?;
        // Most checkpoints share this matrix with the embeddings.
        let matrix =
            weights.tensor(&format!("{decoder}.weight")).unwrap_or_else(|_| encoder.words.shallow_clone());
        let bias = weights.tensor(&bias).or_else(|_| weights.tensor(&format!("{decoder}.bias")))?;
        Ok(Self {
            transform,
            norm: Norm::load(weights, &norm, encoder.shape.epsilon)?,
            vocabulary: Dense::new(weights, matrix, Some(bias))?,
        })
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
        let candidates: Vec<_> = gaps.iter().map(spelled).collect();
        let mut wanted = BTreeMap::<Pass, Vec<i64>>::new();
        for (gap, spellings) in candidates.iter().enumerate() {
            for ids in spellings {
                ids.iter()
                    .enumerate()
                    .for_each(|(at, &id)| wanted.entry((gap, ids.len(), at)).or_default().push(id));
            }
        }
        let (passes, wanted): (Vec<Pass>, Vec<_>) = wanted.into_iter().unzip();
        let tokens = passes.iter().map(|&(gap, masks, at)| tokenizer.masked(&gaps[gap], masks, at));
        let logs = encoder.run(&tokens.collect::<Result<Vec<_>>>()?, |batch| {
            let hidden = encoder.shape.activate(self.transform.apply(&encoder.focus(batch)));
            let rows =
                numbers(&self.vocabulary.apply(&self.norm.apply(&hidden)).log_softmax(-1, Kind::Float))?;
            let pick = |(row, &pass): (Vec<f32>, &usize)| -> BTreeMap<_, _> {
                wanted[pass].iter().map(|&id| (id, f64::from(row[id as usize]))).collect()
            };
            Ok(rows.into_iter().zip(&batch.positions).map(pick).collect())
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
