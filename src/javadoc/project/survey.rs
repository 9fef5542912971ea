//! Gathers a project's files, its classpath and its Java from the paths, the builds or a description. Parses no source.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::builds::{self, Build};
use super::classpath;
use super::factories::{self, Factories, Main};
use super::layout::{self, Layout};
use super::losses::Losses;
use super::options::{BuildMode, Options};
use super::parts::Parts;
use super::properties;
use super::selection::Pattern;
use super::test_folders::TestFolders;
use crate::javadoc::java::{ClassName, Dialect, Jdk, SourceFile, concealed_packages};
use crate::system::notice::{Notice, Tell};
use crate::system::platform::RealPath;

#[derive(Default)]
pub struct Survey {
    pub layout: Layout,
    pub losses: Losses,
    pub classpath: Vec<PathBuf>,
    /// Of each build that gave no answer: why, and what to do.
    pub failures: Vec<(anyhow::Error, String)>,
    /// The JDK whose `src.zip` is among the paths.
    pub sources_jdk: Option<Jdk>,
    /// Each with the JDK that it was asked on.
    asked: Vec<(Build, Jdk)>,
    dialects: Vec<Dialect>,
}

impl Survey {
    /// With the JDK that is to compile and run the code. It may run a project's build.
    pub fn of(options: &Options, tell: Tell) -> Result<(Self, Jdk)> {
        let mut survey = Self::default();
        let jdk = match &options.description {
            Some(description) => {
                let parts = description.parts();
                let jdk = toolchain(&parts.toolchains, options)
                    .map_or_else(|| Jdk::find(options.jdk.as_deref()), Ok)?;
                survey.add_parts(parts, &jdk);
                jdk
            }
            None => survey.add_paths(options, tell)?,
        };
        let dialect = match &survey.dialects[..] {
            [first, others @ ..] if others.iter().all(|own| own == first) => *first,
            all => Dialect { has_preview: all.iter().any(|own| own.has_preview), ..Dialect::default() },
        };
        Ok((survey, Jdk { dialect, ..jdk }))
    }

    fn add_paths(&mut self, options: &Options, tell: Tell) -> Result<Jdk> {
        let paths = options.places();
        ensure!(
            !options.paths.is_empty() || builds::is_project(Path::new(".")),
            "this folder has no pom.xml or Gradle build; go to a project's folder, or name a project, a source \
             folder, a file or a sources jar"
        );
        self.sources_jdk = paths.iter().find_map(|path| Jdk::owning(path));
        let jdk = match (&options.jdk, &self.sources_jdk) {
            (None, Some(owner)) => owner.clone(),
            (chosen, _) => Jdk::find(chosen.as_deref())?,
        };
        self.classpath = classpath::parse(options.classpath.as_deref().unwrap_or_default())?;
        let asks_builds = options.classpath.is_none() && options.build != BuildMode::Off;
        let mut toolchains = Vec::new();
        for path in &paths {
            let Some(build) = asks_builds.then(|| Build::at(path)).flatten() else {
                self.add_path(path, &jdk)?;
                continue;
            };
            match builds::parts(&build, options, &jdk, tell) {
                Ok(parts) => {
                    toolchains.extend_from_slice(&parts.toolchains);
                    self.add_parts(parts, &jdk);
                    ensure!(
                        !self.layout.files.is_empty(),
                        "found no Java sources in the main source folders of the project in {}; name the folder \
                         that has them",
                        path.display()
                    );
                    self.asked.push((build, jdk.clone()));
                }
                Err(error) if self.add_path(path, &jdk).is_ok() => {
                    self.failures.push((error, build.advice()))
                }
                Err(error) => bail!("{error}\n{}", build.advice()),
            }
        }
        Ok(toolchain(&toolchains, options).filter(|_| self.sources_jdk.is_none()).unwrap_or(jdk))
    }

