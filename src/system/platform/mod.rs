//! All that differs between operating systems, but for the sandbox: a file for each, with the same items. Knows
//! nothing of what they are for.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::io;
use std::path::{Path, PathBuf};

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

pub trait RealPath {
    /// As [`Path::canonicalize`], without Windows' `\\?\` prefix, on which `java` and `cmd` fail.
    fn real_path(&self) -> io::Result<PathBuf>;
}

impl RealPath for Path {
    fn real_path(&self) -> io::Result<PathBuf> {
        dunce::canonicalize(self)
    }
}
