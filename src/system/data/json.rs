//! JSON and JSON Lines. A row is an object with the first column, and inherits its ancestors' fields.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use serde_json::{Map, Value};

use super::columns::{Wanted, key, wordiest, words};
use super::delimited::Record;
use super::table::{Cell, Place, Row, Table, cell};
use super::{layout, python};

/// Whether a file whose name does not say so holds JSON.
pub fn opens(text: &str) -> bool {
    let text = text.trim_start();
    let is_json = |text: &str| serde_json::from_str::<Value>(&python::as_json(text)).is_ok();
    text.starts_with(['{', '[']) && (text.lines().next().is_some_and(is_json) || is_json(text))
}

pub fn read(text: &str, wanted: &[Wanted]) -> Result<Table> {
    let mut table = Table::default();
    let (mut values, has_lines) = parse(text, &mut table.blank)?;
    if let [(_, whole)] = &mut values[..]
        && let Some(items) = items(whole, &wanted[0])
    {
        values = items.into_iter().zip(1..).map(|(value, item)| (item, value)).collect();
        return arrange(values, Place::Item, wanted, Table::default());
    }
    arrange(values, if has_lines { Place::Line } else { Place::Item }, wanted, table)
}

/// The values with their numbers, and whether those are lines.
fn parse(text: &str, blank: &mut Vec<Place>) -> Result<(Vec<(usize, Value)>, bool)> {
    let line = |line: &str| serde_json::from_str::<Value>(line.trim().trim_start_matches('\u{FEFF}'));
    if text.trim_start().lines().next().is_none_or(|first| line(first).is_err()) {
        let values = serde_json::Deserializer::from_str(text).into_iter().zip(1..);
        let values: serde_json::Result<_> = values.map(|(value, item)| Ok((item, value?))).collect();
        return Ok((values.map_err(|error| anyhow!("it is not JSON: {error}"))?, false));
    }
    let mut values = Vec::new();
    for (text, number) in text.lines().zip(1..) {
        if text.trim().is_empty() {
            blank.push(Place::Line(number));
            continue;
        }
        let broken = |error: serde_json::Error| {
            let error = error.to_string().replace(" at line 1 column", " at column");
            anyhow!("line {number} is not JSON: {error}; mend it or remove it")
        };
        values.push((number, line(text).map_err(broken)?));
    }
    Ok((values, true))
}

/// The items of a list, or of an object of columns as pandas and `datasets` write them.
fn items(whole: &mut Value, first: &Wanted) -> Option<Vec<Value>> {
    let columns = match whole {
        Value::Array(items) => return Some(std::mem::take(items)),
        Value::Object(columns) => columns,
        _ => return None,
    };
    let indexed = |column: &Value| -> Option<Vec<(usize, Value)>> {
        match column {
            Value::Array(cells) => Some(cells.iter().cloned().enumerate().collect()),
            _ => {
                column.as_object()?.iter().map(|(at, cell)| Some((at.parse().ok()?, cell.clone()))).collect()
            }
        }
    };
    let leading = columns.values().nth(first.find(&columns.keys().collect::<Vec<_>>())?)?;
    indexed(leading).filter(|cells| cells.iter().all(|(_, cell)| !cell.is_object()))?;
    let mut rows = BTreeMap::<_, Map<_, _>>::new();
    for (name, column) in columns.iter() {
        for (at, cell) in indexed(column).unwrap_or_default() {
            rows.entry(at).or_default().insert(name.clone(), cell);
        }
    }
    Some(rows.into_values().map(Value::Object).collect())
}

fn arrange(
    values: Vec<(usize, Value)>,
    place: fn(usize) -> Place,
    wanted: &[Wanted],
    mut table: Table,
) -> Result<Table> {
    if let Some(records) = values.iter().map(record).collect::<Option<Vec<_>>>().filter(|all| !all.is_empty())
    {
        let arranged = layout::arrange(records, wanted, place)?;
        return Ok(Table { blank: [table.blank, arranged.blank].concat(), ..arranged });
    }
    let keys = keys(&values, wanted, &mut table.notes)?;
    let mut is_nested = false;
    for (number, value) in &values {
        let mut found = Vec::new();
        gather(value, &keys, &vec![None; keys.len()], &mut found);
        if found.is_empty() {
            found.push(vec![value.as_str().and_then(cell)]);
        }
        is_nested |= found.len() > 1;
        table.rows.extend(found.into_iter().map(|cells| Row { place: place(*number), cells }));
    }
    if is_nested && (values.len() == 1 || matches!(place(1), Place::Item(_))) {
        table.rows.iter_mut().zip(1..).for_each(|(row, item)| row.place = Place::Item(item));
    }
    Ok(table)
}

