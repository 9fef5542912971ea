//! `docoracle junit`.

use std::collections::HashSet;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use serde_json::json;

use super::Exit;
use super::config::Config;
use super::flags::Format;
use super::java::JavaArgs;
use super::output::{output_folder, print};
use super::search::{Goal, SearchArgs};
use crate::javadoc::emit::junit::{self, Options, Version};
use crate::javadoc::emit::suite::{self, Change, State};
use crate::javadoc::java::ClassName;
use crate::system::records::write_record;
use crate::system::wording::counted;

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
    let folder = &arguments.out;
    let analysis = arguments.java.analyse(config)?;
    let outcome = arguments.search.search(&analysis, config, Goal::Tests)?;
    let version = match arguments.junit {
        JUnit::Four => Version::Four,
        JUnit::Five => Version::Five,
    };
    let options =
        Options { version, disables_findings: arguments.disable_findings, models: &analysis.models };
    let symbols = &analysis.project.symbols;
    let files = junit::files(&outcome, symbols, &options);
    ensure!(!files.is_empty(), "found no call to write a test for; `docoracle check --unreached` says why");

    // The folder may also hold the tests of other classes and other projects, which are left alone.
    let classes = analysis.project.classes()?;
    let selected: HashSet<_> = classes.iter().map(|class| class.name.binary()).collect();
    let packages: HashSet<_> = classes.iter().map(|class| class.name.package()).collect();
    let is_covered = |binary: &str| {
        let name = ClassName::from_binary(binary);
        selected.contains(binary) || packages.contains(&name.package()) && symbols.class(&name).is_none()
    };
    let changes = if arguments.check {
        let changes = suite::compare(folder, &files, is_covered)?;
        suite::ensure_same_models(&changes, &analysis.models)?;
        changes
    } else {
        suite::update(folder, &files, is_covered)?
    };
    print(|out| report(out, &changes, arguments))?;
    let is_stale = arguments.check && changes.iter().any(|change| change.state != State::Current);
    Ok(if is_stale { Exit::Findings } else { Exit::Clean })
}

fn report(out: &mut impl Write, changes: &[Change], arguments: &Arguments) -> std::io::Result<()> {
    let files = || changes.iter().filter_map(|change| change.file);
    let (tests, failing) = files().fold((0, 0), |sum, file| (sum.0 + file.tests, sum.1 + file.failing));
    let changed: Vec<_> = changes.iter().filter(|change| change.state != State::Current).collect();
    if arguments.format == Format::Jsonl {
        for Change { path, state, file, .. } in changes {
            let (tests, failing) = file.map_or((0, 0), |file| (file.tests, file.failing));
            let content =
                json!({"file": path.to_string_lossy(), "was": state, "tests": tests, "failing": failing});
            write_record(out, "test-file", content)?;
        }
        let content =
            json!({"files": files().count(), "changed": changed.len(), "tests": tests, "failing": failing});
        return write_record(out, "summary", content);
    }
    for change in &changed {
        let verb = match (arguments.check, change.state) {
            (false, State::Obsolete) => "removed",
            (false, _) => "wrote",
            (true, State::Obsolete) => "obsolete:",
            (true, State::Missing) => "missing:",
            (true, _) => "stale:",
        };
        writeln!(out, "{verb} {}", change.path.display())?;
    }
    let fate = if arguments.disable_findings { "disabled" } else { "failing" };
    let suite = format!("{} in {}", counted(tests, "test"), counted(files().count(), "file"));
    writeln!(out, "{suite}; {failing} {fate}, one for each error that `docoracle check` reports")?;
    if arguments.check && !changed.is_empty() {
        writeln!(out, "the tests are out of date; run this without --check to write them")?;
    }
    Ok(())
}
