//! Three-way transitivity: if the model relates a to b and b to c, it must relate a to c.

use anyhow::Result;
use serde_json::json;

pub use super::links::Options;
use super::links::{self, Links};
use super::triples::{self, Link, pairs};
use super::vocabulary;
pub use super::vocabulary::COLUMNS;
use super::{Effort, Input, Involved, Measure, Plot, Relation, Report, Step, Violation};
use crate::models::Model;
use crate::system::data::Table;

pub fn test(model: &Model, table: &Table, options: &Options, effort: &Effort) -> Result<Report> {
    let mut report = Report { model: model.name().into(), ..Report::default() };
    let words = vocabulary::choose(table, effort, &mut report)?;
    if words.len() < 3 {
        let relation = Relation::new("transitivity", "It must hold among any three words.");
        report
            .relations
            .push(relation.not_run(format!("it takes three words, and there are {}", words.len())));
        return Ok(report);
    }
    for links in links::predict(model, &words, options, effort, &mut report)? {
        report.relations.push(tally(&links, &words, effort));
    }
    Ok(report)
}

fn tally(links: &Links, words: &[Input], effort: &Effort) -> Relation {
    let verb = &links.verb;
    let mut relation = Relation::new(&links.name, format!("If a {verb} b, and b {verb} c, then a {verb} c."));
    let triples = triples::count(links.size, |one, other| links.get(one, other).link);
    let once = |count: u64| if links.is_symmetric { count / 2 } else { count };
    (relation.tests, relation.violations) = (once(triples.tests), once(triples.violations));
    (relation.ties, relation.abstentions) = (once(triples.ties), once(triples.unknown));

    let mut rates = Vec::new();
    for (word, &(tests, violations)) in words.iter().zip(&triples.shares) {
        let (place, text) = (word.place, word.text.clone());
        relation.involved.push(Involved { place, text, violations: once(violations), tests: once(tests) });
        rates.push(100.0 * violations as f64 / tests as f64);
    }
    let related =
        || pairs(links.size).map(|(one, other)| links.get(one, other)).filter(|own| own.link == Link::Yes);
    relation.measures = vec![
        Measure::count("pairs predicted related", once(related().count() as u64)),
        Measure::share("share of all pairs", related().count() as f64 / pairs(links.size).count() as f64),
    ];
    relation.plots.push(Plot::histogram("Words by their violations", "% of a word's triples", &rates));
    relation.plots.push(Plot::histogram(
        "Pairs predicted related",
        "score",
        &Vec::from_iter(related().map(|own| own.score)),
    ));

    for (clarity, [a, b, c]) in clearest(links, effort.examples) {
        let step = |label, one: usize, other: usize| {
            let text = format!("\"{}\" {verb} \"{}\"", words[one].text, words[other].text);
            Step::new(label, text).noting(format!("{:.3}", links.get(one, other).score))
        };
        let steps = vec![step("it says", a, b), step("and", b, c), step("but denies", a, c)];
        relation.clearest.push(Violation {
            places: [a, b, c].map(|own| words[own].place).into(),
            clarity,
            steps,
        });
    }
    if effort.keeps_cases {
        let case = |(one, other): (usize, usize)| {
            let own = links.get(one, other);
            let related = matches!(own.link, Link::Yes | Link::No).then_some(own.link == Link::Yes);
            let score = (own.link != Link::Unknown).then_some(own.score);
            json!({"words": [words[one].text, words[other].text], "related": related, "score": score})
        };
        relation.cases = pairs(links.size).map(case).collect();
    }
    relation
}

/// The violations whose least sure prediction is surest. No two share more than one word.
fn clearest(links: &Links, count: usize) -> Vec<(f64, [usize; 3])> {
    let with =
        |link, from: usize| (0..links.size).filter(move |&to| to != from && links.get(from, to).link == link);
    let best_from = |a: usize| {
        let mut best: Option<(f64, [usize; 3])> = None;
        for b in with(Link::Yes, a) {
            if best.is_some_and(|best| best.0 >= links.get(a, b).score) {
                continue;
            }
            for c in with(Link::Yes, b).filter(|&c| c != a && links.get(a, c).link == Link::No) {
                let clarity =
                    links.get(a, b).score.min(links.get(b, c).score).min(1.0 - links.get(a, c).score);
                if best.is_none_or(|best| clarity > best.0) {
                    best = Some((clarity, [a, b, c]));
                }
            }
        }
        best
    };
    let mut all: Vec<_> = (0..links.size).filter_map(best_from).collect();
    all.sort_by(|one, other| other.0.total_cmp(&one.0));
    let mut chosen: Vec<(f64, [usize; 3])> = Vec::new();
    for (clarity, triple) in all {
        let is_new =
            |(_, own): &(f64, [usize; 3])| triple.iter().filter(|word| own.contains(word)).count() < 2;
        if chosen.len() < count && chosen.iter().all(is_new) {
            chosen.push((clarity, triple));
        }
    }
    chosen
}
