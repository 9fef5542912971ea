//! Finds a project's sources, its classpath and the JDK. Knows nothing of oracles.

mod builds;
mod classpath;
mod compile;
mod compiled;
mod factories;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod impact;
mod layout;
mod losses;
mod options;
mod origin;
mod properties;
mod repository;
mod selection;
mod services;
mod test_folders;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;

use self::builds::Build;
pub use self::builds::is_inside_asked_build;
use self::compile::Javac;
pub use self::compile::ensure_room;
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
pub use crate::javadoc::java::Jdk;
use crate::javadoc::java::{Class, ClassName, Name, Place, SourceFile, Symbols, Warning};
use crate::system::notice::{Notice, Tell};
use crate::system::store::Store;

pub struct Project {
    pub symbols: Symbols,
    pub jdk: Jdk,
    /// Absolute.
    pub classpath: Vec<PathBuf>,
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
        let here = [PathBuf::from(".")];
        let paths = if options.paths.is_empty() { &here } else { &options.paths[..] };
        ensure!(
            !options.paths.is_empty() || builds::is_project(&here[0]),
            "this folder has no pom.xml or Gradle build; go to a project's folder, or name a project, a source \
             folder, a file or a sources jar"
        );
        let patterns: Vec<Pattern> =
            options.classes.iter().map(|glob| Pattern::new(glob)).collect::<Result<_>>()?;
        let sources_jdk = paths.iter().find_map(|path| Jdk::owning(path));
        let jdk = match (&options.jdk, &sources_jdk) {
            (None, Some(owner)) => owner.clone(),
            (chosen, _) => Jdk::find(chosen.as_deref())?,
        };
        let mut classpath = classpath::parse(options.classpath.as_deref().unwrap_or_default())?;
        let asks_builds = options.classpath.is_none() && options.build != BuildMode::Off;
        let (mut layout, mut losses, mut failures) = (Layout::default(), Losses::default(), Vec::new());
        let mut asked = Vec::new();
        for path in paths {
            let Some(build) = asks_builds.then(|| Build::at(path)).flatten() else {
                layout.add(path)?;
                continue;
            };
            match builds::parts(&build, options, &jdk, tell) {
                Ok(parts) => {
                    layout.add_parts(path, &parts)?;
                    losses.add_built_folders(parts.sources.iter().chain(&parts.other_sources));
                    classpath.extend(parts.classpath);
                    asked.push(build);
                }
                Err(error) if layout.add(path).is_ok() => failures.push((error, build.advice())),
                Err(error) => bail!("{error}\n{}", build.advice()),
            }
        }
        let Layout { files, roots, resources, mut modules, warnings, .. } = layout;
        let declarations =
            roots.iter().map(|root| root.join("module-info.java")).filter(|path| path.is_file());
        modules.extend(declarations.map(|path| SourceFile::on_disk(&path)));
        let symbols = Symbols::open(&files, roots.clone(), &classpath, &jdk.home)?;
        for (error, advice) in failures {
            if let Some((file, import)) = symbols.missing_import(&files) {
                bail!("{error}\nThe classpath is needed: {file} imports {import}.\n{advice}");
            }
            tell(Notice::Warning(format!(
                "{error}\nGoing on without it, since the sources import no library."
            )));
        }
        warnings.into_iter().for_each(|warning| symbols.warn(warning));
        let main = Main { symbols: &symbols, files: &files, roots: &roots, classpath: &classpath, jdk: &jdk };
        let tests = || {
            let of_builds = asked.iter().flat_map(|build| builds::test_folders(build, options, &jdk, tell));
            of_builds.chain(layout::tests_beside(&files)).collect()
        };
        let mut holders = options.properties.clone().unwrap_or_default();
        if options.properties.is_some() {
            // To look in the usual places costs no run of the build.
            let found = properties::found_in(&layout::tests_beside(&files));
            holders.extend(found.into_iter().filter(|name| !holders.contains(name)).collect::<Vec<_>>());
        }
        // They are compiled with all that they use, so those that the globs leave out must go first.
        holders.retain(|name| {
            let names = [name, name.trim_end_matches(properties::SUFFIX)].map(ClassName::from_binary);
            patterns.is_empty() || patterns.iter().any(|own| names.iter().any(|name| own.matches(name)))
        });
        let factories = Factories::find(&options.factories, &holders, &main, tests, tell)?;
        let origin = Origin { sources_jdk, is_classpath_given: options.classpath.is_some() };
        Ok(Self {
            symbols,
            jdk,
            classpath,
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
        if names.is_empty() {
            match self.warnings().first() {
                Some(Warning { place, message }) => {
                    bail!("found no class: {}:{}: {message}", place.file, place.line)
                }
                None => bail!(
                    "the Java files there declare no class; name a folder that holds the project's code"
                ),
            }
        }
        if let Some(pattern) = unmatched(&names) {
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

    /// The files that have been left out so far, in order.
    pub fn losses(&self) -> Vec<Loss> {
        let is_chosen = |file: &SourceFile| {
            self.patterns.is_empty() || self.patterns.iter().any(|pattern| pattern.may_match(file))
        };
        self.losses.all(&self.symbols, &self.files, is_chosen)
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
