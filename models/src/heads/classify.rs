//! The head for sequence classification, which serves single texts and pairs alike.

use anyhow::{Context, Result, ensure};
use tch::Tensor;

use super::Head;
use crate::config::{Config, Shape};
use crate::parts::softmax;
use crate::protocol::Scores;
use crate::weights::Weights;

pub struct Classifier {
    head: Head,
    /// The labels exclude each other, so their scores add up to 1.
    exclusive: bool,
    pub labels: Vec<String>,
}

impl Classifier {
    pub fn load(shape: Shape, config: &Config, weights: &Weights) -> Result<Self> {
        ensure!(
            !config.tags_tokens(),
            "the model labels each token, not a whole text; choose a sequence classifier, or test it with \
             `nlp robustness --task entities`"
        );
        // These may have a `classifier` too.
        let refusal = "the model is not a sequence classifier";
        ensure!(!config.is_for("ForMultipleChoice") && !config.is_for("ForQuestionAnswering"), refusal);
        let head = Head::for_texts(shape, config, weights).context(refusal)?;
        let labels = config.labels(head.output.outputs());
        let several = config.raw("problem_type") == "multi_label_classification";
        Ok(Self { head, exclusive: labels.len() > 1 && !several, labels })
    }

    /// From each input's summary, under these spellings of the labels.
    pub fn scores(&self, summaries: &Tensor, labels: &[String]) -> Result<Vec<Scores>> {
        let logits = self.head.logits(summaries)?;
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
