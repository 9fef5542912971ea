//! Finds the HTML tables that have a column for each parameter, and a last one for the result.

use std::ops::Range;

use crate::javadoc::java::{Formula, Member, Place, Span, SpanKind};
use crate::javadoc::translate::language::{Lexicon, List};

pub struct Grid {
    /// Those of the section that it takes up.
    pub spans: Range<usize>,
    pub rows: Vec<GridRow>,
}

pub struct GridRow {
    pub place: Place,
    pub cells: Vec<String>,
    pub arguments: Vec<Formula>,
}

/// A comment's spans do not tell a cell from a paragraph, so a table is known by its heading and ends with the first
/// row whose inputs are not Java.
pub fn find(member: &Member, spans: &[Span], lexicon: &Lexicon) -> Vec<Grid> {
    let width = member.parameters.len() + 1;
    let is_last_heading = |span: &Span| {
        span.text.len() < 12 && lexicon.has(List::TableResult, &span.text.trim().to_lowercase())
    };
    if width == 1 || !spans.iter().any(is_last_heading) {
        return Vec::new();
    }
    let (mut cells, mut start) = (Vec::new(), 0);
    for cell in spans.split(|span| span.kind == SpanKind::Break) {
        let text: String = cell.iter().map(|span| &*span.text).collect();
        cells.push((start..start + cell.len(), text.trim().to_owned()));
        start += cell.len() + 1;
    }
    let is_heading = |heading: &[(Range<usize>, String)]| {
        let fits = |(position, (_, name)): (usize, &(_, String))| {
            let named = member.parameters.iter().position(|own| own.name.eq_ignore_ascii_case(name));
            name.starts_with(char::is_alphabetic)
                && name.split(' ').count() <= 2
                && named.is_none_or(|at| at == position)
        };
        lexicon.has(List::TableResult, &heading[width - 1].1.to_lowercase())
            && heading.iter().enumerate().all(fits)
    };
    let row = |row: &[(Range<usize>, String)]| {
        let argument = |(_, text): &(_, String)| match lexicon.has(List::TableEither, text) {
            true => Some(Formula::Wildcard),
            false => Formula::parse(text),
        };
        Some(GridRow {
            arguments: row[..width - 1].iter().map(argument).collect::<Option<_>>()?,
            place: spans.get(row[0].0.start)?.place.clone(),
            cells: row.iter().map(|cell| cell.1.clone()).collect(),
        })
    };
    let grid = |(at, heading): (usize, &[(Range<usize>, String)])| {
        let rows: Vec<_> = cells[at + width..].chunks_exact(width).map_while(row).collect();
        let end = cells[at + width * (rows.len() + 1) - 1].0.end;
        (!rows.is_empty()).then(|| Grid { spans: heading[0].0.start..end, rows })
    };
    cells.windows(width).enumerate().filter(|(_, own)| is_heading(own)).filter_map(grid).collect()
}