/// A list of plain values is a row of a table.
fn record((line, value): &(usize, Value)) -> Option<Record> {
    let field = |value: &Value| match value {
        Value::Array(_) | Value::Object(_) => None,
        Value::String(text) => Some(text.clone()),
        Value::Null => Some(String::new()),
        other => Some(other.to_string()),
    };
    let fields: Vec<_> = value.as_array()?.iter().map(field).collect::<Option<_>>()?;
    (!fields.is_empty()).then_some(Record { line: *line, fields })
}

/// The field's name for each wanted column.
fn keys(
    values: &[(usize, Value)],
    wanted: &[Wanted],
    notes: &mut Vec<String>,
) -> Result<Vec<Option<String>>> {
    fn count<'a>(value: &'a Value, name: Option<&'a str>, counts: &mut BTreeMap<&'a str, usize>) {
        if let Some(name) = name {
            *counts.entry(name).or_default() += value.as_str().map_or(0, words);
        }
        match value {
            Value::Object(fields) => fields.iter().for_each(|(name, own)| count(own, Some(name), counts)),
            Value::Array(items) => items.iter().for_each(|item| count(item, name, counts)),
            _ => {}
        }
    }
    let mut counts = BTreeMap::new();
    values.iter().for_each(|(_, value)| count(value, None, &mut counts));
    let (names, counts): (Vec<_>, Vec<_>) = counts.into_iter().unzip();
    let mut keys = Vec::new();
    for (index, own) in wanted.iter().enumerate() {
        let mut position = own.find(&names);
        if position.is_none() && own.may_be_guessed() && wanted.len() == 1 {
            position = wordiest(&counts, values.len());
            let note = |at: usize| {
                format!("field {} was taken for the {}; --column chooses another", names[at], own.column.role)
            };
            notes.extend(position.map(note));
        }
        if position.is_none() && own.is_needed() && !(names.is_empty() && index == 0) {
            return Err(own.missing(&names));
        }
        keys.push(position.map(|at| names[at].to_owned()));
    }
    Ok(keys)
}

fn field<'a>(value: &'a Value, name: &Option<String>) -> Option<&'a Value> {
    let (fields, name) = (value.as_object()?, name.as_ref()?);
    fields.get(name).or_else(|| fields.iter().find(|(own, _)| key(own) == key(name)).map(|(_, own)| own))
}

fn gather(value: &Value, keys: &[Option<String>], inherited: &[Cell], rows: &mut Vec<Vec<Cell>>) {
    let cells = |object: &Value| -> Vec<Cell> {
        let own = |(name, inherited): (_, &Cell)| match field(object, name) {
            None => inherited.clone(),
            Some(Value::Null) => None,
            Some(plain @ (Value::Bool(_) | Value::Number(_))) => cell(&plain.to_string()),
            Some(other) => Some(Arc::new(other.clone())),
        };
        keys.iter().zip(inherited).map(own).collect()
    };
    match value {
        Value::Object(fields) => {
            let mut cells = cells(value);
            match field(value, &keys[0]) {
                Some(Value::Array(texts)) if keys.len() == 1 && texts.iter().all(Value::is_string) => {
                    rows.extend(texts.iter().map(|text| vec![text.as_str().and_then(cell)]))
                }
                None | Some(Value::Object(_)) => {
                    cells[0] = None;
                    fields.values().for_each(|own| gather(own, keys, &cells, rows))
                }
                Some(_) => rows.push(cells),
            }
        }
        Value::Array(items) => {
            let holds_rows = items.iter().any(|item| field(item, &keys[0]).is_some());
            for item in items {
                let before = rows.len();
                gather(item, keys, inherited, rows);
                // A row that lacks the field is to be counted, not lost.
                if holds_rows && rows.len() == before {
                    rows.push(cells(item));
                }
            }
        }
        _ => {}
    }
}
