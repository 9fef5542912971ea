//! What a project is made of. Knows nothing of how that is found.

use std::path::{Path, PathBuf};

use crate::javadoc::java::Dialect;

/// Everything in it exists.
#[derive(Default)]
pub struct Parts {
    /// The source folders under test, named as the project was.
    pub sources: Vec<PathBuf>,
    /// Generated sources, and those of the modules that were not named.
    pub other_sources: Vec<PathBuf>,
    pub resources: Vec<PathBuf>,
    pub classpath: Vec<PathBuf>,
    /// The real path of each source folder under test, with the Java that it is in.
    pub dialects: Vec<(PathBuf, Dialect)>,
    /// The JDKs that the build compiles them with.
    pub toolchains: Vec<PathBuf>,
}

/// A dependency may also be a POM or a native library.
pub fn holds_classes(entry: &Path) -> bool {
    entry.is_dir() || entry.is_file() && entry.extension().is_some_and(|end| end == "jar")
}
