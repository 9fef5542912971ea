//! Whether docoracle's own models are used, and which. Knows nothing of what for.

use anyhow::Result;
use clap::ValueEnum;
use serde::Deserialize;

use super::device::Device;
use super::options::Options;
use crate::system::notice::{Notice, Tell};

/// `[models]` in the settings. A model is a Hugging Face name, a folder, a URL or `cmd:COMMAND`.
#[derive(Clone, Debug, Deserialize, PartialEq, Eq)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub struct Settings {
    pub mode: Mode,
    pub device: Device,
    pub precision: Exactness,
    pub embedding: String,
    pub entailment: String,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Use them if they can be had
    Auto,
    /// Fail if they cannot be had
    On,
    Off,
}

/// The precision of the translator's models.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Exactness {
    /// int8 for the default models, on a machine where that is fast.
    Auto,
    Fp32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            mode: Mode::Auto,
            device: Device::Auto,
            precision: Exactness::Auto,
            embedding: "sentence-transformers/all-MiniLM-L6-v2".to_owned(),
            entailment: "cross-encoder/nli-MiniLM2-L6-H768".to_owned(),
        }
    }
}

impl Settings {
    /// The same, but for what was chosen for this run.
    pub fn with(&self, mode: Option<Mode>, device: Option<Device>) -> Self {
        Self { mode: mode.unwrap_or(self.mode), device: device.unwrap_or(self.device), ..self.clone() }
    }

    pub fn options(&self) -> Options {
        Options { device: self.device, ..Options::default() }
    }
}

impl Mode {
    /// Does a job that needs the models which `needs` names, unless the run may go without them and must.
    /// `instead` ends the notice that says so.
    pub fn attempt<T>(
        self,
        needs: &str,
        instead: &str,
        tell: Tell,
        job: impl FnOnce() -> Result<T>,
    ) -> Result<Option<T>> {
        match (self != Mode::Off).then(job).transpose() {
            Err(error) if self == Mode::On => Err(error.context(format!("--models on needs {needs}"))),
            Err(error) => {
                tell(Notice::Note(format!("running without {needs}{instead}: {error:#}")));
                Ok(None)
            }
            done => done,
        }
    }
}
