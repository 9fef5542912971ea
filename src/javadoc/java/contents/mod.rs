//! Digests of what is on a classpath, which tell whether work that read it would come out the same again. Knows
//! nothing of that work.
//!
//! A file is read once, when it is first asked for, and that may be before or after a JVM has read it. So the
//! digests say what the JVM saw only while [`Contents::is_settled`].

mod root;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use memchr::memmem;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use self::root::Root;
use super::binary::Outline;
use super::cache::Cache;
use crate::system::bundle::files_under;
use crate::system::cache::Key;
use crate::system::files::has_changed_since;
use crate::system::reading::read_file;
use crate::system::threads::lock;

const CLASS: &str = ".class";
/// A class that names one of these may read the jars of the classpath with no class loader's help.
const JAR_READERS: [&str; 9] = [
    "getCodeSource",
    "newFileSystem",
    "java/net/JarURLConnection",
    "java/net/URLClassLoader",
    "java/util/jar/JarFile",
    "java/util/jar/JarInputStream",
    "java/util/zip/ZipFile",
    "java/util/zip/ZipInputStream",
    "jar:",
];

pub struct Contents {
    roots: Vec<Root>,
    /// Its name differs from run to run, so it is in no digest.
    scratch: PathBuf,
    opened: SystemTime,
    /// The files that were read, and the folders in which any was looked for.
    consulted: Mutex<FxHashSet<PathBuf>>,
    wholes: Cache<PathBuf, Key>,
    files: Cache<String, Key>,
    classes: Cache<String, Option<Arc<Outline>>>,
}

/// One of the class files of a name.
struct Version<'a> {
    root: &'a Root,
    digest: Key,
    /// Empty if it cannot be read.
    bytes: Vec<u8>,
}

impl Contents {
    /// To be called before the work starts.
    pub fn open(classpath: &[PathBuf], scratch: &Path) -> Self {
        let opened = SystemTime::now();
        let roots = Root::all(classpath);
        let consulted = Mutex::new(roots.iter().map(|root| root.path.clone()).collect());
        let (wholes, files, classes) = Default::default();
        Self { roots, scratch: scratch.into(), opened, consulted, wholes, files, classes }
    }

    /// Whether all that has been read for a digest is still as it was when this was opened.
    pub fn is_settled(&self) -> bool {
        let consulted = lock(&self.consulted).clone();
        !consulted.par_iter().any(|path| has_changed_since(path, self.opened))
    }

    /// The entries of the classpath, with those that manifests add, and whether each is a jar.
    pub fn entries(&self) -> impl Iterator<Item = (&Path, bool)> {
        self.roots.iter().map(|root| (&*root.path, root.jar.is_some()))
    }

    /// Of what a running program can learn by looking for this name. The empty name is the whole classpath.
    pub fn file(&self, name: &str) -> Key {
        self.files.get_or(name, || match name.ends_with(CLASS) {
            true => self.class_file(name),
            false => Key::of(self.roots.iter().filter_map(|root| self.resource(root, name))),
        })
    }

    /// Of every class.
    pub fn all_classes(&self) -> Key {
        let of = |root: &Root| match root.jar {
            Some(_) => self.whole(&root.path),
            None => self.tree(&root.path, &root.path, CLASS),
        };
        Key::of(self.roots.par_iter().map(of).collect::<Vec<_>>())
    }

    /// Of the declarations that javac can read for a source that names these classes, as `a/B`, or would if they existed.
    pub fn reachable(&self, names: impl IntoIterator<Item = String>) -> Key {
        let mut found = BTreeMap::new();
        let mut pending: Vec<_> = names.into_iter().collect();
        while let Some(name) = pending.pop() {
            if !found.contains_key(&name)
                && let Some(class) = self.declared(&name)
            {
                found.insert(name, class.digest);
                pending.extend(class.mentions.iter().filter(|other| !found.contains_key(*other)).cloned());
            }
        }
        Key::of(found.iter().flat_map(|(name, digest)| [name.as_bytes(), digest.as_ref()]))
    }

