//! `docoracle spec`.

use std::path::PathBuf;

use anyhow::Result;

use super::config::Config;
use super::exit::Exit;
use super::flags::Format;
use super::java::JavaArgs;
use super::output::{output_file, print};
use crate::javadoc::jobs::specification::SpecificationFile;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    java: JavaArgs,
    /// The specification file
    #[arg(long, value_name = "FILE", default_value = "docoracle.spec", value_parser = output_file())]
    out: PathBuf,
    /// Write nothing, and exit with 1 if an oracle was gained, lost or changed
    #[arg(long)]
    check: bool,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

pub fn run(arguments: &Arguments, config: &Config) -> Result<Exit> {
    let file = SpecificationFile::open(&arguments.out, arguments.check)?;
    let revision = file.revise(&arguments.java.analyse(config)?, &arguments.java.classes)?;
    print(|out| match arguments.format {
        Format::Text => revision.write_text(out, &arguments.out, arguments.check),
        Format::Jsonl => revision.write_records(out),
    })?;
    Ok(if arguments.check && !revision.differences().is_empty() { Exit::Findings } else { Exit::Clean })
}
