//! The head for sequence classification, which serves single texts and pairs alike.

use anyhow::{Context, Result};
use tch::Tensor;

use crate::config::{Config, Family};
use crate::parts::{Exact, numbers, softmax};
use crate::protocol::Scores;
use crate::weights::Weights;

pub struct Classifier {
    hidden: Exact,
    activation: fn(&Tensor) -> Tensor,
    output: Exact,
    /// The labels exclude each other, so their scores add up to 1.
    exclusive: bool,
    pub labels: Vec<String>,
}

impl Classifier {
    pub fn load(family: Family, config: &Config, weights: &Weights) -> Result<Self> {
        let (hidden, activation, output): (_, fn(&Tensor) -> Tensor, _) = match family {
            Family::Bert => ("pooler.dense", Tensor::tanh, "classifier"),
            Family::DistilBert => ("pre_classifier", Tensor::relu, "classifier"),
            Family::Roberta => ("classifier.dense", Tensor::tanh, "classifier.out_proj"),
        };
        let layer = |name| Exact::load(weights, name).context("the model is not a sequence classifier");
        let (hidden, output) = (layer(hidden)?, layer(output)?);
        let label = |index: i64| {
            let named = config.get("id2label").and_then(|labels| labels.get(index.to_string())?.as_str());
            named.map_or_else(|| format!("LABEL_{index}"), str::to_owned)
        };
        let labels: Vec<_> = (0..output.outputs()).map(label).collect();
        let several = config.get("problem_type").is_some_and(|kind| kind == "multi_label_classification");
        Ok(Self { hidden, activation, output, exclusive: labels.len() > 1 && !several, labels })
    }

    /// From the state of each input's first token, under these spellings of the labels.
    pub fn scores(&self, states: &Tensor, labels: &[String]) -> Result<Vec<Scores>> {
        let logits = numbers(&self.output.apply(&(self.activation)(&self.hidden.apply(states))))?;
        let scores = |logits: Vec<f32>| match self.exclusive {
            true => softmax(&logits),
            false => logits.iter().map(|&logit| softmax(&[logit, 0.0])[0]).collect(),
        };
        Ok(logits.into_iter().map(|logits| labels.iter().cloned().zip(scores(logits)).collect()).collect())
    }

    /// The labels as the `entail` task spells them. A two-way model's `not_entailment` is neutral.
    pub fn entailment_labels(&self) -> Result<Vec<String>> {
        let spell = |label: &String| match label.to_lowercase().as_str() {
            name @ ("entailment" | "neutral" | "contradiction") => Some(name.to_owned()),
            "not_entailment" => Some("neutral".to_owned()),
            _ => None,
        };
        self.labels.iter().map(spell).collect::<Option<_>>().with_context(|| {
            format!("the model's labels are {}; choose an entailment (NLI) model", self.labels.join(", "))
        })
    }
}
