//! The symbol table: every class that a project can see, loaded when it is first asked for.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::binary::{ClassFiles, Located};
use super::cache::Cache;
use super::scope::Scope;
use super::source::{SourceClass, Sources};
use super::{Class, ClassName, Member, Name, Place, SourceFile, Visibility, Warning, Warnings};

/// Looks in the sources, then on the classpath, then in the JDK. Threads may share it.
///
/// It works in three steps, each of which uses only the ones before: a file is parsed, the names of
/// a class's parents are resolved, and a class is linked. So classes may refer to each other freely.
pub struct Symbols {
    pub(super) sources: Sources,
    pub(super) class_files: Arc<ClassFiles>,
    pub(super) parents: Cache<ClassName, Arc<[ClassName]>>,
    pub(super) supertypes: Cache<ClassName, Arc<[Arc<Class>]>>,
    pub(super) methods: Cache<ClassName, Arc<[Member]>>,
    classes: Cache<ClassName, Option<Arc<Class>>>,
    /// The packages that are no part of the API, in the form `java/util`.
    concealed: BTreeSet<String>,
    warnings: Arc<Warnings>,
}

/// Where a class comes from.
pub(super) enum Declared {
    Source(SourceClass),
    Binary(Arc<Class>),
}

impl Declared {
    pub fn visibility(&self) -> Visibility {
        match self {
            Declared::Source(class) => class.modifiers.visibility,
            Declared::Binary(class) => class.modifiers.visibility,
        }
    }

    /// The member type that it declares by this name.
    pub fn nested(&self, simple: &str) -> Option<ClassName> {
        match self {
            Declared::Source(class) if class.nested.is_empty() => None,
            Declared::Source(class) => {
                Some(class.name.nested(simple)).filter(|name| class.unit.by_name.contains_key(name))
            }
            Declared::Binary(class) => class.nested.iter().find(|name| name.simple() == simple).cloned(),
        }
    }
}

impl Symbols {
    /// `roots` are further source roots, which are not listed but searched on demand.
    pub fn open(
        files: &[Arc<SourceFile>],
        roots: Vec<PathBuf>,
        classpath: &[PathBuf],
        jdk: &Path,
    ) -> Result<Self> {
        let warnings = Arc::<Warnings>::default();
        let class_files = Arc::new(ClassFiles::open(classpath, jdk, warnings.clone())?);
        Ok(Self::over(Sources::new(files, roots, warnings.clone()), class_files, warnings))
    }

    /// Another table, which has these files too. This one stays as it was.
    pub fn with(&self, files: &[Arc<SourceFile>]) -> Self {
        Self::over(self.sources.with(files), self.class_files.clone(), self.warnings.clone())
            .concealing(self.concealed.clone())
    }

    /// See [`Self::exposure`].
    pub fn concealing(self, packages: BTreeSet<String>) -> Self {
        Self { concealed: packages, ..self }
    }

    pub(super) fn over(sources: Sources, class_files: Arc<ClassFiles>, warnings: Arc<Warnings>) -> Self {
        Self {
            sources,
            class_files,
            parents: Cache::default(),
            supertypes: Cache::default(),
            methods: Cache::default(),
            classes: Cache::default(),
            concealed: BTreeSet::new(),
            warnings,
        }
    }

    pub fn class(&self, name: &ClassName) -> Option<Arc<Class>> {
        self.classes.get_or(name, || match self.declared(name)? {
            Declared::Source(class) => Some(Arc::new(self.link(&class))),
            Declared::Binary(class) => Some(class),
        })
    }

    /// The least of the class's visibility and its enclosing classes'. What the JDK does not export
    /// is `Package` at most, and so is a class that cannot be found.
    pub fn visibility(&self, name: &ClassName) -> Visibility {
        let package = name.package_path();
        let module = self.class_files.jdk_module(package);
        let is_hidden = module.is_some_and(|module| !module.exports.iter().any(|export| export == package));
        std::iter::successors(Some(name.clone()), ClassName::outer)
            .map(|name| self.class(&name).map_or(Visibility::Package, |class| class.modifiers.visibility))
            .fold(if is_hidden { Visibility::Package } else { Visibility::Public }, Visibility::min)
    }

    /// How far the class is a part of the API: its [visibility](Self::visibility), but `Package` at most if its module
    /// does not export it. The code runs on a classpath, where it can be named all the same.
    pub fn exposure(&self, name: &ClassName) -> Visibility {
        let is_concealed = self.concealed.contains(name.package_path());
        self.visibility(name).min(if is_concealed { Visibility::Package } else { Visibility::Public })
    }

