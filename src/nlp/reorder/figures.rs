//! The means, tables and plots of a run. Decides nothing.

use std::collections::BTreeMap;

use super::pairing::Pairing;
use crate::nlp::{Cell, Measure, Plot, Relation, Tabulation};

const DISTANCE: &str = "word edit distance";

/// The means over some pairings. One that has nothing to average is NaN, which reports show as a dash.
struct Means {
    count: usize,
    bleu: f64,
    cosine: f64,
    lowest_cosine: f64,
    reference: f64,
    /// The reference BLEU of the same questions as they were.
    unchanged: f64,
    same: f64,
    abstained: f64,
}

fn mean(values: impl Iterator<Item = Option<f64>>) -> f64 {
    let (sum, count) = values.flatten().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

impl Means {
    fn of(pairings: &[&Pairing]) -> Means {
        let answered = || pairings.iter().filter(|pairing| pairing.original.is_some());
        Means {
            count: pairings.len(),
            bleu: mean(pairings.iter().map(|pairing| pairing.bleu())),
            cosine: mean(pairings.iter().map(|pairing| pairing.cosine)),
            lowest_cosine: pairings.iter().filter_map(|pairing| pairing.cosine).fold(f64::NAN, f64::min),
            reference: mean(pairings.iter().map(|pairing| pairing.reference_bleu(&pairing.answer))),
            unchanged: mean(pairings.iter().map(|pairing| pairing.reference_bleu(&pairing.original))),
            same: mean(
                answered().map(|pairing| Some((pairing.answer.is_some() && !pairing.differs()).into())),
            ),
            abstained: mean(answered().map(|pairing| Some(pairing.answer.is_none().into()))),
        }
    }

    fn row(&self, name: String) -> Vec<Cell> {
        let numbers = [self.bleu, self.cosine, self.reference].map(Cell::Number);
        let shares = [self.same, self.abstained].map(Cell::Share);
        [Cell::Text(name), Cell::Count(self.count as u64)].into_iter().chain(numbers).chain(shares).collect()
    }
}

fn grouped<K: Ord>(pairings: &[Pairing], key: impl Fn(&Pairing) -> K) -> Vec<(K, Means)> {
    let mut groups: BTreeMap<K, Vec<&Pairing>> = BTreeMap::new();
    pairings.iter().for_each(|pairing| groups.entry(key(pairing)).or_default().push(pairing));
    groups.into_iter().map(|(key, pairings)| (key, Means::of(&pairings))).collect()
}

/// A row for each group, and one for all.
fn table(by: &str, groups: &[(impl ToString, Means)], pairings: &[Pairing]) -> Tabulation {
    let columns = [by, "variants", "BLEU", "cosine", "reference BLEU", "same answer", "abstained"];
    let all = Means::of(&pairings.iter().collect::<Vec<_>>()).row("all".into());
    // Without cosines or references, their columns would be all dashes.
    let is_shown: Vec<_> =
        all.iter().map(|cell| !matches!(cell, Cell::Number(mean) if mean.is_nan())).collect();
    fn shown<T>(cells: Vec<T>, is_shown: &[bool]) -> Vec<T> {
        cells.into_iter().zip(is_shown).filter_map(|(cell, is_shown)| is_shown.then_some(cell)).collect()
    }
    let rows = groups.iter().map(|(key, means)| means.row(key.to_string())).chain([all]);
    Tabulation {
        title: format!("means by {by}"),
        columns: shown(columns.map(String::from).into(), &is_shown),
        rows: rows.map(|row| shown(row, &is_shown)).collect(),
    }
}

pub fn of_permutations(pairings: &[Pairing], relation: &mut Relation) {
    if pairings.is_empty() {
        return;
    }
    let questions =
        || pairings.chunk_by(|one, other| std::ptr::eq(one.question, other.question)).map(|own| &own[0]);
    let unanswered = questions().filter(|pairing| pairing.original.is_none()).count();
    let unpermuted = mean(questions().map(|pairing| pairing.reference_bleu(&pairing.original)));
    relation.measures.push(Measure::count("questions", questions().count() as u64));
    relation
        .measures
        .push(Measure::count("questions that the model abstains on unchanged", unanswered as u64));
    relation.measures.extend(
        unpermuted
            .is_finite()
            .then(|| Measure::number("reference BLEU of the unchanged questions", unpermuted)),
    );

    let groups = grouped(pairings, |pairing| pairing.distance);
    relation.tables.push(table("distance", &groups, pairings));
    let points = |figure: fn(&Means) -> f64| -> Vec<(f64, f64)> {
        let points = groups.iter().map(|(distance, means)| (*distance as f64, figure(means)));
        points.filter(|(_, figure)| figure.is_finite()).collect()
    };
    let lines = |title: &str, y: &str, series: Vec<(&str, Vec<_>)>| {
        let series: Vec<_> = series.into_iter().map(|(name, points)| (name.into(), points)).collect();
        (!series[0].1.is_empty()).then(|| Plot::lines(title, DISTANCE, y, series))
    };
    let all_cosines: Vec<_> = pairings.iter().filter_map(|pairing| pairing.cosine).collect();
    // Alone, the mean would fill the plot with its last digits.
    let cosines =
        vec![("mean", points(|means| means.cosine)), ("lowest", points(|means| means.lowest_cosine))];
    // Only long questions reach the far distances, so the fair baseline differs at each.
    let references = vec![
        ("permuted", points(|means| means.reference)),
        ("the same questions, unchanged", points(|means| means.unchanged)),
    ];
    let plots = [
        lines(
            "BLEU against the original's answer",
            "mean BLEU",
            vec![("permuted", points(|means| means.bleu))],
        ),
        lines("Cosine to the original question", "cosine", cosines),
        (!all_cosines.is_empty())
            .then(|| Plot::histogram("Cosines of all permutations", "cosine", &all_cosines)),
        lines("BLEU against the reference answers", "mean BLEU", references),
    ];
    relation.plots.extend(plots.into_iter().flatten());
}

pub fn of_rewrites(pairings: &[Pairing], relation: &mut Relation) {
    if !pairings.is_empty() {
        let groups = grouped(pairings, |pairing| pairing.variant.rule.map_or("", |rule| rule.name()));
        relation.tables.push(table("rule", &groups, pairings));
    }
}

/// Of the pairings whose states were compared.
pub fn of_layers(pairings: &[Pairing], relation: &mut Relation) {
    let traced: Vec<_> =
        pairings.iter().filter_map(|pairing| Some((pairing, pairing.drifts.as_ref()?))).collect();
    let Some(layers) = traced.first().map(|(_, drifts)| drifts.len()) else { return };
    let line = |(name, is_same): (&str, bool)| {
        let own = || {
            traced.iter().filter(|(pairing, _)| {
                (pairing.original == pairing.answer || pairing.agreement.is_some_and(|own| own.1)) == is_same
            })
        };
        let points =
            (0..layers).map(|layer| (layer as f64, mean(own().map(|(_, drifts)| Some(drifts[layer])))));
        own().next().map(|_| (format!("{name} ({})", own().count()), points.collect()))
    };
    let lines = [("the same answer", true), ("another answer, or none", false)].into_iter().filter_map(line);
    relation.plots.push(Plot::lines(
        "How far the states are from the original's",
        "layer",
        "mean drift",
        lines.collect(),
    ));

    let parting = |layer| traced.iter().filter(|(pairing, _)| pairing.parts_at() == layer).count();
    let bars = (0..layers).map(Some).chain([None]);
    let bars =
        bars.map(|layer| (layer.map_or("none".into(), |layer| layer.to_string()), parting(layer) as f64));
    relation.plots.push(Plot::bars(
        "The layer at which the states part",
        "layer",
        "variants",
        bars.collect(),
    ));

    let mut parted: Vec<_> = traced.iter().filter_map(|(pairing, _)| pairing.parts_at()).collect();
    parted.sort_unstable();
    relation.measures.push(Measure::count("variants whose states were compared", traced.len() as u64));
    relation.measures.push(Measure::count("of those, variants whose states part", parted.len() as u64));
    let median = parted.get(parted.len() / 2).map(|&layer| layer as u64);
    relation.measures.extend(median.map(|layer| Measure::count("median layer at which they part", layer)));
}
