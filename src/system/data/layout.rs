//! Finds a table's separator, its header and the wanted columns.

use std::collections::BTreeMap;

use anyhow::{Result, bail};

use super::columns::{Wanted, key, wordiest, words};
use super::delimited::{Record, split};
use super::table::{Place, Row, Table, cell};

pub const SEPARATORS: [char; 4] = [',', '\t', ';', '|'];
/// How many records the guesses look at.
const SAMPLE: usize = 200;
const MOST_TITLE_ROWS: usize = 30;
/// Names that give a header away, though they are not wanted.
const USUAL_NAMES: [&str; 8] = ["id", "idx", "index", "label", "labels", "sentiment", "split", "category"];

/// Whether a file whose name says nothing is a table. Commas alone do not tell: sentences have them.
pub fn is_table(text: &str, wanted: &[Wanted]) -> bool {
    let needs_columns = wanted[0].choice.is_some() || wanted[1..].iter().any(Wanted::is_needed);
    SEPARATORS.iter().any(|&separator| {
        let records = sample(text, separator);
        has_wide_header(&records, wanted) || (needs_columns || separator == '\t') && is_even(&records)
    })
}

/// The separators are in order of liking.
pub fn read(text: &str, separators: &[char], wanted: &[Wanted]) -> Result<Table> {
    // Excel's way to name the separator.
    let hint = text.lines().next().and_then(|line| line.trim_matches('"').strip_prefix("sep=")?.parse().ok());
    let samples: Vec<_> = separators.iter().map(|&separator| (separator, sample(text, separator))).collect();
    let first = |test: &dyn Fn(&[Record]) -> bool| samples.iter().find(|own| test(&own.1)).map(|own| own.0);
    let is_one_column = named_header(&sample(text, '\n'), wanted).is_some();
    let separator = hint
        .or_else(|| first(&|records| has_wide_header(records, wanted)))
        .or_else(|| first(&is_even).filter(|_| !is_one_column))
        .unwrap_or('\n');
    let mut records = split(text, separator, usize::MAX)?;
    if hint.is_some() {
        records.remove(0);
    }
    arrange(records, wanted, Place::Line)
}

/// A broken quote is reported once the separator is known, and must not hide it.
fn sample(text: &str, separator: char) -> Vec<Record> {
    let unquoted = || text.lines().take(SAMPLE).collect::<Vec<_>>().join("\n").replace('"', "");
    split(text, separator, SAMPLE).or_else(|_| split(&unquoted(), separator, SAMPLE)).unwrap_or_default()
}

fn has_wide_header(records: &[Record], wanted: &[Wanted]) -> bool {
    let Some(at) = named_header(records, wanted) else { return false };
    let (header, rows) = (&records[at], records[at + 1..].iter().filter(|row| row.filled() > 0));
    // "Review, and then decide." is a sentence.
    let is_prose = header.fields.iter().any(|name| name.starts_with(' ') && words(name) > 2);
    let wide = rows.clone().filter(|row| row.fields.len() > 1).count();
    header.fields.len() > 1 && !is_prose && wide * 2 >= rows.count()
}

/// Whether nearly all records under the titles have the same number of fields, and more than one.
fn is_even(records: &[Record]) -> bool {
    let width = |record: &Record| if is_sentence(record) { 1 } else { record.fields.len() };
    let widths: Vec<_> = records.iter().filter(|record| record.filled() > 0).map(width).collect();
    let (titles, rows) = widths.split_at(widths.iter().take_while(|&&width| width == 1).count());
    let (width, count) = commonest(rows.iter().copied());
    width > 1 && count * 10 >= rows.len() * 9 && titles.len() * 2 <= rows.len()
}

/// Whether it is one sentence, cut at its own commas.
fn is_sentence(record: &Record) -> bool {
    let [first, rest @ ..] = &record.fields[..] else { return false };
    let is_ended = rest.last().is_some_and(|last| last.ends_with(['.', '!', '?']));
    let goes_on = |field: &String| field.starts_with(' ') && !field.contains('\n');
    is_ended && words(first) > 0 && rest.iter().all(goes_on)
}

/// With how often it occurs.
fn commonest(widths: impl Iterator<Item = usize>) -> (usize, usize) {
    let mut counts = BTreeMap::<_, usize>::new();
    widths.for_each(|width| *counts.entry(width).or_default() += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).unwrap_or_default()
}

/// The record that names a wanted column, under nothing but titles.
fn named_header(records: &[Record], wanted: &[Wanted]) -> Option<usize> {
    let names_one = |record: &Record| {
        let mut needed = wanted.iter().filter(|wanted| wanted.is_needed() && wanted.number().is_none());
        needed.any(|wanted| wanted.find(&record.fields).is_some())
    };
    (0..records.len().min(MOST_TITLE_ROWS)).find(|&at| {
        let is_title = |above: &Record| above.filled() < records[at].filled() || is_remark(above);
        let is_set_apart = at > 0 && at <= 5 && records[at - 1].filled() == 0;
        names_one(&records[at]) && (is_set_apart || records[..at].iter().all(is_title))
    })
}

