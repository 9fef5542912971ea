//! Where a project keeps its tests and what they need. Knows nothing of how that is found.

use std::path::PathBuf;

use crate::javadoc::java::SourceFile;

/// Of one module. Everything in it exists, and all but the sources are absolute.
#[derive(Clone, Default)]
pub struct TestFolders {
    pub sources: Vec<PathBuf>,
    pub resources: Vec<PathBuf>,
    /// What the build last made of the sources, which may be stale.
    pub classes: Vec<PathBuf>,
    pub libraries: Vec<PathBuf>,
}

impl TestFolders {
    pub fn holds(&self, file: &SourceFile) -> bool {
        file.path().is_some_and(|path| self.sources.iter().any(|root| path.starts_with(root)))
    }
}
