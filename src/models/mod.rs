//! The client for models. Knows nothing of Java or of what the texts are for.
//!
//! A [`Model`] answers from the cache where it can, and starts a process or calls a server only for
//! the rest. [`Models`] is the translator's two.

mod adapter;
mod agent;
mod chat;
mod client;
mod connect;
mod device;
mod download;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod generated;
mod headers;
mod http;
mod hub;
mod inputs;
mod labels;
mod model;
mod options;
mod program;
mod prompt;
mod protocol;
mod rejection;
mod server;
mod service;
mod settings;
mod source;
mod store;
mod values;
mod worker;

use anyhow::Result;
use serde_json::json;

pub use self::connect::Site;
pub use self::device::Device;
pub use self::model::Model;
pub use self::options::{Options, Part, Precision};
pub use self::protocol::UNLABELLED;
use self::settings::Exactness;
pub use self::settings::{Mode, Settings};
pub use self::values::{Answer, Entailment, Entity, Gap, Outcome, Refusal, Scores, Spanned};

#[derive(Debug)]
pub struct Models {
    embedding: Model,
    entailment: Model,
}

impl Models {
    /// Finds the worker and puts both models on disk. It loads neither. An error is one line.
    pub fn open(settings: &Settings) -> Result<Self> {
        Self::open_at(&Site::from_environment(), settings)
    }

    fn open_at(site: &Site, settings: &Settings) -> Result<Self> {
        // The translator's oracles have been compared at int8 only with the default models.
        let defaults = Settings::default();
        let is_default =
            (&settings.embedding, &settings.entailment) == (&defaults.embedding, &defaults.entailment);
        let precision = match settings.precision {
            Exactness::Auto if is_default => Precision::Auto,
            Exactness::Auto | Exactness::Fp32 => Precision::Fp32,
        };
        let options = Options { precision, ..settings.options() };
        Ok(Self {
            embedding: Model::open_at(site, &settings.embedding, &options, true)?,
            entailment: Model::open_at(site, &settings.entailment, &options, false)?,
        })
    }

    /// A vector of unit length for each text.
    ///
    /// One overlong sentence should not cost the run. A text that the model refuses gets a notice
    /// and a vector of zeros, which is like nothing (an empty one if every text was refused).
    pub fn embed(&self, texts: &[String]) -> Result<Vec<Vec<f32>>> {
        let vectors = self.embedding.embeddings(texts.iter().map(|text| Ok(json!({"text": text}))))?;
        let zeros = vec![0.0; vectors.iter().flatten().next().map_or(0, Vec::len)];
        Ok(Self::or_else(&self.embedding, vectors.into_iter().zip(texts), &zeros))
    }

    /// Judges each premise and hypothesis. A pair that the model refuses gets a notice, and is neutral.
    pub fn entail(&self, pairs: &[(String, String)]) -> Result<Vec<Entailment>> {
        let inputs = pairs.iter().map(|pair| Ok(json!({"premise": pair.0, "hypothesis": pair.1})));
        let judged = self.entailment.entailments(inputs)?.into_iter().zip(pairs.iter().map(|pair| &pair.0));
        Ok(Self::or_else(
            &self.entailment,
            judged,
            &Entailment { entailment: 0.0, neutral: 1.0, contradiction: 0.0 },
        ))
    }

    /// As the settings gave them: the embedding model, then the entailment model.
    pub fn names(&self) -> Vec<String> {
        vec![self.embedding.name().to_owned(), self.entailment.name().to_owned()]
    }

    fn or_else<'a, T: Clone>(
        model: &Model,
        outcomes: impl Iterator<Item = (Outcome<T>, &'a String)>,
        instead: &T,
    ) -> Vec<T> {
        let skip = |text: &str, refusal: Refusal| {
            model.client.tell(format!(
                "the model {} skipped {}: {refusal}",
                model.name(),
                protocol::excerpt(text)
            ));
            instead.clone()
        };
        outcomes.map(|(outcome, text)| outcome.unwrap_or_else(|refusal| skip(text, refusal))).collect()
    }
}

#[cfg(test)]
mod tests;