    /// The names of the classes that the files declare, nested ones too, in order. A class that
    /// two files declare belongs to the first, and costs the second a warning.
    pub fn declared_in(&self, files: &[Arc<SourceFile>]) -> Vec<ClassName> {
        let units: Vec<_> = files.par_iter().map(|file| self.sources.unit(file)).collect();
        files.iter().for_each(|file| self.sources.register(file));
        let mut names = Vec::new();
        for unit in units {
            for class in &unit.classes {
                match self.source_class(&class.name.outermost(), || true) {
                    Some(first) if !Arc::ptr_eq(&first.unit, &unit) => self.warn(Warning {
                        place: Place { file: unit.file.clone(), line: class.line },
                        message: format!(
                            "{} is left out here: {} declares it too",
                            class.name, first.unit.file
                        ),
                    }),
                    _ => names.push(class.name.clone()),
                }
            }
        }
        names
    }

    /// The source file that declares a class.
    pub fn file_of(&self, name: &ClassName) -> Option<Arc<SourceFile>> {
        self.file_declaring(&name.outermost(), || true).map(|(file, _)| file)
    }

    /// The top-level classes that a file's code names, bodies included.
    pub fn used_by(&self, file: &Arc<SourceFile>) -> Vec<ClassName> {
        let scope = Scope::of_file(self.sources.unit(file));
        let used = file
            .mentions()
            .into_iter()
            .filter_map(|name| Some(self.leading_class(&name, &scope)?.outermost()));
        let mut used: Vec<_> = used.collect();
        used.sort();
        used.dedup();
        used
    }

    /// Whether a JVM with the classpath that was given would look for this class in vain, and
    /// could load it from elsewhere: the JDK's packages cannot be added to.
    pub fn needs_compiling(&self, name: &ClassName) -> bool {
        !self.class_files.contains(name) && !self.is_in_jdk_package(name)
    }

    pub fn is_in_jdk_package(&self, name: &ClassName) -> bool {
        self.class_files.jdk_module(name.package_path()).is_some()
    }

    /// Where the classpath has the class.
    pub fn class_file(&self, name: &ClassName) -> Option<Located> {
        self.class_files.locate(name)
    }

    /// The first import in these files of something that is nowhere to be found, and its file.
    pub fn missing_import(&self, files: &[Arc<SourceFile>]) -> Option<(Name, String)> {
        let units: Vec<_> = files.par_iter().map(|file| self.sources.unit(file)).collect();
        let packages: FxHashSet<_> = units.iter().map(|unit| &*unit.header.package).collect();
        let exists = |name: &str| {
            let path = name.replace('.', "/");
            let is_class = |(slash, _): (usize, &str)| {
                let simple = path[slash + 1..].split('/').next().unwrap_or_default();
                self.declared(&ClassName::top_level(&path[..slash], simple)).is_some()
            };
            packages.contains(&*path)
                || self.class_files.jdk_module(&path).is_some()
                || path.rmatch_indices('/').any(is_class)
                || self.class_files.module(name).is_some()
        };
        units.iter().find_map(|unit| {
            let missing = unit.header.imports.iter().find(|import| !exists(&import.name))?;
            Some((unit.file.clone(), missing.name.to_string()))
        })
    }

    /// The source file that a [`Place`] names.
    pub fn file(&self, name: &str) -> Option<Arc<SourceFile>> {
        self.sources.file(name)
    }

    /// Does nothing if the file has a warning already.
    pub fn warn(&self, warning: Warning) {
        self.warnings.add(warning);
    }

    /// About the files that were read so far, in order.
    pub fn warnings(&self) -> Vec<Warning> {
        self.warnings.sorted()
    }

    pub(super) fn declared(&self, name: &ClassName) -> Option<Declared> {
        match self.source_class(&name.outermost(), || true) {
            Some(top) => match top.unit.find(name) {
                Some(class) => Some(Declared::Source(class)),
                None if top.unit.uses_lombok() => self.class_files.class(name).map(Declared::Binary),
                None => None,
            },
            None => self.class_files.class(name).map(Declared::Binary),
        }
    }

    /// A top-level class. Only if `search` agrees is it sought in files of other names.
    pub(super) fn source_class(
        &self,
        name: &ClassName,
        search: impl FnOnce() -> bool,
    ) -> Option<SourceClass> {
        self.file_declaring(name, search).map(|(_, class)| class)
    }

    fn file_declaring(
        &self,
        name: &ClassName,
        search: impl FnOnce() -> bool,
    ) -> Option<(Arc<SourceFile>, SourceClass)> {
        let with_class = |file| self.sources.unit(&file).find(name).map(|class| (file, class));
        let named = self.sources.file_named(name).and_then(with_class);
        named.or_else(|| search().then(|| self.sources.file_hiding(name)).flatten().and_then(with_class))
    }
}
