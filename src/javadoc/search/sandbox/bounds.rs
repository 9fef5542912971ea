//! What a sandbox is told, and what it tells. Knows no platform.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

/// Where a confined process may go. All paths are absolute.
#[derive(Clone, Debug, Default)]
pub struct Bounds {
    /// It can write here and nowhere else.
    pub scratch: PathBuf,
    /// The part of `scratch` that it may use without straying.
    pub folder: PathBuf,
    /// Its temporary folder and its working folder, both in `scratch`.
    pub temporary: PathBuf,
    pub working: PathBuf,
    /// What it may read without straying, besides the system's own files.
    pub readable: Vec<PathBuf>,
    /// Where the watcher notes the paths outside `scratch` that the process names.
    pub trail: Trail,
}

pub type Trail = Arc<Mutex<BTreeSet<Visit>>>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub struct Visit {
    /// Absolute.
    pub path: PathBuf,
    /// Whether it may have been read, as opposed to only looked at.
    pub is_opened: bool,
}

/// What the watcher saw a process do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sighting {
    /// A call that is never allowed.
    Denial,
    /// A path outside the bounds, which Landlock may or may not have let it use.
    Stray,
    /// Follows either of those if, outside the sandbox, the call could do damage.
    Harm,
}
