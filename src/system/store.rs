//! The results of a command's slow steps, kept for its next run. Knows nothing of what they are.

use std::path::Path;
use std::sync::Mutex;

use super::cache::{Cache, Key};
use super::threads::lock;

/// Small enough to be carried from one run of a CI job to the next.
const SIZE_LIMIT: u64 = 256 << 20;

/// What a run does with the results of others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reuse {
    On,
    /// It uses none, and keeps its own.
    Fresh,
    Off,
}

/// Threads share it. The default one keeps nothing.
#[derive(Debug, Default)]
pub struct Store {
    table: Option<Mutex<Cache>>,
    is_read: bool,
    /// What all its results depend on.
    context: Vec<u8>,
}

impl Store {
    /// Opens the table `name` under `root`. It gives only what was put with the same `context`.
    pub fn open(root: &Path, name: &str, reuse: Reuse, context: Key) -> Self {
        let table = (reuse != Reuse::Off).then(|| Mutex::new(Cache::open_within(root, name, SIZE_LIMIT)));
        Self { table, is_read: reuse == Reuse::On, context: context.as_ref().to_vec() }
    }

    /// If not, no key is worth working out.
    pub fn is_on(&self) -> bool {
        self.table.is_some()
    }

    pub fn get(&self, key: Key) -> Option<Vec<u8>> {
        lock(self.table.as_ref().filter(|_| self.is_read)?).get(self.within(key))
    }

    pub fn put(&self, entries: impl IntoIterator<Item = (Key, Vec<u8>)>) {
        if let Some(table) = &self.table {
            let entries = entries.into_iter().map(|(key, value)| (self.within(key), value)).collect();
            lock(table).put(entries);
        }
    }

    fn within(&self, key: Key) -> Key {
        Key::of([&self.context, key.as_ref()])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_is_given_only_in_its_context_and_only_if_reuse_is_on() {
        let (root, key) = (tempfile::tempdir().unwrap(), Key::of(["key"]));
        let open = |reuse, context| Store::open(root.path(), "t", reuse, Key::of([context]));
        open(Reuse::Fresh, "one").put([(key, vec![1])]);
        open(Reuse::Off, "one").put([(key, vec![2])]);
        assert_eq!(open(Reuse::On, "one").get(key), Some(vec![1]));
        for (reuse, context) in [(Reuse::On, "other"), (Reuse::Fresh, "one"), (Reuse::Off, "one")] {
            assert_eq!(open(reuse, context).get(key), None);
        }
    }
}
