//! A loaded model and the tasks that it answers. A new task is a request, a head and an arm here.

use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use tch::{Device, Tensor};

use crate::batch::{Batch, batches};
use crate::classify::Classifier;
use crate::embed::Embedder;
use crate::encoder::{Config, Encoder, Family};
use crate::folder;
use crate::protocol::{Output, Request};
use crate::tokenizer::{Tokenizer, Tokens};
use crate::weights::Weights;

pub struct Model {
    tokenizer: Tokenizer,
    encoder: Encoder,
    device: Device,
    // A head that the checkpoint lacks matters only to the tasks that need it.
    embedder: Result<Embedder>,
    classifier: Result<Classifier>,
}

impl Model {
    pub fn load(folder: &Path, device: Device) -> Result<Self> {
        let config: Config = folder::json(&folder.join("config.json"))?;
        let family = Family::of(&config)?;
        let weights = Weights::open(folder, device)?;
        Ok(Self {
            tokenizer: Tokenizer::load(folder, family)?,
            encoder: Encoder::load(family, &config, &weights, device)?,
            device,
            embedder: Embedder::load(folder, device),
            classifier: Classifier::load(family, &config, &weights),
        })
    }

    pub fn answer(&self, request: Request) -> Result<Vec<Output>> {
        match request {
            Request::Embed(inputs) => {
                let embedder = head(&self.embedder)?;
                let tokens = inputs.iter().map(|input| match embedder.lower_case {
                    true => self.tokenizer.single(&input.text.to_lowercase()),
                    false => self.tokenizer.single(&input.text),
                });
                let apply = |states: &Tensor, batch: &Batch| embedder.apply(states, &batch.mask);
                self.run(tokens.collect(), embedder.limit, apply, Output::Embedding)
            }
            Request::Classify(inputs) => {
                let tokens = inputs.iter().map(|input| self.tokenizer.single(&input.text));
                self.classify(tokens.collect(), &head(&self.classifier)?.labels)
            }
            Request::Entail(inputs) => {
                let tokens =
                    inputs.iter().map(|input| self.tokenizer.pair(&input.premise, &input.hypothesis));
                self.classify(tokens.collect(), &head(&self.classifier)?.entailment_labels()?)
            }
        }
    }

    fn classify(&self, inputs: Vec<Tokens>, labels: &[String]) -> Result<Vec<Output>> {
        let classifier = head(&self.classifier)?;
        let scores = |row| Output::Scores(labels.iter().cloned().zip(row).collect());
        self.run(inputs, None, |states, _| classifier.apply(states), scores)
    }

    /// Runs the encoder and a head that gives a row of numbers for each input.
    fn run(
        &self,
        inputs: Vec<Tokens>,
        limit: Option<usize>,
        apply: impl Fn(&Tensor, &Batch) -> Tensor,
        output: impl Fn(Vec<f32>) -> Output,
    ) -> Result<Vec<Output>> {
        let limit = limit.unwrap_or(usize::MAX).min(self.encoder.limit);
        let mut rows = vec![None; inputs.len()];
        for batch in batches(&inputs, limit, self.tokenizer.padding, self.device) {
            let numbers = apply(&self.encoder.states(&batch)?, &batch).to(Device::Cpu);
            for (&position, row) in batch.positions.iter().zip(Vec::<Vec<f32>>::try_from(numbers)?) {
                ensure!(row.iter().all(|x| x.is_finite()), "the model gave NaN; its weights may be damaged");
                rows[position] = Some(row);
            }
        }
        let too_long = |input: &Tokens| {
            Output::Refused(format!("it has {} tokens, and the model takes {limit}", input.ids.len()))
        };
        Ok(rows
            .into_iter()
            .zip(&inputs)
            .map(|(row, input)| row.map_or_else(|| too_long(input), &output))
            .collect())
    }
}

fn head<T>(loaded: &Result<T>) -> Result<&T> {
    loaded.as_ref().map_err(|error| anyhow!("{error:#}"))
}
