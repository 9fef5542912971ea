//! `docoracle nlp exists`.

use anyhow::Result;

use super::data::DataArgs;
use super::judge::JudgeArguments;
use crate::cli::config::Config;
use crate::cli::exit::Exit;
use crate::cli::flags::Format;
use crate::cli::output::{print, tell};
use crate::models::Device;
use crate::nlp::exists;
use crate::nlp::report::judgements;

#[derive(clap::Args)]
#[command(mut_arg("data", |data| data.help("JSON Lines or CSV with question, expected and answer; - is standard input")))]
#[command(mut_arg("text", |text| text.help("Judge this answer, in place of DATA (repeatable)").requires("expected")))]
pub struct Arguments {
    #[command(flatten)]
    data: DataArgs,
    /// What is expected of --text (repeatable: one is enough)
    #[arg(
        long,
        value_name = "TEXT",
        conflicts_with = "data",
        allow_hyphen_values = true,
        help_heading = "Data"
    )]
    expected: Vec<String>,
    /// The question that --text answers
    #[arg(long, value_name = "TEXT", conflicts_with = "data", help_heading = "Data")]
    question: Option<String>,
    #[command(flatten)]
    judge: JudgeArguments,
    /// auto, cpu, cuda or cuda:N [default: auto]
    #[arg(long)]
    device: Option<Device>,
    #[arg(long, value_enum, default_value_t = Format::Jsonl)]
    format: Format,
}

pub fn run(arguments: &Arguments, config: &Config) -> Result<Exit> {
    let options = exists::Options {
        source: arguments.data.source(),
        expected: &arguments.expected,
        question: arguments.question.as_deref(),
        comparing: arguments.judge.comparing(&config.models.with(None, arguments.device)),
    };
    let judgements = options.judge(&tell)?;
    print(|out| match arguments.format {
        Format::Text => judgements::write_text(out, &judgements),
        Format::Jsonl => judgements::write_records(out, &judgements),
    })?;
    Ok(Exit::Clean)
}
