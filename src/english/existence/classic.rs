//! The existence measure as Chen, Jin and Xie published it, weaknesses included. Ignores the question.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::judgement::{Comparison, Judgement, Reason};
use crate::english::keywords::{is_stop_word, word_spans};
use crate::english::similarity::cosine;
use crate::models::Model;

const THRESHOLD: f32 = 0.6;

pub fn judge(comparisons: &[Comparison], model: &Model) -> Result<Vec<Judgement>> {
    let texts = comparisons.iter().flat_map(|each| each.expected.iter().chain([&each.answer]));
    let vocabulary = Vec::from_iter(texts.flat_map(|text| words(text)).collect::<BTreeSet<_>>());
    // A word that the model refuses is like no other.
    let vectors = model.embed(&vocabulary)?.into_iter().map(Result::unwrap_or_default);
    let vectors: BTreeMap<_, _> = vocabulary.iter().zip(vectors).collect();
    let judge = |comparison: &Comparison| {
        let answer = words(&comparison.answer);
        let best = |word: &String| {
            answer.iter().map(|other| cosine(&vectors[word], &vectors[other])).fold(0.0, f32::max)
        };
        let mean = |words: Vec<String>| words.iter().map(best).sum::<f32>() / words.len().max(1) as f32;
        let score = comparison.expected.iter().map(|expected| mean(words(expected))).fold(0.0, f32::max);
        let exists = score > THRESHOLD;
        Judgement { score, exists, reason: if exists { Reason::Meaning } else { Reason::Missing } }
    };
    Ok(comparisons.iter().map(judge).collect())
}

fn words(text: &str) -> Vec<String> {
    let words = word_spans(text).into_iter().map(|span| text[span].to_lowercase());
    words.filter(|word| !is_stop_word(word)).collect()
}
