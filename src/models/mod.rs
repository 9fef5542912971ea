//! The client for models. Knows nothing of Java or of what the texts are for.
//!
//! [`Models`] answers from the cache where it can, and starts a process only for the rest.

mod client;
mod device;
mod download;
mod hub;
mod progress;
mod protocol;
mod source;
mod worker;

use std::path::Path;

use anyhow::{Result, ensure};

use self::client::{Client, Launch};
pub use self::device::Device;
use self::hub::Hub;
use self::protocol::Task;
use self::source::Source;
use self::worker::Worker;
use crate::system::files::cache_folder;

/// A model is a Hugging Face name, a folder, or `cmd:COMMAND`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub embedding: String,
    pub entailment: String,
    pub device: Device,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            embedding: "sentence-transformers/all-MiniLM-L6-v2".to_owned(),
            entailment: "cross-encoder/nli-MiniLM2-L6-H768".to_owned(),
            device: Device::Auto,
        }
    }
}

/// How likely it is that the premise implies the hypothesis, says nothing of it, or denies it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entailment {
    pub entailment: f32,
    pub neutral: f32,
    pub contradiction: f32,
}

#[derive(Debug)]
pub struct Models {
    embedding: Client,
    entailment: Client,
}

impl Models {
    /// Finds the worker and puts both models on disk. It loads neither. An error is one line.
    pub fn open(settings: &Settings) -> Result<Self> {
        let cache = cache_folder();
        Self::open_with(settings, &cache, &Hub::from_environment(&cache), Worker::find)
    }

    fn open_with(
        settings: &Settings,
        cache: &Path,
        hub: &Hub,
        find_worker: impl FnOnce() -> Result<Worker>,
    ) -> Result<Self> {
        let (embedding, entailment) =
            (Source::parse(&settings.embedding)?, Source::parse(&settings.entailment)?);
        // First, so that nothing is downloaded that could not be run.
        let needs_worker =
            [&embedding, &entailment].iter().any(|source| !matches!(source, Source::Command(_)));
        let worker = needs_worker.then(find_worker).transpose()?;
        if let Some(worker) = &worker {
            worker.check(settings.device)?;
        }
        let client = |name: &str, source: Source, task: Task| -> Result<Client> {
            let model = match source {
                Source::Command(command) => {
                    return Ok(Client::new(name, task, Launch::Shell(command), cache));
                }
                Source::Folder(folder) => source::identify(folder, cache)?,
                Source::Hub(name) => hub.get(&name, task)?,
            };
            let worker = worker.clone().expect("found above for every source but a command");
            Ok(Client::new(name, task, Launch::Worker { worker, model, device: settings.device }, cache))
        };
        Ok(Self {
            embedding: client(&settings.embedding, embedding, Task::Embed)?,
            entailment: client(&settings.entailment, entailment, Task::Entail)?,
        })
    }

    /// A vector of unit length for each text.
    ///
    /// One overlong sentence should not cost the run. A text that the model refuses gets a notice
    /// and a vector of zeros, which is like nothing (an empty one if every text was refused).
    pub fn embed(&self, texts: &[String]) -> Result<Vec<Vec<f32>>> {
        let inputs: Vec<_> = texts.iter().map(|text| vec![text.as_str()]).collect();
        let vectors = self.embedding.ask(&inputs)?;
        let size = vectors.iter().flatten().next().map_or(0, Vec::len);
        let alike = vectors.iter().flatten().all(|vector| vector.len() == size);
        ensure!(alike, "the model {} gave embeddings of different sizes", self.embedding.name());
        Ok(vectors.into_iter().map(|vector| vector.unwrap_or_else(|| vec![0.0; size])).collect())
    }

    /// Judges each premise and hypothesis. A pair that the model refuses gets a notice, and is neutral.
    pub fn entail(&self, pairs: &[(String, String)]) -> Result<Vec<Entailment>> {
        let inputs: Vec<_> = pairs.iter().map(|(premise, hypothesis)| vec![&**premise, hypothesis]).collect();
        let judge = |scores: Option<Vec<f32>>| match scores.as_deref() {
            Some(&[entailment, neutral, contradiction]) => Entailment { entailment, neutral, contradiction },
            _ => Entailment { entailment: 0.0, neutral: 1.0, contradiction: 0.0 },
        };
        Ok(self.entailment.ask(&inputs)?.into_iter().map(judge).collect())
    }

    /// As the settings gave them: the embedding model, then the entailment model.
    pub fn names(&self) -> Vec<String> {
        vec![self.embedding.name().to_owned(), self.entailment.name().to_owned()]
    }
}

#[cfg(test)]
mod tests;
