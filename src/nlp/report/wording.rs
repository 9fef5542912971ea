//! The phrases and figures that every format shares.

use indicatif::HumanCount;

use crate::nlp::gate::interval::Interval;
use crate::nlp::gate::ruling::Shift;
use crate::nlp::{Cell, Relation, Role, Skips, Violation};
use crate::system::data::Place;
use crate::system::wording;

const MOST_PLACES: usize = 10;

pub fn counted(count: u64, noun: &str) -> String {
    wording::counted(HumanCount(count), noun)
}

/// A share that is not zero never reads as zero.
pub fn percent(share: f64) -> String {
    match share * 100.0 {
        percent if percent > 0.0 && percent < 0.01 => "<0.01%".into(),
        percent => format!("{percent:.2}%"),
    }
}

pub fn cell(cell: &Cell) -> String {
    match cell {
        Cell::Text(text) => text.clone(),
        Cell::Count(count) => HumanCount(*count).to_string(),
        Cell::Number(number) | Cell::Share(number) if !number.is_finite() => "–".into(),
        Cell::Number(number) => format!("{number:.3}"),
        Cell::Share(share) => percent(*share),
    }
}

/// A rate of zero would say that something held, where nothing had to.
pub fn is_bare_measure(relation: &Relation) -> bool {
    relation.role == Role::Measure && relation.violations == 0
}

pub fn outcome(relation: &Relation) -> String {
    let mut text = match (&relation.not_run, relation.rate()) {
        (Some(reason), _) => return format!("not run, as {reason}"),
        (None, None) => "no applicable test".to_owned(),
        (None, Some(_)) if is_bare_measure(relation) => {
            format!("{}, for measuring only", counted(relation.tests, "comparison"))
        }
        (None, Some(rate)) => {
            let (violations, tests) = (HumanCount(relation.violations), counted(relation.tests, "test"));
            format!("{violations} of {tests} violated ({})", percent(rate))
        }
    };
    if let Some(interval) = &relation.ruling.interval {
        text += &format!(", {}", between(interval, percent));
    }
    for (count, noun) in
        [(relation.ties, "tie"), (relation.abstentions, "abstention"), (relation.refusals, "refusal")]
    {
        if count > 0 {
            text += &format!("; {}", counted(count, noun));
        }
    }
    if relation.undecided > 0 {
        text += &format!("; {} undecided", HumanCount(relation.undecided));
    }
    text
}

fn between(interval: &Interval, written: impl Fn(f64) -> String) -> String {
    format!(
        "{:.0}% interval {} to {}",
        100.0 * interval.confidence,
        written(interval.low),
        written(interval.high)
    )
}

pub fn shift(shift: &Shift, reference: &str) -> String {
    let Shift { rate, rise, interval, worse, better, unshared } = *shift;
    let points = |share: f64| format!("{:+.2}", 100.0 * share);
    if (worse, better, unshared, rise) == (0, 0, 0, 0.0) {
        return format!("the same as {reference}");
    }
    let chance =
        if interval.low <= 0.0 && interval.high >= 0.0 && rise != 0.0 { ", so it may be chance" } else { "" };
    let (inputs, unshared) =
        (counted(worse as u64, "input"), Some(unshared as u64).filter(|&count| count > 0));
    format!(
        "{} points from the {} of {reference}, {}{chance}; worse on {inputs}, better on {}{}",
        points(rise),
        percent(rate),
        between(&interval, points),
        HumanCount(better as u64),
        unshared.map(|count| format!("; {} in one run only", counted(count, "input"))).unwrap_or_default(),
    )
}

/// "lines 3, 7 and 12 more".
pub fn places(places: &[Place]) -> String {
    let Some(first) = places.first() else { return String::new() };
    let noun = if matches!(first, Place::Line(_)) { "line" } else { "item" };
    let numbers = places.iter().take(MOST_PLACES).map(|(Place::Line(at) | Place::Item(at))| at.to_string());
    let list = numbers.collect::<Vec<_>>().join(", ");
    match places.len() {
        1 => format!("{noun} {list}"),
        ..=MOST_PLACES => format!("{noun}s {list}"),
        all => format!("{noun}s {list} and {} more", HumanCount((all - MOST_PLACES) as u64)),
    }
}

pub fn skips(skips: &Skips) -> Vec<String> {
    let line = |(reason, all): (&str, &[Place])| {
        format!("{} skipped, as {reason}: {}", HumanCount(all.len() as u64), places(all))
    };
    skips.iter().map(line).collect()
}

/// The places, then a line for each step and its note.
pub fn chain(violation: &Violation) -> Vec<String> {
    let width = violation.steps.iter().map(|step| step.label.chars().count()).max().unwrap_or(0);
    let mut lines = vec![places(&violation.places)];
    for step in &violation.steps {
        let note = step.note.as_ref().map(|note| format!("  -> {note}")).unwrap_or_default();
        lines.push(format!("  {:width$}  {}{note}", step.label, step.text));
    }
    lines
}
