//! Finds a project's sources, its classpath and the JDK. Knows nothing of oracles.

mod classpath;
mod compile;
mod layout;
mod selection;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, bail};
use rayon::prelude::*;

use self::layout::Layout;
use self::selection::Pattern;
pub use crate::java::Jdk;
use crate::java::{Class, ClassName, Name, Place, SourceFile, Symbols, Warning};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Projects, source roots, package folders, files and sources archives.
    pub paths: Vec<PathBuf>,
    /// As for `java -cp`.
    pub classpath: Option<String>,
    /// Globs over qualified names. None means every class.
    pub classes: Vec<String>,
    pub jdk: Option<PathBuf>,
}

pub struct Project {
    pub symbols: Symbols,
    pub jdk: Jdk,
    /// Absolute.
    pub classpath: Vec<PathBuf>,
    files: Vec<Arc<SourceFile>>,
    resources: Vec<PathBuf>,
    patterns: Vec<Pattern>,
    /// Reports quote a file's lines one after another.
    last_quoted: Mutex<Option<(Name, String)>>,
}

impl Project {
    /// Lists the files and opens the archives, and parses nothing yet.
    pub fn open(options: &Options) -> Result<Self> {
        let patterns = options.classes.iter().map(|glob| Pattern::new(glob)).collect::<Result<_>>()?;
        let Layout { files, roots, resources, warnings, .. } = Layout::of(&options.paths)?;
        let classpath = classpath::parse(options.classpath.as_deref().unwrap_or_default())?;
        let jdk = Jdk::find(options.jdk.as_deref())?;
        let symbols = Symbols::open(&files, roots, &classpath, &jdk.home)?;
        warnings.into_iter().for_each(|warning| symbols.warn(warning));
        Ok(Self { symbols, jdk, classpath, files, resources, patterns, last_quoted: Mutex::default() })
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

    /// At most one for each file that was read so far, in order.
    pub fn warnings(&self) -> Vec<Warning> {
        self.symbols.warnings()
    }

    /// Without its line end.
    pub fn source_line(&self, place: &Place) -> Option<String> {
        let mut last = self.last_quoted.lock().unwrap_or_else(PoisonError::into_inner);
        if last.as_ref().is_none_or(|(file, _)| *file != place.file) {
            *last = Some((place.file.clone(), self.symbols.file(&place.file)?.text().ok()?));
        }
        last.as_ref()?.1.lines().nth(place.line.checked_sub(1)? as usize).map(str::to_owned)
    }

    /// The classpath on which the classes under test run. Those that the given classpath lacks are
    /// compiled under `scratch`; a file that does not compile adds to [`Self::warnings`].
    pub fn runtime_classpath(&self, scratch: &Path) -> Result<Vec<PathBuf>> {
        let mut missing = self.class_names()?;
        missing.retain(|name| self.symbols.needs_compiling(&name.outermost()));
        if missing.is_empty() {
            return Ok(self.classpath.clone());
        }
        let scratch =
            std::path::absolute(scratch.join("compiled")).context("cannot find the scratch folder")?;
        let classes = compile::compile(self, &missing, &scratch)?;
        Ok([&[classes], &self.classpath[..], &self.resources].concat())
    }
}
