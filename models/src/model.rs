//! A loaded model and the tasks that it answers. A new task is a request, a head and an arm here.

use std::path::Path;

use anyhow::{Result, anyhow, bail};

use crate::classify::Classifier;
use crate::config::{Config, Shape};
use crate::embed::Embedder;
use crate::encoder::Encoder;
use crate::extract::Extractor;
use crate::fill::Predictor;
use crate::generate::Generator;
use crate::hardware::Hardware;
use crate::protocol::{Outcome, Output, Request};
use crate::tokenizer::{Tokenizer, Tokens};
use crate::weights::Weights;
use crate::{folder, states};

pub enum Model {
    Reader(Box<Reader>),
    Generator(Box<Generator>),
}

/// An encoder and its heads. One that the checkpoint lacks matters only to the tasks that need it.
pub struct Reader {
    tokenizer: Tokenizer,
    encoder: Encoder,
    embedder: Result<Embedder>,
    classifier: Result<Classifier>,
    extractor: Result<Extractor>,
    predictor: Result<Predictor>,
}

impl Model {
    pub fn load(folder: &Path, hardware: Hardware) -> Result<Self> {
        let config: Config = folder::json(&folder.join("config.json"))?;
        if config.get("model_type").is_some_and(|name| name == "t5") {
            return Ok(Self::Generator(
                Generator::load(folder, &config, &Weights::open(folder, hardware)?)?.into(),
            ));
        }
        let shape = Shape::read(&config)?;
        let weights = Weights::open(folder, hardware)?;
        let encoder = Encoder::load(shape, &weights)?;
        Ok(Self::Reader(Box::new(Reader {
            tokenizer: Tokenizer::load(folder, shape.family)?,
            embedder: Embedder::load(folder, hardware),
            classifier: Classifier::load(shape.family, &config, &weights),
            extractor: Extractor::load(&weights),
            predictor: Predictor::load(&encoder, &weights),
            encoder,
        })))
    }

    pub fn answer(&self, request: Request) -> Result<Vec<Output>> {
        let outcomes = match (self, request) {
            (Self::Reader(reader), request) => reader.answer(request)?,
            (Self::Generator(generator), Request::Answer(inputs)) => generator.answer(&inputs)?,
            (Self::Generator(_), _) => {
                bail!("a T5 model only answers questions; choose a BERT, DistilBERT or RoBERTa model")
            }
        };
        Ok(outcomes
            .into_iter()
            .map(|outcome| outcome.unwrap_or_else(|refused| Output::Refused { refused }))
            .collect())
    }
}

impl Reader {
    fn answer(&self, request: Request) -> Result<Vec<Outcome<Output>>> {
        let Self { tokenizer, encoder, .. } = self;
        match request {
            Request::Answer(inputs) => head(&self.extractor)?.answer(&inputs, tokenizer, encoder),
            Request::Classify(inputs) => {
                let tokens = inputs.iter().map(|input| tokenizer.single(&input.text));
                self.classify(tokens.collect(), &head(&self.classifier)?.labels)
            }
            Request::ClassifyPair(inputs) => {
                let tokens = inputs.iter().map(|input| tokenizer.pair(&input.text, &input.text_pair));
                self.classify(tokens.collect(), &head(&self.classifier)?.labels)
            }
            Request::Embed(inputs) => head(&self.embedder)?.embed(&inputs, tokenizer, encoder),
            Request::Entail(inputs) => {
                let tokens = inputs.iter().map(|input| tokenizer.pair(&input.premise, &input.hypothesis));
                self.classify(tokens.collect(), &head(&self.classifier)?.entailment_labels()?)
            }
            Request::Fill(inputs) => head(&self.predictor)?.fill(&inputs, tokenizer, encoder),
            Request::States(inputs) => {
                states::states(&inputs, tokenizer, encoder, self.classifier.as_ref().ok())
            }
        }
    }

    fn classify(&self, inputs: Vec<Tokens>, labels: &[String]) -> Result<Vec<Outcome<Output>>> {
        let classifier = head(&self.classifier)?;
        self.encoder.run(&inputs, |batch| {
            let scores = classifier.scores(&self.encoder.focus(batch), labels)?;
            Ok(scores.into_iter().map(|scores| Output::Scores { scores }).collect())
        })
    }
}

fn head<T>(loaded: &Result<T>) -> Result<&T> {
    loaded.as_ref().map_err(|error| anyhow!("{error:#}"))
}
