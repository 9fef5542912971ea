//! `docoracle aspects`.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::config::Config;
use super::exit::Exit;
use super::flags::Format;
use super::java::JavaArgs;
use super::output::{output_folder, print};
use crate::javadoc::emit::{aspects, suite};
use crate::javadoc::report::aspects::{write_records, write_text};
use crate::system::terminal::notice;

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
