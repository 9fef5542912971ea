//! The inputs of a task, from the rows of any data file. Knows nothing of models or of file formats.

use anyhow::{Result, ensure};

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
    /// Without it, the data's columns tell.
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
        let task = self.task.unwrap_or_else(|| task_of(source));
        let mut table = source.read(&columns(task), effort)?;
        if let (None, (first, Some(second))) = (self.task, task.roles()) {
            table
                .notes
                .push(format!("each input is a {first} and its {second}; --task chooses another reading"));
        }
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

/// The task whose columns the data names.
fn task_of(source: &DataSource) -> Task {
    let names = |columns: &[Column]| {
        let named: Vec<_> = columns.iter().map(|column| column.named()).collect();
        source.read_all(&named).is_ok_and(|table| (0..columns.len()).all(|at| table.has(at)))
    };
    // "sentence1" and "sentence2" may as well be paraphrases.
    let entail = [Column::new("premise", &["premise"]), HYPOTHESIS];
    match () {
        _ if source.has_chosen_columns() && names(&[TEXT]) => Task::Classify,
        // In SQuAD's JSON, `text` is an answer.
        _ if names(&columns(Task::Answer)) => Task::Answer,
        _ if names(&[TEXT]) => Task::Classify,
        _ if names(&entail) => Task::Entail,
        _ if names(&columns(Task::Pair)) => Task::Pair,
        _ => Task::Classify,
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
