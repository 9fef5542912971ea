//! The head for sequence classification, which serves single texts and pairs alike.

use anyhow::{Context, Result};
use tch::nn::Linear;
use tch::{Kind, Tensor};

use crate::encoder::{Config, Family};
use crate::weights::Weights;

pub struct Classifier {
    hidden: Linear,
    activation: fn(&Tensor) -> Tensor,
    output: Linear,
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
        let layer = |name| weights.linear(name).context("the model is not a sequence classifier");
        let (hidden, output) = (layer(hidden)?, layer(output)?);
        let label = |index: i64| {
            let named = config.get("id2label").and_then(|labels| labels.get(index.to_string())?.as_str());
            named.map_or_else(|| format!("LABEL_{index}"), str::to_owned)
        };
        let labels: Vec<_> = (0..output.ws.size2()?.0).map(label).collect();
        let several = config.get("problem_type").is_some_and(|kind| kind == "multi_label_classification");
        Ok(Self { hidden, activation, output, exclusive: labels.len() > 1 && !several, labels })
    }

    /// A score for each input and label.
    pub fn apply(&self, states: &Tensor) -> Tensor {
        let logits =
            (self.activation)(&states.select(1, 0).contiguous().apply(&self.hidden)).apply(&self.output);
        if self.exclusive { logits.softmax(-1, Kind::Float) } else { logits.sigmoid() }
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
