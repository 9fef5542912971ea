//! `docoracle compile`.

use std::io::{BufWriter, Write};

use anyhow::{Result, ensure};
use clap::ValueEnum;

use super::config::Config;
use super::java::{Analysis, JavaArgs};
use super::{Exit, notice};
use crate::emit::randoop;
use crate::report::{coverage, statements};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    java: JavaArgs,
    #[arg(long, value_enum, default_value_t = Output::Text)]
    format: Output,
    /// In text, also show the statements that have no oracle
    #[arg(long)]
    all: bool,
    /// List the commonest wordings that have no oracle, instead of the statements
    #[arg(long, value_name = "COUNT", num_args = 0..=1, require_equals = true, default_missing_value = "50")]
    untranslated: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Output {
    Text,
    Jsonl,
    /// A file for Randoop's --specifications
    Randoop,
}

pub fn run(arguments: &Arguments, config: &Config) -> Result<Exit> {
    ensure!(
        arguments.untranslated.is_none() || arguments.format != Output::Randoop,
        "--untranslated lists wordings, which Randoop has no use for; choose --format text or jsonl"
    );
    let analysis = arguments.java.analyse(config)?;
    let mut out = BufWriter::new(std::io::stdout().lock());
    match (arguments.untranslated, arguments.format) {
        (Some(count), format) => {
            coverage::write_untranslated(&mut out, &analysis.contracts, count, format == Output::Jsonl)?
        }
        (None, Output::Text) => statements::write_text(&mut out, &analysis.contracts, arguments.all)?,
        (None, Output::Jsonl) => statements::write_records(&mut out, &analysis.contracts)?,
        (None, Output::Randoop) => write_specifications(&mut out, &analysis)?,
    }
    out.flush()?;
    notice(coverage::Coverage::of(&analysis.contracts));
    Ok(Exit::Clean)
}

fn write_specifications(out: &mut impl Write, analysis: &Analysis) -> Result<()> {
    let Analysis { project, contracts, models } = analysis;
    let (specifications, tally) =
        randoop::specifications(contracts, &project.all_classes(), &project.symbols, models);
    ensure!(
        !specifications.is_empty(),
        "found no oracle that Randoop's format can say ({tally}); `docoracle compile --all` shows what was read"
    );
    randoop::write(out, &specifications)?;
    notice(format_args!("members specified: {}; {tally}", specifications.len()));
    Ok(())
}
