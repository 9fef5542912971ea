//! `docoracle.toml`. Flags override it, and an unknown key is an error.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::Deserialize;

use super::java::Least;
use super::models::ModelsConfig;
use super::search::SearchConfig;
use super::verdict::CiConfig;
use crate::javadoc::project::BuildMode;
use crate::javadoc::report::check::suppressions::Suppression;
use crate::javadoc::search::Levels;
use crate::javadoc::translate::Correction;

const DEFAULT_FILE: &str = "docoracle.toml";
const VERSION: u32 = 1;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Config {
    /// The format of this file.
    version: Option<u32>,
    pub classpath: Option<String>,
    pub build: BuildMode,
    pub build_arguments: Vec<String>,
    pub classes: Vec<String>,
    pub visibility: Option<Least>,
    pub jdk: Option<PathBuf>,
    pub grammars: Vec<PathBuf>,
    pub models: ModelsConfig,
    pub search: SearchConfig,
    pub rules: Levels,
    pub ci: CiConfig,
    pub nlp: super::nlp::NlpConfig,
    pub mutate: super::mutate::MutateConfig,
    pub suppress: Vec<Suppression>,
    #[serde(rename = "correction")]
    pub corrections: Vec<Correction>,
    /// What the paths in the file are relative to.
    #[serde(skip)]
    pub folder: PathBuf,
    #[serde(skip)]
    pub file: Option<PathBuf>,
}

impl Config {
    /// The flag's path, or else that of the setting, which is relative to the settings file.
    pub fn path(&self, flag: &Option<PathBuf>, setting: &Option<PathBuf>) -> Option<PathBuf> {
        flag.clone().or_else(|| Some(self.folder.join(setting.as_ref()?)))
    }

    pub fn load(path: Option<&Path>) -> Result<Config> {
        let Some(path) = path.or(Some(Path::new(DEFAULT_FILE)).filter(|path| path.exists())) else {
            return Ok(Config::default());
        };
        let config: Config = toml::from_str(&read_text(path)?)
            .with_context(|| format!("cannot read the settings in {}", path.display()))?;
        if let Some(version) = config.version.filter(|version| *version != VERSION) {
            bail!(
                "{} has version {version}, and this docoracle reads version {VERSION}; upgrade docoracle",
                path.display()
            );
        }
        Ok(Config {
            folder: path.parent().unwrap_or(Path::new("")).into(),
            file: Some(path.into()),
            ..config
        })
    }
}

pub fn read_text(path: &Path) -> Result<String> {
    crate::system::reading::read_text(path).with_context(|| format!("cannot read {}", path.display()))
}
