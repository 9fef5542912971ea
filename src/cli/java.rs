//! What the Java commands share: their arguments, and reading and translating a project.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::ValueEnum;
use serde::Deserialize;

use super::config::{Config, read_text};
use super::models::Mode;
use super::notice;
use crate::javadoc::java::{Visibility, Warning};
use crate::javadoc::oracle::Contract;
use crate::javadoc::project::{self, BuildMode, Project};
use crate::javadoc::translate::{Corrections, Language, Translator};
use crate::models::{Device, Models};
use crate::system::terminal::printable;

#[derive(clap::Args)]
pub struct JavaArgs {
    /// A project, a source root, a file, or a sources jar or zip [default: the project in this folder]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Only classes whose qualified name matches (repeatable)
    #[arg(long = "class", value_name = "GLOB")]
    pub classes: Vec<String>,
    /// The least visible members to read [default: public]
    #[arg(long, value_enum)]
    pub visibility: Option<Least>,
    #[command(flatten)]
    pub environment: Environment,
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

#[derive(Clone, Copy, Debug, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Least {
    Public,
    Protected,
    Package,
    Private,
}

pub struct Analysis {
    pub project: Project,
    pub contracts: Vec<Contract>,
    /// The models' names; none if it ran without.
    pub models: Vec<String>,
}

impl JavaArgs {
    pub fn analyse(&self, config: &Config) -> Result<Analysis> {
        let classes = if self.classes.is_empty() { &config.classes } else { &self.classes };
        let project = self.environment.open(&self.paths, classes, config)?;
        let least = match self.visibility.or(config.visibility).unwrap_or(Least::Public) {
            Least::Public => Visibility::Public,
            Least::Protected => Visibility::Protected,
            Least::Package => Visibility::Package,
            Least::Private => Visibility::Private,
        };
        let classes = project.classes();
        report_warnings(project.warnings());
        let classes = classes?;
        let (contracts, models) = self.environment.with_translator(&project, config, |translator| {
            let contracts = translator.translate(&classes, least)?;
            let unused = translator.corrections.unused(contracts.iter().map(|contract| &contract.member));
            unused.for_each(|message| notice(format_args!("warning: {message}")));
            Ok(contracts)
        })?;
        if contracts.is_empty() {
            let cure = if least == Visibility::Private {
                ""
            } else {
                "; --visibility private reads the hidden members too"
            };
            bail!(
                "found nothing to analyse: no member of the {} classes read has a @param, @return, @throws or other claim{cure}",
                classes.len()
            );
        }
        Ok(Analysis { project, contracts, models })
    }
}

pub fn report_warnings(warnings: impl IntoIterator<Item = Warning>) {
    for Warning { place, message } in warnings {
        notice(printable(&format!("warning: {}:{}: {message}", place.file, place.line)));
    }
}

impl Environment {
    pub fn open(&self, paths: &[PathBuf], classes: &[String], config: &Config) -> Result<Project> {
        let configured = || {
            let entries =
                std::env::split_paths(config.classpath.as_ref()?).map(|entry| config.folder.join(entry));
            Some(std::env::join_paths(entries).ok()?.to_string_lossy().into_owned())
        };
        Project::open(&project::Options {
            paths: paths.to_vec(),
            classpath: self.classpath.clone().or_else(configured),
            build: self.build.unwrap_or(config.build),
            build_arguments: config.build_arguments.clone(),
            classes: classes.to_vec(),
            jdk: config.path(&self.jdk, &config.jdk),
        })
    }

    /// Does the job with the models if they can be had, and gives their names too.
    pub fn with_translator<T>(
        &self,
        project: &Project,
        config: &Config,
        job: impl Fn(&Translator) -> Result<T>,
    ) -> Result<(T, Vec<String>)> {
        let additions = config
            .grammars
            .iter()
            .map(|path| Ok((path.display().to_string(), read_text(&config.folder.join(path))?)));
        let language = Language::new(&additions.collect::<Result<Vec<_>>>()?)?;
        let corrections = Corrections::new(&config.corrections);
        let translator = Translator {
            symbols: &project.symbols,
            language: &language,
            corrections: &corrections,
            models: None,
        };
        let helped = config.models.mode(self.models).attempt("the models", "", || {
            let models = Models::open(&config.models.settings(self.device))?;
            Ok((job(&Translator { models: Some(&models), ..translator })?, models.names()))
        })?;
        helped.map_or_else(|| Ok((job(&translator)?, Vec::new())), Ok)
    }
}
