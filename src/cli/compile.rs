//! `docoracle compile`.

use anyhow::{Result, ensure};
use clap::ValueEnum;

use super::config::Config;
use super::exit::Exit;
use super::java::JavaArgs;
use super::output::{print, tell};
use crate::javadoc::analysis::{Analysis, analyse};
use crate::javadoc::emit::randoop;
use crate::javadoc::report::{coverage, statements};
use crate::system::terminal::notice;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    java: JavaArgs,
    #[arg(long, value_enum, default_value_t = Output::Text)]
    format: Output,
    /// Also show the statements that have no oracle, and say which phrase of each failed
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
    let mut options = arguments.java.options(config);
    options.advises = arguments.all || arguments.untranslated.is_some();
    options.doubts = false;
    let analysis = analyse(&options, &tell)?;
    analysis.ensure_statements()?;
    let contracts = &analysis.documented();
    match (arguments.untranslated, arguments.format) {
        (Some(count), format) => {
            print(|out| coverage::write_untranslated(out, contracts, count, format == Output::Jsonl))?
        }
        (None, Output::Text) => print(|out| statements::write_text(out, contracts, arguments.all))?,
        (None, Output::Jsonl) => print(|out| statements::write_records(out, contracts))?,
        (None, Output::Randoop) => print_specifications(&analysis)?,
    }
    notice(coverage::Translated::of(contracts));
    if options.advises && arguments.format == Output::Text {
        notice("`docoracle explain 'Class#member'` prints a [[correction]] to paste for what was not read");
    }
    Ok(Exit::Clean)
}

fn print_specifications(analysis: &Analysis) -> Result<()> {
    let Analysis { project, contracts, models, .. } = analysis;
    let (specifications, tally) =
        randoop::specifications(contracts, &project.all_classes(), &project.symbols, models);
    ensure!(
        !specifications.is_empty(),
        "found no oracle that Randoop's format can say ({tally}); `docoracle compile --all` shows what was read"
    );
    print(|out| randoop::write(out, &specifications))?;
    notice(format_args!("members specified: {}; {tally}", specifications.len()));
    notice(
        "note: give Randoop --use-jdk-specifications=false, or its own specifications of the JDK overwrite these",
    );
    Ok(())
}
