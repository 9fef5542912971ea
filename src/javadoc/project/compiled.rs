//! Keeps the classes that javac made of a project's sources for the next run. Knows nothing of how javac is run.

use std::path::{Path, PathBuf};

use anyhow::Result;
use rayon::prelude::*;

use crate::javadoc::java::Contents;
use crate::system::bundle::{self, files_under};
use crate::system::cache::Key;
use crate::system::store::Store;

/// One run of javac.
pub struct Round<'a> {
    pub sources: &'a Path,
    pub classpath: &'a [PathBuf],
    /// Where it writes. It also reads what an earlier round has left there.
    pub classes: &'a Path,
}

impl Round<'_> {
    /// `compile` gives None if the `files` compiled, and otherwise what javac said. Only a success is kept, since a
    /// failure may be the machine's.
    pub fn recall_or<'f>(
        &self,
        files: impl Iterator<Item = &'f String>,
        store: &Store,
        compile: impl FnOnce() -> Result<Option<String>>,
    ) -> Result<Option<String>> {
        if !store.is_on() {
            return compile();
        }
        let contents = Contents::open(self.classpath, self.classes);
        let source =
            |name: &String| Key::of([name.as_bytes(), Key::of_file(&self.sources.join(name)).as_ref()]);
        let sources = Key::of(files.collect::<Vec<_>>().into_par_iter().map(source).collect::<Vec<_>>());
        let pack = || bundle::pack(self.classes, files_under(self.classes));
        let key = Key::of([&b"sources"[..], sources.as_ref(), contents.all_classes().as_ref(), &pack()?]);
        if let Some(classes) = store.get(key) {
            return bundle::unpack(&classes, self.classes).map(|()| None);
        }
        let output = compile()?;
        if output.is_none() && contents.is_settled() {
            store.put([(key, pack()?)]);
        }
        Ok(output)
    }
}
