//! From a model's name and options to a client for it. Asks the model nothing.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::Value;

use super::adapter;
use super::chat::{self, Chat};
use super::client::{Client, Pace, Transport};
use super::http::{self, Endpoint};
use super::hub::Hub;
use super::options::{Options, Precision};
use super::program::{Launch, Program};
use super::server::Server;
use super::service::Service;
use super::source::{self, Located, Source};
use super::store::{Keeping, Store};
use super::worker::Worker;
use crate::system::cache::Key;
use crate::system::files::cache_folder;

const COMMAND_TIMEOUT: Duration = Duration::from_secs(600);
/// The worker does not hang, but a large model on a busy CPU is slow.
const WORKER_TIMEOUT: Duration = Duration::from_secs(3600);

/// What is known of a model before it is asked anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModelKind {
    Encoder,
    /// The worker's BART, which does what an encoder does but shows no hidden states.
    EncoderDecoder,
    /// The worker's T5.
    Generator,
    Chat,
    /// A command, or a server that is no chat server.
    Unknown,
}

impl ModelKind {
    /// Whether it is the worker's, and labels or picks from a text instead of writing one.
    pub fn only_reads(self) -> bool {
        matches!(self, Self::Encoder | Self::EncoderDecoder)
    }
}

/// Where models, their answers and the worker are found.
pub struct Site {
    pub cache: PathBuf,
    pub hub: Hub,
    pub worker: Result<Worker>,
}

impl Site {
    pub fn from_environment() -> Self {
        let cache = cache_folder();
        Self { hub: Hub::from_environment(&cache), cache, worker: Worker::find() }
    }

    pub fn worker(&self) -> Result<&Worker> {
        self.worker.as_ref().map_err(|error| anyhow!("{error:#}"))
    }

    /// Where the model is, if it needs no download. It starts and calls nothing.
    pub fn whereabouts(&self, name: &str, pooled: bool) -> Result<String> {
        Ok(match Source::parse(name)? {
            Source::Folder(folder) => source::identify(folder, &self.cache)?.folder.display().to_string(),
            Source::Hub(_) => {
                let found = self.hub.on_disk(name, pooled);
                found.with_context(|| format!("{name} will be downloaded on first use"))?;
                format!("{name}, downloaded")
            }
            Source::Command(_) => "a command, not tried".to_owned(),
            Source::Url(url) => {
                // It refuses a URL with a password, which must not be shown.
                Endpoint::new(url.clone(), &Options::default(), |_| None)?;
                format!("{}, not tried", http::without_query(&url))
            }
        })
    }

    /// `pooled` says that the model is wanted for embeddings.
    pub fn connect(&self, name: &str, options: &Options, pooled: bool) -> Result<(Client, ModelKind)> {
        let source = Source::parse(name)?;
        let for_server = options
            .chat_flag()
            .or((!options.labels.is_empty()).then_some("--labels"))
            .or((!options.headers.is_empty()).then_some("--header"))
            .or(options.request_template.as_ref().and(Some("--request-template")));
        if let Some(flag) = for_server.filter(|_| !matches!(source, Source::Url(_))) {
            bail!("{flag} is for a chat server or another service; give its URL as --model, or leave it out");
        }
        match source {
            Source::Folder(folder) => self.local(name, options, |_, _| source::identify(folder, &self.cache)),
            Source::Hub(_) => self.local(name, options, |worker, precision| {
                let found = self.hub.get(name, pooled, &|folder| worker.objection(folder, precision));
                found.map_err(|error| anyhow!(adapter::with_command(&format!("{error:#}"), name, &worker.0)))
            }),
            Source::Command(command) => {
                let program =
                    Program::new(Launch::Shell(command), options.timeout.unwrap_or(COMMAND_TIMEOUT));
                // The same words run another program in another folder.
                let place = format!("{name}\0{:?}", std::env::current_dir().ok());
                Ok((
                    self.remote(name, &place, Box::new(program), pace(options, 64, 1), options)?,
                    ModelKind::Unknown,
                ))
            }
            Source::Url(url) => self.server(&url, options),
        }
    }

