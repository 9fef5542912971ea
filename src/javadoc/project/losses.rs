//! The source files that a run had to leave out, and whether the project's own build compiles them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::builds::is_project;
use super::layout::MAIN_SOURCES;
use crate::javadoc::java::{ClassName, Name, SourceFile, Symbols, Warning};
use crate::system::platform::RealPath;
use crate::system::threads::lock;

/// A file that is left out, in whole or in part.
pub struct Loss {
    pub warning: Warning,
    /// If so, the run has passed over code that the project ships.
    pub is_built: bool,
}

#[derive(Default)]
pub struct Losses {
    /// The real paths of the source folders that a build has named.
    built_folders: Vec<PathBuf>,
    uncompiled: Mutex<BTreeSet<Name>>,
}

impl Losses {
    pub fn add_built_folders<'a>(&mut self, folders: impl Iterator<Item = &'a PathBuf>) {
        self.built_folders.extend(folders.filter_map(|folder| folder.real_path().ok()));
    }

    pub fn add_uncompiled(&self, symbols: &Symbols, warning: Warning) {
        lock(&self.uncompiled).insert(warning.place.file.clone());
        symbols.warn(warning);
    }

    /// `files` are those under the paths, of which `--class` may have chosen only some.
    pub fn all(
        &self,
        symbols: &Symbols,
        files: &[Arc<SourceFile>],
        is_chosen: impl Fn(&SourceFile) -> bool,
    ) -> Vec<Loss> {
        let has_class = |file: &SourceFile| {
            symbols.class_file(&ClassName::top_level(file.package(), file.stem())).is_some()
        };
        // Where the classpath has the build's classes, a file that has none there is one that the build leaves out.
        let has_classes = std::cell::LazyCell::new(|| files.iter().any(|file| has_class(file)));
        let loss = |warning: Warning| {
            let listed = files.iter().find(|file| *file.name() == warning.place.file);
            let is_unread = |file: &&Arc<SourceFile>| {
                // A file declares nothing if another has declared its class first.
                is_chosen(file)
                    && (!file.is_well_formed() || symbols.declared_in(std::slice::from_ref(file)).is_empty())
            };
            let file = match lock(&self.uncompiled).contains(&warning.place.file) {
                true => symbols.file(&warning.place.file)?,
                false => listed.filter(is_unread)?.clone(),
            };
            let is_built = has_class(&file) || !*has_classes && self.lies_in_a_build(&file);
            Some(Loss { warning, is_built })
        };
        symbols.warnings().into_iter().filter_map(loss).collect()
    }

    fn lies_in_a_build(&self, file: &SourceFile) -> bool {
        let Some(real) = file.path().and_then(|path| path.real_path().ok()) else { return false };
        let is_main = |folder: &Path| folder.ends_with(MAIN_SOURCES) && folder.ancestors().any(is_project);
        real.ancestors().any(|folder| is_main(folder) || self.built_folders.iter().any(|own| own == folder))
    }
}
