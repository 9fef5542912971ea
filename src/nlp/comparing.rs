//! Chooses what compares two answers. Knows nothing of how it does.

use anyhow::{Result, ensure};
use clap::ValueEnum;

use crate::english::Existence;
use crate::models::{self, Mode, Model, Options, Part};
use crate::system::notice::Tell;

pub struct Comparing {
    pub measure: ExistenceMeasure,
    pub models: models::Settings,
    pub judge: Option<ChatJudge>,
}

/// A chat model that compares answers in the measure's place.
pub struct ChatJudge {
    /// A URL or `cmd:COMMAND`.
    pub model: String,
    /// What its server knows it by.
    pub name: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ExistenceMeasure {
    /// Knows negation, numbers, dates, names and abstention
    Default,
    /// As published: the mean of each expected word's best cosine
    Classic,
}

impl Comparing {
    pub fn open(&self, tell: Tell) -> Result<Existence> {
        if let Some(ChatJudge { model, name }) = &self.judge {
            let options = Options { part: Part::Judge, chat_model: name.clone(), ..Options::default() };
            return Ok(Existence::judged_by(Model::open(model, &options)?));
        }
        let models = &self.models;
        if self.measure == ExistenceMeasure::Classic {
            const NEEDS: &str = "--measure classic needs the embedding model";
            ensure!(models.mode != Mode::Off, "{NEEDS}; pass --models on, or use the default measure");
            return Ok(Existence::classic_by(
                Model::embedding(models).map_err(|error| error.context(NEEDS))?,
            ));
        }
        let model = models.mode.attempt("the entailment model", "", tell, || Model::entailment(models))?;
        Ok(model.map_or_else(Existence::rules, Existence::helped_by))
    }
}