fn is_remark(record: &Record) -> bool {
    record.fields[0].starts_with("# ")
}

/// Whether the first record names the columns, though none of them by a wanted name.
fn opens_with_header(records: &[&Record], wanted: &[Wanted]) -> bool {
    let [first, rows @ ..] = records else { return false };
    let is_number = |field: &str| field.trim().parse::<f64>().is_ok();
    let is_name =
        |field: &String| words(field) <= 3 && !is_number(field) && !field.ends_with(['.', '!', '?']);
    let tells = |(at, name): (usize, &String)| {
        let below = || rows.iter().filter_map(|row| row.fields.get(at)).filter(|own| !own.trim().is_empty());
        let is_usual = USUAL_NAMES.contains(&&*key(name))
            || wanted.iter().any(|wanted| wanted.column.names.iter().any(|own| key(own) == key(name)));
        let heads_numbers = below().count() > 0 && below().all(|field| is_number(field));
        let heads_prose = words(name) == 1 && below().all(|field| words(field) > 2);
        !name.is_empty() && !rows.is_empty() && (is_usual || heads_numbers || heads_prose)
    };
    first.fields.iter().all(is_name) && first.fields.iter().enumerate().any(tells)
}

pub fn arrange(records: Vec<Record>, wanted: &[Wanted], place: fn(usize) -> Place) -> Result<Table> {
    let mut table = Table::default();
    let filled: Vec<_> = records.iter().filter(|record| record.filled() > 0).take(SAMPLE).collect();
    let header = named_header(&records, wanted).map(|at| &records[at]).or_else(|| {
        let below_titles = filled.iter().position(|record| record.filled() > 1).unwrap_or(0);
        opens_with_header(&filled[below_titles..], wanted).then(|| filled[below_titles])
    });
    let header_line = header.map_or(0, |header| header.line);
    if filled.first().is_some_and(|first| first.line < header_line) {
        table.notes.push(format!("the header is at {}; what is above it was left out", place(header_line)));
    }
    let rows: Vec<_> = filled.iter().filter(|row| row.line > header_line).copied().collect();
    let positions = positions(header, &rows, wanted, &mut table.notes)?;
    let usual = commonest(rows.iter().map(|row| row.fields.len())).0;
    let width = header.map_or(usual, |header| header.fields.len());

    for record in records.iter().filter(|record| record.line > header_line) {
        let place = place(record.line);
        if record.filled() == 0 {
            table.blank.push(place);
        } else if record.width() > width {
            let own = record.width();
            bail!("{place} has {own} fields, and the table {width}; quote a text that holds the separator");
        } else if header.is_some_and(|header| header.filled() > 1 && header.fields == record.fields) {
            table.notes.push(format!("{place} repeats the header, and was left out"));
        } else {
            let field = |at: &Option<usize>| cell(record.fields.get((*at)?)?);
            table.rows.push(Row { place, cells: positions.iter().map(field).collect() });
        }
    }
    Ok(table)
}

fn positions(
    header: Option<&Record>,
    rows: &[&Record],
    wanted: &[Wanted],
    notes: &mut Vec<String>,
) -> Result<Vec<Option<usize>>> {
    let width = header.iter().chain(rows).map(|record| record.width()).max().unwrap_or(0);
    let numbers = || (1..=width).map(|number| number.to_string()).collect();
    let names: Vec<String> = header.map_or_else(numbers, |header| header.fields.clone());
    let is_chosen = wanted.iter().any(|wanted| wanted.choice.is_some());
    let mut positions = Vec::new();
    for (index, own) in wanted.iter().enumerate() {
        let mut position = own.find(&names).or(own.number().filter(|&at| at < width));
        if position.is_none() && own.may_be_guessed() {
            if index == 0 && width == 1 {
                position = Some(0);
            } else if wanted.len() == 1 {
                let count =
                    |at: usize| rows.iter().filter_map(|row| row.fields.get(at)).map(|own| words(own)).sum();
                position = wordiest(&(0..width).map(count).collect::<Vec<_>>(), rows.len());
            } else if header.is_none() && !is_chosen {
                position = Some(index).filter(|&at| at < width);
            }
            if let Some(at) =
                position.filter(|&at: &usize| at < names.len() && (width > 1 || header.is_some()))
            {
                let (name, role) = (names[at].trim(), own.column.role);
                notes.push(format!("column {name} was taken for the {role}; --column chooses another"));
            }
        }
        if position.is_none() && own.is_needed() {
            return Err(own.missing(&names));
        }
        positions.push(position);
    }
    Ok(positions)
}
