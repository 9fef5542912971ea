//! Which classes a run of `check` searches, and saving its results for `merge`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use rayon::prelude::*;

use super::config::Config;
use super::java::{Analysis, JavaArgs};
use super::notice;
use super::output::output_file;
use super::verdict::VERDICT_FLAGS;
use crate::javadoc::java::{Class, ClassName};
use crate::javadoc::project::{Impact, repository_path};
use crate::javadoc::report::check::results::Results;
use crate::javadoc::report::check::saved;
use crate::javadoc::report::check::scope::Scope;
use crate::javadoc::report::models::Models;
use crate::javadoc::report::specification::Specification;
use crate::javadoc::search::{Level, Outcome};
use crate::system::cache::Key;
use crate::system::shards::{Shard, share};
use crate::system::terminal::printable;
use crate::system::wording::counted;

#[derive(clap::Args)]
pub struct PartArgs {
    /// Only the classes that changes since this Git commit can affect, uncommitted ones too
    #[arg(long, value_name = "REF", help_heading = "CI")]
    since: Option<String>,
    /// Only the Ith of N parts, counted from 1
    #[arg(long, value_name = "I/N", help_heading = "CI")]
    shard: Option<Shard>,
    /// Save the results for `docoracle merge` to report, and exit with 0
    #[arg(long, value_name = "FILE", help_heading = "CI", conflicts_with_all = VERDICT_FLAGS, value_parser = output_file())]
    pub save: Option<PathBuf>,
}

/// Every part translates the whole project, since inputs are built within the contracts of other classes.
pub struct Part {
    classes: Vec<Arc<Class>>,
    /// The classes of all the shards together.
    run: BTreeSet<ClassName>,
    is_change: bool,
    shard: Shard,
}

impl PartArgs {
    pub fn choose(&self, analysis: &Analysis, config: &Config) -> Result<Part> {
        let mut classes = analysis.project.classes()?;
        let all = classes.len();
        if let Some(reference) = &self.since {
            let grammars = config.grammars.iter().map(|path| config.folder.join(path));
            let settings: Vec<_> = grammars.chain(config.file.clone()).collect();
            match analysis.project.impact(reference, &settings)? {
                Impact::Everything(file) => {
                    let file = printable(&file.to_string_lossy());
                    notice(format_args!("note: checking every class, since {file} has changed"));
                }
                Impact::Classes(touched) => {
                    classes.retain(|class| touched.contains(&class.name.outermost()));
                    notice(format_args!(
                        "note: classes that the changes since {reference} touch: {} of {all}",
                        classes.len()
                    ));
                }
            }
        }
        let is_change = classes.len() < all;
        let run: BTreeSet<_> = classes.iter().map(|class| class.name.clone()).collect();
        let mut weights: BTreeMap<_, _> = run.iter().map(|name| (name, 0)).collect();
        for contract in &analysis.contracts {
            weights.entry(&contract.member.class.name).and_modify(|members| *members += 1);
        }
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let own = share(weights, shard);
        classes.retain(|class| own.contains(&class.name));
        Ok(Part { classes, run, is_change, shard })
    }
}

impl Part {
    pub fn names(&self) -> BTreeSet<ClassName> {
        self.classes.iter().map(|class| class.name.clone()).collect()
    }

    pub fn results(
        &self,
        outcome: &Outcome,
        analysis: &Analysis,
        java: &JavaArgs,
        config: &Config,
    ) -> Results {
        let Analysis { project, contracts, models, .. } = analysis;
        let here = [PathBuf::from(".")];
        let paths = if java.paths.is_empty() { &here[..] } else { &java.paths };
        let rules_off = config.rules.0.iter().filter(|(_, level)| **level == Level::Off);
        let scope = Scope {
            models: Models::new(models),
            paths: paths.iter().map(|path| repository_path(path)).collect(),
            troubled: project.warnings().iter().map(|own| project.repository_path(&own.place.file)).collect(),
            globs: if java.classes.is_empty() { &config.classes } else { &java.classes }.clone(),
            is_change: self.is_change,
            shard: self.shard,
            rules_off: rules_off.map(|(rule, _)| *rule).collect(),
        };
        Results::new(scope, &self.classes, contracts, outcome, project)
    }

    /// `settings` stands for all in the search's settings that can change a result.
    pub fn save(&self, path: &Path, results: &Results, analysis: &Analysis, settings: String) -> Result<()> {
        let Analysis { project, contracts, .. } = analysis;
        let source = |class: &Arc<Class>| {
            let text = project.symbols.file_of(&class.name).and_then(|file| file.text().ok());
            (class.name.clone(), Key::of(text).to_string())
        };
        let sources: BTreeMap<_, _> = project
            .all_classes()
            .par_iter()
            .filter(|class| class.name.outer().is_none())
            .map(source)
            .collect();
        let oracles = Specification::of(contracts, results.scope.models.clone()).to_string();
        let classes = self.run.iter().map(ClassName::qualified);
        let run = Key::of([settings, oracles].into_iter().chain(classes).chain(sources.into_values()));
        saved::save(path, run.to_string(), results)?;
        let members = counted(results.searched, "member");
        notice(format_args!("saved shard {}, with {members}, to {}", self.shard, path.display()));
        Ok(())
    }
}
