//! The flags that the Java commands share: what to read, and with what.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PathBufValueParser, TypedValueParser};

use super::config::Config;
use super::output::tell;
use crate::javadoc::analysis::{Analysis, Options, analyse};
use crate::javadoc::project::{BuildMode, Description};
use crate::javadoc::settings::Least;
use crate::models::{Device, Mode};

#[derive(clap::Args)]
pub struct JavaArgs {
    /// A project, a source root, a file, or a sources jar or zip [default: the project in this folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// A module as its build describes it, in place of PATH and the classpath
    #[arg(long, value_name = "FILE", conflicts_with_all = ["paths", "classpath", "build"], value_parser = description())]
    description: Option<Description>,
    /// Only classes whose qualified name matches (repeatable)
    #[arg(long = "class", value_name = "GLOB")]
    pub classes: Vec<String>,
    /// The least visible members to read [default: public]
    #[arg(long, value_enum)]
    visibility: Option<Least>,
    #[command(flatten)]
    environment: Environment,
}

#[derive(clap::Args)]
pub struct Environment {
    /// The project's jars and class folders, as for java [default: ask its build]
    #[arg(long, value_name = "CP")]
    classpath: Option<String>,
    /// When to run Maven or Gradle, outside the sandbox, to learn the classpath [default: auto]
    #[arg(long, value_enum, value_name = "WHEN")]
    build: Option<BuildMode>,
    /// The JDK's folder [default: JAVA_HOME, or the one on PATH]
    #[arg(long, value_name = "DIR")]
    jdk: Option<PathBuf>,
    /// Whether to use the language models [default: auto]
    #[arg(long, value_enum)]
    models: Option<Mode>,
    /// Where the models run: auto, cpu, cuda or cuda:N [default: auto]
    #[arg(long)]
    device: Option<Device>,
}

fn description() -> impl TypedValueParser<Value = Description> {
    PathBufValueParser::new().try_map(|path| Description::read(&path).map_err(|error| format!("{error:#}")))
}

impl JavaArgs {
    pub fn options(&self, config: &Config) -> Options {
        let mut options = self.environment.options(&self.paths, config);
        if let Some(description) = &self.description {
            options.describe(description.clone(), &config.javadoc);
        }
        if !self.classes.is_empty() {
            options.project.classes.clone_from(&self.classes);
        }
        options.least = self.visibility.map_or(options.least, Into::into);
        options
    }

    pub fn analyse(&self, config: &Config) -> Result<Analysis> {
        let analysis = analyse(&self.options(config), &tell)?;
        analysis.ensure_claims()?;
        Ok(analysis)
    }
}

impl Environment {
    pub fn options(&self, paths: &[PathBuf], config: &Config) -> Options {
        let mut options = Options::new(&config.javadoc, config.models.with(self.models, self.device));
        let project = &mut options.project;
        project.paths = paths.to_vec();
        project.classpath = self.classpath.clone().or(project.classpath.take());
        project.build = self.build.unwrap_or(project.build);
        project.jdk = self.jdk.clone().or(project.jdk.take());
        options
    }
}
