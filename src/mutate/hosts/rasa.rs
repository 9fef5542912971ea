//! Real Rasa, through `rasa_worker.py`. The worker starts with the first bot, and again after a time-out.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};

use super::{Host, Meaning, Pipeline, Reply, Role, StoryFile, Tested, Tried, Trouble, excerpt, last_lines};
use crate::mutate::bot::Bot;
use crate::mutate::tree::Tree;
use crate::system::platform::RealPath;
use crate::system::process::{Child, Received};
use crate::system::scratch::Scratch;

const WORKER: &str = include_str!("rasa_worker.py");
const LIGHT: &str = include_str!("light.yml");
/// For loading Rasa, and for ending a bot's process.
const PATIENCE: Duration = Duration::from_secs(900);
const ENVIRONMENT: [(&str, &str); 11] = [
    ("RASA_TELEMETRY_ENABLED", "false"),
    ("HF_HUB_OFFLINE", "1"),
    ("TRANSFORMERS_OFFLINE", "1"),
    ("PYTHONHASHSEED", "0"),
    ("PYTHONUTF8", "1"),
    ("LOG_LEVEL", "ERROR"),
    ("TF_CPP_MIN_LOG_LEVEL", "3"),
    // Each worker has a core, and sums must add up in the same order every time.
    ("OMP_NUM_THREADS", "1"),
    ("OPENBLAS_NUM_THREADS", "1"),
    ("TF_NUM_INTEROP_THREADS", "1"),
    ("TF_NUM_INTRAOP_THREADS", "1"),
];

/// What the workers of a run share.
pub struct RasaSettings {
    pub python: PathBuf,
    /// In place of the bot's own.
    config: Option<String>,
    seed: u64,
    /// The test stories, which the worker reads once for all.
    tests: Vec<String>,
    /// Holds the worker's source and Rasa's cache.
    scratch: Scratch,
}

impl RasaSettings {
    pub fn new(
        python: &Path,
        pipeline: Pipeline,
        config: Option<String>,
        seed: u64,
        tests: &[StoryFile],
    ) -> Result<Self> {
        let scratch = Scratch::new()?;
        std::fs::write(scratch.path().join("rasa_worker.py"), WORKER)
            .context("cannot write Rasa's worker")?;
        // A bare name is looked for on the PATH; a link is kept, since it selects the virtual environment.
        let python =
            if python.components().count() > 1 { std::path::absolute(python)? } else { python.to_owned() };
        let config = config.or((pipeline == Pipeline::Light).then(|| LIGHT.to_owned()));
        let tests = tests.iter().map(|file| file.text.clone()).collect();
        Ok(Self { python, config, seed: seed % (1 << 31), tests, scratch })
    }

    /// All in them that can change a verdict, but for which Python it is.
    pub fn identity(&self) -> String {
        json!([self.config, self.seed, WORKER]).to_string()
    }
}

/// `$DOCORACLE_RASA_PYTHON`, or the interpreter of the `rasa` on the PATH.
pub fn find_python() -> Option<PathBuf> {
    if let Some(python) = std::env::var_os("DOCORACLE_RASA_PYTHON").filter(|python| !python.is_empty()) {
        return Some(python.into());
    }
    let path = std::env::var_os("PATH").unwrap_or_default();
    let script =
        std::env::split_paths(&path).map(|folder| folder.join("rasa")).find(|script| script.is_file())?;
    let named = std::fs::read_to_string(&script).ok().and_then(|text| {
        let program = PathBuf::from(text.lines().next()?.strip_prefix("#!")?.trim());
        program.file_name()?.to_str()?.starts_with("python").then_some(program)
    });
    named
        .into_iter()
        .chain([script.real_path().ok()?.with_file_name("python")])
        .find(|python| python.is_file())
}

pub struct Rasa {
    settings: Arc<RasaSettings>,
    worker: Option<Child>,
    version: String,
    /// The open bot's copy.
    folder: Option<Scratch>,
    deadline: Instant,
}

impl Rasa {
    pub fn new(settings: Arc<RasaSettings>) -> Self {
        Self { settings, worker: None, version: String::new(), folder: None, deadline: Instant::now() }
    }

    fn start(&mut self) -> Result<()> {
        let (python, scratch) = (&self.settings.python, self.settings.scratch.path());
        let mut command = Command::new(python);
        command
            .arg(scratch.join("rasa_worker.py"))
            .arg(LIGHT)
            .envs(ENVIRONMENT)
            .env("TMPDIR", scratch)
            .current_dir(scratch);
        let cure = "install Rasa 3.6 and name its Python with --python, or use --runner simulator";
        self.worker = Some(Child::spawn(command).map_err(|error| anyhow!("{error:#}; {cure}"))?);
        self.allow(PATIENCE);
        let python = self.settings.python.display().to_string();
        self.version = self.receive("version").map_err(|trouble| match trouble {
            Trouble::Broken(error) => anyhow!("cannot load Rasa in {python}: {error:#}; {cure}"),
            _ => anyhow!("Rasa did not load in {python} within {} s; {cure}", PATIENCE.as_secs()),
        })?;
        Ok(())
    }

