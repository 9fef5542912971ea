//! The flags that choose a model under test and say how to run it.

use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::builder::{BoolishValueParser, NonEmptyStringValueParser};
use serde_json::Value;

use crate::cli::config::Config;
use crate::cli::flags::seconds;
use crate::models::{Device, Model, Options, Part, Precision, Settings};
use crate::system::reading::load_text;

const HEADING: &str = "The model";
const SERVERS: &str = "Chat servers and services";

#[derive(Clone, clap::Args)]
pub struct ModelArguments {
    /// A Hugging Face name, a folder, a URL, or cmd:COMMAND
    #[arg(long, help_heading = HEADING)]
    pub model: String,
    /// auto, cpu, cuda or cuda:N [default: auto]
    #[arg(long, help_heading = HEADING)]
    device: Option<Device>,
    /// bf16 is faster on hardware that has it, and int8 on a CPU; both move the scores a little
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
    pub chat_model: Option<String>,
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
    /// Send this header; ${NAME} in its value is an environment variable (repeatable)
    #[arg(long, value_name = "NAME: VALUE", help_heading = SERVERS)]
    header: Vec<String>,
    /// A chat model's system prompt, or @FILE
    #[arg(long, value_name = "TEXT", help_heading = SERVERS)]
    system_prompt: Option<String>,
    /// The most tokens of a chat model's reply, with its thinking [default: 512, or 8192 if it thinks]
    #[arg(long, alias = "max-completion-tokens", value_name = "N", value_parser = clap::value_parser!(u32).range(1..), help_heading = SERVERS)]
    max_tokens: Option<u32>,
    /// How hard a chat model thinks, in the server's words: low, medium, high and the like
    #[arg(long, value_name = "LEVEL", value_parser = NonEmptyStringValueParser::new(), help_heading = SERVERS)]
    reasoning_effort: Option<String>,
    /// Set a field of each chat request to JSON or a text; null leaves it out (repeatable)
    #[arg(long, value_name = "NAME=VALUE", value_parser = parameter, help_heading = SERVERS)]
    parameter: Vec<(String, Value)>,
    /// For any other service: the JSON to post, such as {"query": "{question}"}, or @FILE
    #[arg(long, value_name = "JSON", help_heading = SERVERS)]
    request_template: Option<String>,
    /// Where that service's reply has the answer or the class, such as data.results[0].text
    #[arg(long, value_name = "PATH", requires = "request_template", help_heading = SERVERS)]
    response_path: Option<String>,
}

fn parameter(text: &str) -> Result<(String, Value), &'static str> {
    match text.split_once('=') {
        Some(("messages" | "stream", _)) => {
            Err("docoracle sets this itself; --request-template sends any request")
        }
        Some((name, value)) if !name.is_empty() => {
            Ok((name.to_owned(), serde_json::from_str(value).unwrap_or_else(|_| value.into())))
        }
        _ => Err("write it as in seed=1"),
    }
}

/// The text, or that of the file which it names after an `@`.
fn text_or_file(given: Option<&str>) -> Result<Option<String>> {
    match given.and_then(|text| text.strip_prefix('@')) {
        Some(path) => Ok(Some(load_text(Path::new(path))?.trim_end().to_owned())),
        None => Ok(given.map(str::to_owned)),
    }
}

impl ModelArguments {
    pub fn open(&self, config: &Config) -> Result<Model> {
        let labels: Vec<_> = self.labels.iter().map(|label| label.trim().to_owned()).collect();
        for (index, label) in labels.iter().enumerate() {
            let repeated = labels[..index].iter().any(|other| other.to_lowercase() == label.to_lowercase());
            ensure!(!label.is_empty() && !repeated, "--labels has an empty or repeated label, {label:?}");
        }
        let options = Options {
            part: Part::Tested,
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
            headers: self.header.clone(),
            system_prompt: text_or_file(self.system_prompt.as_deref())?,
            max_tokens: self.max_tokens,
            cut_mark: None,
            reasoning_effort: self.reasoning_effort.clone(),
            parameters: self.parameter.clone(),
            request_template: text_or_file(self.request_template.as_deref())?,
            response_path: self.response_path.clone(),
        };
        Model::open(&self.model, &options)
    }

    /// Without the flags that only a server heeds.
    pub fn for_local(self) -> Self {
        Self {
            chat_model: None,
            labels: Vec::new(),
            key_variable: None,
            header: Vec::new(),
            system_prompt: None,
            max_tokens: None,
            reasoning_effort: None,
            parameter: Vec::new(),
            request_template: None,
            response_path: None,
            ..self
        }
    }

    /// Without the flag that a server refuses.
    pub fn for_server(self) -> Self {
        Self { precision: Precision::default(), ..self }
    }

    pub fn settings(&self, config: &Config) -> Settings {
        config.models.with(None, self.device)
    }
}
