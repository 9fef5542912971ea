//! The head for sentence embeddings: the steps that sentence-transformers lists in `modules.json`.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use rayon::prelude::*;
use serde::Deserialize;
use serde_json::{Map, Value};
use tch::{Kind, Tensor};

use crate::batch::{self, Batch, Pool};
use crate::config::ADAPTER;
use crate::folder;
use crate::hardware::Hardware;
use crate::network::Encoder;
use crate::parts::{Exact, numbers};
use crate::protocol::{Outcome, Output, Text};
use crate::tokenizer::Tokenizer;
use crate::weights::Weights;

#[derive(Clone, Copy)]
enum Pooling {
    First,
    Max,
    Mean,
    /// The sum over the square root of the length.
    RootMean,
}

/// In the order in which several are concatenated: the older key, and the newer value of `pooling_mode`.
const POOLINGS: [(&str, &str, Pooling); 4] = [
    ("pooling_mode_cls_token", "cls", Pooling::First),
    ("pooling_mode_max_tokens", "max", Pooling::Max),
    ("pooling_mode_mean_tokens", "mean", Pooling::Mean),
    ("pooling_mode_mean_sqrt_len_tokens", "mean_sqrt_len_tokens", Pooling::RootMean),
];

enum Step {
    Linear(Exact),
    Tanh,
    Normalize,
}

#[derive(Deserialize)]
struct Module {
    path: String,
    #[serde(rename = "type")]
    class: String,
}

#[derive(Deserialize)]
struct Dense {
    activation_function: String,
}

/// `sentence_bert_config.json`
#[derive(Default, Deserialize)]
struct Options {
    max_seq_length: Option<usize>,
    #[serde(default)]
    do_lower_case: bool,
}

pub struct Embedder {
    poolings: Vec<Pooling>,
    steps: Vec<Step>,
    /// The most tokens that it was made for, if that is fewer than the encoder takes.
    limit: Option<usize>,
    lower_case: bool,
}

impl Embedder {
    /// A plain encoder, with no `modules.json`, gets the mean of its tokens.
    pub fn load(folder: &Path, hardware: Hardware) -> Result<Self> {
        let options: Options = folder::optional_json(&folder.join("sentence_bert_config.json"))?;
        let (mut poolings, mut steps) = (vec![Pooling::Mean], Vec::new());
        for module in folder::optional_json::<Vec<Module>>(&folder.join("modules.json"))? {
            let folder = folder.join(&module.path);
            match last_name(&module.class) {
                "Transformer" => {}
                "Pooling" => poolings = Pooling::read(&folder::json(&folder.join("config.json"))?)?,
                "Normalize" => steps.push(Step::Normalize),
                "Dense" => {
                    steps.push(Step::Linear(Exact::load(&Weights::open(&folder, hardware)?, "linear")?));
                    match last_name(&folder::json::<Dense>(&folder.join("config.json"))?.activation_function)
                    {
                        "Identity" => {}
                        "Tanh" => steps.push(Step::Tanh),
                        other => bail!("the activation {other} is not supported"),
                    }
                }
                other => bail!("the module {other} is not supported; {ADAPTER}"),
            }
        }
        steps.push(Step::Normalize);
        Ok(Self { poolings, steps, limit: options.max_seq_length, lower_case: options.do_lower_case })
    }

    /// A vector of unit length for each input.
    pub fn embed(
        &self,
        inputs: &[Text],
        tokenizer: &Tokenizer,
        encoder: &Encoder,
    ) -> Result<Vec<Outcome<Output>>> {
        let tokens = inputs.par_iter().map(|input| match self.lower_case {
            true => tokenizer.single(&input.text.to_lowercase()),
            false => tokenizer.single(&input.text),
        });
        let limit = self.limit.unwrap_or(usize::MAX).min(encoder.limit);
        batch::run(&tokens.collect::<Result<Vec<_>>>()?, limit, encoder.hardware, |batch| {
            let pooled = self.pool(&encoder.states(batch).to_kind(Kind::Float), batch);
            Ok(numbers(&self.project(pooled))?
                .into_iter()
                .map(|embedding| Output::Embedding { embedding })
                .collect())
        })
    }

    fn pool(&self, states: &Tensor, batch: &Batch) -> Tensor {
        let over_tokens = |table: &Tensor, pool| batch.pool(table, &batch.rows, pool);
        let pool = |pooling: &Pooling| match pooling {
            Pooling::First => states.index_select(0, &batch.rows_at(|_| 0)),
            Pooling::Max => over_tokens(states, Pool::Max),
            Pooling::Mean => over_tokens(states, Pool::Mean),
            Pooling::RootMean => {
                let lengths = over_tokens(&states.narrow(1, 0, 1).ones_like(), Pool::Sum);
                over_tokens(states, Pool::Sum) / lengths.sqrt()
            }
        };
        Tensor::cat(&self.poolings.iter().map(pool).collect::<Vec<_>>(), 1)
    }

    fn project(&self, pooled: Tensor) -> Tensor {
        self.steps.iter().fold(pooled, |vectors, step| match step {
            Step::Linear(layer) => layer.apply(&vectors),
            Step::Tanh => vectors.tanh(),
            Step::Normalize => &vectors / vectors.norm_scalaropt_dim(2, 1, true).clamp_min(1e-12),
        })
    }
}

impl Pooling {
    fn read(config: &Map<String, Value>) -> Result<Vec<Self>> {
        let chosen: Vec<&str> = match config.get("pooling_mode") {
            Some(Value::String(name)) => vec![name],
            _ => (config.iter().filter(|(key, on)| key.starts_with("pooling_mode_") && **on == true))
                .map(|(key, _)| key.as_str())
                .collect(),
        };
        let known = POOLINGS.iter().filter(|(key, name, _)| chosen.contains(key) || chosen.contains(name));
        let poolings: Vec<_> = known.map(|&(_, _, pooling)| pooling).collect();
        ensure!(
            !chosen.is_empty() && poolings.len() == chosen.len(),
            "the pooling {chosen:?} is not supported"
        );
        Ok(poolings)
    }
}

/// `Tanh` of `torch.nn.modules.activation.Tanh`.
fn last_name(class: &str) -> &str {
    class.rsplit('.').next().unwrap_or(class)
}
