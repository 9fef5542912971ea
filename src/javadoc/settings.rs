//! The Javadoc tool's part of `docoracle.toml`, with its defaults. Knows nothing of flags.

use std::num::NonZero;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::java::Visibility;
use super::project::BuildMode;
use super::report::check::suppressions::Suppression;
use super::search::{Levels, Property, Sandbox, Variable};
use super::translate::Correction;

pub const MOST_ATTEMPTS: u32 = 10_000_000;

#[derive(Debug, Default)]
pub struct Settings {
    pub classpath: Option<String>,
    pub build: BuildMode,
    pub build_arguments: Vec<String>,
    pub classes: Vec<String>,
    pub visibility: Least,
    pub jdk: Option<PathBuf>,
    pub grammars: Vec<PathBuf>,
    pub proposals: Option<PathBuf>,
    pub search: SearchSettings,
    pub rules: Levels,
    pub ci: CiSettings,
    pub suppressions: Vec<Suppression>,
    pub corrections: Vec<Correction>,
    /// The file that they came from, which the paths above are relative to.
    pub file: Option<PathBuf>,
}

/// The least visible members that are read.
#[derive(Clone, Copy, Debug, Default, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Least {
    #[default]
    Public,
    Protected,
    Package,
    Private,
}

/// `[search]`.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub struct SearchSettings {
    pub seed: u32,
    pub attempts: u32,
    pub jobs: Option<NonZero<usize>>,
    /// Qualified names of classes whose public static methods and fields give inputs.
    pub factories: Vec<String>,
    /// Qualified names of classes of properties, besides those that are found by their names.
    #[serde(rename = "property-classes")]
    pub property_classes: Vec<String>,
    /// For the code under test, which otherwise gets none.
    pub environment: Vec<Variable>,
    pub properties: Vec<Property>,
    /// Whether results are kept for the next run.
    pub cache: bool,
    pub sandbox: Sandbox,
}

/// `[ci]`.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case", expecting = "a table")]
pub struct CiSettings {
    pub baseline: Option<PathBuf>,
    pub min_coverage: Option<Percentage>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub struct Percentage(pub f64);

impl TryFrom<f64> for Percentage {
    type Error = &'static str;

    fn try_from(number: f64) -> Result<Self, Self::Error> {
        (0.0..=100.0).contains(&number).then_some(Self(number)).ok_or("give a percentage from 0 to 100")
    }
}

impl Settings {
    /// Where a path in the settings leads.
    pub fn locate(&self, path: &Path) -> PathBuf {
        self.file.as_deref().and_then(Path::parent).unwrap_or(Path::new("")).join(path)
    }

    pub fn jdk(&self) -> Option<PathBuf> {
        self.jdk.as_deref().map(|path| self.locate(path))
    }

    pub fn baseline(&self) -> Option<PathBuf> {
        self.ci.baseline.as_deref().map(|path| self.locate(path))
    }

    /// The folder of what models have proposed.
    pub fn proposals(&self) -> PathBuf {
        self.locate(self.proposals.as_deref().unwrap_or(Path::new("docoracle-proposals")))
    }

    pub fn classpath(&self) -> Option<String> {
        let entries = std::env::split_paths(self.classpath.as_ref()?).map(|entry| self.locate(&entry));
        Some(std::env::join_paths(entries).ok()?.to_string_lossy().into_owned())
    }

    /// The files and folders whose change can change any oracle or finding.
    pub fn files(&self) -> Vec<PathBuf> {
        self.grammars
            .iter()
            .map(|path| self.locate(path))
            .chain(self.file.clone())
            .chain([self.proposals()])
            .collect()
    }
}

impl Default for SearchSettings {
    fn default() -> Self {
        Self {
            seed: 0,
            attempts: 120,
            jobs: None,
            factories: Vec::new(),
            property_classes: Vec::new(),
            environment: Vec::new(),
            properties: Vec::new(),
            cache: true,
            sandbox: Sandbox::Auto,
        }
    }
}

impl From<Least> for Visibility {
    fn from(least: Least) -> Self {
        match least {
            Least::Public => Self::Public,
            Least::Protected => Self::Protected,
            Least::Package => Self::Package,
            Least::Private => Self::Private,
        }
    }
}
