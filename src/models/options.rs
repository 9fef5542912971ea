//! How a model is run, as the user chose. Knows nothing of which kind of model will heed what.

use std::time::Duration;

use super::device::Device;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Precision {
    #[default]
    Fp32,
    Bf16,
}

impl Precision {
    pub fn name(self) -> &'static str {
        match self {
            Self::Fp32 => "fp32",
            Self::Bf16 => "bf16",
        }
    }
}

/// What is left out has a default that suits the kind of model.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub device: Device,
    pub precision: Precision,
    /// For one request.
    pub timeout: Option<Duration>,
    pub retries: Option<u32>,
    /// How many requests may be under way at once.
    pub concurrency: Option<usize>,
    /// The most inputs in a request.
    pub batch_size: Option<usize>,
    /// The user's word for what is behind a command or a URL, which lets its answers last.
    pub version: Option<String>,
    /// Drops the stored answers first.
    pub fresh: bool,
    /// The name that a chat server knows the model by.
    pub chat_model: Option<String>,
    /// The classes that a chat model chooses among.
    pub labels: Vec<String>,
    /// A template for a generative model.
    pub prompt: Option<String>,
    /// The environment variable that holds a server's key.
    pub key_variable: Option<String>,
    /// Whether the model can answer yes or no.
    pub yes_no: Option<bool>,
}
