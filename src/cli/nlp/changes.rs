//! The flags that choose the changes, for `robustness` and `systematicity`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::ValueEnum;
use clap::builder::NonEmptyStringValueParser;

use super::model::ModelArguments;
use crate::cli::config::{Config, read_text};
use crate::cli::models::Mode;
use crate::english::changes::Synonyms;
use crate::nlp::{Change, Input, Role, Skips};
use crate::system::data::{Column, Table};

pub const COLUMNS: [Column; 1] = [Column::new(
    "text",
    &["text", "sentence", "review", "utterance", "comment", "tweet", "message", "content", "body", "input"],
)];
const LONGEST_TEXT: usize = 100_000;
const MASKED_MODEL: &str = "distilbert/distilbert-base-uncased";

#[derive(clap::Args)]
#[command(next_help_heading = "Changes (any of them replaces the defaults)")]
pub struct ChangeArgs {
    /// Built-in changes, separated by commas
    #[arg(long, value_enum, value_delimiter = ',', value_name = "NAME")]
    change: Vec<Kind>,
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
    /// Whether to use the masked model; without it, synonyms are not run [default: auto]
    #[arg(long, value_enum, help_heading = "Synonyms")]
    models: Option<Mode>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Kind {
    Typos,
    Case,
    Punctuation,
    Contractions,
    Synonyms,
    Prefixes,
    Suffixes,
}

fn replacement(text: &str) -> Result<(String, String), &'static str> {
    let sides = text.split_once('=').filter(|(old, _)| !old.trim().is_empty());
    sides.map(|(old, new)| (old.into(), new.into())).ok_or("write it as OLD=NEW")
}

impl ChangeArgs {
    /// The changes that the flags name, or else the built-in ones of `kinds` and then `others`.
    pub fn changes(
        &self,
        (kinds, others): (&[Kind], Vec<Change>),
        model: &ModelArguments,
        config: &Config,
    ) -> Result<Vec<(Change, Role)>> {
        let mut own: Vec<_> = self.prefix.iter().cloned().map(Change::Prefix).collect();
        own.extend(self.suffix.iter().cloned().map(Change::Suffix));
        own.extend(self.replace.iter().cloned().map(|(old, new)| Change::Replace(old, new)));
        own.extend(self.rewrite.iter().cloned().map(Change::Rewrite));
        let (kinds, others, role) = match own.is_empty() && self.change.is_empty() {
            true => (kinds, others, Role::Default),
            false => (&self.change[..], own, Role::Asked),
        };
        let mode = config.models.mode(self.models);
        let mut changes = Vec::new();
        for kind in Kind::value_variants().iter().filter(|kind| kinds.contains(kind)) {
            let change = match kind {
                Kind::Typos => Change::Typos,
                Kind::Case => Change::Case,
                Kind::Punctuation => Change::Punctuation,
                Kind::Contractions => Change::Contractions,
                Kind::Synonyms => self.synonyms(mode, model, config)?,
                Kind::Prefixes => Change::Prefixes,
                Kind::Suffixes => Change::Suffixes,
            };
            changes
                .push((change, if *kind == Kind::Synonyms && mode == Mode::On { Role::Asked } else { role }));
        }
        Ok(changes.into_iter().chain(others.into_iter().map(|change| (change, role))).collect())
    }

    fn synonyms(&self, mode: Mode, model: &ModelArguments, config: &Config) -> Result<Change> {
        let synonyms = match &self.synonyms {
            Some(path) => Synonyms::parse(&read_text(path)?)
                .with_context(|| format!("cannot read the synonyms in {}", path.display()))?,
            None => Synonyms::built_in(),
        };
        let open = || model.open_other(&self.masked_model, config);
        let judge = match mode {
            Mode::Off => Err("the models are off, and it needs a masked model".into()),
            Mode::On => Ok(open().context("--models on needs the masked model")?),
            Mode::Auto => open().map_err(|error| format!("it needs a masked model: {error:#}")),
        };
        Ok(Change::Synonyms(synonyms, judge.map(Box::new)))
    }
}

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
