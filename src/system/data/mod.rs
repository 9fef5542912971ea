//! The one reader of users' data: text lines, CSV, TSV, JSON Lines and JSON, as people save them.
//! Knows nothing of what the columns mean.

mod delimited;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod json;
mod layout;
#[cfg(test)]
mod tests;

use std::fmt;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use serde_json::Value;

const MAX_BYTES: u64 = 256 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// One item per line
    Lines,
    /// Separated by commas, semicolons, tabs or bars
    Csv,
    Tsv,
    /// JSON, or JSON Lines
    #[value(alias = "jsonl")]
    Json,
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// In place of what the file's name and content suggest.
    pub format: Option<Format>,
    /// `ROLE=NAME` or `ROLE=NUMBER`. Without a role, it is about the first column.
    pub choices: Vec<String>,
}

/// What a caller wants from each row.
#[derive(Clone, Copy, Debug)]
pub struct Column<'a> {
    role: &'a str,
    /// The best comes first.
    names: &'a [&'a str],
    is_required: bool,
}

impl<'a> Column<'a> {
    pub const fn new(role: &'a str, names: &'a [&'a str]) -> Self {
        Self { role, names, is_required: true }
    }

    pub const fn optional(self) -> Self {
        Self { is_required: false, ..self }
    }
}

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
type Cell = Option<Arc<Value>>;

/// It has a cell for each wanted column, in their order.
#[derive(Clone, Debug)]
pub struct Row {
    pub place: Place,
    cells: Vec<Cell>,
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

fn cell(text: &str) -> Cell {
    Some(Arc::new(text.into()))
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    pub rows: Vec<Row>,
    /// The lines or rows that hold nothing at all.
    pub blank: Vec<Place>,
    /// What had to be guessed or left out.
    pub notes: Vec<String>,
}

impl Table {
    /// A row for each text, in the first column.
    pub fn of_texts(texts: &[String]) -> Self {
        let row = |(text, item): (&String, _)| Row { place: Place::Item(item), cells: vec![cell(text)] };
        Self { rows: texts.iter().zip(1..).map(row).collect(), ..Self::default() }
    }

    pub fn has(&self, column: usize) -> bool {
        self.rows.iter().any(|row| row.is_given(column))
    }
}

/// The path `-` is standard input.
pub fn read(path: &Path, options: &Options, columns: &[Column]) -> Result<Table> {
    let extension = path.extension().and_then(|extension| extension.to_str()).unwrap_or_default();
    let table = read_bytes(path).and_then(|bytes| parse(bytes, &extension.to_lowercase(), options, columns));
    table.with_context(|| format!("cannot read {}", path.display()))
}

/// A table that is part of the program.
pub fn built_in(tsv: &str, columns: &[Column]) -> Table {
    parse(tsv.into(), "tsv", &Options::default(), columns).expect("the built-in tables are valid")
}

fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let too_large = || format!("it is larger than {} MiB; split it", MAX_BYTES >> 20);
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        let metadata = path.metadata()?;
        ensure!(!metadata.is_dir(), "it is a folder; name a file");
        ensure!(metadata.len() <= MAX_BYTES, too_large());
        Box::new(std::fs::File::open(path)?)
    };
    let mut bytes = Vec::new();
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_BYTES, too_large());
    Ok(bytes)
}

fn parse(bytes: Vec<u8>, extension: &str, options: &Options, columns: &[Column]) -> Result<Table> {
    let packed: [&[u8]; 5] = [b"PK\x03\x04", b"\x1F\x8B", b"\xD0\xCF\x11\xE0", b"PAR1\x15", b"%PDF-"];
    let is_packed = packed.iter().any(|magic| bytes.starts_with(magic));
    let text = unfenced(super::text::decode(bytes));
    let controls = text.bytes().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()).count();
    let is_binary = is_packed || controls > 3 && controls * 20 > text.len();
    ensure!(!is_binary, "it is not text; unpack it, or save it as CSV or JSON Lines");
    ensure!(!text.trim().is_empty(), "it is empty");

    let wanted = Wanted::all(columns, &options.choices)?;
    let format = options.format.unwrap_or_else(|| match extension {
        "json" | "jsonl" | "ndjson" => Format::Json,
        _ if json::opens(&text) => Format::Json,
        "csv" => Format::Csv,
        "tsv" | "tab" => Format::Tsv,
        _ if layout::is_table(&text, &wanted) => Format::Csv,
        _ => Format::Lines,
    });
    let table = match format {
        Format::Lines => lines(&text, &wanted)?,
        Format::Csv => layout::read(&text, &layout::SEPARATORS, &wanted)?,
        Format::Tsv => layout::read(&text, &['\t', ',', ';', '|'], &wanted)?,
        Format::Json => json::read(&text, &wanted)?,
    };
    ensure!(!table.rows.is_empty(), "it has no rows of data");
    Ok(table)
}

