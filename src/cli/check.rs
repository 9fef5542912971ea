//! `docoracle check`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::config::Config;
use super::exit::Exit;
use super::flags::seconds;
use super::java::JavaArgs;
use super::output::{output_file, print, tell};
use super::search::{SearchArgs, search};
use super::verdict::{VERDICT_FLAGS, VerdictArgs};
use crate::javadoc::analysis::analyse;
use crate::javadoc::jobs::part::Part;
use crate::javadoc::jobs::search::Goal;
use crate::javadoc::project::Project;
use crate::javadoc::report::check::suggestions;
use crate::javadoc::report::check::verdict::flaw;
use crate::javadoc::report::models::ModelsUsed;
use crate::javadoc::search::Outcome;
use crate::system::shards::Shard;
use crate::system::terminal::notice;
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
    /// Only the classes that changes since this Git commit can affect, uncommitted ones too
    #[arg(long, value_name = "REF", help_heading = "CI")]
    since: Option<String>,
    /// Only the Ith of N parts, counted from 1
    #[arg(long, value_name = "I/N", help_heading = "CI")]
    shard: Option<Shard>,
    /// Save the results for `docoracle merge` to report, and exit with 0
    #[arg(long, value_name = "FILE", help_heading = "CI", conflicts_with_all = VERDICT_FLAGS, value_parser = output_file())]
    save: Option<PathBuf>,
}

pub fn run(arguments: &Arguments, config: &Config) -> Result<Exit> {
    let (start, settings) = (Instant::now(), &config.javadoc);
    let (reading, searching) =
        (arguments.java.options(config).with_factories(settings), arguments.search.options(settings));
    let is_judged = !arguments.suggest && arguments.save.is_none();
    let usual_baseline = reading.project.description.as_ref().and_then(|own| own.baseline.clone());
    let gate = is_judged.then(|| arguments.verdict.gate(settings, usual_baseline)).transpose()?;
    let analysis = analyse(&reading, &tell)?;
    gate.iter().try_for_each(|gate| gate.ensure_models(&ModelsUsed::new(&analysis.models), true))?;
    let shard = arguments.shard.unwrap_or(Shard::WHOLE);
    let part = Part::choose(&analysis, arguments.since.as_deref(), shard, settings, &tell)?;
    let left = arguments.budget.map(|budget| budget.saturating_sub(start.elapsed()));
    let outcome = search(&analysis, &searching, Goal::Findings(left, part.names()))?;

    let results = || part.results(&outcome, &analysis, &reading.project, &searching.levels);
    if let Some(gate) = gate {
        return arguments.verdict.conclude(gate, results());
    }
    if !outcome.is_complete {
        notice(format_args!("warning: {INCOMPLETE}"));
    }
    if let Some(path) = &arguments.save {
        let results = results();
        part.save(path, &results, &analysis, searching.identity())?;
        let members = counted(results.searched, "member");
        notice(format_args!("saved shard {shard}, with {members}, to {}", path.display()));
        return Ok(Exit::Clean);
    }
    print(|out| suggest(out, &outcome, &analysis.project))?;
    if let Some(flaw) = flaw(&results()) {
        bail!(flaw);
    }
    Ok(if outcome.has_errors() { Exit::Findings } else { Exit::Clean })
}

fn suggest(out: &mut impl Write, outcome: &Outcome, project: &Project) -> io::Result<()> {
    match suggestions::write_patch(out, outcome, project)? {
        0 => notice("there is nothing to suggest"),
        tags => notice(format_args!("the patch changes {}; apply it with `git apply`", counted(tags, "tag"))),
    }
    Ok(())
}