    /// One field of the next reply; all of it for the empty name.
    fn receive<T: DeserializeOwned>(&mut self, field: &str) -> Tried<T> {
        let mut worker = self.worker.take().context("Rasa's worker is not running")?;
        let mut reply: Json = match worker.receive(self.deadline.saturating_duration_since(Instant::now())) {
            Received::Line(line) => serde_json::from_str(&line).context("Rasa's worker wrote no JSON")?,
            Received::TimedOut => return Err(Trouble::TimedOut),
            Received::TooLong => return Err(anyhow!("Rasa's reply is too long").into()),
            Received::Ended(ending) => {
                return Err(anyhow!("{} ({ending})", last_lines(&worker.stderr_tail())).into());
            }
        };
        self.worker = Some(worker);
        if let Some(reason) = reply["invalid"].as_str() {
            let own =
                self.folder.as_ref().map_or(String::new(), |folder| format!("{}/", folder.path().display()));
            return Err(Trouble::Invalid(excerpt(&reason.replace(&own, ""))));
        }
        let answer = if field.is_empty() { reply } else { reply[field].take() };
        Ok(serde_json::from_value(answer).context("Rasa's worker gave an unexpected reply")?)
    }

    fn ask<T: DeserializeOwned>(&mut self, request: &Json, field: &str) -> Tried<T> {
        self.worker.iter().for_each(|worker| worker.send(&request.to_string()));
        self.receive(field)
    }
}

/// Lets the worker end the bot's process, and so account for its time.
impl Drop for Rasa {
    fn drop(&mut self) {
        self.close();
    }
}

impl Host for Rasa {
    fn open(&mut self, tree: &Tree, role: Role, limit: Duration) -> Tried<()> {
        self.close();
        let bot = Bot::read(tree).map_err(|error| Trouble::Invalid(format!("{error:#}")))?;
        let project =
            bot.as_ref().and_then(Bot::rasa).ok_or(Trouble::Invalid("it has no training data".into()))?;
        if project.domain.is_empty() {
            return Err(Trouble::Invalid("it has no domain.yml, and no folder domain/".into()));
        }
        if self.worker.is_none() {
            self.start()?;
        }
        let folder = Scratch::new()?;
        tree.write(folder.path())?;
        let settings = &self.settings;
        let request = json!({
            "do": "open",
            "folder": folder.path(),
            "domain": project.domain,
            "data": project.data,
            "config": settings.config,
            "own_config": project.config.as_ref().map(|file| tree.text(file)).transpose()?.unwrap_or_default(),
            "seed": settings.seed,
            "tests": settings.tests,
            "cache": settings.scratch.path().join("cache"),
            "caching": match role {
                Role::Original => "write",
                Role::Variant => "read",
                Role::Afresh => "none",
            },
        });
        self.folder = Some(folder);
        self.allow(limit);
        match self.ask::<Json>(&request, "") {
            Err(Trouble::Invalid(reason)) if role == Role::Original => {
                let cure = "mend that (`rasa data migrate` converts a 2.x domain), \
                            or try --pipeline light or --runner simulator";
                Err(anyhow!("Rasa cannot train the original: {reason}; {cure}").into())
            }
            opened => opened.map(drop),
        }
    }

    fn stories(&mut self, files: &[StoryFile]) -> Tried<Vec<Tested>> {
        self.ask(&json!({"do": "stories", "files": files}), "tests")
    }

    fn parse(&mut self, texts: &[String]) -> Tried<Vec<Meaning>> {
        self.ask(&json!({"do": "parse", "texts": texts}), "meanings")
    }

    fn say(&mut self, sender: &str, text: &str) -> Tried<Reply> {
        self.ask(&json!({"do": "say", "sender": sender, "text": text}), "")
    }

    fn allow(&mut self, limit: Duration) {
        self.deadline = Instant::now() + limit;
    }

    fn close(&mut self) {
        if self.folder.is_some() && self.worker.is_some() {
            self.allow(PATIENCE);
            // A worker that fails here is dropped, and the next bot gets a new one.
            _ = self.ask::<Json>(&json!({"do": "close"}), "");
        }
        self.folder = None;
    }

    fn name(&self) -> String {
        format!("Rasa {}", self.version)
    }
}
