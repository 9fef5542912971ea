//! The head for sentence embeddings: the steps that sentence-transformers lists in `modules.json`.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use serde::Deserialize;
use serde_json::{Map, Value};
use tch::nn::Linear;
use tch::{Device, Kind, Tensor};

use crate::folder;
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
    Linear(Linear),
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
    pub limit: Option<usize>,
    pub lower_case: bool,
}

impl Embedder {
    /// A plain encoder, with no `modules.json`, gets the mean of its tokens.
    pub fn load(folder: &Path, device: Device) -> Result<Self> {
        let options: Options = folder::optional_json(&folder.join("sentence_bert_config.json"))?;
        let (mut poolings, mut steps) = (vec![Pooling::Mean], Vec::new());
        for module in folder::optional_json::<Vec<Module>>(&folder.join("modules.json"))? {
            let folder = folder.join(&module.path);
            match last_name(&module.class) {
                "Transformer" => {}
                "Pooling" => poolings = Pooling::read(&folder::json(&folder.join("config.json"))?)?,
                "Normalize" => steps.push(Step::Normalize),
                "Dense" => {
                    steps.push(Step::Linear(Weights::open(&folder, device)?.linear("linear")?));
                    match last_name(&folder::json::<Dense>(&folder.join("config.json"))?.activation_function)
                    {
                        "Identity" => {}
                        "Tanh" => steps.push(Step::Tanh),
                        other => bail!("the activation {other} is not supported"),
                    }
                }
                other => bail!("the module {other} is not supported"),
            }
        }
        steps.push(Step::Normalize);
        Ok(Self { poolings, steps, limit: options.max_seq_length, lower_case: options.do_lower_case })
    }

    /// A vector of unit length for each input.
    pub fn apply(&self, states: &Tensor, mask: &Tensor) -> Tensor {
        let mask = mask.unsqueeze(-1).to_kind(Kind::Float);
        let sum = |tensor: &Tensor| tensor.sum_dim_intlist(1, false, Kind::Float);
        let pool = |pooling: &Pooling| match pooling {
            Pooling::First => states.select(1, 0),
            Pooling::Max => states.masked_fill(&mask.eq(0), f64::NEG_INFINITY).amax(1, false),
            Pooling::Mean => sum(&(states * &mask)) / sum(&mask),
            Pooling::RootMean => sum(&(states * &mask)) / sum(&mask).sqrt(),
        };
        let pooled = Tensor::cat(&self.poolings.iter().map(pool).collect::<Vec<_>>(), 1);
        self.steps.iter().fold(pooled, |vectors, step| match step {
            Step::Linear(layer) => vectors.apply(layer),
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
