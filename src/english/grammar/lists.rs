//! A named list of words. Knows nothing of rules.

use compact_str::CompactString;
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Debug, Default)]
pub struct WordList {
    in_order: Vec<String>,
    words: FxHashSet<CompactString>,
    /// For an entry `a:b:c`, the other words of each.
    partners: FxHashMap<CompactString, Vec<String>>,
}

impl WordList {
    pub fn has(&self, word: &str) -> bool {
        self.words.contains(word)
    }

    /// The words that share an entry `a:b` with this one.
    pub fn partners(&self, word: &str) -> &[String] {
        self.partners.get(word).map_or(&[], Vec::as_slice)
    }

    pub fn entries(&self) -> &[String] {
        &self.in_order
    }

    pub(super) fn extend(&mut self, entries: Vec<String>) {
        for entry in entries.iter().filter(|entry| entry.len() > 1 && entry.contains(':')) {
            for word in entry.split(':') {
                let others = entry.split(':').filter(|other| *other != word).map(String::from);
                self.partners.entry(word.into()).or_default().extend(others);
            }
        }
        self.words.extend(entries.iter().map(CompactString::from));
        self.in_order.extend(entries);
    }
}
