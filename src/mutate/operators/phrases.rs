//! The operators that choose phrases by how alike they are.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::idea::{Idea, idea};
use crate::mutate::bot::{Bot, Intent, Phrase};
use crate::mutate::document::Change;
use crate::mutate::spelling::{Spelling, Vector};

/// A vector of unit length for each text; `None` to compare the texts by their spelling.
pub type Embed<'a> = dyn FnMut(&[String]) -> Result<Option<Vec<Vec<f32>>>> + 'a;

pub fn ideas(bot: &Bot, embed: &mut Embed) -> Result<Vec<Idea>> {
    let intents: Vec<_> =
        bot.intents.iter().filter(|own| !own.is_fallback && !own.phrases.is_empty()).collect();
    if intents.iter().all(|intent| intent.phrases.len() < 2) {
        return Ok(Vec::new());
    }
    let texts: BTreeSet<_> =
        intents.iter().flat_map(|own| &own.phrases).map(|own| own.text.clone()).collect();
    let texts: Vec<_> = texts.into_iter().collect();
    let vectors: Vec<Vector> = match embed(&texts)? {
        Some(vectors) => vectors.into_iter().map(|own| (0..).zip(own).collect()).collect(),
        None => {
            let spelling = Spelling::learn(&texts);
            texts.iter().map(|text| spelling.vector(text)).collect()
        }
    };
    let vector = |phrase: &Phrase| &vectors[texts.binary_search(&phrase.text).expect("it is one of them")];
    let size = vectors.iter().filter_map(|own| Some(own.last()?.0 as usize + 1)).max().unwrap_or(0);
    // The mean cosine to a set of phrases is the product with their mean vector.
    let sum = |intent: &&Intent| {
        let mut sum = BTreeMap::<u32, f64>::new();
        for &(at, weight) in intent.phrases.iter().flat_map(vector) {
            *sum.entry(at).or_default() += f64::from(weight);
        }
        sum
    };
    let sums: Vec<_> = intents.iter().map(sum).collect();
    // By feature, the intents that have it: two intents share few of their spellings.
    let mut holders = vec![Vec::new(); size];
    for (index, sum) in sums.iter().enumerate() {
        sum.iter().for_each(|(&at, &weight)| holders[at as usize].push((index, weight)));
    }
    // Rounded, so that the last bits of one processor's arithmetic do not choose another phrase.
    let rounded = |value: f64| (value * 1e4).round() as i64;

    let mut ideas = Vec::new();
    for (index, intent) in intents.iter().enumerate().filter(|(_, intent)| intent.phrases.len() > 1) {
        let (name, count) = (&intent.name, intent.phrases.len());
        let mut ranked: Vec<_> = intent.phrases.iter().collect();
        ranked.sort_by_cached_key(|phrase| {
            let others =
                |&(at, weight): &(u32, f32)| f64::from(weight) * (sums[index][&at] - f64::from(weight));
            -rounded(vector(phrase).iter().map(others).sum::<f64>() / (count - 1) as f64)
        });
        let mut products = vec![0.0; intents.len()];
        for (&at, own) in &sums[index] {
            holders[at as usize].iter().for_each(|&(other, weight)| products[other] += own * weight);
        }
        let others = || (0..intents.len()).filter(|other| *other != index);
        let distance =
            |&other: &usize| -rounded(products[other] / (count * intents[other].phrases.len()) as f64);
        let remove = |phrase: &&Phrase| Change::Remove(phrase.spot.clone());
        for (names, quality, target) in [
            (["DPmax", "K2Pmax", "MPmax"], "representative", others().min_by_key(distance)),
            (["DPmin", "K2Pmin", "MPmin"], "different", others().max_by_key(distance)),
        ] {
            let (first, second) = (&ranked[0].text, &ranked[1].text);
            let deletion = format!("Delete \"{first}\", the most {quality} phrase of {name}");
            ideas.push(idea(names[0], deletion, [remove(&ranked[0])]));
            let keeping = format!("Keep only \"{first}\" and \"{second}\" in {name}");
            ideas.push(idea(names[1], keeping, ranked[2..].iter().map(remove)));
            if let Some(target) = target.map(|target| intents[target]) {
                let moving = format!("Move \"{first}\" from {name} to {}", target.name);
                ideas.push(idea(names[2], moving, bot.move_phrase(ranked[0], target)));
            }
            ranked.reverse();
        }
    }
    Ok(ideas)
}
