//! The one reader of users' data: text lines, CSV, TSV, JSON Lines and JSON, as people save them.
//! Knows nothing of what the columns mean.

mod columns;
mod delimited;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod json;
mod layout;
mod python;
mod table;
#[cfg(test)]
mod tests;

use std::cell::OnceCell;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

pub use self::columns::Column;
use self::columns::Wanted;
use self::table::cell;
pub use self::table::{Place, Row, Table};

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

/// It can be read more than once, for other columns.
pub struct File {
    /// `-` is standard input.
    pub path: PathBuf,
    pub options: Options,
    /// A stream gives its bytes only once.
    streamed: OnceCell<Vec<u8>>,
}

impl File {
    pub fn new(path: &Path, options: Options) -> Self {
        Self { path: path.into(), options, streamed: OnceCell::new() }
    }

    pub fn read(&self, columns: &[Column]) -> Result<Table> {
        let extension = self.path.extension().and_then(|extension| extension.to_str()).unwrap_or_default();
        let table =
            self.bytes().and_then(|bytes| parse(bytes, &extension.to_lowercase(), &self.options, columns));
        table.with_context(|| format!("cannot read {}", self.path.display()))
    }

    fn bytes(&self) -> Result<Vec<u8>> {
        if let Some(bytes) = self.streamed.get() {
            return Ok(bytes.clone());
        }
        let bytes = read_bytes(&self.path)?;
        Ok(if self.path.is_file() { bytes } else { self.streamed.get_or_init(|| bytes).clone() })
    }
}

/// A table that is part of the program.
pub fn built_in(tsv: &str, columns: &[Column]) -> Table {
    parse(tsv.into(), "tsv", &Options::default(), columns).expect("the built-in tables are valid")
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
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
        Format::Json => json::read(&python::as_json(&text), &wanted)?,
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
