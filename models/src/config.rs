//! What `config.json` says of a model's shape. Knows nothing of its weights.

use anyhow::{Context, Result, bail, ensure};
use rust_bert::Activation;
use rust_bert::bert::BertConfig;
use rust_bert::distilbert::DistilBertConfig;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use tch::Tensor;

pub type Config = Map<String, Value>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Bert,
    DistilBert,
    Roberta,
}

/// An encoder's shape.
#[derive(Clone, Copy)]
pub struct Shape {
    pub family: Family,
    pub layers: i64,
    pub heads: i64,
    /// Of the layer norms. rust-bert's layers fix it at BERT's, which moves RoBERTa's scores.
    pub epsilon: f64,
    activation: Activation,
}

impl Shape {
    pub fn read(config: &Config) -> Result<Self> {
        let family = match config.get("model_type").and_then(Value::as_str) {
            Some("bert") => Family::Bert,
            Some("distilbert") => Family::DistilBert,
            Some("roberta") => Family::Roberta,
            Some(other) => {
                bail!("its type is {other}; choose a BERT, DistilBERT, RoBERTa or T5 model, or use cmd:")
            }
            None => bail!("config.json has no model_type"),
        };
        if let Some(positions) = config.get("position_embedding_type") {
            ensure!(
                positions == "absolute",
                "its positions are {positions}; only absolute ones are supported"
            );
        }
        ensure!(
            config.get("is_decoder").is_none_or(|flag| flag != true),
            "it is a decoder; choose an encoder"
        );
        let (layers, heads, features, activation) = if family == Family::DistilBert {
            let config: DistilBertConfig = with_defaults(config)?;
            (config.n_layers, config.n_heads, config.dim, config.activation)
        } else {
            let config: BertConfig = with_defaults(config)?;
            (config.num_hidden_layers, config.num_attention_heads, config.hidden_size, config.hidden_act)
        };
        ensure!(layers > 0, "config.json gives it no layers");
        ensure!(
            heads > 0 && features % heads == 0,
            "its {features} features do not divide among {heads} attention heads"
        );
        let epsilon =
            config.get("layer_norm_eps").and_then(Value::as_f64).filter(|_| family != Family::DistilBert);
        Ok(Self { family, layers, heads, epsilon: epsilon.unwrap_or(1e-12), activation })
    }

    pub fn activate(&self, mut values: Tensor) -> Tensor {
        match self.activation {
            // In place, as this is the largest table of a layer.
            Activation::gelu => values.gelu_("none"),
            other => other.get_function().get_fn()(&values),
        }
    }
}

/// rust-bert insists on keys that transformers leaves out when they have their default value.
pub fn with_defaults<T: Default + Serialize + DeserializeOwned>(config: &Config) -> Result<T> {
    let mut merged: Config = serde_json::from_value(serde_json::to_value(T::default())?)?;
    merged.extend(config.clone());
    // Neither is needed, and rust-bert cannot read all that models write there.
    merged.remove("label2id");
    merged.remove("task_specific_params");
    serde_json::from_value(merged.into()).context("cannot use config.json")
}
