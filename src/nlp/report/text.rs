//! The report for a terminal: what needs action first, and the totals last, where the eye is.

use std::io::{self, Write};

use indicatif::HumanCount;

use super::{Conclusion, wording};
use crate::nlp::{Involved, Relation, Tabulation};
use crate::system::terminal::printable;

/// Of an input that is only listed.
const MOST_CHARACTERS: usize = 90;

pub fn write(out: &mut impl Write, conclusion: &Conclusion) -> io::Result<()> {
    let relations = &conclusion.report.relations;
    let mut lines = Vec::new();
    for relation in relations {
        let details = details(relation);
        if !details.is_empty() {
            lines.push(format!("{}: {}", relation.name, relation.about));
            lines.extend(details.iter().map(|line| format!("  {line}")));
            lines.push(String::new());
        }
    }
    if !conclusion.report.involved.is_empty() {
        lines.extend(involved(&conclusion.report.involved).into_iter().chain([String::new()]));
    }
    let width = relations.iter().map(|relation| relation.name.chars().count()).max().unwrap_or(0);
    let status_width = relations.iter().map(|own| conclusion.status(own).word().len()).fold(8, usize::max);
    for relation in relations {
        let status = conclusion.status(relation).word();
        lines.push(format!(
            "{status:status_width$}  {:width$}  {}",
            relation.name,
            wording::outcome(relation)
        ));
        lines.extend(
            conclusion
                .grounds(relation)
                .iter()
                .map(|line| format!("{:status_width$}  {:width$}  {line}", "", "")),
        );
    }
    lines.extend(conclusion.remarks());
    lines.push(conclusion.summary());
    lines
        .iter()
        .try_for_each(|line| writeln!(out, "{}", printable(&line.replace(['\n', '\t'], " ")).trim_end()))
}

pub(super) fn details(relation: &Relation) -> Vec<String> {
    let mut lines: Vec<_> = relation.clearest.iter().flat_map(wording::chain).collect();
    lines.extend(involved(&relation.involved));
    lines.extend(relation.measures.iter().map(|own| format!("{}: {}", own.name, wording::cell(&own.value))));
    lines.extend(relation.tables.iter().flat_map(table));
    lines.extend(wording::skips(&relation.skipped));
    lines
}

fn involved(inputs: &[Involved]) -> Vec<String> {
    let mut lines = Vec::new();
    if !inputs.is_empty() {
        lines.push("most often involved".into());
    }
    for input in inputs {
        let mut text: String = input.text.chars().take(MOST_CHARACTERS).collect();
        if text.len() < input.text.len() {
            text.push('…');
        }
        let (violations, tests) = (HumanCount(input.violations), HumanCount(input.tests));
        lines.push(format!("  {}, in {violations} of {tests}: {text}", input.place));
    }
    lines
}

fn table(table: &Tabulation) -> Vec<String> {
    let cells = table.rows.iter().map(|row| row.iter().map(wording::cell).collect());
    let rows: Vec<Vec<String>> = [table.columns.clone()].into_iter().chain(cells).collect();
    let width = |at| rows.iter().filter_map(|row| row.get(at)).map(|own: &String| own.chars().count()).max();
    let widths: Vec<_> = (0..).map_while(width).collect();
    let line = |row: &Vec<String>| -> String {
        let padded = row.iter().zip(&widths).enumerate().map(|(at, (cell, &width))| match at {
            0 => format!("  {cell:width$}"),
            _ => format!("  {cell:>width$}"),
        });
        padded.collect()
    };
    [table.title.clone()].into_iter().chain(rows.iter().map(line)).collect()
}
