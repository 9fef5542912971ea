//! The inputs of a task, from the rows of any data file. Knows nothing of models or of file formats.

use anyhow::{Result, ensure};
use clap::ValueEnum;

use super::asking::Input;
use super::effort::Effort;
use super::questions;
use super::results::Skips;
use super::source::DataSource;
use super::task::Task;
use crate::system::data::{Column, Row, Table};

const TEXT: Column = Column::new(
    "text",
    &["text", "sentence", "review", "utterance", "comment", "tweet", "message", "content", "body", "input"],
);
const PREMISE: Column = Column::new("premise", &["premise", "sentence1"]);
const HYPOTHESIS: Column = Column::new("hypothesis", &["hypothesis", "sentence2"]);
const FIRST: Column = Column::new("text", &["text1", "text_a", "sentence1", "question1", "text"]);
const SECOND: Column = Column::new("text_pair", &["text2", "text_b", "sentence2", "question2", "text_pair"]);
const LONGEST_TEXT: usize = 100_000;

/// What the user says of the inputs.
#[derive(Clone, Copy, Default)]
pub struct Reading<'a> {
    /// Without it, one column is classified, if the data has one to take.
    pub task: Option<Task>,
    /// The context or the hypothesis of the texts that the user tries.
    pub second: Option<&'a str>,
}

pub struct Texts {
    pub task: Task,
    /// Its rows have become the inputs.
    pub table: Table,
    pub inputs: Vec<Input>,
    /// The rows that cannot be tested.
    pub skipped: Skips,
}

fn columns(task: Task) -> Vec<Column<'static>> {
    match task {
        Task::Classify | Task::Entities => vec![TEXT],
        Task::Answer => questions::columns()[..=questions::CONTEXT].into(),
        Task::Entail => vec![PREMISE, HYPOTHESIS],
        Task::Pair => vec![FIRST, SECOND],
    }
}

impl Reading<'_> {
    pub fn read(self, source: &DataSource, effort: &Effort) -> Result<Texts> {
        let (task, mut table) = match self.task {
            Some(task) => (task, source.read(&columns(task), effort)?),
            None => read_without_task(source, effort)?,
        };
        ensure!(
            self.second.is_none() || task.roles().1.is_some(),
            "this --task takes one text; give --text alone"
        );
        let (mut inputs, mut skipped) = (Vec::with_capacity(table.rows.len()), Skips::default());
        for row in std::mem::take(&mut table.rows) {
            match input(&row, self.second.unwrap_or(row.text(1)), task) {
                Ok(input) => inputs.push(input),
                Err(reason) => skipped.add(reason, row.place),
            }
        }
        Ok(Texts { task, table, inputs, skipped })
    }
}

/// A classifier's data may have any other columns, so their names decide only where no text is found.
fn read_without_task(source: &DataSource, effort: &Effort) -> Result<(Task, Table)> {
    let texts = source.read(&[TEXT], effort);
    let is_chosen = texts.is_ok() && source.has_chosen_columns();
    let Some(named) = (!is_chosen).then(|| named_task(source)).flatten() else {
        return Ok((Task::Classify, texts?));
    };
    let (first, second) = named.roles();
    let both = format!("a {first} and its {}", second.unwrap_or_default());
    let (task, mut table, note) = match texts {
        Ok(table) => {
            let flag = named.to_possible_value().expect("no task is hidden");
            let note =
                format!("one column is classified; --task {} takes each input as {both}", flag.get_name());
            (Task::Classify, table, note)
        }
        Err(_) => {
            let note = format!("each input is {both}; --task chooses another reading");
            (named, source.read(&columns(named), effort)?, note)
        }
    };
    table.notes.push(note);
    Ok((task, table))
}

/// The task of two texts whose columns the data names.
fn named_task(source: &DataSource) -> Option<Task> {
    let names = |columns: &[Column]| {
        let named: Vec<_> = columns.iter().map(|column| column.named()).collect();
        source.read_all(&named).is_ok_and(|table| (0..columns.len()).all(|at| table.has(at)))
    };
    // "sentence1" and "sentence2" may as well be paraphrases.
    let entail = [Column::new("premise", &["premise"]), HYPOTHESIS];
    match () {
        _ if names(&columns(Task::Answer)) => Some(Task::Answer),
        _ if names(&entail) => Some(Task::Entail),
        _ if names(&columns(Task::Pair)) => Some(Task::Pair),
        _ => None,
    }
}

/// An error is a reason.
fn input(row: &Row, second: &str, task: Task) -> Result<Input, String> {
    match (row.text(0), task.roles().1) {
        ("", _) if row.list(0).is_empty() => Err("it is empty".into()),
        ("", _) => Err("it is not one text".into()),
        (_, Some(role)) if second.is_empty() && task.is_pair() => Err(format!("it has no {role}")),
        (text, _) if text.len().max(second.len()) > LONGEST_TEXT => {
            Err(format!("it is longer than {LONGEST_TEXT} bytes"))
        }
        (text, _) => Ok(Input { place: row.place, text: text.into(), second: second.into() }),
    }
}
