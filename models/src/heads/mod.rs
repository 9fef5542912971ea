//! What each task makes of an encoder's states. Knows nothing of how those are worked out.

pub mod classify;
pub mod embed;
pub mod entities;
pub mod extract;
pub mod fill;
pub mod states;

use anyhow::Result;
use tch::Tensor;

use crate::config::{Config, Family, Shape};
use crate::parts::{Activation, Dense, Exact, Norm, numbers};
use crate::weights::Weights;

/// From rows of states to their logits.
struct Head {
    before: Before,
    output: Exact,
}

enum Before {
    Nothing,
    Hidden(Exact, Activation),
    Transform(Transform),
}

/// What a masked language model does to a state before it scores the vocabulary. All of ModernBERT's heads do it.
struct Transform {
    dense: Dense,
    activation: Activation,
    norm: Norm,
}

impl Head {
    fn for_texts(shape: Shape, config: &Config, weights: &Weights) -> Result<Self> {
        let (hidden, activation, output) = match shape.family {
            Family::Bart => ("classification_head.dense", Activation::Tanh, "classification_head.out_proj"),
            Family::Bert => ("pooler.dense", Activation::Tanh, "classifier"),
            Family::Deberta => {
                ("pooler.dense", config.get("pooler_hidden_act", Activation::Gelu)?, "classifier")
            }
            Family::DistilBert => ("pre_classifier", Activation::Relu, "classifier"),
            Family::Electra => ("classifier.dense", Activation::Gelu, "classifier.out_proj"),
            Family::ModernBert => return Self::for_tokens(shape, config, weights, "classifier"),
            Family::MpNet | Family::Roberta => ("classifier.dense", Activation::Tanh, "classifier.out_proj"),
        };
        let output = Exact::load(weights, output)?;
        Ok(Self { before: Before::Hidden(Exact::load(weights, hidden)?, activation), output })
    }

    fn for_tokens(shape: Shape, config: &Config, weights: &Weights, name: &str) -> Result<Self> {
        let output = Exact::load(weights, name)?;
        let before = match shape.family {
            Family::ModernBert => {
                Before::Transform(Transform::load(shape, config, weights, "head.dense", "head.norm")?)
            }
            _ => Before::Nothing,
        };
        Ok(Self { before, output })
    }

    fn logits(&self, rows: &Tensor) -> Result<Vec<Vec<f32>>> {
        numbers(&self.output.apply(&match &self.before {
            Before::Nothing => rows.shallow_clone(),
            Before::Hidden(layer, activation) => activation.apply(layer.apply(rows)),
            Before::Transform(transform) => transform.apply(rows),
        }))
    }
}

impl Transform {
    fn load(shape: Shape, config: &Config, weights: &Weights, dense: &str, norm: &str) -> Result<Self> {
        let activation = match shape.family {
            Family::Electra | Family::MpNet | Family::Roberta => Activation::Gelu,
            Family::ModernBert => config.get("classifier_activation", Activation::Gelu)?,
            _ => shape.activation,
        };
        Ok(Self {
            dense: Dense::load(weights, dense)?,
            activation,
            norm: Norm::load(weights, norm, shape.epsilon)?,
        })
    }

    fn apply(&self, rows: &Tensor) -> Tensor {
        self.norm.apply(&self.dense.activated(rows, self.activation))
    }
}
