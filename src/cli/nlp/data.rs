//! The flags that name the data and its columns.

use std::path::PathBuf;

use anyhow::Result;

use crate::system::data::{self, Column, Table};

#[derive(clap::Args)]
pub struct DataArgs {
    /// Text lines, CSV, TSV, JSON Lines or JSON; - is standard input
    #[arg(required_unless_present = "text")]
    pub data: Option<PathBuf>,
    /// Try this text, in place of DATA (repeatable)
    #[arg(long, conflicts_with = "data", allow_hyphen_values = true, help_heading = "Data")]
    text: Vec<String>,
    /// The column to read, by name or number; ROLE= says what for, where there are several
    #[arg(long, value_name = "[ROLE=]NAME", help_heading = "Data")]
    column: Vec<String>,
    /// The format of DATA [default: from its name and content]
    #[arg(long, value_enum, value_name = "FORMAT", help_heading = "Data")]
    input_format: Option<data::Format>,
}

impl DataArgs {
    /// As the user gave it.
    pub fn name(&self) -> String {
        self.data.as_ref().map_or("--text".into(), |path| path.display().to_string())
    }

    pub fn read(&self, columns: &[Column]) -> Result<Table> {
        let options = data::Options { format: self.input_format, choices: self.column.clone() };
        match &self.data {
            Some(path) => data::read(path, &options, columns),
            None => Ok(Table::of_texts(&self.text)),
        }
    }
}
