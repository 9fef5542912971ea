//! The one form of every line of JSON Lines. Knows no kind of record.

use std::io::{self, Write};

use serde::Serialize;

pub const SCHEMA: u32 = 1;

#[derive(Serialize)]
struct Record<T> {
    schema: u32,
    record: &'static str,
    #[serde(flatten)]
    content: T,
}

pub fn write_record(out: &mut impl Write, record: &'static str, content: impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, &Record { schema: SCHEMA, record, content })?;
    writeln!(out)
}

/// Without its line break.
pub fn record_line(record: &'static str, content: impl Serialize) -> String {
    serde_json::to_string(&Record { schema: SCHEMA, record, content })
        .expect("a record has only text for keys")
}

/// A line of [`record_line`] with one more field at its end.
pub fn with_field(line: &str, key: &'static str, value: impl Serialize) -> String {
    let value = serde_json::to_string(&value).expect("a record has only text for keys");
    format!(r#"{},"{key}":{value}}}"#, line.strip_suffix('}').unwrap_or(line))
}
