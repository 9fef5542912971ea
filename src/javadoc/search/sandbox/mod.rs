//! Confines a process, and watches where it reaches. Knows nothing of Java.
//!
//! Landlock stops writes outside the scratch folder. A seccomp filter hands what Landlock does not
//! cover to a thread of ours, which refuses it. That thread also sees every path that the process
//! names, and so can tell that a call would not be safe to repeat outside the sandbox.

use std::path::PathBuf;

#[cfg(target_os = "linux")]
mod calls;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
mod watch;

#[cfg(target_os = "linux")]
pub use linux::{confine, probe};
#[cfg(not(target_os = "linux"))]
pub use unsupported::{confine, probe};

/// Where a confined process may go. All paths are absolute.
#[derive(Clone, Debug)]
pub struct Bounds {
    /// It can write here and nowhere else.
    pub scratch: PathBuf,
    /// The part of `scratch` that it may use without straying.
    pub folder: PathBuf,
    /// What it may read without straying, besides the system's own files.
    pub readable: Vec<PathBuf>,
}

/// What the watcher saw a process do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sighting {
    /// A call that is never allowed.
    Denial,
    /// A path outside the bounds, which Landlock may or may not have let it use.
    Stray,
}

#[cfg(not(target_os = "linux"))]
mod unsupported {
    use std::process::Command;

    use anyhow::{Result, bail};

    use super::{Bounds, Sighting};

    pub enum Confined {}

    impl Confined {
        pub fn watch(self, _report: impl FnMut(Sighting) + Send + 'static) -> Result<()> {
            match self {}
        }
    }

    pub fn probe() -> Result<()> {
        bail!("only Linux has one")
    }

    pub fn confine(_command: &mut Command, _bounds: Bounds) -> Result<Confined> {
        bail!("only Linux has one")
    }
}
