//! One model doing one task: its cache, and its process once there has been a miss. Knows nothing
//! of what the numbers mean.

use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use rustc_hash::{FxHashMap, FxHashSet};

use super::device::Device;
use super::progress;
use super::protocol::{Answer, Input, Task, excerpt, last_line};
use super::source::Located;
use super::worker::Worker;
use crate::system::cache::{Cache, Key};
use crate::system::process::{Child, Received};

/// Raise this when the stored form of an answer changes, or the numbers that the worker gives.
const ANSWERS_VERSION: u32 = 1;
/// Enough to fill the worker's batches, and few enough that an interruption loses little.
const INPUTS_PER_REQUEST: usize = 256;
const REPLY_LIMIT: Duration = Duration::from_secs(600);

#[derive(Debug)]
pub enum Launch {
    Worker { worker: Worker, model: Located, device: Device },
    Shell(String),
}

#[derive(Debug)]
pub struct Client {
    name: String,
    task: Task,
    launch: Launch,
    cache_folder: PathBuf,
    state: Mutex<State>,
}

#[derive(Debug, Default)]
struct State {
    cache: Option<Cache>,
    child: Option<Child>,
    /// The refused inputs that the user has been told of.
    reported: FxHashSet<Key>,
}

impl Client {
    pub fn new(name: &str, task: Task, launch: Launch, cache_folder: &Path) -> Self {
        Self {
            name: name.to_owned(),
            task,
            launch,
            cache_folder: cache_folder.to_owned(),
            state: Mutex::default(),
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The numbers for each input, or `None`, after a notice, for one that the model refuses.
    pub fn ask(&self, inputs: &[Input]) -> Result<Vec<Option<Vec<f32>>>> {
        let State { cache, child, reported } =
            &mut *self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let cache = cache.get_or_insert_with(|| self.open_cache());
        let keys: Vec<Key> = inputs.iter().map(Key::of).collect();
        let (mut answers, mut misses) = (FxHashMap::default(), Vec::new());
        for (&key, input) in keys.iter().zip(inputs) {
            if let Entry::Vacant(entry) = answers.entry(key)
                && entry.insert(cache.get(key).and_then(|bytes| Answer::from_bytes(&bytes))).is_none()
            {
                misses.push((key, input));
            }
        }

        // The worker batches inputs of like length.
        misses.sort_by_key(|(_, input)| input.iter().map(|text| text.len()).sum::<usize>());
        let long = misses.len() > INPUTS_PER_REQUEST;
        let bar = long.then(|| progress::inputs(format!("Running {}", self.name), misses.len()));
        for chunk in misses.chunks(INPUTS_PER_REQUEST) {
            bar.iter().for_each(|bar| bar.tick());
            let fresh =
                self.exchange(child, chunk).map_err(|e| anyhow!("the model {} failed: {e:#}", self.name))?;
            cache.put(chunk.iter().zip(&fresh).map(|(&(key, _), answer)| (key, answer.to_bytes())).collect());
            answers.extend(chunk.iter().zip(fresh).map(|(&(key, _), answer)| (key, Some(answer))));
            bar.iter().for_each(|bar| bar.inc(chunk.len() as u64));
        }
        drop(bar);

        let numbers = |(key, input): (&Key, &Input)| match answers[key].as_ref()? {
            Answer::Numbers(numbers) => Some(numbers.clone()),
            Answer::Refused(reason) => {
                if reported.insert(*key) {
                    eprintln!("note: the model {} skipped {}: {reason}", self.name, excerpt(input[0]));
                }
                None
            }
        };
        Ok(keys.iter().zip(inputs).map(numbers).collect())
    }

    fn open_cache(&self) -> Cache {
        match &self.launch {
            Launch::Worker { model, .. } => {
                let table = format!("{}-v{ANSWERS_VERSION}-{}", self.task.name(), model.identity);
                Cache::open(&self.cache_folder, &table)
            }
            // Nothing tells when the model behind a command has changed.
            Launch::Shell(_) => Cache::default(),
        }
    }

    /// After a failure the process is dropped, since its next line could answer the wrong request.
    fn exchange(&self, running: &mut Option<Child>, chunk: &[(Key, &Input)]) -> Result<Vec<Answer>> {
        let mut child = running.take().map_or_else(|| Child::spawn(self.command()), Ok)?;
        child.send(&self.task.request(chunk.iter().map(|&(_, input)| input)));
        let answers = match child.receive(REPLY_LIMIT) {
            Received::Line(line) => self.task.answers(&line, chunk.len())?,
            Received::TooLong => bail!("its reply is too long"),
            Received::TimedOut => {
                bail!(
                    "no reply in {} s; it must write and flush a line for each request",
                    REPLY_LIMIT.as_secs()
                )
            }
            Received::Ended(ending) => match last_line(&child.stderr_tail()) {
                said if said.is_empty() => bail!("it ended without a reply ({ending})"),
                said if said.contains("shared libraries") && matches!(self.launch, Launch::Worker { .. }) => {
                    bail!("{said}; run `make` to fetch libtorch again")
                }
                said => bail!("{said} ({ending})"),
            },
        };
        *running = Some(child);
        Ok(answers)
    }

    fn command(&self) -> Command {
        match &self.launch {
            Launch::Worker { worker, model, device } => worker.serve(&model.folder, *device),
            Launch::Shell(script) => {
                let mut command = Command::new("/bin/sh");
                command.arg("-c").arg(script);
                command
            }
        }
    }
}
