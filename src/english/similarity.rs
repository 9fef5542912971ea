//! How alike two texts are, word for word. Knows nothing of what words mean.

use rustc_hash::FxHashMap;

use super::keywords::word_spans;

const LONGEST_GRAM: usize = 4;

/// The fewest words to insert, delete or replace to turn one text into the other, whatever their case.
pub fn word_distance(a: &str, b: &str) -> usize {
    let words = |text: &str| -> Vec<String> {
        word_spans(text).into_iter().map(|span| text[span].to_lowercase()).collect()
    };
    strsim::generic_levenshtein(&words(a), &words(b))
}

/// Sentence BLEU from 0 to 1, as sacreBLEU gives it with `case:lc|eff:yes|tok:13a|smooth:exp`.
///
/// The effective order leaves out the n-grams that the candidate is too short to have. Without it, every
/// answer of under four words would score 0, even against itself.
pub fn bleu(candidate: &str, references: &[impl AsRef<str>]) -> f64 {
    let candidate = tokens(candidate);
    let references: Vec<_> = references.iter().map(|reference| tokens(reference.as_ref())).collect();
    let closest = references.iter().map(Vec::len).min_by_key(|n| (n.abs_diff(candidate.len()), *n));
    let orders = candidate.len().min(LONGEST_GRAM);
    let (Some(closest), 1..) = (closest, orders) else { return 0.0 };
    let (mut logarithms, mut smoothing) = (0.0, 1.0);
    for order in 1..=orders {
        let allowed: Vec<_> = references.iter().map(|reference| grams(reference, order)).collect();
        let most = |gram| allowed.iter().filter_map(|grams| grams.get(gram)).max().copied().unwrap_or(0);
        let right: usize = grams(&candidate, order).iter().map(|(gram, count)| most(gram).min(*count)).sum();
        let right = match right {
            0 if order == 1 => return 0.0,
            0 => {
                smoothing /= 2.0;
                smoothing
            }
            right => right as f64,
        };
        logarithms += (right / (candidate.len() + 1 - order) as f64).ln();
    }
    let brevity = (1.0 - closest as f64 / candidate.len() as f64).min(0.0);
    (brevity + logarithms / orders as f64).exp()
}

fn grams(tokens: &[String], order: usize) -> FxHashMap<&[String], usize> {
    let mut counts = FxHashMap::default();
    tokens.windows(order).for_each(|gram| *counts.entry(gram).or_default() += 1);
    counts
}

/// The "13a" tokens, in lower case: ASCII punctuation stands apart, except inside numbers and words.
fn tokens(text: &str) -> Vec<String> {
    let text = text.to_lowercase().trim_end().replace("<skipped>", "").replace("-\n", "");
    let entities = [("&quot;", "\""), ("&amp;", "&"), ("&lt;", "<"), ("&gt;", ">")];
    let text = entities.iter().fold(text, |text, (entity, plain)| text.replace(entity, plain));
    let characters: Vec<char> = text.chars().collect();
    let is_digit = |at: Option<usize>| at.and_then(|at| characters.get(at)).is_some_and(char::is_ascii_digit);
    let mut spaced = String::new();
    for (at, &c) in characters.iter().enumerate() {
        let stands_apart = match c {
            '.' | ',' => !(is_digit(at.checked_sub(1)) && is_digit(Some(at + 1))),
            '-' => is_digit(at.checked_sub(1)),
            _ => c.is_ascii_punctuation() && c != '\'',
        };
        if stands_apart { spaced.extend([' ', c, ' ']) } else { spaced.push(c) }
    }
    spaced.split_whitespace().map(String::from).collect()
}

/// The cosine of two vectors of unit length.
pub fn cosine(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>().clamp(-1.0, 1.0)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    #[test]
    fn distance_counts_words() {
        assert_eq!(word_distance("What is the size of the virus?", "what is the virus of the size"), 2);
        assert_eq!(word_distance("the size of the virus", "the virus size"), 4);
    }

    /// The figures are sacreBLEU's.
    #[test]
    fn bleu_is_smoothed_clipped_and_short_answers_count() {
        let cases: [(&str, &[&str], f64); 7] = [
            ("Bats", &["bats"], 1.0),
            ("bats", &["camels"], 0.0),
            ("", &["bats"], 0.0),
            ("bats", &["fruit bats"], 0.367879),
            ("the the the cat", &["the cat sat down"], 0.319472),
            ("2-14 days (mean 5.2), or so.", &["2 to 14 days, mean 5.2"], 0.106003),
            ("in wild fruit bats", &["fruit bats", "in wild birds and bats"], 0.351863),
        ];
        for (candidate, references, expected) in cases {
            let score = bleu(candidate, references);
            assert!((score - expected).abs() < 1e-6, "{candidate}: {score}");
        }
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn bleu_is_a_share_and_one_for_the_same_text(a in "[a-c]([ a-c0-9.,-]|\\PC){0,20}", b in "[ a-c.]{0,20}") {
            prop_assert_eq!(bleu(&a, &[&a]), 1.0);
            prop_assert!((0.0..=1.0).contains(&bleu(&a, &[&b])));
        }
    }
}
