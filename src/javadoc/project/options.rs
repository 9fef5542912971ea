//! Which project to read, and how to learn its classpath.

use std::path::PathBuf;

use serde::Deserialize;

use super::description::Description;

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
    /// What a build has said of one of its modules. It stands for the paths and the classpath.
    pub description: Option<Description>,
    /// Whether other modules have the same settings, which may then name classes that this one lacks.
    pub shares_settings: bool,
}

impl Options {
    /// Where the sources under test are.
    pub fn places(&self) -> Vec<PathBuf> {
        match &self.description {
            Some(description) => description.sources.clone(),
            None if self.paths.is_empty() => vec![PathBuf::from(".")],
            None => self.paths.clone(),
        }
    }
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
