//! The jars and folders that a JVM or javac searches when it is given a classpath.

use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::javadoc::java::storage::Archive;
use crate::system::platform::RealPath;

const MANIFEST: &str = "META-INF/MANIFEST.MF";
const VERSIONS: &str = "META-INF/versions/";

pub struct Root {
    pub path: PathBuf,
    /// None for a folder, and for what is missing or cannot be read.
    pub jar: Option<Jar>,
}

pub struct Jar {
    pub archive: Archive,
    pub manifest: Vec<u8>,
    /// The folders in which it has entries for certain releases of Java.
    versions: Vec<String>,
}

impl Root {
    /// In the order of the search: each entry, and after it those that its manifest adds.
    pub fn all(classpath: &[PathBuf]) -> Vec<Self> {
        let mut pending: Vec<_> = classpath.par_iter().rev().map(|path| Self::open(path)).collect();
        let (mut roots, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some(root) = pending.pop() {
            if seen.insert(root.path.real_path().unwrap_or_else(|_| root.path.clone())) {
                pending.extend(root.additions().iter().rev().map(|path| Self::open(path)));
                roots.push(root);
            }
        }
        roots
    }

    fn open(path: &Path) -> Self {
        Self { path: path.to_owned(), jar: Archive::open(path).ok().map(Jar::new) }
    }

    /// What its manifest has under `Class-Path`.
    fn additions(&self) -> Vec<PathBuf> {
        let manifest = String::from_utf8_lossy(self.jar.as_ref().map_or(&[], |jar| &jar.manifest));
        let unfolded = manifest.replace("\r\n", "\n").replace('\r', "\n").replace("\n ", "");
        let attributes = unfolded.lines().filter_map(|line| line.split_once(':'));
        let lists = attributes.filter(|(name, _)| name.eq_ignore_ascii_case("Class-Path"));
        let urls = lists.flat_map(|(_, list)| list.split_whitespace());
        let paths = urls.map(|url| percent_decode_str(url.strip_prefix("file:").unwrap_or(url)));
        let paths: Vec<_> = paths.map(|path| path.decode_utf8_lossy().into_owned()).collect();
        // The system class loader starts from where a link leads, and others from the link.
        let places = [Some(self.path.clone()), self.path.real_path().ok()];
        let folders = places.iter().flatten().filter_map(|jar| jar.parent());
        folders.flat_map(|folder| paths.iter().map(|path| folder.join(path))).collect()
    }
}

impl Jar {
    fn new(archive: Archive) -> Self {
        let (mut manifest, mut versions) = (Vec::new(), Vec::new());
        for (index, name) in archive.entries() {
            if name.eq_ignore_ascii_case(MANIFEST) {
                manifest = archive.read(index).unwrap_or_default();
            } else if let Some((release, _)) =
                name.strip_prefix(VERSIONS).and_then(|rest| rest.split_once('/'))
            {
                versions.push(format!("{VERSIONS}{release}/"));
            }
        }
        versions.sort_unstable();
        versions.dedup();
        Self { archive, manifest, versions }
    }

    /// The entries that may be found under a name, each with its index: for any release, and as a folder.
    pub fn find(&self, name: &str) -> Vec<(String, usize)> {
        let folders = std::iter::once("").chain(self.versions.iter().map(String::as_str));
        let names = folders.flat_map(|folder| [[folder, name].concat(), [folder, name, "/"].concat()]);
        names.filter_map(|name| self.archive.find(&name).map(|index| (name, index))).collect()
    }
}
