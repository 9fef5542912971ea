//! Splits text into records and fields. Knows nothing of headers.
//!
//! A CSV library would skip empty lines unseen, and let one stray quote swallow the rows after it.

use anyhow::{Result, bail};

#[derive(Debug, PartialEq, Eq)]
pub struct Record {
    /// Where it starts.
    pub line: usize,
    pub fields: Vec<String>,
}

impl Record {
    pub fn filled(&self) -> usize {
        self.fields.iter().filter(|field| !field.trim().is_empty()).count()
    }

    /// Without the empty fields at the end.
    pub fn width(&self) -> usize {
        self.fields.iter().rposition(|field| !field.trim().is_empty()).map_or(0, |last| last + 1)
    }
}

/// The first `most` records. With `\n` as the separator, each has one field.
pub fn split(text: &str, separator: char, most: usize) -> Result<Vec<Record>> {
    let quoted = with_quotes(text, separator, most);
    if separator != '\t' {
        return quoted.map(|(records, _)| records);
    }
    // Most TSV knows no quoting. A writer that does leaves no stray quote, and no line that is a whole row.
    let spans_rows = |field: &String| field.contains('\n') && field.contains('\t');
    Ok(match quoted {
        Ok((records, false)) if !records.iter().flat_map(|record| &record.fields).any(spans_rows) => records,
        _ => {
            let record = |(text, line): (&str, _)| Record {
                line,
                fields: text.split(separator).map(String::from).collect(),
            };
            text.lines().zip(1..).take(most).map(record).collect()
        }
    })
}

/// Also says whether a quote stood where RFC 4180 allows none.
fn with_quotes(text: &str, separator: char, most: usize) -> Result<(Vec<Record>, bool)> {
    let (mut records, mut has_stray_quote) = (Vec::new(), false);
    let (mut rest, mut line) = (text, 1);
    while !rest.is_empty() && records.len() < most {
        let mut record = Record { line, fields: Vec::new() };
        loop {
            let opened = rest.trim_start_matches(' ').strip_prefix('"');
            if let Some((field, after)) = opened.and_then(|inside| closed(inside, separator)) {
                line += field.matches('\n').count();
                record.fields.push(field);
                rest = after;
            } else {
                let is_closed = |inside: &str| inside.lines().next().is_some_and(|own| own.contains('"'));
                if separator != '\n' && opened.is_some_and(|inside| !is_closed(inside)) {
                    bail!("the quote that opens on line {line} is not closed; close it, or double it");
                }
                let (field, after) = rest.split_at(rest.find([separator, '\n']).unwrap_or(rest.len()));
                has_stray_quote |= field.contains('"');
                record.fields.push(field.to_owned());
                rest = after;
            }
            let end = rest.chars().next();
            rest = &rest[end.map_or(0, char::len_utf8)..];
            if end.is_none_or(|end| end == '\n') {
                break;
            }
        }
        records.push(record);
        line += 1;
    }
    Ok((records, has_stray_quote))
}

/// The field that `inside` starts with and what follows it, if a quote closes it at a field's end.
fn closed(inside: &str, separator: char) -> Option<(String, &str)> {
    let mut field = String::new();
    let mut rest = inside;
    loop {
        let (part, after) = rest.split_once('"')?;
        let beyond = after.trim_start_matches(' ');
        let is_at_end = beyond.is_empty() || beyond.starts_with([separator, '\n']);
        // Some writers escape a quote with a backslash.
        let is_escaped = part.ends_with('\\');
        if is_escaped
            && after.strip_prefix('"').map_or(!is_at_end, |next| next.starts_with([separator, '\n']))
        {
            field += &part[..part.len() - 1];
            rest = after;
        } else if let Some(after) = after.strip_prefix('"') {
            field += part;
            rest = after;
        } else {
            return is_at_end.then(|| (field + part, beyond));
        }
        field.push('"');
    }
}
