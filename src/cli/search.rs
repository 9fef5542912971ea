//! What `check` and `junit` share: the settings of the search, and running it.

use std::collections::BTreeSet;
use std::num::NonZero;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::config::Config;
use super::java::{Analysis, report_warnings};
use super::notice;
use crate::javadoc::java::ClassName;
use crate::javadoc::project::Project;
use crate::javadoc::search::{self, Outcome, Settings};
use crate::system::terminal::counting_bar;
use crate::system::threads::default_workers;

const DEFAULT_ATTEMPTS: u32 = 120;
const MOST_ATTEMPTS: u32 = 10_000_000;

#[derive(clap::Args)]
pub struct SearchArgs {
    /// Chooses other random inputs [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Random calls of each member, besides the systematic ones [default: 120]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=i64::from(MOST_ATTEMPTS)))]
    attempts: Option<u32>,
    /// How many JVMs search at once [default: one for each processor, up to 8]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// Run the code under test, with generated inputs, unconfined
    #[arg(long)]
    no_sandbox: bool,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SearchConfig {
    seed: Option<u32>,
    attempts: Option<u32>,
    jobs: Option<NonZero<usize>>,
    /// Qualified names of classes whose public static methods and fields give inputs.
    factories: Vec<String>,
}

/// What the search is for.
pub enum Goal {
    /// With the wall time that is left, in these classes.
    Findings(Option<Duration>, BTreeSet<ClassName>),
    Tests,
}

impl SearchArgs {
    fn seed(&self, config: &Config) -> u32 {
        self.seed.or(config.search.seed).unwrap_or(0)
    }

    fn attempts(&self, config: &Config) -> u32 {
        self.attempts.or(config.search.attempts).unwrap_or(DEFAULT_ATTEMPTS)
    }

    /// The same for settings that give the same findings.
    pub fn identity(&self, config: &Config) -> String {
        let (factories, levels) = (&config.search.factories, &config.rules.0);
        serde_json::json!([self.seed(config), self.attempts(config), self.no_sandbox, factories, levels])
            .to_string()
    }

    pub fn search<'a>(&self, analysis: &'a Analysis, config: &Config, goal: Goal) -> Result<Outcome<'a>> {
        let Analysis { project, contracts, .. } = analysis;
        ensure!(
            self.attempts(config) <= MOST_ATTEMPTS,
            "`attempts` in the settings is over {MOST_ATTEMPTS}; lower it"
        );
        let settings = Settings {
            seed: self.seed(config),
            attempts: self.attempts(config),
            jvms: self.jobs.or(config.search.jobs).map_or_else(default_workers, NonZero::get),
            budget: if let Goal::Findings(budget, _) = goal { budget } else { None },
            is_sandboxed: !self.no_sandbox,
            factories: config
                .search
                .factories
                .iter()
                .map(|name| factory(name, project))
                .collect::<Result<_>>()?,
            levels: config.rules.clone(),
            wants_tests: matches!(goal, Goal::Tests),
            part: if let Goal::Findings(_, classes) = goal { Some(classes) } else { None },
        };
        if self.no_sandbox && settings.wants_tests {
            notice(
                "warning: without the sandbox, nothing shows which files a call uses; read the tests before you run them",
            );
        }

        let members =
            contracts.iter().filter(|contract| settings.searches(&contract.member.class.name)).count();
        let bar = counting_bar("Searching members", members);
        let earlier = project.warnings();
        let outcome = search::run(project, contracts, &settings, &|| bar.inc(1));
        drop(bar);
        report_warnings(
            project.warnings().into_iter().filter(|new| earlier.iter().all(|old| old.place != new.place)),
        );
        outcome
    }
}

fn factory(name: &str, project: &Project) -> Result<ClassName> {
    let class = ClassName::from_binary(name);
    ensure!(
        project.symbols.class(&class).is_some(),
        "cannot find the class {name} of `factories` in the settings; add its source folder to the paths, \
         or its classes to --classpath"
    );
    Ok(class)
}
