//! `docoracle aspects`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::{Map, json};

use super::config::Config;
use super::flags::Format;
use super::java::JavaArgs;
use super::output::{output_folder, print};
use super::{Exit, notice};
use crate::javadoc::emit::aspects::{self, AspectFile};
use crate::javadoc::emit::duties::Tally;
use crate::javadoc::emit::suite::{self, Change, State};
use crate::system::records::write_record;
use crate::system::wording::counted;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    java: JavaArgs,
    /// The root of the test sources, such as src/test/java
    #[arg(long, value_name = "DIR", value_parser = output_folder())]
    out: PathBuf,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

pub fn run(arguments: &Arguments, config: &Config) -> Result<Exit> {
    let folder = &arguments.out;
    let analysis = arguments.java.analyse(config)?;
    let project = &analysis.project;
    let (files, tally) =
        aspects::files(&analysis.contracts, &project.classes()?, &project.symbols, &analysis.models);
    ensure!(
        !files.is_empty(),
        "found nothing to weave: no member with a body has an oracle that an aspect can check ({tally})"
    );
    // The folder has one aop.xml, so an aspect that it no longer lists is of no use.
    let changes = suite::update(folder, &files, |_| true)?;
    print(|out| match arguments.format {
        Format::Text => write_text(out, &changes, &tally),
        Format::Jsonl => write_records(out, &changes, &tally),
    })?;
    notice(format_args!(
        "to weave them, compile them with the tests, and run those with -javaagent:aspectjweaver.jar \
         and with {} on the classpath",
        folder.display()
    ));
    Ok(Exit::Clean)
}

fn count_aspects(changes: &[Change<AspectFile>]) -> usize {
    changes.iter().filter(|change| change.file.is_some_and(|file| file.oracles > 0)).count()
}

fn write_text(out: &mut impl Write, changes: &[Change<AspectFile>], tally: &Tally) -> io::Result<()> {
    for change in changes.iter().filter(|change| change.state != State::Current) {
        let verb = if change.state == State::Obsolete { "removed" } else { "wrote" };
        writeln!(out, "{verb} {}", change.path.display())?;
    }
    writeln!(out, "{}; {tally}", counted(count_aspects(changes), "aspect"))
}

fn write_records(out: &mut impl Write, changes: &[Change<AspectFile>], tally: &Tally) -> io::Result<()> {
    for Change { path, state, file, .. } in changes {
        let oracles = file.map_or(0, |file| file.oracles);
        write_record(
            out,
            "aspect-file",
            json!({"file": path.to_string_lossy(), "was": state, "oracles": oracles}),
        )?;
    }
    let left_out: Map<_, _> =
        tally.left_out.iter().map(|(gap, count)| (gap.name().into(), json!(count))).collect();
    let summary = json!({
        "aspects": count_aspects(changes),
        "changed": changes.iter().filter(|change| change.state != State::Current).count(),
        "oracles": tally.written,
        "left_out": left_out,
    });
    write_record(out, "summary", summary)
}
