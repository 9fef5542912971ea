//! One model's outputs: from the store where it has them, and otherwise in requests, several at
//! once. Knows nothing of what the outputs mean or of how a request travels.

use std::fmt::Debug;
use std::sync::{Arc, Mutex, Once, Weak};

use anyhow::{Context, Result, anyhow};
use indicatif::ProgressBar;
use rustc_hash::{FxHashMap, FxHashSet};

use super::protocol::{Output, Task};
use super::store::Store;
use crate::system::cache::Key;
use crate::system::process::LINE_LIMIT;
use crate::system::terminal::{counting_bar, notice};
use crate::system::threads::{lock, share_out};

/// A request of long texts holds fewer, so that it takes no longer and an interruption loses no more.
const BYTES_PER_REQUEST: usize = 48 << 10;
/// How many times larger a request to a GPU may be, which would otherwise wait for most of the time.
const GPU_SCALE: usize = 8;
/// The most answers of an unfinished run that are asked again, to see that the model is the same.
const SPOT_CHECKS: usize = 8;

/// A way to reach a model.
pub trait Transport: Debug + Send + Sync {
    /// One output for each input, which is a JSON object.
    fn exchange(&self, task: Task, inputs: &[&str]) -> Result<Vec<Output>>;

    /// What the user should know of how the requests so far were made, such as a parameter that was dropped.
    fn remarks(&self) -> Vec<String> {
        Vec::new()
    }

    /// Whether it is a server that is not held to temperature 0.
    fn samples(&self) -> bool {
        false
    }

    /// Whether a question's context reaches the model.
    fn takes_context(&self) -> bool {
        true
    }

    /// The bytes for each output in its last reply, if that was to this task and came from a GPU.
    fn gpu_output_size(&self, _task: Task) -> Option<usize> {
        None
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub batch_size: usize,
    pub concurrency: usize,
    /// Requests grow once the model turns out to be on a GPU.
    pub grows: bool,
}

#[derive(Debug)]
pub struct Client {
    pub name: String,
    pub transport: Box<dyn Transport>,
    pace: Pace,
    /// Held for a whole call, so that callers on several threads keep to the pace and ask nothing twice.
    store: Mutex<Store>,
    resumed: Once,
    told: Mutex<FxHashSet<String>>,
    /// The bar of a caller that asks in parts.
    whole: Mutex<Weak<ProgressBar>>,
}

type Keyed<'a> = (Key, &'a str);

impl Client {
    pub fn new(name: String, transport: Box<dyn Transport>, pace: Pace, store: Store) -> Self {
        Self {
            name,
            transport,
            pace,
            store: Mutex::new(store),
            resumed: Once::new(),
            told: Mutex::default(),
            whole: Mutex::default(),
        }
    }

    pub fn expect(&self, inputs: usize) -> Arc<ProgressBar> {
        let bar = self.bar(inputs);
        *lock(&self.whole) = Arc::downgrade(&bar);
        bar
    }

    fn bar(&self, inputs: usize) -> Arc<ProgressBar> {
        Arc::new(counting_bar(format!("Running {}", self.name), inputs))
    }

    /// An output for each input. One that is stored, or repeated, is not asked again.
    pub fn ask(&self, task: Task, inputs: &[String]) -> Result<Vec<Output>> {
        self.with_store(|store| {
            let keyed: Vec<Keyed> =
                inputs.iter().map(|input| (Key::of([task.name(), input]), &**input)).collect();
            let mut seen = FxHashSet::default();
            let mut misses: Vec<Keyed> = keyed.iter().copied().filter(|(key, _)| seen.insert(*key)).collect();
            let mut known = self.recall(store, task, &misses)?;
            misses.retain(|(key, _)| !known.contains_key(key));
            if self.pace.batch_size > 1 {
                // A model batches inputs of like length.
                misses.sort_by_key(|(_, input)| input.len());
            } else {
                // A server that has just read the same passage need not read it again.
                misses.sort_by_key(|(_, input)| *input);
            }
            let sent =
                self.send(task, &misses.iter().map(|miss| miss.1).collect::<Vec<_>>(), |start, outputs| {
                    let keys = misses[start..].iter().map(|miss| miss.0);
                    let entries: Vec<_> = keys.zip(outputs.iter().map(Output::to_bytes)).collect();
                    // Read back, so that the first run sees the very digits that a later one will.
                    known.extend(
                        entries.iter().filter_map(|(key, bytes)| Some((*key, Output::from_bytes(bytes)?))),
                    );
                    store.put(task, entries);
                });
            if sent.is_err() && store.count(task) > 0 {
                notice(format_args!(
                    "note: {} answers are kept; run this again to go on from there",
                    store.count(task)
                ));
            }
            sent?;
            keyed
                .iter()
                .map(|(key, _)| known.get(key).cloned().context("an output cannot be stored"))
                .collect()
        })
    }

