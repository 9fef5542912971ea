//! A classifier's inputs, from the rows of any data file. Knows nothing of models or of file formats.

use super::asking::Input;
use super::results::Skips;
use crate::system::data::{Column, Table};

pub const COLUMNS: [Column; 1] = [Column::new(
    "text",
    &["text", "sentence", "review", "utterance", "comment", "tweet", "message", "content", "body", "input"],
)];
const LONGEST_TEXT: usize = 100_000;

/// The rows that can be tested, and why the others cannot.
pub fn inputs(table: &Table) -> (Vec<Input>, Skips) {
    let (mut inputs, mut skipped) = (Vec::new(), Skips::default());
    for row in &table.rows {
        match row.text(0) {
            "" if row.list(0).is_empty() => skipped.add("it is empty", row.place),
            "" => skipped.add("it is not one text", row.place),
            text if text.len() > LONGEST_TEXT => {
                skipped.add(format!("it is longer than {LONGEST_TEXT} bytes"), row.place)
            }
            text => inputs.push(Input { place: row.place, text: text.into() }),
        }
    }
    (inputs, skipped)
}
