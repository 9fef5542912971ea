//! How a model is run, as the user chose. Knows nothing of which kind of model will heed what.

use std::time::Duration;

use serde_json::Value;

use super::device::Device;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Precision {
    #[default]
    Fp32,
    Bf16,
    Int8,
    /// int8 where the worker says that it is fast, and otherwise fp32. For an encoder whose results are known to
    /// hold. It is settled before it reaches the worker or a key.
    #[value(skip)]
    Auto,
}

impl Precision {
    pub fn name(self) -> &'static str {
        match self {
            Self::Fp32 => "fp32",
            Self::Bf16 => "bf16",
            Self::Int8 => "int8",
            Self::Auto => "auto",
        }
    }
}

/// What a model is to a run. Each has its own key, since they may be on different servers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Part {
    #[default]
    Tested,
    Judge,
}

impl Part {
    pub fn key_variable(self) -> &'static str {
        match self {
            Self::Tested => "DOCORACLE_API_KEY",
            Self::Judge => "DOCORACLE_JUDGE_API_KEY",
        }
    }
}

/// What is left out has a default that suits the kind of model.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub part: Part,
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
    /// Each is `Name: value`.
    pub headers: Vec<String>,
    pub system_prompt: Option<String>,
    /// For a chat model's reply, with its thinking.
    pub max_tokens: Option<u32>,
    /// With this, a text that reaches that limit is not refused, and ends in the mark.
    pub cut_mark: Option<&'static str>,
    pub reasoning_effort: Option<String>,
    /// Further fields of a chat request.
    pub parameters: Vec<(String, Value)>,
    /// The JSON to post to a service that is neither a chat server nor speaks the protocol.
    pub request_template: Option<String>,
    /// Where that service's reply has the answer or the class.
    pub response_path: Option<String>,
}

impl Options {
    /// The first flag that was given of those that only a chat server heeds.
    pub fn chat_flag(&self) -> Option<&'static str> {
        let flags = [
            ("--chat-model", self.chat_model.is_some()),
            ("--system-prompt", self.system_prompt.is_some()),
            ("--max-tokens", self.max_tokens.is_some()),
            ("--reasoning-effort", self.reasoning_effort.is_some()),
            ("--parameter", !self.parameters.is_empty()),
        ];
        flags.into_iter().find(|(_, is_given)| *is_given).map(|(flag, _)| flag)
    }

    /// Those of a server's options that may change its answers, beyond its model, labels and prompt. Empty if there
    /// are none, so that the answers which were kept without them are still found.
    pub fn further(&self) -> String {
        let of = |own: &Self| {
            let chat = (&own.system_prompt, own.max_tokens, &own.reasoning_effort, &own.parameters);
            format!("{:?}", (&own.headers, chat, &own.request_template, &own.response_path))
        };
        Some(of(self)).filter(|own| *own != of(&Self::default())).unwrap_or_default()
    }
}
