//! `docoracle check`.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::compile::Format;
use super::config::Config;
use super::java::JavaArgs;
use super::search::{Goal, SearchArgs};
use super::{Exit, notice};
use crate::project::Project;
use crate::report::findings::{self, Detail};
use crate::report::summary::counted;
use crate::report::{finding_records, suggestions};
use crate::search::{Level, Outcome};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    java: JavaArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Stop after this much wall time, and say that the run is incomplete
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    budget: Option<Duration>,
    /// In text, show the notes in full
    #[arg(long)]
    notes: bool,
    /// List the oracles that were not exercised, and why
    #[arg(long)]
    unreached: bool,
    /// Print a patch for the Javadoc that has drifted, instead of the findings
    #[arg(long, conflicts_with_all = ["format", "notes", "unreached"])]
    suggest: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|duration| (1..u64::from(u32::MAX)).contains(&duration.as_secs()))
        .ok_or("give 1 second or more")
}

pub fn run(arguments: &Arguments, config: &Config) -> Result<Exit> {
    let start = Instant::now();
    let analysis = arguments.java.analyse(config)?;
    let left = arguments.budget.map(|budget| budget.saturating_sub(start.elapsed()));
    let outcome = arguments.search.search(&analysis, config, Goal::Findings(left))?;

    let has_errors = outcome.findings.iter().any(|finding| finding.level == Level::Error);
    match report(arguments, &outcome, &analysis.project) {
        // A reader that has seen enough does not make the errors go away.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(if has_errors { Exit::Findings } else { Exit::Clean }),
    }
}

fn report(arguments: &Arguments, outcome: &Outcome, project: &Project) -> io::Result<()> {
    let colour = io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|v| v.is_empty());
    let detail = Detail { notes: arguments.notes, unreached: arguments.unreached, colour };
    let mut out = BufWriter::new(io::stdout().lock());
    match arguments.format {
        _ if arguments.suggest => {
            let tags = suggestions::write_patch(&mut out, outcome, project)?;
            notice(format_args!("the patch changes {}; apply it with `git apply`", counted(tags, "tag")));
        }
        Format::Text => findings::write_text(&mut out, outcome, project, detail)?,
        Format::Jsonl => finding_records::write_records(&mut out, outcome, arguments.unreached)?,
    }
    out.flush()?;
    if !outcome.is_complete && (arguments.suggest || arguments.format == Format::Jsonl) {
        notice("warning: this run is incomplete: --budget ran out");
    }
    Ok(())
}
