//! The verdicts of a run, written as they come, so that it can be resumed. Nothing here fails: what cannot
//! be kept is only run again.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use super::Verdict;
use crate::system::cache::Key;
use crate::system::files::cache_folder;

/// The folder's name carries the version of the format.
const FOLDER: &str = "mutants-v1";

pub struct Journal {
    path: PathBuf,
    file: Option<File>,
    earlier: BTreeMap<String, Verdict>,
}

impl Journal {
    pub fn open(run: Key, resumes: bool) -> Self {
        let folder = cache_folder().join(FOLDER);
        let path = folder.join(format!("{run}.jsonl"));
        let kept = if resumes { fs::read(&path).unwrap_or_default() } else { Vec::new() };
        let earlier =
            kept.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok()).collect();
        let file = fs::create_dir_all(folder)
            .and_then(|()| File::options().create(true).append(true).open(&path))
            .ok();
        Self { path, file, earlier }
    }

    pub fn get(&self, mutant: &str) -> Option<Verdict> {
        self.earlier.get(mutant).cloned()
    }

    /// The line break comes first, to end any half line that a killed run has left.
    pub fn put(&self, mutant: &str, verdict: &Verdict) {
        if let (Some(mut file), Ok(line)) = (self.file.as_ref(), serde_json::to_string(&(mutant, verdict))) {
            _ = file.write_all(format!("\n{line}").as_bytes());
        }
    }

    pub fn discard(self) {
        _ = fs::remove_file(self.path);
    }
}
