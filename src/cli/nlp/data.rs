//! The flags that name the data and its columns.

use std::path::PathBuf;

use crate::nlp::DataSource;
use crate::system::data;

#[derive(clap::Args)]
pub struct DataArgs {
    /// Text lines, CSV, TSV, JSON Lines or JSON; - is standard input
    #[arg(required_unless_present = "text")]
    data: Option<PathBuf>,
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
    pub fn source(&self) -> DataSource {
        let options = data::Options { format: self.input_format, choices: self.column.clone() };
        match &self.data {
            Some(path) => DataSource::File(data::File::new(path, options)),
            None => DataSource::Texts(self.text.clone()),
        }
    }
}
