//! The rows that were read, each with its place. Knows no format.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;

use super::python::HALF;

/// Both count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Place {
    Line(usize),
    Item(usize),
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Place::Line(line) => write!(out, "line {line}"),
            Place::Item(item) => write!(out, "item {item}"),
        }
    }
}

/// Shared, since every question of a paragraph inherits its context.
pub type Cell = Option<Arc<Value>>;

/// It has a cell for each wanted column, in their order.
#[derive(Clone, Debug)]
pub struct Row {
    pub place: Place,
    pub(super) cells: Vec<Cell>,
}

impl Row {
    fn value(&self, column: usize) -> Option<&Value> {
        self.cells.get(column)?.as_deref()
    }

    /// Trimmed, and empty if there is none.
    pub fn text(&self, column: usize) -> &str {
        self.value(column).and_then(Value::as_str).unwrap_or_default().trim()
    }

    /// The texts of a cell that holds one, a list of them, or objects with a `text`.
    pub fn list(&self, column: usize) -> Vec<String> {
        fn gather(value: &Value, texts: &mut Vec<String>) {
            match value {
                Value::Null => {}
                Value::String(text) => texts.push(text.trim().to_owned()),
                Value::Array(items) => items.iter().for_each(|item| gather(item, texts)),
                Value::Object(fields) => fields.get("text").into_iter().for_each(|text| gather(text, texts)),
                other => texts.push(other.to_string()),
            }
        }
        let written = serde_json::from_str(self.text(column)).ok().filter(Value::is_array);
        let mut texts = Vec::new();
        written.as_ref().or(self.value(column)).into_iter().for_each(|value| gather(value, &mut texts));
        texts.retain(|text| !text.is_empty());
        texts
    }

    pub fn is_given(&self, column: usize) -> bool {
        self.value(column).is_some()
    }

    pub fn set(&mut self, column: usize, text: &str) {
        self.cells.resize(self.cells.len().max(column + 1), None);
        self.cells[column] = cell(text);
    }
}

pub fn cell(text: &str) -> Cell {
    Some(Arc::new(text.into()))
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    pub rows: Vec<Row>,
    /// The lines or rows that hold nothing at all.
    pub blank: Vec<Place>,
    /// The rows that [`Table::drop_damaged`] took out.
    pub damaged: Vec<Place>,
    /// What had to be guessed or left out.
    pub notes: Vec<String>,
}

impl Table {
    /// A row for each text, in the first column.
    pub fn of_texts(texts: &[String]) -> Self {
        let row = |(text, item): (&String, _)| Row { place: Place::Item(item), cells: vec![cell(text)] };
        Self { rows: texts.iter().zip(1..).map(row).collect(), ..Self::default() }
    }

    /// Takes out each row with half a character in a wanted column, as a text has that was cut inside an emoji.
    pub fn drop_damaged(&mut self) {
        fn is_damaged(value: &Value) -> bool {
            match value {
                Value::String(text) => text.contains(HALF),
                Value::Array(items) => items.iter().any(is_damaged),
                Value::Object(fields) => fields.values().any(is_damaged),
                _ => false,
            }
        }
        let damaged = self.rows.extract_if(.., |row| row.cells.iter().flatten().any(|cell| is_damaged(cell)));
        self.damaged.extend(damaged.map(|row| row.place));
    }

    pub fn has(&self, column: usize) -> bool {
        self.rows.iter().any(|row| row.is_given(column))
    }
}
