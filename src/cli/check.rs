//! `docoracle check`.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::config::Config;
use super::flags::seconds;
use super::java::JavaArgs;
use super::output::print;
use super::part::PartArgs;
use super::search::{Goal, SearchArgs};
use super::verdict::{VERDICT_FLAGS, VerdictArgs};
use super::{Exit, notice};
use crate::javadoc::project::Project;
use crate::javadoc::report::check::suggestions;
use crate::javadoc::report::models::Models;
use crate::javadoc::search::{Level, Outcome};
use crate::system::wording::{INCOMPLETE, counted};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    java: JavaArgs,
    #[command(flatten)]
    search: SearchArgs,
    /// Stop after this much wall time, and say that the run is incomplete
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    budget: Option<Duration>,
    /// Print a patch for the Javadoc that has drifted, instead of the findings
    #[arg(long, conflicts_with_all = VERDICT_FLAGS, conflicts_with = "save")]
    suggest: bool,
    #[command(flatten)]
    verdict: VerdictArgs,
    #[command(flatten)]
    part: PartArgs,
}

pub fn run(arguments: &Arguments, config: &Config) -> Result<Exit> {
    let start = Instant::now();
    let is_judged = !arguments.suggest && arguments.part.save.is_none();
    let judge = is_judged.then(|| arguments.verdict.judge(config)).transpose()?;
    let analysis = arguments.java.analyse(config)?;
    judge.iter().try_for_each(|judge| judge.ensure_models(&Models::new(&analysis.models), true))?;
    let part = arguments.part.choose(&analysis, config)?;
    let left = arguments.budget.map(|budget| budget.saturating_sub(start.elapsed()));
    let outcome = arguments.search.search(&analysis, config, Goal::Findings(left, part.names()))?;

    let results = || part.results(&outcome, &analysis, &arguments.java, config);
    if let Some(judge) = judge {
        return judge.conclude(results());
    }
    if !outcome.is_complete {
        notice(format_args!("warning: {INCOMPLETE}"));
    }
    if let Some(path) = &arguments.part.save {
        part.save(path, &results(), &analysis, arguments.search.identity(config))?;
        return Ok(Exit::Clean);
    }
    print(|out| suggest(out, &outcome, &analysis.project))?;
    let has_errors = outcome.findings.iter().any(|finding| finding.level == Level::Error);
    Ok(if has_errors { Exit::Findings } else { Exit::Clean })
}

fn suggest(out: &mut impl Write, outcome: &Outcome, project: &Project) -> io::Result<()> {
    match suggestions::write_patch(out, outcome, project)? {
        0 => notice("there is nothing to suggest"),
        tags => notice(format_args!("the patch changes {}; apply it with `git apply`", counted(tags, "tag"))),
    }
    Ok(())
}
