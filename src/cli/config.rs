//! Reads `docoracle.toml`, and hands each tool its part. An unknown key is an error. Knows no default.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::Deserialize;

use crate::javadoc::project::BuildMode;
use crate::javadoc::report::check::suppressions::Suppression;
use crate::javadoc::search::{FamilyName, Level, Levels, Rule};
use crate::javadoc::settings::{CiSettings, Least, SearchSettings};
use crate::javadoc::translate::Correction;
use crate::system::reading::load_text;
use crate::{javadoc, models, mutate, nlp};

const DEFAULT_FILE: &str = "docoracle.toml";
const VERSION: u32 = 1;

#[derive(Default)]
pub struct Config {
    pub javadoc: javadoc::settings::Settings,
    pub models: models::Settings,
    pub nlp: nlp::Settings,
    pub mutate: mutate::Settings,
}

/// The Javadoc tool's keys stand at the top. They are listed, since serde's `flatten` would let an unknown key
/// pass and lose the line of an error.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct File {
    version: Option<u32>,
    classpath: Option<String>,
    build: BuildMode,
    build_arguments: Vec<String>,
    classes: Vec<String>,
    visibility: Least,
    jdk: Option<PathBuf>,
    grammars: Vec<PathBuf>,
    proposals: Option<PathBuf>,
    models: models::Settings,
    search: SearchSettings,
    rules: BTreeMap<Rule, Level>,
    laws: BTreeMap<FamilyName, Level>,
    ci: CiSettings,
    nlp: nlp::Settings,
    mutate: mutate::Settings,
    suppress: Vec<Suppression>,
    correction: Vec<Correction>,
}

impl Config {
    pub fn load(path: Option<&Path>) -> Result<Config> {
        let Some(path) = path.or(Some(Path::new(DEFAULT_FILE)).filter(|path| path.exists())) else {
            return Ok(Config::default());
        };
        let file: File = toml::from_str(&load_text(path)?)
            .with_context(|| format!("cannot read the settings in {}", path.display()))?;
        if let Some(version) = file.version.filter(|version| *version != VERSION) {
            bail!(
                "{} has version {version}, and this docoracle reads version {VERSION}; upgrade docoracle",
                path.display()
            );
        }
        let javadoc = javadoc::settings::Settings {
            classpath: file.classpath,
            build: file.build,
            build_arguments: file.build_arguments,
            classes: file.classes,
            visibility: file.visibility,
            jdk: file.jdk,
            grammars: file.grammars,
            proposals: file.proposals,
            search: file.search,
            rules: Levels { rules: file.rules, families: file.laws },
            ci: file.ci,
            suppressions: file.suppress,
            corrections: file.correction,
            file: Some(path.into()),
        };
        let mutate = file.mutate.located_in(path.parent().unwrap_or(Path::new("")));
        Ok(Config { javadoc, models: file.models, nlp: file.nlp, mutate })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn load(text: &str) -> (PathBuf, Result<Config>) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(DEFAULT_FILE);
        std::fs::write(&path, text).unwrap();
        (folder.path().into(), Config::load(Some(&path)))
    }

    #[test]
    fn an_unknown_key_in_any_part_is_an_error_with_its_line() {
        for part in ["", "[models]", "[search]", "[ci]", "[nlp]", "[mutate]"] {
            let error = format!("{:#}", load(&format!("version = 1\n{part}\nsede = 2\n")).1.err().unwrap());
            assert!(error.contains("line 3") && error.contains("unknown field `sede`"), "{part}: {error}");
        }
    }

    #[test]
    fn each_tool_gets_its_part_with_paths_from_the_files_folder() {
        let (folder, config) =
            load("jdk = 'j'\nsearch.seed = 1\nnlp.seed = 2\nmutate = { seed = 3, tests = ['t'] }");
        let Config { javadoc, nlp, mutate, .. } = config.unwrap();
        assert_eq!((javadoc.search.seed, nlp.seed, mutate.seed), (1, 2, Some(3)));
        assert_eq!((javadoc.jdk(), mutate.tests), (Some(folder.join("j")), vec![folder.join("t")]));
    }
}
