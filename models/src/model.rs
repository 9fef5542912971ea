//! A loaded model and the tasks that it answers. A new task is a request, a head and an arm here.

use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Result, anyhow, bail};
use rayon::prelude::*;

use crate::config::{ADAPTER, Config, Family, Shape};
use crate::generate::Generator;
use crate::hardware::Hardware;
use crate::heads::classify::Classifier;
use crate::heads::embed::Embedder;
use crate::heads::entities::Tagger;
use crate::heads::extract::Extractor;
use crate::heads::fill::Predictor;
use crate::heads::states::states;
use crate::network::Encoder;
use crate::protocol::{Outcome, Output, Request};
use crate::tokenizer::{Tokenizer, Tokens};
use crate::weights::Weights;

pub enum Model {
    Reader(Box<Reader>),
    Generator(Box<Generator>),
}

/// All that is known of a model before its weights are there.
pub struct Plan {
    config: Config,
    /// T5 has none.
    shape: Option<Shape>,
    hardware: Hardware,
}

/// An encoder and its heads. One that the checkpoint lacks matters only to the tasks that need it.
pub struct Reader {
    config: Config,
    weights: Weights,
    tokenizer: Tokenizer,
    encoder: Encoder,
    embedder: Result<Embedder>,
    classifier: Result<Classifier>,
    extractor: Result<Extractor>,
    tagger: Result<Tagger>,
    /// Loaded when it is first needed, since it has a row for every word.
    predictor: OnceLock<Result<Predictor>>,
}

impl Model {
    pub fn check(folder: &Path, hardware: Hardware) -> Result<Plan> {
        let config = Config::read(folder)?;
        let shape = match config.raw("model_type") == "t5" {
            true => Generator::config(&config).map(|_| None),
            false => {
                Shape::read(&config).and_then(|shape| Encoder::check(shape, &config).map(|()| Some(shape)))
            }
        };
        let shape = shape.map_err(|error| anyhow!("{error:#}; {ADAPTER}"))?;
        let is_own = shape.is_some_and(|shape| shape.family != Family::Bart);
        Ok(Plan { config, shape, hardware: if is_own { hardware } else { hardware.for_rust_bert()? } })
    }

    pub fn load(folder: &Path, hardware: Hardware) -> Result<Self> {
        let Plan { config, shape, hardware } = Self::check(folder, hardware)?;
        let weights = Weights::open(folder, hardware)?;
        let Some(shape) = shape else {
            return Ok(Self::Generator(Generator::load(folder, &config, &weights)?.into()));
        };
        let (encoder, tokenizer) =
            rayon::join(|| Encoder::load(shape, &config, &weights), || Tokenizer::load(folder, shape.family));
        Ok(Self::Reader(Box::new(Reader {
            encoder: encoder?,
            tokenizer: tokenizer?,
            embedder: Embedder::load(folder, hardware),
            classifier: Classifier::load(shape, &config, &weights),
            extractor: Extractor::load(shape, &config, &weights),
            tagger: Tagger::load(shape, &config, &weights),
            predictor: OnceLock::new(),
            config,
            weights,
        })))
    }

    pub fn answer(&self, request: Request) -> Result<Vec<Output>> {
        let outcomes = match (self, request) {
            (Self::Reader(reader), request) => reader.answer(request)?,
            (Self::Generator(generator), Request::Answer(inputs)) => generator.answer(&inputs)?,
            (Self::Generator(_), _) => {
                bail!("a T5 model only answers questions; choose an encoder, or {ADAPTER}")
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
                let tokens = inputs.par_iter().map(|input| tokenizer.single(&input.text));
                self.classify(tokens.collect::<Result<_>>()?, &head(&self.classifier)?.labels)
            }
            Request::ClassifyPair(inputs) => {
                let tokens = inputs.par_iter().map(|input| tokenizer.pair(&input.text, &input.text_pair));
                self.classify(tokens.collect::<Result<_>>()?, &head(&self.classifier)?.labels)
            }
            Request::Embed(inputs) => head(&self.embedder)?.embed(&inputs, tokenizer, encoder),
            Request::Entail(inputs) => {
                let tokens = inputs.par_iter().map(|input| tokenizer.pair(&input.premise, &input.hypothesis));
                self.classify(tokens.collect::<Result<_>>()?, &head(&self.classifier)?.entailment_labels()?)
            }
            Request::Entities(inputs) => head(&self.tagger)?.find(&inputs, tokenizer, encoder),
            Request::Fill(inputs) => {
                let predictor =
                    self.predictor.get_or_init(|| Predictor::load(encoder, &self.config, &self.weights));
                head(predictor)?.fill(&inputs, tokenizer, encoder)
            }
            Request::States(inputs) => states(&inputs, tokenizer, encoder, self.classifier.as_ref().ok()),
        }
    }

    fn classify(&self, inputs: Vec<Tokens>, labels: &[String]) -> Result<Vec<Outcome<Output>>> {
        let classifier = head(&self.classifier)?;
        self.encoder.run(&inputs, |batch| {
            let scores = classifier.scores(&self.encoder.summary(batch), labels)?;
            Ok(scores.into_iter().map(|scores| Output::Scores { scores }).collect())
        })
    }
}

fn head<T>(loaded: &Result<T>) -> Result<&T> {
    loaded.as_ref().map_err(|error| anyhow!("{error:#}"))
}
