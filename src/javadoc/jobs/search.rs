//! Searches an analysis as the settings say, for `check` and `junit`. Knows nothing of how calls are found.

use std::collections::BTreeSet;
use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::javadoc::analysis::{Analysis, notice_of};
use crate::javadoc::java::{Class, ClassKind, ClassName, Symbols, Visibility};
use crate::javadoc::search::{self, Earlier, Levels, Outcome, describe_failure};
use crate::javadoc::settings::{MOST_ATTEMPTS, SearchSettings, Settings};
use crate::system::notice::{Notice, Tell};
use crate::system::store::Reuse;
use crate::system::terminal::printable;
use crate::system::threads::default_workers;

pub struct Options {
    pub search: SearchSettings,
    pub levels: Levels,
    pub is_sandboxed: bool,
    /// Whether to search again what the cache has.
    pub is_fresh: bool,
}

/// What the search is for.
pub enum Goal {
    /// With the wall time that is left, in these classes.
    Findings(Option<Duration>, BTreeSet<ClassName>),
    /// With those that an earlier run wrote.
    Tests(Arc<Earlier>),
}

/// A search that is ready to run.
pub struct Search<'a> {
    analysis: &'a Analysis,
    settings: search::Settings,
    /// Whether it takes in all the chosen classes.
    is_whole: bool,
}

impl Options {
    /// As the settings have it.
    pub fn new(settings: &Settings) -> Self {
        Self {
            search: settings.search.clone(),
            levels: settings.rules.clone(),
            is_sandboxed: true,
            is_fresh: false,
        }
    }

    /// The same for options that give the same findings.
    pub fn identity(&self) -> String {
        let SearchSettings {
            seed,
            attempts,
            factories,
            property_classes,
            environment,
            properties,
            jobs: _,
            cache: _,
            sandbox: _,
        } = &self.search;
        let mut identity = serde_json::json!([seed, attempts, !self.is_sandboxed, factories, self.levels]);
        // Shards that were saved before there were these settings still merge with new ones.
        if !environment.is_empty() || !properties.is_empty() {
            identity = serde_json::json!([identity, environment, properties]);
        }
        if !property_classes.is_empty() {
            identity = serde_json::json!([identity, property_classes]);
        }
        identity.to_string()
    }
}

impl<'a> Search<'a> {
    pub fn new(analysis: &'a Analysis, options: &Options, goal: Goal) -> Result<Self> {
        let SearchSettings { seed, attempts, jobs, cache, ref environment, ref properties, .. } =
            options.search;
        ensure!(attempts <= MOST_ATTEMPTS, "`attempts` in the settings is over {MOST_ATTEMPTS}; lower it");
        let all = analysis.project.classes()?;
        let is_in_part =
            |class: &Class| !matches!(&goal, Goal::Findings(_, part) if !part.contains(&class.name));
        let is_whole = all.iter().all(|class| is_in_part(class));
        let least = analysis.least.max(Visibility::Package);
        let is_lawful = |class: &Arc<Class>| {
            options.levels.has_laws()
                && is_in_part(class)
                && is_visible(class, least, &analysis.project.symbols)
        };
        let lawful: Vec<_> = all.into_iter().filter(is_lawful).collect();
        let settings = search::Settings {
            lawful,
            seed,
            attempts,
            jvms: jobs.map_or_else(default_workers, NonZero::get),
            budget: if let Goal::Findings(budget, _) = goal { budget } else { None },
            is_sandboxed: options.is_sandboxed,
            sandbox: options.search.sandbox,
            reuse: match (cache, options.is_fresh) {
                (false, _) => Reuse::Off,
                (true, true) => Reuse::Fresh,
                (true, false) => Reuse::On,
            },
            factories: analysis.project.factories().to_vec(),
            environment: environment.clone(),
            properties: properties.clone(),
            levels: options.levels.clone(),
            wants_tests: matches!(goal, Goal::Tests(_)),
            earlier: if let Goal::Tests(earlier) = &goal { earlier.clone() } else { Arc::default() },
            part: if let Goal::Findings(_, classes) = goal { Some(classes) } else { None },
        };
        Ok(Self { analysis, settings, is_whole })
    }

    /// How often [`Self::run`] will tick.
    pub fn steps(&self) -> usize {
        let contracts = self.analysis.contracts.iter();
        contracts.filter(|contract| self.settings.searches(&contract.member.class.name)).count()
            + self.settings.lawful.len()
    }

    pub fn run(&self, tick: &(dyn Fn() + Sync), tell: Tell) -> Result<Outcome<'a>> {
        let Analysis { project, contracts, .. } = self.analysis;
        if !self.settings.is_sandboxed && self.settings.wants_tests {
            let risk = "without the sandbox, nothing shows which files a call uses";
            tell(Notice::Warning(format!("{risk}; read the tests before you run them")));
        }
        for unset in self.settings.environment.iter().filter(|variable| variable.value().is_none()) {
            tell(Notice::Warning(format!("{}, of `environment` in the settings, is not set", unset.name())));
        }
        let earlier = project.warnings();
        let outcome = search::run(project, contracts, &self.settings, tick);
        let new =
            project.warnings().into_iter().filter(|new| earlier.iter().all(|old| old.place != new.place));
        new.map(notice_of).for_each(tell);
        let outcome = outcome?;
        for (class, fault) in outcome.laws.iter().filter_map(|own| Some((&own.class, own.fault.as_ref()?))) {
            tell(Notice::Warning(format!(
                "{class} was held to no law, as the search itself failed: {fault}"
            )));
        }
        // The report of `check` names these itself.
        for failure in outcome.set_up.failures.iter().filter(|_| self.settings.wants_tests) {
            tell(Notice::Warning(printable(&describe_failure(failure))));
        }
        for class in &outcome.set_up.withheld {
            tell(Notice::Warning(format!(
                "left out tests of {class}: a class that they load tries to change a file, start a process or \
                 open a connection, and outside the sandbox it would succeed"
            )));
        }
        for test in &outcome.roster.regressed {
            let (name, class) = (printable(&test.name), &test.class);
            tell(Notice::Warning(format!(
                "{name}, a test of {class} that passed, now fails and is left out; see that the change is meant"
            )));
        }
        if self.is_whole && outcome.laws.is_empty() {
            self.analysis.ensure_claims()?;
        }
        Ok(outcome)
    }
}

fn is_visible(class: &Class, least: Visibility, symbols: &Symbols) -> bool {
    class.kind != ClassKind::Annotation && symbols.exposure(&class.name) >= least
}
