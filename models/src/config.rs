//! What `config.json` says of a model, and whether the worker can run it. Knows nothing of its weights.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::folder;
use crate::parts::Activation;

/// Ends the refusal of a model that transformers can run. docoracle knows these words, and puts the command
/// in their place.
pub const ADAPTER: &str = "use docoracle's models/adapter.py (see docs/protocol.md)";

#[derive(Clone, Deserialize)]
pub struct Config(Map<String, Value>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Bart,
    Bert,
    /// Versions 2 and 3.
    Deberta,
    DistilBert,
    Electra,
    ModernBert,
    MpNet,
    /// XLM-R too.
    Roberta,
}

/// The shape of a model that reads: any but T5.
#[derive(Clone, Copy)]
pub struct Shape {
    pub family: Family,
    pub layers: i64,
    pub heads: i64,
    /// Of the layer norms.
    pub epsilon: f64,
    pub activation: Activation,
}

impl Config {
    pub fn read(folder: &Path) -> Result<Self> {
        folder::json(&folder.join("config.json"))
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    /// Null for a key that is absent.
    pub fn raw(&self, key: &str) -> &Value {
        self.0.get(key).unwrap_or(&Value::Null)
    }

    /// transformers leaves out keys that have their default value.
    pub fn get<T: DeserializeOwned>(&self, key: &str, default: T) -> Result<T> {
        match self.raw(key) {
            Value::Null => Ok(default),
            value => {
                T::deserialize(value).ok().with_context(|| format!("its {key}, {value}, is not supported"))
            }
        }
    }

    /// As one of rust-bert's, which insist on every key.
    pub fn with_defaults<T: Default + Serialize + DeserializeOwned>(&self) -> Result<T> {
        let mut merged: Map<_, _> = serde_json::from_value(serde_json::to_value(T::default())?)?;
        merged.extend(self.0.clone());
        // Neither is needed, and rust-bert cannot read all that models write there.
        merged.remove("label2id");
        merged.remove("task_specific_params");
        serde_json::from_value(merged.into()).context("cannot use config.json")
    }

    /// The classes of transformers that it was saved from, such as `BertForMaskedLM`.
    pub fn architectures(&self) -> impl Iterator<Item = &str> {
        self.raw("architectures").as_array().into_iter().flatten().filter_map(Value::as_str)
    }

    pub fn is_for(&self, head: &str) -> bool {
        self.architectures().any(|name| name.ends_with(head))
    }

    pub fn labels(&self, count: i64) -> Vec<String> {
        let label = |index: i64| {
            let named = self.raw("id2label")[index.to_string()].as_str();
            named.map_or_else(|| format!("LABEL_{index}"), str::to_owned)
        };
        (0..count).map(label).collect()
    }

    /// Whether its `classifier` labels each token. The weights of one that labels a text have the same names.
    pub fn tags_tokens(&self) -> bool {
        let labels =
            || self.raw("id2label").as_object().into_iter().flatten().filter_map(|label| label.1.as_str());
        let has_tags = labels().any(|label| label == "O")
            && labels().any(|label| label.starts_with("B-") || label.starts_with("I-"));
        self.is_for("ForTokenClassification") || has_tags && !self.is_for("ForSequenceClassification")
    }
}

impl Shape {
    pub fn read(config: &Config) -> Result<Self> {
        let family = match config.raw("model_type").as_str() {
            Some("bart") => Family::Bart,
            Some("bert") => Family::Bert,
            Some("deberta-v2") => Family::Deberta,
            Some("distilbert") => Family::DistilBert,
            Some("electra") => Family::Electra,
            Some("modernbert") => Family::ModernBert,
            Some("mpnet") => Family::MpNet,
            Some("roberta" | "xlm-roberta") => Family::Roberta,
            Some(other) => bail!("its type is {other}, which the worker does not run"),
            None => bail!("config.json has no model_type"),
        };
        if matches!(family, Family::Bert | Family::Electra | Family::Roberta) {
            let positions = config.get("position_embedding_type", "absolute".to_owned())?;
            ensure!(positions == "absolute", "its positions are {positions}, and the worker's are absolute");
        }
        ensure!(config.raw("is_decoder") != true, "it is a decoder, which the worker does not run");
        ensure!(
            family != Family::Bart || !config.is_for("ForConditionalGeneration"),
            "it is a BART that writes text, which the worker does not run"
        );
        ensure!(config.raw("quantization_config").is_null(), "its weights are quantized");
        let ([layers, heads, features, activation], defaults) = match family {
            Family::Bart => (
                ["decoder_layers", "decoder_attention_heads", "d_model", "activation_function"],
                [12, 16, 1024],
            ),
            Family::DistilBert => (["n_layers", "n_heads", "dim", "activation"], [6, 12, 768]),
            Family::ModernBert => (
                ["num_hidden_layers", "num_attention_heads", "hidden_size", "hidden_activation"],
                [22, 12, 768],
            ),
            _ => (["num_hidden_layers", "num_attention_heads", "hidden_size", "hidden_act"], [12, 12, 768]),
        };
        let (layers, heads) = (config.get(layers, defaults[0])?, config.get(heads, defaults[1])?);
        let features: i64 = config.get(features, defaults[2])?;
        ensure!(layers > 0, "config.json gives it no layers");
        ensure!(
            heads > 0 && features % heads == 0,
            "its {features} features do not divide among {heads} attention heads"
        );
        let epsilon = match family {
            Family::Deberta => config.get("layer_norm_eps", 1e-7)?,
            Family::DistilBert => 1e-12,
            Family::ModernBert => config.get("norm_eps", 1e-5)?,
            _ => config.get("layer_norm_eps", 1e-12)?,
        };
        Ok(Self { family, layers, heads, epsilon, activation: config.get(activation, Activation::Gelu)? })
    }
}
