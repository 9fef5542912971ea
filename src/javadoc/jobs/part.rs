//! Which classes a run of `check` searches, and saving its results for `merge`. Knows nothing of the search.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use rayon::prelude::*;

use crate::javadoc::analysis::Analysis;
use crate::javadoc::java::{Class, ClassName, Warning};
use crate::javadoc::oracle::Contract;
use crate::javadoc::project::{self, Impact, repository_path};
use crate::javadoc::report::check::gaps::{Gaps, LeftOut};
use crate::javadoc::report::check::results::Results;
use crate::javadoc::report::check::saved;
use crate::javadoc::report::check::scope::Scope;
use crate::javadoc::report::models::ModelsUsed;
use crate::javadoc::report::specification::Specification;
use crate::javadoc::report::statements::describe;
use crate::javadoc::search::{Level, Levels, Outcome};
use crate::javadoc::settings::Settings;
use crate::system::cache::Key;
use crate::system::notice::{Notice, Tell};
use crate::system::shards::{Shard, share};
use crate::system::terminal::printable;

/// Every part translates the whole project, since inputs are built within the contracts of other classes.
pub struct Part {
    classes: Vec<Arc<Class>>,
    /// The classes of all the shards together.
    run: BTreeSet<ClassName>,
    is_change: bool,
    shard: Shard,
}

impl Part {
    /// `since` is a Git commit.
    pub fn choose(
        analysis: &Analysis,
        since: Option<&str>,
        shard: Shard,
        settings: &Settings,
        tell: Tell,
    ) -> Result<Self> {
        let mut classes = analysis.project.classes_to_search()?;
        let all = classes.len();
        if let Some(reference) = since {
            match analysis.project.impact(reference, &settings.files())? {
                Impact::Everything(file) => {
                    let file = printable(&file.to_string_lossy());
                    tell(Notice::Note(format!("checking every class, since {file} has changed")));
                }
                Impact::Classes(touched) => {
                    let naming = naming(analysis, &touched);
                    // A user's property may reach any class.
                    classes.retain(|class| {
                        touched.contains(&class.name.outermost())
                            || naming.contains(&class.name)
                            || analysis.project.has_properties(&class.name)
                    });
                    tell(Notice::Note(format!(
                        "classes that the changes since {reference} touch: {} of {all}",
                        classes.len()
                    )));
                }
            }
        }
        let is_change = classes.len() < all;
        let run: BTreeSet<_> = classes.iter().map(|class| class.name.clone()).collect();
        // Every class costs something, since the laws run on it whether it is documented or not.
        let mut weights: BTreeMap<_, _> = run.iter().map(|name| (name, 1)).collect();
        for contract in &analysis.contracts {
            weights.entry(&contract.member.class.name).and_modify(|members| *members += 1);
        }
        let own = share(weights, shard);
        classes.retain(|class| own.contains(&class.name));
        Ok(Self { classes, run, is_change, shard })
    }

    pub fn names(&self) -> BTreeSet<ClassName> {
        self.classes.iter().map(|class| class.name.clone()).collect()
    }

    pub fn results(
        &self,
        outcome: &Outcome,
        analysis: &Analysis,
        chosen: &project::Options,
        levels: &Levels,
    ) -> Results {
        let Analysis { project, models, .. } = analysis;
        let rules_off = levels.rules.iter().filter(|(_, level)| **level == Level::Off);
        let scope = Scope {
            models: ModelsUsed::new(models),
            paths: chosen.places().iter().map(|path| repository_path(path)).collect(),
            troubled: project.warnings().iter().map(|own| project.repository_path(&own.place.file)).collect(),
            globs: chosen.classes.clone(),
            is_change: self.is_change,
            shard: self.shard,
            rules_off: rules_off.map(|(rule, _)| *rule).collect(),
            families_off: levels.families_off().map(|family| family.name.clone()).collect(),
            rules_set: levels.rules.keys().copied().collect(),
            families_set: levels.families.keys().map(ToString::to_string).collect(),
            may_be_idle: analysis.may_be_idle(),
            module: chosen.description.as_ref().map(|own| repository_path(&own.folder)),
            shares_settings: project.shares_settings,
            gaps: self.gaps(outcome, analysis),
        };
        Results::new(scope, &self.classes, &analysis.documented(), outcome, project)
    }

    fn gaps(&self, outcome: &Outcome, Analysis { project, least, .. }: &Analysis) -> Gaps {
        let left_out = project.losses().into_iter().map(|loss| {
            let Warning { place, message } = loss.warning;
            (place.file.to_string(), LeftOut { line: place.line, why: message, is_built: loss.is_built })
        });
        let hidden = self.classes.iter().filter(|class| {
            project.symbols.exposure(&class.name) < *least && !project.has_properties(&class.name)
        });
        Gaps {
            left_out: left_out.collect(),
            uninitialized: outcome.set_up.failures.clone(),
            hidden_classes: hidden.count(),
        }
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
        saved::save(path, run.to_string(), results)
    }
}

/// The classes with a proposal that names one of these, which their own files need not do.
fn naming<'a>(analysis: &'a Analysis, touched: &BTreeSet<ClassName>) -> BTreeSet<&'a ClassName> {
    let simple: BTreeSet<_> = touched.iter().map(ClassName::simple).collect();
    let names_one = |own: &&Contract| {
        let mut proposed = own.oracles().filter(|(_, oracle)| oracle.proposal.is_some());
        proposed.any(|(_, oracle)| {
            let text = describe(oracle, &own.member);
            text.split(|letter: char| !letter.is_alphanumeric() && !"_$".contains(letter))
                .any(|word| simple.contains(word))
        })
    };
    analysis.contracts.iter().filter(names_one).map(|own| &own.member.class.name).collect()
}
