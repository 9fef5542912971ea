//! A mutant: a small patch to the subject's own files. Knows nothing of how it was thought of.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::Result;

use super::document::{self, Change, Document, Edit};
use super::fingerprint::{Fingerprint, Fingerprints};
use super::tree::Tree;
use crate::system::cache::Key;
use crate::system::patch::{header_to_change, header_to_delete};

/// The edits of each file; `None` deletes it.
type Patch = BTreeMap<Arc<str>, Option<Vec<Edit>>>;

#[derive(Clone, Debug)]
pub struct Mutant {
    /// It stays the same when other parts of the files change.
    pub id: String,
    pub operator: String,
    pub description: String,
    pub file: String,
    pub line: usize,
    pub(super) reach: Reach,
    patch: Patch,
}

/// What in a bot's behaviour a mutant can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Understanding,
    Conversation,
    /// What CALM flows do, which no host can run.
    Calm,
    Anything,
}

/// Parsed files, by name.
#[derive(Debug, Default)]
pub struct Documents(pub BTreeMap<String, Document>);

impl Documents {
    fn patch(&self, changes: &[Change]) -> Patch {
        document::edits(changes, &|file| &self.0[file])
    }
}

/// Collects mutants, and drops those that change nothing or repeat an earlier one.
pub struct Litter<'a> {
    documents: &'a Documents,
    pub mutants: Vec<Mutant>,
    originals: BTreeMap<Arc<str>, Fingerprints>,
    /// Of each mutant, the files that it changes or deletes.
    results: BTreeSet<Vec<(Arc<str>, Option<Fingerprint>)>>,
    ids: BTreeSet<String>,
}

impl<'a> Litter<'a> {
    pub fn new(documents: &'a Documents) -> Self {
        Self {
            documents,
            mutants: Vec::new(),
            originals: BTreeMap::new(),
            results: BTreeSet::new(),
            ids: BTreeSet::new(),
        }
    }

    /// The mutant is said to be where its first change is.
    pub fn add(&mut self, operator: &str, description: String, reach: Reach, changes: &[Change]) {
        let mut patch = self.documents.patch(changes);
        let text = |file: &str| self.documents.0.get(file).map_or("", |document| &document.text);
        let mut result = Vec::new();
        patch.retain(|file, edits| {
            let original = self.originals.entry(file.clone()).or_insert_with(|| Fingerprints::of(text(file)));
            let new = edits.as_ref().map(|edits| original.after(edits));
            let is_changed = new != Some(original.after(&[]));
            result.extend(is_changed.then(|| (file.clone(), new)));
            is_changed
        });
        let first = self.documents.patch(&changes[..changes.len().min(1)]);
        let Some((file, edits)) = first.iter().chain(&patch).next() else { return };
        if patch.is_empty() || !self.results.insert(result) {
            return;
        }
        let line =
            edits.iter().flatten().next().map_or(1, |edit| self.documents.0[&**file].line(edit.range.start));
        let id = |attempt: usize| {
            format!("{operator}-{}", &Key::of([&description, &attempt.to_string()]).to_string()[..6])
        };
        let id = (0..).map(id).find(|id| !self.ids.contains(id)).expect("there are always more ids");
        self.ids.insert(id.clone());
        let (operator, file) = (operator.to_owned(), file.to_string());
        self.mutants.push(Mutant { id, operator, description, file, line, reach, patch });
    }
}

impl Mutant {
    pub fn apply(&self, original: &Tree) -> Result<Tree> {
        let mut tree = original.clone();
        for (file, edits) in &self.patch {
            match edits {
                Some(edits) => tree.set_text(file, &document::apply(&original.text(file)?, edits))?,
                None => tree.retain(|name| name != &**file),
            }
        }
        Ok(tree)
    }

    /// Whether the files that it changes still parse, as they may not if it deletes an anchor.
    pub fn check(&self, mutated: &Tree) -> Result<()> {
        self.patch
            .keys()
            .filter(|file| mutated.has(file))
            .try_for_each(|file| mutated.document(file).map(drop))
    }

    /// As `git apply` and `patch -p1` read it.
    pub fn diff(&self, original: &Tree) -> Result<String> {
        let mut diff = String::new();
        for (file, edits) in &self.patch {
            diff += &if edits.is_some() { header_to_change(file) } else { header_to_delete(file) };
            diff += &original.lines(file)?.hunks(edits.as_deref());
        }
        Ok(diff)
    }
}
