//! Finds a project's sources, its classpath and the JDK. Knows nothing of oracles.

mod builds;
mod classpath;
mod compile;
mod compiled;
mod description;
mod factories;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod impact;
mod layout;
mod losses;
mod options;
mod origin;
mod parts;
mod properties;
mod repository;
mod selection;
mod services;
mod survey;
mod test_folders;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, bail};
use rayon::prelude::*;

pub use self::builds::is_inside_asked_build;
use self::compile::Javac;
pub use self::compile::ensure_room;
pub use self::description::Description;
use self::factories::{Factories, Main};
pub use self::impact::Impact;
use self::layout::Layout;
use self::losses::{Loss, Losses};
pub use self::options::{BuildMode, Options};
use self::origin::Origin;
pub use self::properties::PropertyClass;
pub use self::repository::repository_path;
use self::selection::Pattern;
use self::services::Services;
use self::survey::Survey;
pub use crate::javadoc::java::Jdk;
use crate::javadoc::java::{Class, ClassName, Dialect, Name, Place, SourceFile, Symbols, Warning};
use crate::system::notice::{Notice, Tell};
use crate::system::store::Store;

pub struct Project {
    pub symbols: Symbols,
    pub jdk: Jdk,
    /// Absolute.
    pub classpath: Vec<PathBuf>,
    /// Whether it is one module that a build has described. Such a one may have nothing to check.
    pub is_described: bool,
    /// As [`Options::shares_settings`].
    pub shares_settings: bool,
    files: Vec<Arc<SourceFile>>,
    resources: Vec<PathBuf>,
    /// The `module-info.java` files.
    modules: Vec<Arc<SourceFile>>,
    patterns: Vec<Pattern>,
    factories: Factories,
    origin: Origin,
    losses: Losses,
    /// Reports quote a file's lines one after another.
    last_quoted: Mutex<Option<(Name, String)>>,
}

impl Project {
    /// Lists the files and opens the archives, and parses nothing yet. It may run a project's build.
    pub fn open(options: &Options, tell: Tell) -> Result<Self> {
        let patterns: Vec<Pattern> =
            options.classes.iter().map(|glob| Pattern::new(glob)).collect::<Result<_>>()?;
        let (survey, mut jdk) = Survey::of(options, tell)?;
        let Layout { files, roots, .. } = &survey.layout;
        let symbols = Symbols::open(files, roots.clone(), &survey.classpath, &jdk.home)?
            .concealing(survey.concealed(&patterns));
        for (error, advice) in &survey.failures {
            if let Some((file, import)) = symbols.missing_import(files) {
                bail!("{error}\nThe classpath is needed: {file} imports {import}.\n{advice}");
            }
            tell(Notice::Warning(format!(
                "{error}\nGoing on without it, since the sources import no library."
            )));
        }
        survey.layout.warnings.iter().for_each(|warning| symbols.warn(warning.clone()));
        if !survey.classpath.is_empty()
            && !jdk.dialect.has_preview
            && origin::has_preview_classes(&symbols, files, &jdk)
        {
            jdk.dialect = Dialect { has_preview: true, ..Dialect::default() };
        }
        let main = Main { symbols: &symbols, files, roots, classpath: &survey.classpath, jdk: &jdk };
        let factories = survey.factories(&main, &patterns, options, tell)?;

        let Survey { layout, losses, classpath, sources_jdk, .. } = survey;
        let Layout { files, roots, resources, mut modules, .. } = layout;
        let declarations =
            roots.iter().map(|root| root.join("module-info.java")).filter(|path| path.is_file());
        modules.extend(declarations.map(|path| SourceFile::on_disk(&path)));
        let is_described = options.description.is_some();
        let origin = Origin { sources_jdk, is_classpath_given: options.classpath.is_some() && !is_described };
        Ok(Self {
            symbols,
            jdk,
            classpath,
            is_described,
            shares_settings: options.shares_settings,
            files,
            resources,
            modules,
            patterns,
            factories,
            origin,
            losses,
            last_quoted: Mutex::default(),
        })
    }

    /// The classes under test: by file, and within a file as they are written.
    pub fn classes(&self) -> Result<Vec<Arc<Class>>> {
        Ok(self.link(&self.class_names()?))
    }

    /// Every class under the paths, whatever the globs choose, in the same order. It reads all the files.
    pub fn all_classes(&self) -> Vec<Arc<Class>> {
        self.link(&self.symbols.declared_in(&self.files))
    }

    fn link(&self, names: &[ClassName]) -> Vec<Arc<Class>> {
        names.par_iter().filter_map(|name| self.symbols.class(name)).collect()
    }

