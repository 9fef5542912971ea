//! Translates tables of `call = result`.

use std::ops::Range;

use super::blocks::{self, Example};
use super::grids::{self, GridRow};
use super::inputs::Pairs;
use super::maker::Maker;
use super::rows::{coverage, outcome, own_arguments, typed};
use super::scan::{after, sets_condition};
use crate::javadoc::java::{Formula, Place, Section, SpanKind, shown_lines};
use crate::javadoc::oracle::{Checked, Claim, Condition, Reason, Value};
use crate::javadoc::translate::claims::said::Said;
use crate::javadoc::translate::ground::reading::Scope;
use crate::javadoc::translate::language::List;

/// A longer table is read no further, since each row with a wildcard names all the others.
const MOST_ROWS: usize = 200;

struct Row {
    text: String,
    place: Place,
    arguments: Checked<Vec<Option<Value>>>,
    result: String,
}

/// The examples of the section's tables and blocks of code, and the spans of the tables that are in HTML.
pub fn translate(scope: &Scope, section: &Section) -> (Vec<Example>, Vec<Range<usize>>) {
    let (checker, lexicon) = (scope.checker(section), &scope.language.lexicon);
    let maker = Maker { symbols: scope.symbols, lexicon, class: &scope.member.class };
    let (mut rows, mut samples, mut tabled) = (Vec::new(), Vec::new(), Vec::new());
    for (index, span) in section.spans.iter().enumerate().filter(|own| own.1.kind == SpanKind::Preformatted) {
        let before = rows.len();
        for (number, text) in shown_lines(&span.text).iter().enumerate() {
            let place = Place { line: span.place.line + number as u32, ..span.place.clone() };
            rows.extend(split(text.trim(), scope).map(|(arguments, result)| Row {
                text: text.trim().into(),
                place,
                arguments: typed(&checker, &arguments),
                result: result.into(),
            }));
        }
        // A sample makes its own objects, so it is run only where it was written.
        if rows.len() == before && section.inherited_from.is_none() && scope.forks.is_straight() {
            samples.extend(blocks::translate(maker, &section.spans, index, &|input, note| {
                Pairs { scope, section }.example(&[input], note)
            }));
        }
    }
    if scope.member.modifiers.is_static {
        for grid in grids::find(scope.member, &section.spans, lexicon) {
            if sets_condition(&blocks::lead_in(&section.spans[..grid.spans.start]), lexicon) {
                continue;
            }
            tabled.push(grid.spans);
            rows.extend(grid.rows.into_iter().map(|GridRow { place, mut cells, arguments }| Row {
                text: cells.join(" | "),
                place,
                arguments: typed(&checker, &arguments),
                result: cells.pop().unwrap_or_default(),
            }));
        }
    }
    rows.truncate(MOST_ROWS);
    let covered: Vec<_> = rows
        .iter()
        .map(|row| row.arguments.clone().and_then(|arguments| coverage(&checker, &arguments)))
        .collect();
    let translated = rows.iter().enumerate().map(|(index, row)| {
        let claim = || {
            let (arguments, own) = (row.arguments.clone()?, covered[index].clone()?);
            // Alone among variable arguments, `*` is one of them and not the array.
            if covered[..index].contains(&covered[index]) || (scope.member.is_varargs && arguments == [None])
            {
                return Err(Reason::Ambiguous);
            }
            let others = covered
                .iter()
                .flatten()
                .filter(|other| arguments.contains(&None) && **other != own && !other.excludes(&own));
            // A narrower row is an exception to this one; this one is an exception to a wider.
            let others = others.filter(|other| {
                !other.conjuncts().iter().all(|part| own.conjuncts().contains(part))
                    && **other != Condition::TRUE
            });
            let guard =
                Condition::and([own.clone()].into_iter().chain(others.map(Condition::not_true))).simplified();
            Ok(Claim::Example {
                outcome: outcome(&checker, &row.result, &scope.language.lexicon)?,
                arguments,
                guard,
            })
        };
        let said = claim().map(Said::of).unwrap_or_else(|reason| {
            let is_java = reason != Reason::Ambiguous && section.inherited_from.is_none();
            is_java.then(|| blocks::row(maker, &row.text)).flatten().unwrap_or(Said::lost(reason))
        });
        (row.text.split_whitespace().collect::<Vec<_>>().join(" "), row.place.clone(), said)
    });
    (translated.chain(samples).collect(), tabled)
}

/// The arguments and the result's text, if the line is a call of this member and then `=`.
fn split<'a>(line: &'a str, scope: &Scope) -> Option<(Vec<Formula>, &'a str)> {
    let lexicon = &scope.language.lexicon;
    line.match_indices(')').take(20).find_map(|(at, _)| {
        // A row that was copied from a test may keep the end of its assertion.
        let rest = line[at + 1..].trim_start_matches([' ', '\t', ';', ')']);
        let result = after(List::TableArrow, rest, lexicon)
            .or_else(|| after(List::TableThrows, rest, lexicon).map(|_| rest))?;
        Some((own_arguments(&line[..=at], scope)?, result.trim().trim_end_matches(';')))
    })
}
