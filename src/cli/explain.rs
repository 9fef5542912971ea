//! `docoracle explain`.

use std::path::PathBuf;

use anyhow::Result;

use super::config::Config;
use super::exit::Exit;
use super::flags::Format;
use super::java::Environment;
use super::output::{print, tell};
use crate::javadoc::analysis::explain;
use crate::javadoc::report::explanation;

#[derive(clap::Args)]
#[command(allow_missing_positional = true)]
pub struct Arguments {
    /// A project, a source root, a file, or a sources jar or zip [default: the project in this folder]
    path: Option<PathBuf>,
    /// Class#member, or Class#member(int, String) for one overload
    member: String,
    #[command(flatten)]
    environment: Environment,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

pub fn run(arguments: &Arguments, config: &Config) -> Result<Exit> {
    let options = arguments.environment.options(arguments.path.as_slice(), config);
    let explanations = explain(&options, &arguments.member, &tell)?;
    print(|out| {
        explanations.iter().try_for_each(|found| match arguments.format {
            Format::Text => explanation::write_text(out, found),
            Format::Jsonl => explanation::write_records(out, found),
        })
    })?;
    Ok(Exit::Clean)
}
