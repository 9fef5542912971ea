//! Where a project keeps its tests and what they need: from its build, or else by the names of folders.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::layout::{MAIN_SOURCES, source_root};
use crate::javadoc::java::SourceFile;

/// Beside `src/main`.
const SOURCE_SETS: [&str; 2] = ["test", "testFixtures"];
/// Beside any other source root, as in `src` and `test`.
const PLAIN_NAMES: [&str; 2] = ["test", "tests"];

/// Of one module. Everything in it exists, and all but the sources are absolute.
#[derive(Default)]
pub struct TestFolders {
    pub sources: Vec<PathBuf>,
    pub resources: Vec<PathBuf>,
    /// What the build last made of the sources, which may be stale.
    pub classes: Vec<PathBuf>,
    pub libraries: Vec<PathBuf>,
}

impl TestFolders {
    /// One for each source root of these files.
    pub fn beside(files: &[Arc<SourceFile>]) -> Vec<Self> {
        let mut roots = Vec::<PathBuf>::new();
        for (file, path) in files.iter().filter_map(|file| Some((file, file.path()?))) {
            if !roots.iter().any(|root| path.starts_with(root)) {
                roots.extend(path.parent().and_then(|folder| source_root(folder, file.package())));
            }
        }
        roots.iter().filter_map(|root| Self::beside_root(root)).collect()
    }

    fn beside_root(root: &Path) -> Option<Self> {
        let here = std::env::current_dir().ok()?;
        let root = here.join(root).canonicalize().ok()?;
        let (sources, resources) = match root.ends_with(MAIN_SOURCES) {
            true => {
                let src = root.ancestors().nth(2)?;
                let named = |kind| SOURCE_SETS.map(|set| src.join(set).join(kind));
                (named("java"), named("resources"))
            }
            false => {
                let both = PLAIN_NAMES.map(|name| root.with_file_name(name));
                (both.clone(), both)
            }
        };
        let present = |folders: [PathBuf; 2]| folders.into_iter().filter(|own| own.is_dir() && *own != root);
        let shown = |folder: PathBuf| folder.strip_prefix(&here).unwrap_or(&folder).to_owned();
        Some(Self {
            sources: present(sources).map(shown).collect(),
            resources: present(resources).collect(),
            ..Self::default()
        })
    }

    pub fn holds(&self, file: &SourceFile) -> bool {
        file.path().is_some_and(|path| self.sources.iter().any(|root| path.starts_with(root)))
    }
}
