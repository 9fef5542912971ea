//! The head of a masked language model: which words suit a gap.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use tch::Kind;

use crate::config::Family;
use crate::encoder::Encoder;
use crate::parts::{Dense, Norm, numbers};
use crate::protocol::{Filler, Gap, Outcome, Output};
use crate::tokenizer::Tokenizer;
use crate::weights::Weights;

const DEFAULT_TOP: usize = 10;
/// A candidate of more tokens scores 0. Each token costs a pass.
const LONGEST_CANDIDATE: usize = 8;

pub struct Predictor {
    transform: Dense,
    norm: Norm,
    vocabulary: Dense,
}

/// The tokens whose log probabilities are wanted at one mask.
enum Wanted {
    Likeliest(usize),
    These(Vec<i64>),
}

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
        let spaced = |gap: &Gap| gap.before.ends_with(char::is_whitespace);
        let spelled = |gap: &Gap| -> Vec<Vec<i64>> {
            let spell = |word: &String| {
                tokenizer.spell(word, spaced(gap)).filter(|ids| ids.len() <= LONGEST_CANDIDATE)
            };
            gap.candidates.iter().flatten().map(|word| spell(word).unwrap_or_default()).collect()
        };
        let candidates: Vec<_> = gaps.iter().map(spelled).collect();
        // By the gap, its number of masks, and the mask to look at.
        let mut passes = BTreeMap::new();
        for (index, gap) in gaps.iter().enumerate() {
            if gap.candidates.is_none() {
                passes.insert((index, 1, 0), Wanted::Likeliest(gap.top.unwrap_or(DEFAULT_TOP)));
            }
            for ids in &candidates[index] {
                for (at, &id) in ids.iter().enumerate() {
                    if let Wanted::These(wanted) =
                        passes.entry((index, ids.len(), at)).or_insert(Wanted::These(vec![]))
                    {
                        wanted.push(id);
                    }
                }
            }
        }
        let masked = |&(index, masks, at): &(usize, usize, usize)| tokenizer.masked(&gaps[index], masks, at);
        let tokens = passes.keys().map(masked).collect::<Result<Vec<_>>>()?;
        let wanted: Vec<_> = passes.iter().collect();
        let found = encoder.run(&tokens, |batch| {
            let hidden = encoder.shape.activate(self.transform.apply(&encoder.focus(batch)));
            let rows =
                numbers(&self.vocabulary.apply(&self.norm.apply(&hidden)).log_softmax(-1, Kind::Float))?;
            let pick = |(row, &position): (Vec<f32>, &usize)| {
                let ids = match wanted[position] {
                    (_, Wanted::These(ids)) => ids.clone(),
                    (&(index, ..), &Wanted::Likeliest(top)) => {
                        let mut ids: Vec<_> = (0..row.len() as i64).collect();
                        ids.sort_by(|&a, &b| row[b as usize].total_cmp(&row[a as usize]));
                        let is_word = |&id: &i64| tokenizer.word(id, spaced(&gaps[index])).is_some();
                        ids.into_iter().filter(is_word).take(top).collect()
                    }
                };
                ids.into_iter().map(|id| (id, f64::from(row[id as usize]))).collect::<Vec<_>>()
            };
            Ok(rows.into_iter().zip(&batch.positions).map(pick).collect())
        })?;
        let found: BTreeMap<_, _> = passes.keys().copied().zip(found).collect();

        let output = |(index, gap): (usize, &Gap)| {
            let at = |masks, at| found[&(index, masks, at)].as_ref().map_err(String::clone);
            let suggest = |&(id, log): &(i64, f64)| {
                Some(Filler { text: tokenizer.word(id, spaced(gap))?, score: log.exp() })
            };
            let score = |(text, ids): (&String, &Vec<i64>)| {
                let mut sum = 0.0;
                for (place, &id) in ids.iter().enumerate() {
                    sum += at(ids.len(), place)?
                        .iter()
                        .find(|found| found.0 == id)
                        .map_or(f64::MIN, |found| found.1);
                }
                Ok(Filler {
                    text: text.clone(),
                    score: if ids.is_empty() { 0.0 } else { (sum / ids.len() as f64).exp() },
                })
            };
            let fillers = match &gap.candidates {
                None => at(1, 0)?.iter().filter_map(suggest).collect(),
                Some(words) => words.iter().zip(&candidates[index]).map(score).collect::<Outcome<_>>()?,
            };
            Ok(Output::Fillers { fillers })
        };
        Ok(gaps.iter().enumerate().map(output).collect())
    }
}
