//! The file in which a build describes one of its modules, for `--description`. The plugins write it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::parts::{Parts, holds_classes};
use super::test_folders::TestFolders;
use crate::javadoc::java::{Dialect, Jdk};
use crate::system::platform::RealPath;
use crate::system::reading::load_text;

const VERSION: u32 = 1;

/// Once it is read, its paths are absolute. They need not exist.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Description {
    version: u32,
    /// The module's. It is relative to the file, and the other paths are relative to it.
    pub folder: PathBuf,
    pub sources: Vec<PathBuf>,
    /// They are read for their documentation, and not checked.
    other_sources: Vec<PathBuf>,
    classpath: Vec<PathBuf>,
    test_sources: Vec<PathBuf>,
    test_resources: Vec<PathBuf>,
    test_classes: Vec<PathBuf>,
    test_classpath: Vec<PathBuf>,
    toolchain: Option<PathBuf>,
    release: Option<u32>,
    source: Option<u32>,
    preview: bool,
    /// For when the settings name none.
    pub baseline: Option<PathBuf>,
}

#[derive(Deserialize)]
struct Heading {
    version: u32,
}

impl Description {
    pub fn read(path: &Path) -> Result<Self> {
        let text = load_text(path)?;
        let failure = || format!("cannot read {} as the description of a module", path.display());
        let Heading { version } = serde_json::from_str(&text).with_context(failure)?;
        ensure!(
            version == VERSION,
            "{} has version {version}, and this docoracle reads version {VERSION}; use the docoracle that goes \
             with the plugin",
            path.display()
        );
        let mut own: Self = serde_json::from_str(&text).with_context(failure)?;
        let folder = path.with_file_name(".").join(&own.folder);
        own.folder = folder.real_path().with_context(|| {
            format!(
                "cannot open {}, the `folder` of {}; describe the module again",
                folder.display(),
                path.display()
            )
        })?;
        let main = [&mut own.sources, &mut own.other_sources, &mut own.classpath];
        let tests =
            [&mut own.test_sources, &mut own.test_resources, &mut own.test_classes, &mut own.test_classpath];
        for path in main.into_iter().chain(tests).flatten().chain(&mut own.toolchain).chain(&mut own.baseline)
        {
            *path = own.folder.join(&*path);
        }
        Ok(own)
    }

    pub(super) fn parts(&self) -> Parts {
        let toolchain = self.toolchain.as_deref().and_then(Jdk::version_at);
        let dialect = Dialect { release: self.release, source: self.source, has_preview: self.preview };
        Parts {
            sources: shown(&self.sources),
            other_sources: shown(&self.other_sources),
            resources: Vec::new(),
            classpath: entries(&self.classpath),
            dialects: real(&self.sources).map(|root| (root, dialect.under(toolchain))).collect(),
            toolchains: self.toolchain.iter().cloned().collect(),
        }
    }

    pub(super) fn test_folders(&self) -> TestFolders {
        TestFolders {
            sources: shown(&self.test_sources),
            resources: real(&self.test_resources).collect(),
            classes: real(&self.test_classes).collect(),
            libraries: entries(&self.test_classpath),
        }
    }
}

fn real(folders: &[PathBuf]) -> impl Iterator<Item = PathBuf> {
    folders.iter().filter_map(|folder| folder.real_path().ok())
}

/// From the working folder, if they are in it.
fn shown(folders: &[PathBuf]) -> Vec<PathBuf> {
    let here = Path::new(".").real_path().unwrap_or_default();
    real(folders)
        .map(|folder| folder.strip_prefix(&here).map_or(folder.clone(), |own| Path::new(".").join(own)))
        .collect()
}

/// Each once.
fn entries(classpath: &[PathBuf]) -> Vec<PathBuf> {
    let is_first =
        |(at, entry): &(usize, &PathBuf)| holds_classes(entry) && !classpath[..*at].contains(entry);
    classpath.iter().enumerate().filter(is_first).map(|(_, entry)| entry.clone()).collect()
}
