//! Which project to read, and how to learn its classpath.

use std::path::PathBuf;

use serde::Deserialize;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Projects, source roots, package folders, files and sources archives. None means the project in
    /// the working folder.
    pub paths: Vec<PathBuf>,
    /// As for `java -cp`. With it, no build is asked.
    pub classpath: Option<String>,
    pub build: BuildMode,
    /// For Maven or Gradle.
    pub build_arguments: Vec<String>,
    /// Globs over qualified names. None means every class.
    pub classes: Vec<String>,
    /// Qualified names of classes that give the search inputs. They may be among the tests.
    pub factories: Vec<String>,
    /// Those of classes of properties, besides the ones that their names tell. None if no property is wanted.
    pub properties: Option<Vec<String>>,
    pub jdk: Option<PathBuf>,
}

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
