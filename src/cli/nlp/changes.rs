//! The flags that choose the changes, for `robustness` and `systematicity`.

use std::path::PathBuf;

use clap::builder::NonEmptyStringValueParser;

use crate::models::Settings;
use crate::nlp::{BuiltIn, Change, Choice, Expect};

pub const CHANGES: &str = "Changes (any of them replaces the defaults)";
const MASKED_MODEL: &str = "distilbert/distilbert-base-uncased";

#[derive(clap::Args)]
#[command(next_help_heading = CHANGES)]
pub struct ChangeArgs {
    /// Built-in changes, separated by commas
    #[arg(long, value_enum, value_delimiter = ',', value_name = "NAME")]
    change: Vec<BuiltIn>,
    /// Put this, and a space, before each text (repeatable)
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    prefix: Vec<String>,
    /// Put a space, and this, after each text (repeatable)
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    suffix: Vec<String>,
    /// Replace these whole words wherever they stand (repeatable)
    #[arg(long, value_name = "OLD=NEW", value_parser = replacement)]
    replace: Vec<(String, String)>,
    /// A shell command that reads the texts, one per line, and writes a line for each (repeatable)
    #[arg(long, value_name = "COMMAND")]
    rewrite: Vec<String>,
    /// Your own list of synonyms, in place of the built-in one
    #[arg(long, value_name = "FILE", help_heading = "Synonyms")]
    synonyms: Option<PathBuf>,
    /// The model that says whether a synonym fits its context
    #[arg(long, value_name = "MODEL", default_value = MASKED_MODEL, help_heading = "Synonyms")]
    masked_model: String,
}

fn replacement(text: &str) -> Result<(String, String), &'static str> {
    let sides = text.split_once('=').filter(|(old, _)| !old.trim().is_empty());
    sides.map(|(old, new)| (old.into(), new.into())).ok_or("write it as OLD=NEW")
}

/// Between two scores.
pub fn gap(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|gap| (0.0..f64::INFINITY).contains(gap)).ok_or("give a number, 0 or more")
}

impl ChangeArgs {
    pub fn choice(&self, models: Settings) -> Choice {
        let mut own: Vec<_> = self.prefix.iter().cloned().map(Change::Prefix).collect();
        own.extend(self.suffix.iter().cloned().map(Change::Suffix));
        own.extend(self.replace.iter().cloned().map(|(old, new)| Change::Replace(old, new)));
        own.extend(self.rewrite.iter().cloned().map(Change::Rewrite));
        Choice {
            built_in: self.change.clone(),
            has_all: false,
            own,
            expect: Expect::Same,
            synonyms: self.synonyms.clone(),
            masked_model: self.masked_model.clone(),
            models,
        }
    }
}
