//! The flags that choose a model under test and say how to run it.

use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::builder::{BoolishValueParser, NonEmptyStringValueParser};

use crate::cli::config::Config;
use crate::cli::flags::seconds;
use crate::models::{Device, Model, Options, Precision, Settings};

const HEADING: &str = "The model";

#[derive(clap::Args)]
pub struct ModelArguments {
    /// A Hugging Face name, a folder, a URL, or cmd:COMMAND
    #[arg(long, help_heading = HEADING)]
    model: String,
    /// auto, cpu, cuda or cuda:N [default: auto]
    #[arg(long, help_heading = HEADING)]
    device: Option<Device>,
    /// bf16 is faster on hardware that has it, and moves the scores a little
    #[arg(long, value_enum, default_value_t, help_heading = HEADING)]
    precision: Precision,
    /// How long one request may take [default: 600 for a command, 120 for a URL]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = HEADING)]
    timeout: Option<Duration>,
    /// How often a request to a busy or unreachable server is tried again [default: 4]
    #[arg(long, value_name = "N", help_heading = HEADING)]
    retries: Option<u32>,
    /// How many requests, or copies of a command, run at once [default: 4 for a URL, else 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256), help_heading = HEADING)]
    concurrency: Option<u16>,
    /// The most inputs in one request [default: 64 for a command, 32 for a URL, else 256]
    #[arg(long, value_name = "N", help_heading = HEADING)]
    batch_size: Option<NonZeroUsize>,
    /// Keep the answers of a command or a URL for later runs with the same TAG
    #[arg(long, value_name = "TAG", value_parser = NonEmptyStringValueParser::new(), help_heading = HEADING)]
    model_version: Option<String>,
    /// Drop the model's kept answers and ask it again
    #[arg(long, help_heading = HEADING)]
    fresh: bool,
    /// The model's name on an OpenAI-compatible chat server
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    chat_model: Option<String>,
    /// The classes that a chat model chooses among, such as positive,negative
    #[arg(long, value_name = "A,B", value_delimiter = ',', help_heading = HEADING)]
    labels: Vec<String>,
    /// A template for a T5 or chat model, with {text}, or with {question} and {context}
    #[arg(long, value_name = "TEXT", help_heading = HEADING)]
    prompt: Option<String>,
    /// The environment variable that holds the server's key [default: DOCORACLE_API_KEY]
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    key_variable: Option<String>,
    /// Whether the model can answer yes/no questions [default: found out]
    #[arg(long, value_name = "on|off", value_parser = BoolishValueParser::new(), hide_possible_values = true, help_heading = HEADING)]
    yes_no: Option<bool>,
}

impl ModelArguments {
    pub fn open(&self, config: &Config) -> Result<Model> {
        let labels: Vec<_> = self.labels.iter().map(|label| label.trim().to_owned()).collect();
        for (index, label) in labels.iter().enumerate() {
            let repeated = labels[..index].iter().any(|other| other.to_lowercase() == label.to_lowercase());
            ensure!(!label.is_empty() && !repeated, "--labels has an empty or repeated label, {label:?}");
        }
        let options = Options {
            device: self.settings(config).device,
            precision: self.precision,
            timeout: self.timeout,
            retries: self.retries,
            concurrency: self.concurrency.map(usize::from),
            batch_size: self.batch_size.map(usize::from),
            version: self.model_version.clone(),
            fresh: self.fresh,
            chat_model: self.chat_model.clone(),
            labels,
            prompt: self.prompt.clone(),
            key_variable: self.key_variable.clone(),
            yes_no: self.yes_no,
        };
        Model::open(&self.model, &options)
    }

    pub fn settings(&self, config: &Config) -> Settings {
        config.models.with(None, self.device)
    }
}
