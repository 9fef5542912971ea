//! The flags of the commands that compare answers.

use anyhow::{Result, ensure};
use clap::ValueEnum;

use crate::cli::config::Config;
use crate::cli::models::Mode;
use crate::english::Existence;
use crate::models::{Device, Model};

#[derive(clap::Args)]
pub struct JudgeArguments {
    /// How answers are compared
    #[arg(long, value_enum, default_value_t = Measure::Default)]
    measure: Measure,
    /// Whether docoracle's own models help to compare [default: auto]
    #[arg(long, value_enum)]
    models: Option<Mode>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Measure {
    /// Knows negation, numbers, dates, names and abstention
    Default,
    /// As published: the mean of each expected word's best cosine
    Classic,
}

impl JudgeArguments {
    pub fn open(&self, config: &Config, device: Option<Device>) -> Result<Existence> {
        let settings = config.models.settings(device);
        if self.measure == Measure::Classic {
            const NEEDS: &str = "--measure classic needs the embedding model";
            ensure!(self.mode(config) != Mode::Off, "{NEEDS}; pass --models on, or use the default measure");
            return Ok(Existence::classic_by(
                Model::embedding(&settings).map_err(|error| error.context(NEEDS))?,
            ));
        }
        let model = self.mode(config).attempt("the entailment model", "", || Model::entailment(&settings))?;
        Ok(model.map_or_else(Existence::rules, Existence::helped_by))
    }

    pub fn mode(&self, config: &Config) -> Mode {
        config.models.mode(self.models)
    }
}
