//! Whether docoracle's own models are used, and which. Knows nothing of what for.

use anyhow::Result;
use clap::ValueEnum;
use serde::Deserialize;

use super::notice;
use crate::models::{self, Device};

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Use them if they can be had
    Auto,
    /// Fail if they cannot be had
    On,
    Off,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ModelsConfig {
    mode: Option<Mode>,
    device: Option<Device>,
    embedding: Option<String>,
    entailment: Option<String>,
}

impl ModelsConfig {
    pub fn mode(&self, flag: Option<Mode>) -> Mode {
        flag.or(self.mode).unwrap_or(Mode::Auto)
    }

    /// `device` is the flag.
    pub fn settings(&self, device: Option<Device>) -> models::Settings {
        let defaults = models::Settings::default();
        models::Settings {
            embedding: self.embedding.clone().unwrap_or(defaults.embedding),
            entailment: self.entailment.clone().unwrap_or(defaults.entailment),
            device: device.or(self.device).unwrap_or(defaults.device),
        }
    }
}

impl Mode {
    /// Does a job that needs the models which `needs` names, unless the run may go without them and must.
    /// `instead` ends the notice that says so.
    pub fn attempt<T>(
        self,
        needs: &str,
        instead: &str,
        job: impl FnOnce() -> Result<T>,
    ) -> Result<Option<T>> {
        match (self != Mode::Off).then(job).transpose() {
            Err(error) if self == Mode::On => Err(error.context(format!("--models on needs {needs}"))),
            Err(error) => {
                notice(format_args!("note: running without {needs}{instead}: {error:#}"));
                Ok(None)
            }
            done => done,
        }
    }
}
