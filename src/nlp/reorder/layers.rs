//! Where in a model a reordered question's hidden states part from the original's. Decides nothing.

use std::ops::Range;

use anyhow::{Result, ensure};

use super::pairing::Pairing;
use crate::english::{cosine, is_stop_word, word_spans};
use crate::models::{Model, Spanned};
use crate::nlp::Effort;

/// Of each relation. Every layer takes a call, and gives thousands of numbers for each question.
const MOST_VARIANTS: usize = 48;
const MOST_WORDS: usize = 8;
const MOST_LAYERS: i32 = 256;

/// Gives a seeded sample of the pairings their drift at each layer. The model reads the questions without a context.
pub fn trace(model: &Model, pairings: &mut [Pairing], effort: &Effort) -> Result<()> {
    let mut order: Vec<_> = pairings.iter_mut().collect();
    effort.rng(&["layers"]).shuffle(&mut order);
    let sides =
        order.into_iter().filter_map(|own| Some((matched(&own.question.text, &own.variant.text)?, own)));
    let (inputs, sample): (Vec<_>, Vec<_>) = sides.take(MOST_VARIANTS).unzip();
    let (inputs, model) = (inputs.concat(), model.afresh());
    // The protocol does not say how many layers there are, but -1 is the last.
    let ask = |inputs: &[Spanned], layer| -> Result<Vec<_>> {
        Ok(model
            .states(inputs, layer)?
            .into_iter()
            .map(|states| states.ok().map(|own| own.vectors))
            .collect())
    };
    let (last, mut drifts) = (ask(&inputs, -1)?, vec![Vec::new(); sample.len()]);
    for layer in 0.. {
        if last.iter().all(Option::is_none) || effort.is_spent() {
            return Ok(());
        }
        ensure!(
            layer <= MOST_LAYERS,
            "no layer of {} has the states of layer -1; pass --layers off",
            model.name()
        );
        let states = ask(&inputs, layer)?;
        for (drifts, both) in drifts.iter_mut().zip(states.chunks(2)) {
            drifts
                .push(both[0].as_ref().zip(both[1].as_ref()).map_or(f64::NAN, |(old, new)| drift(old, new)));
        }
        let mut numbers =
            states.iter().flatten().flatten().flatten().zip(last.iter().flatten().flatten().flatten());
        if numbers.all(|(own, last)| (own - last).abs() <= 1e-3 * last.abs().max(1.0)) {
            break;
        }
    }
    for (pairing, drifts) in sample.into_iter().zip(drifts) {
        pairing.drifts = Some(drifts).filter(|drifts| drifts.iter().all(|drift| drift.is_finite()));
    }
    Ok(())
}

/// The two questions, each with the same keywords in the same order. None without two of them.
fn matched<'a>(old: &'a str, new: &'a str) -> Option<[Spanned<'a>; 2]> {
    let mut free = word_spans(new);
    let find = |span: Range<usize>| {
        let word = Some(old[span.clone()].to_lowercase()).filter(|word| !is_stop_word(word))?;
        let at = free.iter().position(|own| new[own.clone()].to_lowercase() == word)?;
        Some((span, free.remove(at)))
    };
    let (olds, news): (Vec<_>, Vec<_>) =
        word_spans(old).into_iter().filter_map(find).take(MOST_WORDS).unzip();
    (olds.len() > 1).then(|| {
        [(old, olds), (new, news)].map(|(text, spans)| Spanned { text, spans, ..Spanned::default() })
    })
}

/// How far a word's state is from its own in the other order, against how far it is from another word's. Cosines
/// alone would not compare between layers, since all the states of a deep one point much the same way.
fn drift(old: &[Vec<f32>], new: &[Vec<f32>]) -> f64 {
    let unit = |state: &Vec<f32>| {
        let length = state.iter().map(|own| own * own).sum::<f32>().sqrt();
        Vec::from_iter(state.iter().map(|own| own / length))
    };
    let [old, new] = [old, new].map(|states| Vec::from_iter(states.iter().map(unit)));
    let mean = |pairs: Vec<(&Vec<f32>, &Vec<f32>)>| {
        pairs.iter().map(|(one, other)| 1.0 - f64::from(cosine(one, other))).sum::<f64>() / pairs.len() as f64
    };
    let others = old.iter().enumerate().flat_map(|(at, one)| old[..at].iter().map(move |other| (one, other)));
    mean(old.iter().zip(&new).collect()) / mean(others.collect())
}
