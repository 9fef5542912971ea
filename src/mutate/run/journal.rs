//! The fates of a run, written as they come, so that it can be resumed. Nothing here fails: what cannot
//! be kept is only run again.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::outcome::{Fate, Status};
use crate::system::cache::{Cache, Key};
use crate::system::files::{cache_folder, tells_of_full_disk};

/// Raise this when the stored form of a fate changes.
const VERSION: u32 = 3;

pub struct Journal {
    name: String,
    table: Mutex<Cache>,
    resumes: bool,
}

impl Journal {
    pub fn open(run: Key, resumes: bool) -> Self {
        let name = format!("mutants-v{VERSION}-{run}");
        Self { table: Mutex::new(Cache::open(&cache_folder(), &name)), name, resumes }
    }

    pub fn get(&self, mutant: &str) -> Option<Fate> {
        serde_json::from_slice(&self.table().get(Key::of([mutant])).filter(|_| self.resumes)?).ok()
    }

    /// Leaves out a fate that another time limit, or a machine with more room, may change.
    pub fn put(&self, mutant: &str, fate: &Fate) {
        let is_lasting = |text: &String| fate.status != Status::TimedOut && !tells_of_full_disk(text);
        if let Some(text) = serde_json::to_string(fate).ok().filter(is_lasting) {
            self.table().put(vec![(Key::of([mutant]), text.into_bytes())]);
        }
    }

    pub fn discard(self) {
        Cache::remove(&cache_folder(), &self.name);
    }

    fn table(&self) -> MutexGuard<'_, Cache> {
        self.table.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
