//! `docoracle compile`.

use std::io::{BufWriter, Write};

use anyhow::Result;
use clap::ValueEnum;

use super::config::Config;
use super::java::JavaArgs;
use super::{Exit, notice};
use crate::report::{coverage, statements};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    java: JavaArgs,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// In text, also show the statements that have no oracle
    #[arg(long)]
    all: bool,
    /// List the commonest wordings that have no oracle, instead of the statements
    #[arg(long, value_name = "COUNT", num_args = 0..=1, require_equals = true, default_missing_value = "50")]
    untranslated: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Jsonl,
}

pub fn run(arguments: &Arguments, config: &Config) -> Result<Exit> {
    let analysis = arguments.java.analyse(config)?;
    let mut out = BufWriter::new(std::io::stdout().lock());
    match (arguments.untranslated, arguments.format) {
        (Some(count), format) => {
            coverage::write_untranslated(&mut out, &analysis.contracts, count, format == Format::Jsonl)?
        }
        (None, Format::Text) => statements::write_text(&mut out, &analysis.contracts, arguments.all)?,
        (None, Format::Jsonl) => statements::write_records(&mut out, &analysis.contracts)?,
    }
    out.flush()?;
    notice(coverage::Coverage::of(&analysis.contracts));
    Ok(Exit::Clean)
}