    fn server(&self, url: &str, options: &Options) -> Result<(Client, ModelKind)> {
        let endpoint = |url: &str| Endpoint::new(url.to_owned(), options, |name| std::env::var(name).ok());
        let (name, pace) = (http::without_query(url), pace(options, 32, 4));
        let (one_by_one, further) = (Pace { batch_size: 1, ..pace }, options.further());
        let place = format!("{:?}{further}", (url, &options.chat_model, &options.labels, &options.prompt));
        if let Some(template) = &options.request_template {
            if let Some(flag) = options.chat_flag() {
                bail!("{flag} is for a chat server; with --request-template, write it into the template");
            }
            let service = Box::new(Service::new(endpoint(url)?, template, options)?);
            Ok((self.remote(name, &place, service, one_by_one, options)?, ModelKind::Unknown))
        } else if let Some(chat_url) = chat::url(url, options) {
            let name =
                options.chat_model.as_ref().map_or(name.to_owned(), |model| format!("{model} at {name}"));
            let chat = Box::new(Chat::new(endpoint(&chat_url)?, options));
            Ok((self.remote(&name, &place, chat, one_by_one, options)?, ModelKind::Chat))
        } else {
            let server = Box::new(Server(endpoint(url)?));
            Ok((self.remote(name, &format!("{url}{further}"), server, pace, options)?, ModelKind::Unknown))
        }
    }

    fn local(
        &self,
        name: &str,
        options: &Options,
        locate: impl FnOnce(&Worker, Precision) -> Result<Located>,
    ) -> Result<(Client, ModelKind)> {
        // First, so that nothing is downloaded that could not be run.
        let worker = self.worker()?.clone();
        let device = options.device;
        let abilities = worker.abilities(device, &self.cache)?;
        let precision = abilities.settle(options.precision)?;
        // A precision that the worker itself offered needs no check.
        worker.check(device, if options.precision == precision { precision } else { Precision::Fp32 })?;
        let Located { folder, identity } = locate(&worker, precision)?;
        let path = folder.join("config.json");
        let config =
            std::fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
        // The worker says what is wrong with a damaged one.
        let config: Value = serde_json::from_str(config.trim_start_matches('\u{feff}')).unwrap_or_default();
        let kind = match config["model_type"].as_str() {
            Some("t5") => ModelKind::Generator,
            Some("bart") => ModelKind::EncoderDecoder,
            _ => ModelKind::Encoder,
        };
        ensure!(
            options.prompt.is_none() || kind == ModelKind::Generator,
            "--prompt is for a generative model, and {name} is not one; leave it out"
        );
        let identity = Key::of([&identity.to_string(), precision.name(), &abilities.edition.to_string()]);
        let store = Store::new(&self.cache, identity, Keeping::Lasting, options.fresh);
        let launch = Launch::Worker { worker, name: name.to_owned(), folder, device, precision };
        let program = Program::new(launch, options.timeout.unwrap_or(WORKER_TIMEOUT));
        let pace = Pace { grows: options.batch_size.is_none(), ..pace(options, 256, 1) };
        Ok((Client::new(name.to_owned(), Box::new(program), pace, store), kind))
    }

    /// `place` is all that is known of which model this is.
    fn remote(
        &self,
        name: &str,
        place: &str,
        transport: Box<dyn Transport>,
        pace: Pace,
        options: &Options,
    ) -> Result<Client> {
        ensure!(
            options.precision == Precision::Fp32,
            "--precision is for a folder or a Hugging Face name; {name} chooses its own"
        );
        let identity = Key::of([place].into_iter().chain(options.version.as_deref()));
        let keeping = if options.version.is_some() { Keeping::Lasting } else { Keeping::UntilFinished };
        Ok(Client::new(
            name.to_owned(),
            transport,
            pace,
            Store::new(&self.cache, identity, keeping, options.fresh),
        ))
    }
}

fn pace(options: &Options, batch_size: usize, concurrency: usize) -> Pace {
    Pace {
        batch_size: options.batch_size.unwrap_or(batch_size),
        concurrency: options.concurrency.unwrap_or(concurrency),
        grows: false,
    }
}
