//! `docoracle junit`.

use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;

use super::config::Config;
use super::exit::Exit;
use super::flags::Format;
use super::java::JavaArgs;
use super::output::{output_folder, print, tell};
use super::search::{SearchArgs, search};
use crate::javadoc::analysis::analyse;
use crate::javadoc::emit::junit::Version;
use crate::javadoc::emit::suite::State;
use crate::javadoc::jobs::junit::{Suite, earlier_tests};
use crate::javadoc::jobs::search::Goal;
use crate::javadoc::report::junit;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    java: JavaArgs,
    #[command(flatten)]
    search: SearchArgs,
    /// The root of the test sources, such as src/test/java
    #[arg(long, value_name = "DIR", value_parser = output_folder())]
    out: PathBuf,
    /// The version of JUnit: 5 (or later), or 4 (from 4.13)
    #[arg(long, value_enum, value_name = "VERSION", default_value_t = JUnit::Five)]
    junit: JUnit,
    /// Write the tests that fail today as disabled ones
    #[arg(long)]
    disable_findings: bool,
    /// Write nothing, and exit with 1 if the files are not what would be written
    #[arg(long)]
    check: bool,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum JUnit {
    #[value(name = "4")]
    Four,
    #[value(name = "5")]
    Five,
}

pub fn run(arguments: &Arguments, config: &Config) -> Result<Exit> {
    let analysis = analyse(&arguments.java.options(config).with_factories(&config.javadoc), &tell)?;
    let goal = Goal::Tests(earlier_tests(&analysis, &arguments.out)?.into());
    let outcome = search(&analysis, &arguments.search.options(&config.javadoc), goal)?;
    let version = match arguments.junit {
        JUnit::Four => Version::Four,
        JUnit::Five => Version::Five,
    };
    let suite = Suite::new(&analysis, &outcome, version, arguments.disable_findings)?;
    let changes = match arguments.check {
        true => suite.compare(&arguments.out)?,
        false => suite.write(&arguments.out)?,
    };
    print(|out| match arguments.format {
        Format::Text => junit::write_text(out, &changes, arguments.check, arguments.disable_findings),
        Format::Jsonl => junit::write_records(out, &changes),
    })?;
    let is_stale = arguments.check && changes.iter().any(|change| change.state != State::Current);
    Ok(if is_stale { Exit::Findings } else { Exit::Clean })
}
