//! Judges a model that finds named entities. Each must cover the same words, wherever a change has moved them.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::Result;
use serde_json::{Value, json};
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::figures;
use super::judge::{Case, Judge, Stability};
use crate::models::{Entity, Model, Outcome};
use crate::nlp::Relation;
use crate::nlp::trials::{Asked, Trial};

pub struct Entities;

/// The entities of a text, each with its own letters.
type Found = Vec<(Entity, String)>;

/// An entity's first and last word among the stretches that two texts share, and its label.
type Anchored<'a> = (usize, usize, &'a str);

/// A tagger's pieces, "B-PER" and "I-PER", as whole entities.
fn joined(mut pieces: Vec<Entity>, text: &str) -> Found {
    pieces.sort_by_key(|piece| (piece.span.start, piece.span.end));
    let mut entities: Vec<Entity> = Vec::new();
    for Entity { span, label } in pieces.into_iter().filter(|piece| piece.label != "O") {
        let (part, label) = match label.split_once('-') {
            Some((part @ ("B" | "I" | "E" | "L" | "S" | "U"), label)) => (part, label),
            _ => ("B", label.as_str()),
        };
        let goes_on = |last: &&mut Entity| {
            let gap = text.get(last.span.end..span.start).filter(|_| last.label == label);
            gap.is_some_and(|gap| gap.is_empty() || gap.trim().is_empty() && matches!(part, "I" | "E" | "L"))
        };
        match entities.last_mut().filter(goes_on) {
            Some(last) => last.span.end = span.end,
            None => entities.push(Entity { span, label: label.into() }),
        }
    }
    entities.into_iter().map(|entity| (entity.clone(), text[entity.span].to_owned())).collect()
}

/// The runs of letters and digits. So the marks at an entity's edge, and how a word is cut into tokens, do not count.
fn words(text: &str) -> (Vec<Range<usize>>, Vec<String>) {
    let start = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|word| (start(word)..start(word) + word.len(), word.to_lowercase())).unzip()
}

/// The bytes in each text of what they share: a word, or the words that a change put in each other's place.
fn stretches(old: &str, new: &str) -> Vec<[Range<usize>; 2]> {
    let ((old_spans, old), (new_spans, new)) = (words(old), words(new));
    let mut stretches = Vec::new();
    for step in capture_diff_slices(Algorithm::Myers, &old, &new) {
        let (olds, news) = (&old_spans[step.old_range()], &new_spans[step.new_range()]);
        if olds.len() == news.len() {
            stretches.extend(olds.iter().zip(news).map(|(old, new)| [old.clone(), new.clone()]));
        } else if step.tag() == DiffTag::Replace {
            stretches.push([olds, news].map(|spans| spans[0].start..spans[spans.len() - 1].end));
        }
    }
    stretches
}

/// The entities before and after. One that lies wholly in added or removed words is left out.
fn anchored<'a>(trial: &'a Trial<Found>) -> [BTreeSet<Anchored<'a>>; 2] {
    let stretches = stretches(&trial.input.text, &trial.changed().0);
    [(0, &*trial.before), (1, &trial.after)].map(|(side, found)| {
        let anchor = |(Entity { span, label }, _): &'a (Entity, String)| {
            let first = stretches.partition_point(|own| own[side].end <= span.start);
            let end = stretches.partition_point(|own| own[side].start < span.end);
            (first < end).then(|| (first, end - 1, label.as_str()))
        };
        found.iter().filter_map(anchor).collect()
    })
}

/// What became of each entity that did not stay.
fn faults(trial: &Trial<Found>) -> Vec<String> {
    let [before, after] = anchored(trial);
    let overlaps = |one: &Anchored, other: &Anchored| one.0 <= other.1 && other.0 <= one.1;
    let fate = |old: &Anchored| match after.iter().find(|new| overlaps(old, new)) {
        None => format!("{} lost", old.2),
        Some(new) if new.2 != old.2 => format!("{} to {}", old.2, new.2),
        Some(_) => format!("{} with other bounds", old.2),
    };
    let gained =
        after.difference(&before).filter(|new| !before.difference(&after).any(|old| overlaps(old, new)));
    before.difference(&after).map(fate).chain(gained.map(|new| format!("{} gained", new.2))).collect()
}

impl Judge for Entities {
    type Reply = Found;

    const REPLY: &'static str = "entities";

    fn ask(&self, model: &Model, asked: &[Asked]) -> Result<Vec<Outcome<Found>>> {
        let texts: Vec<_> = asked.iter().map(|own| own.0.as_str()).collect();
        let found = model.entities(&texts)?.into_iter().zip(texts);
        Ok(found.map(|(pieces, text)| pieces.map(|pieces| joined(pieces, text))).collect())
    }

    fn verdicts(&self, trials: &[Trial<Found>]) -> Result<Vec<Stability>> {
        let verdict = |trial: &Trial<Found>| match anchored(trial) {
            [before, after] if before.is_empty() && after.is_empty() => {
                Stability::Skipped("the model finds no entity")
            }
            // The shorter text is the quicker to check.
            [before, after] => {
                Stability::violated_if(before != after, 1.0 / (1.0 + trial.input.text.len() as f64 / 100.0))
            }
        };
        Ok(trials.iter().map(verdict).collect())
    }

    fn repeats(&self, all: &[(&str, &Found, &Found)]) -> Result<Vec<bool>> {
        Ok(all.iter().map(|(_, one, other)| one == other).collect())
    }

    fn notes(&self, trial: &Trial<Found>) -> [String; 2] {
        [&*trial.before, &trial.after].map(|found| match &found[..] {
            [] => "no entity".into(),
            _ => Vec::from_iter(found.iter().map(|(entity, text)| format!("{} {text}", entity.label)))
                .join("; "),
        })
    }

    fn exported(&self, found: &Found) -> Value {
        found.iter().map(|(entity, text)| json!({"label": entity.label, "text": text})).collect()
    }

    fn illustrate(&self, cases: &[Case<Found>], relation: &mut Relation) {
        let faults =
            cases.iter().filter(|case| case.verdict.is_violated()).flat_map(|case| faults(&case.trial));
        relation.tables.extend(figures::by_kind("what became of the entities", "entity", faults));
    }
}
