//! Where a Maven or Gradle build lies, and what its tool is called. Runs nothing.

use std::path::{Path, PathBuf};

use super::pom;
use crate::system::platform::RealPath;

pub const PROJECT_FILES: [&str; 5] =
    ["pom.xml", "build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"];

const MAVEN_PROBE: &str = include_str!("MavenProbe.java");
const GRADLE_PROBE: &str = include_str!("probe.gradle");

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Maven,
    Gradle,
}

impl Tool {
    pub fn name(self) -> &'static str {
        match self {
            Tool::Maven => "Maven",
            Tool::Gradle => "Gradle",
        }
    }

    pub fn probe(self) -> &'static str {
        match self {
            Tool::Maven => MAVEN_PROBE,
            Tool::Gradle => GRADLE_PROBE,
        }
    }

    /// The program's name, and what makes it build the main classes.
    pub fn usage(self) -> (&'static str, &'static str) {
        match self {
            Tool::Maven => ("mvn", "process-classes"),
            Tool::Gradle => ("gradle", "classes"),
        }
    }
}

pub fn is_project(folder: &Path) -> bool {
    PROJECT_FILES.iter().any(|name| folder.join(name).is_file())
}

pub struct Build {
    pub tool: Tool,
    /// As the user named it.
    pub given: PathBuf,
    /// The same, as a real path.
    pub folder: PathBuf,
    /// The top of the project, of which the folder may be a module.
    pub root: PathBuf,
}

impl Build {
    /// None if the path is not a project's folder.
    pub fn at(path: &Path) -> Option<Self> {
        let folder = path.real_path().ok().filter(|folder| is_project(folder))?;
        let has_settings = |above: &&Path| PROJECT_FILES[3..].iter().any(|name| above.join(name).is_file());
        let (tool, root) = match folder.join("pom.xml").is_file() {
            true => (Tool::Maven, pom::root(&folder)),
            false => (Tool::Gradle, folder.ancestors().find(has_settings).unwrap_or(&folder).to_owned()),
        };
        Some(Self { tool, given: path.to_owned(), folder, root })
    }

    /// What to do when asking it has failed.
    pub fn advice(&self) -> String {
        let (program, goal) = self.tool.usage();
        let is_wrapped = self.root.join(format!("{program}w")).is_file();
        let command = if is_wrapped { format!("./{program}w") } else { program.into() };
        format!(
            "Make `{command} {goal}` work in {}, or give the jars and class folders with --classpath.",
            self.root.display()
        )
    }

    /// A real path as reports name it: from the working folder if the project was named so.
    pub fn shown(&self, path: &Path) -> PathBuf {
        match (path.strip_prefix(&self.folder), std::env::current_dir()) {
            (Ok(inside), _) => self.given.join(inside),
            (_, Ok(here)) if self.given.is_relative() => relative(path, &here),
            _ => path.to_owned(),
        }
    }
}

/// Both are real paths.
pub fn relative(path: &Path, base: &Path) -> PathBuf {
    let shared = path.iter().zip(base).take_while(|(a, b)| a == b).count();
    base.iter().skip(shared).map(|_| "..".as_ref()).chain(path.iter().skip(shared)).collect()
}
