//! `docoracle nlp exists`.

use std::io::Write;

use anyhow::{Result, ensure};
use serde::Serialize;

use super::data::DataArgs;
use super::judge::JudgeArguments;
use crate::cli::config::Config;
use crate::cli::flags::Format;
use crate::cli::output::print;
use crate::cli::{Exit, notice};
use crate::english::{Comparison, Judgement, Reason};
use crate::models::Device;
use crate::system::data::{Column, Row};
use crate::system::records::write_record;
use crate::system::terminal::printable;

/// In bytes.
const LONGEST_ANSWER: usize = 100_000;
const LONGEST_EXPECTED: usize = 20_000;

const ANSWER: usize = 0;
const EXPECTED: usize = 1;
const QUESTION: usize = 2;
const COLUMNS: [Column; 3] = [
    Column::new("answer", &["answer", "candidate", "prediction"]),
    Column::new("expected", &["expected", "gold", "references", "reference"]),
    Column::new("question", &["question", "query"]).optional(),
];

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

#[derive(Serialize)]
struct Record {
    score: f32,
    exists: bool,
    reason: Reason,
}

pub fn run(arguments: &Arguments, config: &Config) -> Result<Exit> {
    let table = arguments.data.read(&COLUMNS)?;
    table.notes.iter().for_each(|note| notice(format_args!("note: {}", printable(note))));
    let comparisons = table.rows.iter().map(|row| arguments.comparison(row)).collect::<Result<Vec<_>>>()?;
    let judgements = arguments.judge.open(config, arguments.device)?.judge_all(&comparisons)?;
    print(|out| {
        for (row, &Judgement { score, exists, reason }) in table.rows.iter().zip(&judgements) {
            match arguments.format {
                Format::Jsonl => write_record(out, "existence", Record { score, exists, reason })?,
                Format::Text => {
                    let verdict = if exists { "exists" } else { "absent" };
                    writeln!(out, "{}: {verdict} ({score:.2}): {reason}", row.place)?
                }
            }
        }
        Ok(())
    })?;
    Ok(Exit::Clean)
}

impl Arguments {
    fn comparison(&self, row: &Row) -> Result<Comparison> {
        let refusal = |why: &str| format!("cannot judge {} of {}: {why}", row.place, self.data.name());
        let is_tried = !self.expected.is_empty();
        ensure!(
            is_tried || row.is_given(EXPECTED),
            refusal("it needs both `expected` and `answer`; add what is missing")
        );
        let mut expected = if is_tried { self.expected.clone() } else { row.list(EXPECTED) };
        if expected.is_empty() {
            // As in SQuAD 2.0, a question without an answer expects an abstention.
            expected.push(String::new());
        }
        let question = self.question.as_deref().unwrap_or(row.text(QUESTION)).to_owned();
        let answer = row.list(ANSWER).join("\n");
        let sizes = [
            ("answer", answer.len(), LONGEST_ANSWER),
            ("expected", expected.iter().map(String::len).sum(), LONGEST_EXPECTED),
            ("question", question.len(), LONGEST_EXPECTED),
        ];
        for (field, size, limit) in sizes {
            ensure!(size <= limit, refusal(&format!("`{field}` is longer than {limit} bytes; shorten it")));
        }
        Ok(Comparison { question, expected, answer })
    }
}
