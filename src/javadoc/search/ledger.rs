//! Keeps transcripts from run to run, and gives one back only if nothing that it depends on has changed. Knows
//! nothing of what they say.
//!
//! What a task depends on is known only once it has run. So its key leads to the list of its dependencies, and that
//! list with their present state leads to the transcript. To undo an edit finds the earlier transcript again.

use std::path::Path;

use rayon::prelude::*;

use super::inputs::{Dependencies, Inputs};
use super::sandbox::Confinement;
use super::settings::Settings;
use super::transcript::{Recording, Transcript};
use crate::javadoc::java::Jdk;
use crate::system::cache::Key;
use crate::system::store::Store;

/// Its name carries the version of what it holds.
const TABLE: &str = "search-v1";

/// The store of all that this build of docoracle has had this JDK do.
pub fn open_store(cache: &Path, jdk: &Jdk, settings: &Settings) -> Store {
    let context = Key::of([env!("DOCORACLE_BUILD").as_bytes(), jdk.identity().as_ref()]);
    Store::open(cache, TABLE, settings.reuse, context)
}

pub struct Ledger<'a> {
    store: &'a Store,
    /// None if nothing is kept.
    inputs: Option<Inputs<'a>>,
    /// Of what every JVM is started with.
    surroundings: Key,
}

impl<'a> Ledger<'a> {
    pub fn new(
        store: &'a Store,
        settings: &Settings,
        confinement: Option<Confinement>,
        inputs: impl FnOnce() -> Inputs<'a>,
    ) -> Self {
        let variables: Vec<_> = settings.environment.iter().map(|own| (own.name(), own.value())).collect();
        let surroundings = Key::of([format!("{variables:?} {:?} {confinement:?}", settings.properties)]);
        // Only the sandbox sees which files the code reads.
        Self { store, inputs: (store.is_on() && confinement.is_some()).then(inputs), surroundings }
    }

    /// One to play back, or else a blank one. The task's key covers all that it asks of a JVM.
    pub fn recall(&self, task: Key) -> Transcript {
        let find = || {
            let (inputs, task) = (self.inputs.as_ref()?, self.key(task));
            let list = self.store.get(task)?;
            let state = inputs.digest(&serde_json::from_slice::<Dependencies>(&list).ok()?)?;
            serde_json::from_slice(&self.store.get(Key::of([task.as_ref(), &list, state.as_ref()]))?).ok()
        };
        find().map_or_else(Transcript::blank, Transcript::of)
    }

    /// The transcripts are of tasks that ran to their ends.
    pub fn keep<'t>(&self, tasks: impl IntoIterator<Item = (Key, &'t Transcript)>) {
        let Some(inputs) = &self.inputs else { return };
        let new: Vec<_> =
            tasks.into_iter().filter_map(|(key, own)| Some((key, own.worth_keeping()?))).collect();
        let entries = |&(task, recording): &(Key, &Recording)| {
            let (task, dependencies) = (self.key(task), inputs.of(recording));
            let (list, state) = (serde_json::to_vec(&dependencies).ok()?, inputs.digest(&dependencies)?);
            let lines = serde_json::to_vec(&recording.lines).ok()?;
            Some([(Key::of([task.as_ref(), &list, state.as_ref()]), lines), (task, list)])
        };
        let entries: Vec<_> = new.par_iter().filter_map(entries).flatten_iter().collect();
        if !entries.is_empty() && inputs.is_settled() {
            self.store.put(entries);
        }
    }

    fn key(&self, task: Key) -> Key {
        Key::of([self.surroundings, task])
    }
}
