//! `docoracle nlp exists`, and the flags of every command that judges answers.

use std::io::{self, BufWriter, Write};

use anyhow::{Result, ensure};
use clap::ValueEnum;
use serde::Serialize;

use super::common::DataArgs;
use crate::cli::config::Config;
use crate::cli::java::Mode;
use crate::cli::{Exit, notice};
use crate::english::{Comparison, Existence, Judgement, Reason};
use crate::models::{Device, Model};
use crate::report::statements::printable;
use crate::system::data::{Column, Row};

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
pub struct JudgeArguments {
    /// How answers are compared
    #[arg(long, value_enum, default_value_t = Measure::Default)]
    measure: Measure,
    /// Whether docoracle's own models help to compare [default: auto]
    #[arg(long, value_enum)]
    models: Option<Mode>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Measure {
    /// Knows negation, numbers, dates, names and abstention
    Default,
    /// As published: the mean of each expected word's best cosine
    Classic,
}

impl JudgeArguments {
    pub fn open(&self, config: &Config, device: Option<Device>) -> Result<Existence> {
        let settings = config.models.settings(device);
        if self.measure == Measure::Classic {
            const NEEDS: &str = "--measure classic needs the embedding model";
            ensure!(self.mode(config) != Mode::Off, "{NEEDS}; pass --models on, or use the default measure");
            return Ok(Existence::classic_by(
                Model::embedding(&settings).map_err(|error| error.context(NEEDS))?,
            ));
        }
        let model = self.helper(config, "the entailment model", || Model::entailment(&settings))?;
        Ok(model.map_or_else(Existence::rules, Existence::helped_by))
    }

    /// One of docoracle's own models, unless `--models` allows the run to go without it.
    pub fn helper(
        &self,
        config: &Config,
        name: &str,
        open: impl FnOnce() -> Result<Model>,
    ) -> Result<Option<Model>> {
        let mode = self.mode(config);
        match (mode != Mode::Off).then(open).transpose() {
            Err(error) if mode == Mode::On => Err(error.context(format!("--models on needs {name}"))),
            Err(error) => {
                notice(format_args!("note: running without {name}: {error:#}"));
                Ok(None)
            }
            model => model,
        }
    }

    fn mode(&self, config: &Config) -> Mode {
        self.models.or(config.models.mode).unwrap_or(Mode::Auto)
    }
}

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

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Jsonl,
    Text,
}

#[derive(Serialize)]
struct Record {
    schema: u32,
    record: &'static str,
    score: f32,
    exists: bool,
    reason: Reason,
}

pub fn run(arguments: &Arguments, config: &Config) -> Result<Exit> {
    let table = arguments.data.read(&COLUMNS)?;
    table.notes.iter().for_each(|note| notice(format_args!("note: {}", printable(note))));
    let comparisons = table.rows.iter().map(|row| arguments.comparison(row)).collect::<Result<Vec<_>>>()?;
    let judgements = arguments.judge.open(config, arguments.device)?.judge_all(&comparisons)?;
    let mut out = BufWriter::new(io::stdout().lock());
    for (row, &Judgement { score, exists, reason }) in table.rows.iter().zip(&judgements) {
        match arguments.format {
            Format::Jsonl => {
                let record = Record { schema: 1, record: "existence", score, exists, reason };
                writeln!(out, "{}", serde_json::to_string(&record)?)?
            }
            Format::Text => {
                let verdict = if exists { "exists" } else { "absent" };
                writeln!(out, "{}: {verdict} ({score:.2}): {reason}", row.place)?
            }
        }
    }
    out.flush()?;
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
