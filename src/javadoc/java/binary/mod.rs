//! The class files of the classpath and the JDK. Knows nothing of sources.

mod class_file;
mod image;
pub(super) mod module;
mod outline;
mod pool;
mod signature;
pub(super) mod uses;

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use rayon::prelude::*;

use self::image::Image;
use self::module::Module;
pub(super) use self::outline::Outline;
use super::cache::Cache;
use super::generics::Variables;
use super::storage::Archive;
use super::{Class, ClassName, Place, Warning, Warnings};
use crate::system::reading::read_file;

pub struct ClassFiles {
    classpath: Vec<Root>,
    jdk: Image,
    classes: Cache<ClassName, Option<Arc<Class>>>,
    present: Cache<ClassName, bool>,
    modules: Cache<String, Option<Arc<Module>>>,
    warnings: Arc<Warnings>,
}

/// A class on the classpath.
pub struct Located {
    /// The jar or the class file.
    pub file: PathBuf,
    /// The Java release that it needs.
    pub release: u32,
    /// If so, it needs that very release, with its preview features on.
    pub has_preview: bool,
}

/// An entry of the classpath: a jar or a folder.
struct Root {
    path: PathBuf,
    archive: Option<Archive>,
}

impl Root {
    fn open(path: &Path) -> Result<Self> {
        let archive = (!path.is_dir()).then(|| Archive::open(path)).transpose().with_context(|| {
            format!("cannot read {} as a jar; the classpath takes jars and folders", path.display())
        })?;
        Ok(Self { path: path.to_owned(), archive })
    }

    fn contains(&self, entry: &str) -> bool {
        match &self.archive {
            Some(archive) => archive.find(entry).is_some(),
            None => self.path.join(entry).is_file(),
        }
    }

    fn read(&self, entry: &str) -> io::Result<Vec<u8>> {
        match &self.archive {
            Some(archive) => archive.read(archive.find(entry).ok_or(io::ErrorKind::NotFound)?),
            None => read_file(&self.path.join(entry)),
        }
    }
}

impl ClassFiles {
    pub fn open(classpath: &[PathBuf], jdk: &Path, warnings: Arc<Warnings>) -> Result<Self> {
        let roots: Vec<_> = classpath.par_iter().map(|path| Root::open(path)).collect();
        let classpath = roots.into_iter().collect::<Result<_>>()?;
        let (classes, present, modules) = Default::default();
        Ok(Self { classpath, jdk: Image::open(jdk)?, classes, present, modules, warnings })
    }

    /// Whether there is a file for the class. It is not parsed.
    pub fn contains(&self, name: &ClassName) -> bool {
        self.present.get_or(name, || {
            let entry = entry(name);
            self.classpath.iter().any(|root| root.contains(&entry)) || self.in_jdk(name, &entry).is_some()
        })
    }

    pub fn class(&self, name: &ClassName) -> Option<Arc<Class>> {
        self.classes.get_or(name, || {
            let entry = entry(name);
            let root = self.classpath.iter().find(|root| root.contains(&entry));
            let bytes = match root {
                Some(root) => root.read(&entry).map(Cow::Owned).map_err(|error| error.to_string()),
                None => Ok(self.in_jdk(name, &entry)?),
            };
            let read = |bytes: Cow<[u8]>| read_class(&bytes, name, &self.variables_around(name));
            let class = bytes.and_then(read).unwrap_or_else(|error| {
                let file = root.map_or(entry.clone(), |root| root.path.join(&entry).display().to_string());
                let message = format!("cannot read this class file: {error}");
                self.warnings.add(Warning { place: Place { file: file.into(), line: 1 }, message });
                None
            });
            class.map(Arc::new)
        })
    }

    pub fn locate(&self, name: &ClassName) -> Option<Located> {
        /// The major version of Java 17's class files is 61.
        const MAJOR_OFFSET: u16 = 44;
        let entry = entry(name);
        let root = self.classpath.iter().find(|root| root.contains(&entry))?;
        let bytes = root.read(&entry).ok()?;
        let word = |at: usize| Some(u16::from_be_bytes(*bytes.get(at..)?.first_chunk()?));
        let (minor, major) = (word(4)?, word(6)?);
        let file = if root.archive.is_some() { root.path.clone() } else { root.path.join(entry) };
        Some(Located {
            file,
            release: major.saturating_sub(MAJOR_OFFSET).into(),
            has_preview: minor == u16::MAX,
        })
    }

    fn in_jdk(&self, name: &ClassName, entry: &str) -> Option<Cow<'_, [u8]>> {
        self.jdk.read(self.jdk.module_of(name.package_path())?, entry)
    }

    fn variables_around(&self, name: &ClassName) -> Variables {
        let outers: Vec<_> = std::iter::successors(name.outer(), ClassName::outer).collect();
        let mut variables = Variables::default();
        for outer in outers.iter().rev().filter_map(|outer| self.class(outer)) {
            variables.declare(&mut outer.type_parameters.clone());
        }
        variables
    }

    /// The JDK's module that owns the package, if one does.
    pub fn jdk_module(&self, package: &str) -> Option<Arc<Module>> {
        self.module(self.jdk.module_of(package)?)
    }

    pub fn module(&self, name: &str) -> Option<Arc<Module>> {
        const ENTRY: &str = "module-info.class";
        self.modules.get_or(name, || {
            let on_classpath = self.classpath.iter().filter_map(|root| root.read(ENTRY).ok().map(Cow::Owned));
            let all = self.jdk.read(name, ENTRY).into_iter().chain(on_classpath);
            all.filter_map(|bytes| Module::read(&bytes)).find(|module| module.name == name).map(Arc::new)
        })
    }
}

/// None if the file is sound but holds another class, or a local one.
pub(super) fn read_class(
    bytes: &[u8],
    name: &ClassName,
    variables: &Variables,
) -> Result<Option<Class>, String> {
    let file = noak::reader::Class::new(bytes).map_err(|error| error.to_string())?;
    Ok(class_file::read(&file, name, variables))
}

fn entry(name: &ClassName) -> String {
    name.path().replace('.', "$") + ".class"
}
