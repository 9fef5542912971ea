//! Finds the file that declares a class, parsing as few others as it can.

use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::SourceFile;
use super::unit::Unit;
use crate::javadoc::java::cache::Cache;
use crate::javadoc::java::{ClassName, Warnings};

type Files = Vec<Arc<SourceFile>>;

pub struct Sources {
    /// The listed files, in their order, by their name without `.java`.
    by_stem: FxHashMap<String, Files>,
    by_folder: Vec<(String, Files)>,
    /// Source roots that are not listed, but looked into package by package.
    roots: Vec<PathBuf>,
    unlisted: Cache<String, Arc<Files>>,
    /// By package, the top-level classes that are not named as their file is.
    auxiliary: Cache<String, Arc<FxHashMap<ClassName, Arc<SourceFile>>>>,
    /// Such classes in files that are not in their package's folder, as far as they are parsed.
    strays: Cache<ClassName, Arc<SourceFile>>,
    warnings: Arc<Warnings>,
}

impl Sources {
    pub fn new(files: &[Arc<SourceFile>], roots: Vec<PathBuf>, warnings: Arc<Warnings>) -> Self {
        let mut by_stem = FxHashMap::<String, Files>::default();
        let mut by_folder = Vec::<(String, Files)>::new();
        for file in files {
            by_stem.entry(file.stem().to_owned()).or_default().push(file.clone());
            match by_folder.last_mut() {
                Some((folder, files)) if folder == file.folder() => files.push(file.clone()),
                _ => by_folder.push((file.folder().to_owned(), vec![file.clone()])),
            }
        }
        let (unlisted, auxiliary, strays) = Default::default();
        Self { by_stem, by_folder, roots, unlisted, auxiliary, strays, warnings }
    }

    /// These sources and more files.
    pub fn with(&self, more: &[Arc<SourceFile>]) -> Self {
        let listed = self.by_folder.iter().flat_map(|(_, files)| files).chain(more);
        Self::new(&listed.cloned().collect::<Files>(), self.roots.clone(), self.warnings.clone())
    }

    pub fn unit(&self, file: &Arc<SourceFile>) -> Arc<Unit> {
        let first_read = |unit: &Unit| {
            if let Some(warning) = &unit.warning {
                self.warnings.add(warning.clone());
            }
        };
        file.unit(first_read).clone()
    }

    /// Makes all the classes of a parsed file known, wherever the file lies.
    pub fn register(&self, file: &Arc<SourceFile>) {
        if !is_folder_of(file.folder(), file.package()) || file.package().is_empty() {
            for name in self.unit(file).top_level().filter(|name| name.simple() != file.stem()) {
                self.strays.insert(name.clone(), file.clone());
            }
        }
    }

    /// The first file that is named as this top-level class and declares it, or is its `package-info`.
    pub fn file_named(&self, name: &ClassName) -> Option<Arc<SourceFile>> {
        let (package, stem) = (name.package_path(), name.simple());
        let declares = |file: &&Arc<SourceFile>| {
            // A file in the right folder is parsed at once, which spares reading it twice.
            if !package.is_empty() && is_folder_of(file.folder(), package) {
                self.unit(file);
            }
            file.package() == package
                && (stem == "package-info" || self.unit(file).top_level().any(|own| own == name))
        };
        let listed = self.by_stem.get(stem).and_then(|files| files.iter().find(declares));
        listed.cloned().or_else(|| self.strays.get(name)).or_else(|| {
            self.unlisted(package).iter().filter(|file| file.stem() == stem).find(declares).cloned()
        })
    }

    /// The file that declares this top-level class beside its main one. The first question about a
    /// package skims all of it.
    pub fn file_hiding(&self, name: &ClassName) -> Option<Arc<SourceFile>> {
        let package = name.package_path();
        let auxiliary = self.auxiliary.get_or(package, || {
            let folders = self.by_folder.iter().filter(|(folder, _)| is_folder_of(folder, package));
            let unlisted = self.unlisted(package);
            let mut auxiliary = FxHashMap::default();
            // Any folder could be the default package's; one file tells whether it is.
            let folders = folders.filter(|(_, files)| !package.is_empty() || files[0].package().is_empty());
            for file in folders.flat_map(|(_, files)| files).chain(unlisted.iter()) {
                for name in file.top_level().into_iter().filter(|name| name.simple() != file.stem()) {
                    auxiliary.entry(name).or_insert_with(|| file.clone());
                }
            }
            Arc::new(auxiliary)
        });
        auxiliary.get(name).cloned()
    }

    /// The one listed class of this simple name.
    pub fn unique(&self, simple: &str) -> Option<ClassName> {
        match &self.by_stem.get(simple)?[..] {
            [file] => Some(ClassName::top_level(file.package(), simple)),
            _ => None,
        }
    }

    /// The file that users know by this name.
    pub fn file(&self, name: &str) -> Option<Arc<SourceFile>> {
        let stem = name.rsplit('/').next()?.strip_suffix(".java")?;
        let listed =
            self.by_stem.get(stem).and_then(|files| files.iter().find(|file| &**file.name() == name));
        listed.cloned().or_else(|| (!self.roots.is_empty()).then(|| SourceFile::on_disk(name.as_ref())))
    }

    fn unlisted(&self, package: &str) -> Arc<Files> {
        if self.roots.is_empty() {
            return Arc::default();
        }
        self.unlisted.get_or(package, || {
            // They are taken to be in the Java of the files that use them.
            let comments = self.by_folder.first().map(|(_, files)| files[0].comments()).unwrap_or_default();
            let mut files = Vec::new();
            for root in &self.roots {
                let entries = root.join(package).read_dir().into_iter().flatten().flatten();
                let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
                paths.retain(|path| path.extension().is_some_and(|extension| extension == "java"));
                paths.sort();
                files.extend(paths.iter().map(|path| SourceFile::on_disk_with(path, comments)));
            }
            Arc::new(files)
        })
    }
}

fn is_folder_of(folder: &str, package: &str) -> bool {
    folder
        .strip_suffix(package)
        .is_some_and(|root| package.is_empty() || root.is_empty() || root.ends_with('/'))
}