    fn declared(&self, name: &str) -> Option<Arc<Outline>> {
        self.classes.get_or(name, || {
            let versions = self.versions(&[name, CLASS].concat());
            let outline = |version: &Version| match &version.bytes[..] {
                [] => Outline { digest: version.digest, mentions: Vec::new() },
                bytes => Outline::of(bytes),
            };
            let outlines: Vec<_> = versions.iter().map(outline).collect();
            let digest = Key::of(outlines.iter().map(|own| own.digest));
            let mentions = outlines.into_iter().flat_map(|own| own.mentions).collect();
            (!versions.is_empty()).then(|| Arc::new(Outline { digest, mentions }))
        })
    }

    /// A class can see where it lies, and the manifest of its jar.
    fn class_file(&self, name: &str) -> Key {
        let versions = self.versions(name);
        let reads_jars = |version: &Version| {
            JAR_READERS.iter().any(|reader| memmem::find(&version.bytes, reader.as_bytes()).is_some())
        };
        let mut parts = Vec::new();
        for Version { root, digest, .. } in &versions {
            let manifest = root.jar.as_ref().map_or(&[][..], |jar| &jar.manifest);
            parts.push(Key::of([self.label(root), manifest, digest.as_ref()]));
        }
        if versions.iter().any(reads_jars) {
            parts.extend(
                self.roots.iter().filter(|root| root.jar.is_some()).map(|root| self.whole(&root.path)),
            );
        }
        Key::of(parts)
    }

    fn versions(&self, name: &str) -> Vec<Version<'_>> {
        let mut versions = Vec::new();
        for root in &self.roots {
            let mut add = |entry: &str, file: &Path, read: std::io::Result<Vec<u8>>| {
                let content = read.as_ref().map_or_else(|_| self.whole(file), |bytes| Key::of([bytes]));
                let digest = Key::of([entry.as_bytes(), content.as_ref()]);
                versions.push(Version { root, digest, bytes: read.unwrap_or_default() });
            };
            match &root.jar {
                Some(jar) => jar
                    .find(name)
                    .iter()
                    .for_each(|(entry, at)| add(entry, &root.path, jar.archive.read(*at))),
                None => self.locate(root, name).iter().for_each(|path| add(name, path, read_file(path))),
            }
        }
        versions
    }

    /// The address of one resource in a jar leads to all the others.
    fn resource(&self, root: &Root, name: &str) -> Option<Key> {
        let content = match &root.jar {
            Some(jar) => (name.is_empty() || !jar.find(name).is_empty()).then(|| self.whole(&root.path))?,
            None => self.tree(&root.path, &self.locate(root, name)?, ""),
        };
        Some(Key::of([self.label(root), content.as_ref()]))
    }

    /// The file or folder of this name in a root that is a folder.
    fn locate(&self, root: &Root, name: &str) -> Option<PathBuf> {
        let path = root.path.join(name.trim_start_matches('/'));
        let exists = path.exists();
        self.consult(&root.path, if exists { &path } else { path.parent()? });
        exists.then_some(path)
    }

    /// Of the files at or under `path` whose names end so.
    fn tree(&self, root: &Path, path: &Path, suffix: &str) -> Key {
        let files =
            files_under(path).filter(|file| file.as_os_str().as_encoded_bytes().ends_with(suffix.as_bytes()));
        Key::of(files.map(|file| {
            self.consult(root, &file);
            let name = file.strip_prefix(root).unwrap_or(&file).as_os_str().as_encoded_bytes();
            Key::of([name, self.whole(&file).as_ref()])
        }))
    }

    fn whole(&self, file: &Path) -> Key {
        self.wholes.get_or(file, || Key::of_file(file))
    }

    /// A file that comes or goes shows as a change to its folder.
    fn consult(&self, root: &Path, path: &Path) {
        let mut consulted = lock(&self.consulted);
        for step in path.ancestors().take_while(|step| step.starts_with(root)) {
            if !consulted.insert(step.to_owned()) {
                break;
            }
        }
    }

    fn label<'a>(&self, root: &'a Root) -> &'a [u8] {
        root.path.strip_prefix(&self.scratch).unwrap_or(&root.path).as_os_str().as_encoded_bytes()
    }
}

#[cfg(test)]
mod tests;
