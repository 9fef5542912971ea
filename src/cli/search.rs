//! What `check` and `junit` share: the settings of the search, and running it.

use std::collections::BTreeSet;
use std::num::NonZero;
use std::time::Duration;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Deserialize;

use super::config::Config;
use super::java::Analysis;
use super::notice;
use crate::java::ClassName;
use crate::project::Project;
use crate::search::{self, Outcome, Settings};

const DEFAULT_ATTEMPTS: u32 = 120;
/// Each JVM may take some 400 MB.
const MOST_JVMS_BY_DEFAULT: usize = 8;

#[derive(clap::Args)]
pub struct SearchArgs {
    /// Chooses other random inputs [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Random calls of each member, besides the systematic ones [default: 120]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=10_000_000))]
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
    attempts: Option<u16>,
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
        self.attempts.or(config.search.attempts.map(u32::from)).unwrap_or(DEFAULT_ATTEMPTS)
    }

    /// The same for settings that give the same findings.
    pub fn identity(&self, config: &Config) -> String {
        let (factories, levels) = (&config.search.factories, &config.rules.0);
        serde_json::json!([self.seed(config), self.attempts(config), self.no_sandbox, factories, levels])
            .to_string()
    }

    pub fn search<'a>(&self, analysis: &'a Analysis, config: &Config, goal: Goal) -> Result<Outcome<'a>> {
        let Analysis { project, contracts, .. } = analysis;
        let processors = std::thread::available_parallelism().map_or(1, NonZero::get);
        let settings = Settings {
            seed: self.seed(config),
            attempts: self.attempts(config),
            jvms: self.jobs.or(config.search.jobs).map_or(processors.min(MOST_JVMS_BY_DEFAULT), NonZero::get),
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
        let style =
            ProgressStyle::with_template("searching {wide_bar} {human_pos}/{human_len} members, {eta} left")?;
        let members =
            contracts.iter().filter(|contract| settings.searches(&contract.member.class.name)).count();
        let bar = ProgressBar::new(members as u64).with_style(style).with_finish(ProgressFinish::AndClear);
        let earlier = project.warnings();
        let outcome = search::run(project, contracts, &settings, &|| bar.inc(1));
        drop(bar);
        for warning in project.warnings().iter().filter(|w| earlier.iter().all(|old| old.place != w.place)) {
            notice(format_args!(
                "warning: {}:{}: {}",
                warning.place.file, warning.place.line, warning.message
            ));
        }
        outcome
    }
}

fn factory(name: &str, project: &Project) -> Result<ClassName> {
    let class = ClassName::new(&name.replace('.', "/").replace('$', "."));
    ensure!(
        project.symbols.class(&class).is_some(),
        "cannot find the class {name} of `factories` in the settings; add its source folder to the paths, \
         or its classes to --classpath"
    );
    Ok(class)
}
