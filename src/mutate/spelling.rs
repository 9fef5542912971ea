//! How alike texts are by their spelling alone: TF-IDF over words and their letter triples.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

/// The features that are not zero, in order.
pub type Vector = Vec<(u32, f32)>;

pub struct Spelling {
    /// Each feature's index, and the number of texts that have it.
    features: FxHashMap<String, (u32, u32)>,
    texts: usize,
}

/// In lower case, with every number as the same word.
pub fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    words.map(|word| {
        if word.bytes().all(|byte| byte.is_ascii_digit()) { "0".to_owned() } else { word.to_lowercase() }
    })
}

fn features(text: &str) -> BTreeMap<String, f32> {
    let mut features = BTreeMap::new();
    for word in words(text) {
        let letters: Vec<_> = format!(" {word} ").chars().collect();
        for triple in letters.windows(3) {
            features.entry(triple.iter().collect()).or_insert(0.5);
        }
        features.insert(format!("={word}"), 1.0);
    }
    features
}

impl Spelling {
    pub fn learn(texts: &[String]) -> Self {
        let mut known: FxHashMap<String, (u32, u32)> = FxHashMap::default();
        for feature in texts.iter().flat_map(|text| features(text).into_keys()) {
            let index = known.len() as u32;
            known.entry(feature).or_insert((index, 0)).1 += 1;
        }
        Self { features: known, texts: texts.len() }
    }

    /// Of unit length, less what was never seen.
    pub fn vector(&self, text: &str) -> Vector {
        let (mut vector, mut length) = (Vec::new(), 0.0);
        for (feature, weight) in features(text) {
            let known = self.features.get(&feature);
            let rarity = 1.0 + ((1 + self.texts) as f32 / (1 + known.map_or(1, |own| own.1)) as f32).ln();
            length += (weight * rarity).powi(2);
            vector.extend(known.map(|(index, _)| (*index, weight * rarity)));
        }
        vector.iter_mut().for_each(|(_, weight)| *weight /= length.sqrt());
        vector.sort_by_key(|(index, _)| *index);
        vector
    }
}

pub fn product(one: &Vector, other: &Vector) -> f32 {
    let weight = |index: &u32| other.binary_search_by_key(index, |own| own.0).map_or(0.0, |at| other[at].1);
    one.iter().map(|(index, own)| own * weight(index)).sum()
}