    /// No build is asked, but a POM around the path may still tell which Java it is in.
    fn add_path(&mut self, path: &Path, jdk: &Jdk) -> Result<()> {
        self.add_dialects(builds::written_dialects(path), jdk);
        let first = self.layout.files.len();
        self.layout.add(path)?;
        // One folder's release says nothing of another's.
        let mut folders = self.layout.files[first..].chunk_by(|one, next| one.folder() == next.folder());
        if folders.any(|files| !self.has_dialect(&files[0])) {
            self.dialects.push(Dialect::default());
        }
        Ok(())
    }

    fn has_dialect(&self, file: &SourceFile) -> bool {
        let folder = file.path().and_then(|path| std::path::absolute(path).ok()?.parent()?.real_path().ok());
        folder.is_some_and(|own| self.layout.comments.iter().any(|(root, _)| own.starts_with(root)))
    }

    fn add_parts(&mut self, mut parts: Parts, jdk: &Jdk) {
        self.add_dialects(std::mem::take(&mut parts.dialects), jdk);
        self.layout.add_parts(&parts);
        self.losses.add_built_folders(parts.sources.iter().chain(&parts.other_sources));
        self.classpath.extend(parts.classpath);
    }

    fn add_dialects(&mut self, dialects: Vec<(PathBuf, Dialect)>, jdk: &Jdk) {
        for (root, dialect) in dialects {
            self.layout.comments.push((root, dialect.doc_comments(jdk.version)));
            self.dialects.push(dialect);
        }
    }

    /// The packages that the modules do not export, but for those that a glob spells out: the user wants them.
    pub fn concealed(&self, patterns: &[Pattern]) -> BTreeSet<String> {
        let layout = &self.layout;
        let mut packages =
            concealed_packages(&[&layout.modules[..], &layout.archived_modules].concat(), &layout.files);
        packages.retain(|package| !patterns.iter().any(|pattern| pattern.names_package(package)));
        packages
    }

    pub fn factories(
        &self,
        main: &Main,
        patterns: &[Pattern],
        options: &Options,
        tell: Tell,
    ) -> Result<Factories> {
        let (mut names, mut holders) =
            (options.factories.clone(), options.properties.clone().unwrap_or_default());
        if let Some(description) = options.description.as_ref().filter(|_| options.shares_settings) {
            let tests = description.test_folders();
            let present =
                [factories::present(&names, main, &tests)?, factories::present(&holders, main, &tests)?];
            for name in
                names.iter().chain(&holders).filter(|name| !present.iter().any(|own| own.contains(name)))
            {
                tell(Notice::Note(format!(
                    "this module has no class {name}, which the shared settings name"
                )));
            }
            [names, holders] = present;
        }
        if options.properties.is_some() {
            // To look in the usual places costs no run of the build.
            let found = properties::found_in(&self.usual_tests(options));
            holders.extend(found.into_iter().filter(|name| !holders.contains(name)).collect::<Vec<_>>());
        }
        // They are compiled with all that they use, so those that the globs leave out must go first.
        holders.retain(|name| {
            let names = [name, name.trim_end_matches(properties::SUFFIX)].map(ClassName::from_binary);
            patterns.is_empty() || patterns.iter().any(|own| names.iter().any(|name| own.matches(name)))
        });
        Factories::find(&names, &holders, main, || self.all_tests(options, tell), tell)
    }

    /// Those that are known without running a build.
    fn usual_tests(&self, options: &Options) -> Vec<TestFolders> {
        match &options.description {
            Some(description) => vec![description.test_folders()],
            None => layout::tests_beside(&self.layout.files),
        }
    }

    /// It may run the builds again.
    fn all_tests(&self, options: &Options, tell: Tell) -> Vec<TestFolders> {
        let of_builds =
            self.asked.iter().flat_map(|(build, jdk)| builds::test_folders(build, options, jdk, tell));
        of_builds.chain(self.usual_tests(options)).collect()
    }
}

/// The newest that docoracle can use, unless the user has chosen a JDK.
fn toolchain(homes: &[PathBuf], options: &Options) -> Option<Jdk> {
    let usable = homes.iter().filter(|_| options.jdk.is_none()).filter_map(|home| Jdk::at(home).ok());
    usable.max_by_key(|jdk| jdk.version)
}
