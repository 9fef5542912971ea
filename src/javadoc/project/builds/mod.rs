//! Learns a Maven or Gradle project's source folders and classpath. Reads no Java.
//!
//! Stale classes are avoided in one of two ways. Where the build only compiles and copies, its classes
//! are never used, so its answer outlasts any edit of the sources. Where it does more, they are used,
//! and it is asked again after every change.

pub(super) mod answer;
mod memory;
mod pom;
mod tool;

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, anyhow};
use serde::Deserialize;

use self::answer::{Answer, add};
use self::memory::Memory;
use self::tool::Tool;
use super::Options;
use crate::javadoc::java::Jdk;
use crate::system::files::cache_folder;
use crate::system::notice::{Notice, Tell};

const BUILD_FILES: [&str; 5] =
    ["pom.xml", "build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"];

/// When to run a project's build.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum BuildMode {
    /// When its answer is needed and not remembered
    #[default]
    Auto,
    Always,
    Off,
}

/// Whether this process was started by a build that another docoracle is asking.
pub fn is_inside_asked_build() -> bool {
    std::env::var_os(tool::ANSWER_VARIABLE).is_some()
}

pub fn is_project(folder: &Path) -> bool {
    BUILD_FILES.iter().any(|name| folder.join(name).is_file())
}

pub struct Build {
    tool: Tool,
    /// As the user named it.
    given: PathBuf,
    /// The same, as a real path.
    folder: PathBuf,
    /// The top of the project, of which the folder may be a module.
    root: PathBuf,
}

/// What a project is made of. Everything in it exists.
#[derive(Default)]
pub struct Parts {
    /// The source folders under test, named as the project was.
    pub sources: Vec<PathBuf>,
    /// Generated sources, and those of the modules that were not named.
    pub other_sources: Vec<PathBuf>,
    pub resources: Vec<PathBuf>,
    pub classpath: Vec<PathBuf>,
}

impl Build {
    /// None if the path is not a project's folder.
    pub fn at(path: &Path) -> Option<Self> {
        let folder = path.canonicalize().ok().filter(|folder| is_project(folder))?;
        let has_settings = |above: &&Path| BUILD_FILES[3..].iter().any(|name| above.join(name).is_file());
        let (tool, root) = match folder.join("pom.xml").is_file() {
            true => (Tool::Maven, pom::root(&folder)),
            false => (Tool::Gradle, folder.ancestors().find(has_settings).unwrap_or(&folder).to_owned()),
        };
        Some(Self { tool, given: path.to_owned(), folder, root })
    }

    pub fn parts(&self, options: &Options, jdk: &Jdk, tell: Tell) -> Result<Parts> {
        let answer = self.answer(options, jdk, tell).map_err(|why| {
            anyhow!(
                "cannot get the classpath of {} from {}: {why:#}",
                self.folder.display(),
                self.tool.name()
            )
        })?;
        if let Some((one, other)) = answer.version_conflict() {
            tell(Notice::Warning(format!(
                "the modules use both {one} and {other}, and all run with the first; \
                 check one module's folder at a time to keep them apart"
            )));
        }
        let mut parts = Parts::default();
        let is_named = |folder: &Path| self.folder == self.root || folder.starts_with(&self.folder);
        let mut modules: Vec<_> = answer.modules.iter().collect();
        modules.sort_by_key(|module| !is_named(&module.folder));
        for module in &modules {
            for root in &module.sources {
                let is_tested = is_named(&module.folder) && !module.is_generated(root);
                let list = if is_tested { &mut parts.sources } else { &mut parts.other_sources };
                root.canonicalize().into_iter().for_each(|root| add(list, self.shown(&root)));
            }
            match answer.needs_its_classes() {
                true => module.classes.iter().for_each(|entry| add(&mut parts.classpath, entry.clone())),
                false => {
                    parts.resources.extend(module.resources.iter().filter(|root| root.is_dir()).cloned())
                }
            }
        }
        // A library may have a resource of the same name.
        parts.classpath.extend_from_slice(&parts.resources);
        let libraries = modules.iter().flat_map(|module| &module.libraries);
        libraries.for_each(|library| add(&mut parts.classpath, library.path.clone()));
        // A dependency may also be a POM or a native library.
        let is_jar = |entry: &Path| entry.is_file() && entry.extension().is_some_and(|end| end == "jar");
        parts.classpath.retain(|entry| entry.is_dir() || is_jar(entry));
        Ok(parts)
    }

    /// What to do when [`Self::parts`] has failed.
    pub fn advice(&self) -> String {
        let (program, goal) = self.tool.usage();
        let is_wrapped = self.root.join(format!("{program}w")).is_file();
        let command = if is_wrapped { format!("./{program}w") } else { program.into() };
        format!(
            "Make `{command} {goal}` work in {}, or give the jars and class folders with --classpath.",
            self.root.display()
        )
    }

    fn answer(&self, options: &Options, jdk: &Jdk, tell: Tell) -> Result<Answer> {
        let arguments = &options.build_arguments;
        let may_spare = options.build == BuildMode::Auto;
        if let Some(answer) =
            (may_spare && self.tool == Tool::Maven).then(|| pom::answer(&self.root)).flatten()
        {
            return Ok(answer);
        }
        let mut memory = Memory::open(&cache_folder(), self, arguments, jdk);
        if let Some(answer) = may_spare.then(|| memory.recall()).flatten() {
            return Ok(answer);
        }
        let program = tool::program(self)?;
        tell(Notice::Note(format!(
            "asking {} for the classpath; this runs the project's build outside the sandbox (--build off \
             prevents it)",
            self.tool.name()
        )));
        let asked = SystemTime::now();
        let text = tool::ask(self, &program, arguments, jdk)?;
        let answer = Answer::parse(&text)?;
        memory.keep(&text, &answer, asked);
        Ok(answer)
    }

    /// A real path as reports name it: from the working folder if the project was named so.
    fn shown(&self, path: &Path) -> PathBuf {
        match (path.strip_prefix(&self.folder), std::env::current_dir()) {
            (Ok(inside), _) => self.given.join(inside),
            (_, Ok(here)) if self.given.is_relative() => relative(path, &here),
            _ => path.to_owned(),
        }
    }
}

/// Both are real paths.
fn relative(path: &Path, base: &Path) -> PathBuf {
    let shared = path.iter().zip(base).take_while(|(a, b)| a == b).count();
    base.iter().skip(shared).map(|_| "..".as_ref()).chain(path.iter().skip(shared)).collect()
}
