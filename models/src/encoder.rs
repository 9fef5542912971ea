//! The transformer that turns tokens into hidden states. Knows nothing of the heads on top of it.

use anyhow::{Context, Result, bail, ensure};
use rust_bert::bert::{BertConfig, BertEmbeddings, BertModel};
use rust_bert::distilbert::{DistilBertConfig, DistilBertModel};
use rust_bert::roberta::RobertaEmbeddings;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use tch::nn::VarStore;
use tch::{Device, Tensor};

use crate::batch::Batch;
use crate::weights::Weights;

/// `config.json`
pub type Config = Map<String, Value>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Bert,
    DistilBert,
    Roberta,
}

impl Family {
    pub fn of(config: &Config) -> Result<Self> {
        match config.get("model_type").and_then(Value::as_str).context("config.json has no model_type")? {
            "bert" => Ok(Self::Bert),
            "distilbert" => Ok(Self::DistilBert),
            "roberta" => Ok(Self::Roberta),
            other => bail!("its type is {other}; choose a BERT, DistilBERT or RoBERTa model, or use cmd:"),
        }
    }
}

enum Network {
    Bert(BertModel<BertEmbeddings>),
    DistilBert(DistilBertModel),
    Roberta(BertModel<RobertaEmbeddings>),
}

pub struct Encoder {
    network: Network,
    /// The most tokens that it has positions for.
    pub limit: usize,
}

impl Encoder {
    pub fn load(family: Family, config: &Config, weights: &Weights, device: Device) -> Result<Self> {
        if let Some(positions) = config.get("position_embedding_type") {
            ensure!(
                positions == "absolute",
                "its positions are {positions}; only absolute ones are supported"
            );
        }
        // rust-bert fills a new network with random numbers, which takes longer than all the rest of
        // the start. So the largest tensors are made tiny; the checkpoint's replace them whole.
        let mut store = VarStore::new(device);
        let network = if family == Family::DistilBert {
            let config = DistilBertConfig { vocab_size: 2, hidden_dim: 1, ..with_defaults(config)? };
            Network::DistilBert(DistilBertModel::new(store.root(), &config))
        } else {
            let config = BertConfig { vocab_size: 2, intermediate_size: 1, ..with_defaults(config)? };
            match family {
                Family::Roberta => {
                    Network::Roberta(BertModel::new_with_optional_pooler(store.root(), &config, false))
                }
                _ => Network::Bert(BertModel::new_with_optional_pooler(store.root(), &config, false)),
            }
        };
        store.freeze();
        let mut variables: Vec<_> = store.variables().into_iter().collect();
        variables.sort_by(|a, b| a.0.cmp(&b.0));
        for (name, mut variable) in variables {
            variable.f_set_data(&weights.tensor(&name)?)?;
        }
        let positions = weights.tensor("embeddings.position_embeddings.weight")?.size2()?.0 as usize;
        // RoBERTa counts positions from 2.
        Ok(Self { network, limit: positions.saturating_sub(if family == Family::Roberta { 2 } else { 0 }) })
    }

    /// The last layer's states: inputs by tokens by features.
    pub fn states(&self, batch: &Batch) -> Result<Tensor> {
        let (ids, mask, segments) = (Some(&batch.ids), Some(&batch.mask), Some(&batch.segments));
        Ok(match &self.network {
            Network::Bert(n) => n.forward_t(ids, mask, segments, None, None, None, None, false)?.hidden_state,
            Network::Roberta(n) => n.forward_t(ids, mask, None, None, None, None, None, false)?.hidden_state,
            Network::DistilBert(n) => n.forward_t(ids, mask, None, false)?.hidden_state,
        })
    }
}

/// rust-bert insists on keys that transformers leaves out when they have their default value.
fn with_defaults<T: Default + Serialize + DeserializeOwned>(config: &Config) -> Result<T> {
    let mut merged: Config = serde_json::from_value(serde_json::to_value(T::default())?)?;
    merged.extend(config.clone());
    // The encoder has no use for labels, and some models write their ids as strings.
    merged.remove("label2id");
    serde_json::from_value(merged.into()).context("cannot use config.json")
}