    fn class_names(&self) -> Result<Vec<ClassName>> {
        let unmatched =
            |names: &[ClassName]| self.patterns.iter().find(|p| !names.iter().any(|name| p.matches(name)));
        let is_likely = |file: &&Arc<SourceFile>| self.patterns.iter().any(|pattern| pattern.may_match(file));
        let mut names =
            self.symbols.declared_in(&self.files.par_iter().filter(is_likely).cloned().collect::<Vec<_>>());
        // A class need not be named as its file is.
        if self.patterns.is_empty() || unmatched(&names).is_some() {
            names = self.symbols.declared_in(&self.files);
        }
        if names.is_empty() && self.is_described {
            return Ok(names);
        } else if names.is_empty() {
            match self.warnings().first() {
                Some(Warning { place, message }) => {
                    bail!("found no class: {}:{}: {message}", place.file, place.line)
                }
                None => bail!(
                    "the Java files there declare no class; name a folder that holds the project's code"
                ),
            }
        }
        if let Some(pattern) = unmatched(&names).filter(|_| !self.shares_settings) {
            let simple = pattern.text().rsplit(['.', '$', '/']).next().unwrap_or_default();
            let example =
                names.iter().find(|name| name.simple().eq_ignore_ascii_case(simple)).unwrap_or(&names[0]);
            bail!(
                "--class {} matches no class; it takes a qualified name or a glob of one, such as {example}",
                pattern.text()
            );
        }
        names.retain(|name| {
            self.patterns.is_empty() || self.patterns.iter().any(|pattern| pattern.matches(name))
        });
        Ok(names)
    }

    /// The classes of [`Options::factories`].
    pub fn factories(&self) -> &[ClassName] {
        &self.factories.names
    }

    /// Those that the globs choose, by their own names or by those of the classes that they are named for.
    pub fn properties(&self) -> &[PropertyClass] {
        &self.factories.properties
    }

    /// The classes under test, and then those of properties.
    pub fn classes_to_search(&self) -> Result<Vec<Arc<Class>>> {
        let mut classes = self.classes()?;
        classes.retain(|class| !self.has_properties(&class.name));
        classes.extend(self.properties().iter().map(|own| own.class.clone()));
        Ok(classes)
    }

    pub fn has_properties(&self, class: &ClassName) -> bool {
        self.properties().iter().any(|own| own.class.name == *class)
    }

    /// At most one for each file that was read so far, in order.
    pub fn warnings(&self) -> Vec<Warning> {
        self.symbols.warnings()
    }

    /// One for all the chosen files that were read so far. It is not among [`Self::warnings`], as no file is at fault.
    pub fn skipped_markdown(&self) -> Option<Warning> {
        let skipped = |file: &Arc<SourceFile>| file.skipped_markdown().filter(|_| self.is_chosen(file));
        let message = "this `///` comment and any others are not checked, since the build's Java is older than 23; \
                       write them as `/** */`, or raise the release";
        Some(Warning { place: self.files.iter().find_map(skipped)?, message: message.into() })
    }

    /// The files that have been left out so far, in order.
    pub fn losses(&self) -> Vec<Loss> {
        self.losses.all(&self.symbols, &self.files, |file| self.is_chosen(file))
    }

    fn is_chosen(&self, file: &SourceFile) -> bool {
        self.patterns.is_empty() || self.patterns.iter().any(|pattern| pattern.may_match(file))
    }

    /// Without its line end.
    pub fn source_line(&self, place: &Place) -> Option<String> {
        let file = || self.factories.file(&place.file).or_else(|| self.symbols.file(&place.file));
        let mut last = self.last_quoted.lock().unwrap_or_else(PoisonError::into_inner);
        if last.as_ref().is_none_or(|(file, _)| *file != place.file) {
            *last = Some((place.file.clone(), file()?.text().ok()?));
        }
        last.as_ref()?.1.lines().nth(place.line.checked_sub(1)? as usize).map(str::to_owned)
    }

    /// Whether this entry of the runtime classpath is there for its resources alone, as a sources jar is.
    pub fn has_only_resources(&self, entry: &PathBuf) -> bool {
        self.resources.contains(entry) && !self.classpath.contains(entry)
    }

    /// The classpath on which the classes under test run, the factories and those of `also`. What the given classpath
    /// lacks is compiled under `scratch`; a file that does not compile adds to [`Self::warnings`].
    pub fn runtime_classpath(
        &self,
        scratch: &Path,
        also: &[ClassName],
        store: &Store,
    ) -> Result<Vec<PathBuf>> {
        let mut missing = self.class_names()?;
        self.origin.verify(&self.symbols, &self.jdk, &missing)?;
        let services = Services::of(&self.symbols, &self.modules, &self.resources);
        let also = also.iter().chain(&self.factories.main_classes);
        missing.extend(
            services.providers().chain(also).filter(|name| self.symbols.file_of(name).is_some()).cloned(),
        );
        missing.retain(|name| self.symbols.needs_compiling(&name.outermost()));

        let scratch = std::path::absolute(scratch).context("cannot find the scratch folder")?;
        let mut classpath = self.classpath.clone();
        if let Some(path) =
            classpath.iter().chain(&self.resources).chain([&scratch]).find(|path| path.to_str().is_none())
        {
            bail!("Java cannot open {}, whose name is not UTF-8; rename it", path.display());
        }
        if !missing.is_empty() {
            let javac = Javac { jdk: &self.jdk, classpath: &self.classpath, store };
            classpath.insert(
                0,
                compile::compile(&self.symbols, &javac, &missing, &scratch.join("compiled"), &self.losses)?,
            );
            classpath.extend_from_slice(&self.resources);
        }
        classpath.extend(services.write(&scratch.join("services"))?);
        classpath
            .extend(self.factories.libraries().iter().filter(|own| !self.classpath.contains(own)).cloned());
        let classes: Vec<_> =
            classpath.iter().filter(|entry| !self.has_only_resources(entry)).cloned().collect();
        let javac = Javac { jdk: &self.jdk, classpath: &classes, store };
        Ok([self.factories.prepare(&javac, &scratch.join("factories"))?, classpath].concat())
    }
}