/// Without the Markdown fence that a chat puts around data. The lines keep their numbers.
fn unfenced(text: String) -> String {
    let inside = text.strip_prefix("```").and_then(|rest| rest.trim_end().strip_suffix("\n```"));
    inside.and_then(|inside| Some(inside[inside.find('\n')?..].to_owned())).unwrap_or(text)
}

fn lines(text: &str, wanted: &[Wanted]) -> Result<Table> {
    let needs_more = |(index, wanted): &(usize, &Wanted)| match wanted.choice {
        Some(choice) => choice != "1",
        None => *index > 0 && wanted.column.is_required,
    };
    if let Some((_, wanted)) = wanted.iter().enumerate().find(needs_more) {
        bail!(
            "it is plain lines, with no column for the {}; give CSV, TSV or JSON Lines, or say which it is \
             with --input-format",
            wanted.column.role
        );
    }
    let mut table = Table::default();
    for (line, place) in text.lines().zip((1..).map(Place::Line)) {
        match line.trim() {
            "" => table.blank.push(place),
            line => table.rows.push(Row { place, cells: vec![cell(line)] }),
        }
    }
    Ok(table)
}

/// A column, with what the user said of it.
struct Wanted<'a> {
    column: Column<'a>,
    choice: Option<&'a str>,
}

impl<'a> Wanted<'a> {
    fn all(columns: &[Column<'a>], choices: &'a [String]) -> Result<Vec<Self>> {
        let mut wanted: Vec<_> = columns.iter().map(|&column| Self { column, choice: None }).collect();
        for choice in choices {
            let (role, name) = choice.split_once('=').unwrap_or((columns[0].role, choice));
            let Some(wanted) = wanted.iter_mut().find(|wanted| key(wanted.column.role) == key(role)) else {
                let roles: Vec<_> = columns.iter().map(|column| column.role).collect();
                bail!("--column {choice} names no role of this command, which has {}", roles.join(", "));
            };
            ensure!(wanted.choice.replace(name.trim()).is_none(), "--column names the {role} twice");
        }
        Ok(wanted)
    }

    /// The position among `names`, of a header or of JSON's fields.
    fn find(&self, names: &[impl AsRef<str>]) -> Option<usize> {
        let position = |name: &str| {
            let exact = names.iter().position(|own| own.as_ref().trim() == name);
            exact.or_else(|| names.iter().position(|own| key(own.as_ref()) == key(name)))
        };
        match self.choice {
            Some(choice) => position(choice),
            None => self.column.names.iter().find_map(|name| position(name)),
        }
    }

    /// The position, if the user gave a number.
    fn number(&self) -> Option<usize> {
        self.choice?.parse::<usize>().ok()?.checked_sub(1)
    }

    fn is_needed(&self) -> bool {
        self.column.is_required || self.choice.is_some()
    }

    fn missing(&self, names: &[impl AsRef<str>]) -> anyhow::Error {
        let shown = |name: &str| format!("{:?}", name.chars().take(30).collect::<String>());
        let names = names.iter().map(AsRef::as_ref).filter(|name| !name.is_empty());
        let names = names.take(20).map(shown).collect::<Vec<_>>().join(", ");
        let role = self.column.role;
        match self.choice {
            Some(choice) => anyhow::anyhow!("it has no column {choice:?}, only {names}"),
            None => anyhow::anyhow!("which of {names} holds the {role}? Say so with --column {role}=NAME"),
        }
    }
}

/// Names match whatever their case, spaces and punctuation.
fn key(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn words(text: &str) -> usize {
    text.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count()
}

/// The column that has more words than rows, unlike one of labels, and twice the words of any other.
fn wordiest(words: &[usize], rows: usize) -> Option<usize> {
    let (best, &most) = words.iter().enumerate().max_by_key(|(_, count)| **count)?;
    let stands_out = words.iter().enumerate().all(|(other, count)| other == best || count * 2 <= most);
    (most > rows && stands_out).then_some(best)
}