    /// Asks every input, and stores nothing.
    pub fn ask_afresh(&self, task: Task, inputs: &[String]) -> Result<Vec<Output>> {
        self.with_store(|_| self.collect(task, &inputs.iter().map(String::as_str).collect::<Vec<_>>()))
    }

    /// Shows a note on standard error, once.
    pub fn tell(&self, note: String) {
        if lock(&self.told).insert(note.clone()) {
            notice(format_args!("note: {note}"));
        }
    }

    pub fn leave_unfinished(&self) {
        lock(&self.store).leave_unfinished();
    }

    fn with_store<T>(&self, work: impl FnOnce(&mut Store) -> Result<T>) -> Result<T> {
        let mut store = lock(&self.store);
        work(&mut store).map_err(|error| {
            store.leave_unfinished();
            anyhow!("the model {} failed: {error:#}", self.name)
        })
    }

    /// The stored outputs. Those of an unfinished run count only if the model repeats a sample of them.
    fn recall(&self, store: &mut Store, task: Task, inputs: &[Keyed]) -> Result<FxHashMap<Key, Output>> {
        let mut known: FxHashMap<_, _> =
            inputs.iter().filter_map(|&(key, _)| Some((key, store.get(task, key)?))).collect();
        let left: Vec<_> =
            inputs.iter().filter(|(key, _)| !store.trusts(task, *key) && known.contains_key(key)).collect();
        if left.is_empty() {
            return Ok(known);
        }
        let (keys, sample): (Vec<Key>, Vec<&str>) =
            left.iter().step_by(left.len().div_ceil(SPOT_CHECKS).max(SPOT_CHECKS)).copied().copied().unzip();
        if self.collect(task, &sample)?.iter().zip(&keys).all(|(now, key)| now.agrees_with(&known[key])) {
            self.resumed.call_once(|| {
                notice(format_args!(
                    "note: resuming an unfinished run of {} with {} kept answers; --fresh starts again",
                    self.name,
                    store.count(task)
                ));
            });
            store.trust(left.iter().map(|input| input.0));
        } else {
            notice(format_args!(
                "note: starting again, since {} no longer answers as in the unfinished run; if it answers at \
                 random, --model-version keeps its answers",
                self.name
            ));
            store.forget(task);
            known.retain(|key, _| store.trusts(task, *key));
        }
        Ok(known)
    }

    fn collect(&self, task: Task, inputs: &[&str]) -> Result<Vec<Output>> {
        let mut all = vec![Output::default(); inputs.len()];
        self.send(task, inputs, |start, outputs| {
            all[start..start + outputs.len()].clone_from_slice(outputs)
        })?;
        Ok(all)
    }

    /// Hands each reply to `keep` as it comes, with the position of its first input. After a failure
    /// no request is started, and those under way are still kept.
    fn send(&self, task: Task, inputs: &[&str], keep: impl FnMut(usize, &[Output]) + Send) -> Result<()> {
        // One reply of hidden states tells little of the next one's size.
        let grows = self.pace.grows && task != Task::States;
        let from = |start| {
            // Half the longest line is left for outputs that are longer than those so far.
            let fitting =
                |size: usize| (LINE_LIMIT / 2 / size.max(1) / self.pace.batch_size).clamp(1, GPU_SCALE);
            let scale = self.transport.gpu_output_size(task).filter(|_| grows).map_or(1, fitting);
            split(inputs, start, self.pace.batch_size * scale, BYTES_PER_REQUEST * scale)
        };
        let mut requests = from(0);
        let bar =
            lock(&self.whole).upgrade().or_else(|| (requests.len() > 1).then(|| self.bar(inputs.len())));
        let keep = Mutex::new(keep);
        let exchange = |_: &mut (), &(start, request): &(usize, &[&str])| {
            bar.iter().for_each(|bar| bar.tick());
            let outputs = self.transport.exchange(task, request)?;
            lock(&keep)(start, &outputs);
            bar.iter().for_each(|bar| bar.inc(request.len() as u64));
            Ok(())
        };
        if grows && requests.len() > 2 && self.pace.concurrency == 1 {
            exchange(&mut (), &requests[0])?;
            requests = from(requests[1].0);
        }
        share_out(&mut vec![(); self.pace.concurrency], &requests, exchange).map(drop)
    }
}

/// The inputs of each request from `start` on, and where they start.
fn split<'a>(
    inputs: &'a [&'a str],
    mut start: usize,
    batch_size: usize,
    most_bytes: usize,
) -> Vec<(usize, &'a [&'a str])> {
    let mut requests = Vec::new();
    while start < inputs.len() {
        let mut bytes = 0;
        let fitting = inputs[start..].iter().take(batch_size).take_while(|input| {
            bytes += input.len();
            bytes <= most_bytes
        });
        let end = start + fitting.count().max(1);
        requests.push((start, &inputs[start..end]));
        start = end;
    }
    requests
}
