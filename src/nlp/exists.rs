//! Judges whether each row's expected answer exists in its given one. Knows nothing of how.

use anyhow::{Result, ensure};

use super::comparing::Comparing;
use super::source::DataSource;
use crate::english::{Comparison, Judgement};
use crate::system::data::{Column, Place, Row};
use crate::system::notice::{Notice, Tell};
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

pub struct Options<'a> {
    pub source: DataSource,
    /// In place of what the rows expect, unless there is none.
    pub expected: &'a [String],
    /// In place of the rows' own.
    pub question: Option<&'a str>,
    pub comparing: Comparing,
}

impl Options<'_> {
    pub fn judge(&self, tell: Tell) -> Result<Vec<(Place, Judgement)>> {
        let table = self.source.read_all(&COLUMNS)?;
        table.notes.iter().for_each(|note| tell(Notice::Note(printable(note))));
        let comparisons = table.rows.iter().map(|row| self.comparison(row)).collect::<Result<Vec<_>>>()?;
        let judgements = self.comparing.open(tell)?.judge_all(&comparisons)?;
        Ok(table.rows.iter().map(|row| row.place).zip(judgements).collect())
    }

    fn comparison(&self, row: &Row) -> Result<Comparison> {
        let refusal = |why: &str| format!("cannot judge {} of {}: {why}", row.place, self.source.name());
        let is_tried = !self.expected.is_empty();
        ensure!(
            is_tried || row.is_given(EXPECTED),
            refusal("it needs both `expected` and `answer`; add what is missing")
        );
        let mut expected = if is_tried { self.expected.to_vec() } else { row.list(EXPECTED) };
        if expected.is_empty() {
            // As in SQuAD 2.0, a question without an answer expects an abstention.
            expected.push(String::new());
        }
        let question = self.question.unwrap_or(row.text(QUESTION)).to_owned();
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
