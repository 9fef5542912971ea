//! One model's stored answers, and how long they may be believed. Knows nothing of how they are got.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::protocol::{Output, Task};
use crate::system::cache::{Cache, Key};

/// Raise this when the stored form of an answer changes. The worker's numbers have an edition of their own.
const ANSWERS_VERSION: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keeping {
    /// The identity changes whenever the model does.
    Lasting,
    /// Nothing tells when the model has changed, so its answers serve only to finish a run.
    UntilFinished,
}

#[derive(Debug)]
pub struct Store {
    root: PathBuf,
    identity: Key,
    keeping: Keeping,
    fresh: bool,
    tables: FxHashMap<Task, Cache>,
    /// The tasks whose table held answers when it was opened.
    inherited: FxHashSet<Task>,
    /// In those tables, the answers that this run got or checked, where the others need checking.
    trusted: FxHashSet<Key>,
    unfinished: bool,
}

impl Store {
    /// With `fresh`, it drops what earlier runs stored.
    pub fn new(root: &Path, identity: Key, keeping: Keeping, fresh: bool) -> Self {
        let (tables, inherited, trusted) = Default::default();
        Self {
            root: root.to_owned(),
            identity,
            keeping,
            fresh,
            tables,
            inherited,
            trusted,
            unfinished: false,
        }
    }

    pub fn get(&mut self, task: Task, key: Key) -> Option<Output> {
        Output::from_bytes(&self.table(task).get(key)?)
    }

    pub fn count(&mut self, task: Task) -> usize {
        self.table(task).count()
    }

    pub fn put(&mut self, task: Task, entries: Vec<(Key, Vec<u8>)>) {
        if self.inherited.contains(&task) {
            self.trust(entries.iter().map(|entry| entry.0));
        }
        self.table(task).put(entries);
    }

    /// False for an answer that an unfinished run left, which another model may have given.
    pub fn trusts(&self, task: Task, key: Key) -> bool {
        self.keeping == Keeping::Lasting || !self.inherited.contains(&task) || self.trusted.contains(&key)
    }

    pub fn trust(&mut self, keys: impl Iterator<Item = Key>) {
        if self.keeping == Keeping::UntilFinished {
            self.trusted.extend(keys);
        }
    }

    pub fn forget(&mut self, task: Task) {
        self.tables.remove(&task);
        Cache::remove(&self.root, &self.name(task));
    }

    /// Keeps the answers for the next run, whatever else happens in this one.
    pub fn leave_unfinished(&mut self) {
        self.unfinished = true;
    }

    fn table(&mut self, task: Task) -> &mut Cache {
        if !self.tables.contains_key(&task) {
            if self.fresh {
                self.forget(task);
            }
            let table = Cache::open(&self.root, &self.name(task));
            self.inherited.extend((table.count() > 0).then_some(task));
            self.tables.insert(task, table);
        }
        self.tables.entry(task).or_default()
    }

    fn name(&self, task: Task) -> String {
        format!("{}-v{ANSWERS_VERSION}-{}", task.name(), self.identity)
    }
}

/// A run that is killed never gets here.
impl Drop for Store {
    fn drop(&mut self) {
        if self.keeping == Keeping::UntilFinished && !self.unfinished && !std::thread::panicking() {
            self.tables.keys().for_each(|&task| Cache::remove(&self.root, &self.name(task)));
        }
    }
}
