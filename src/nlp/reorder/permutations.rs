//! A question with its keywords in each other's places. Knows nothing of grammar.

use std::ops::Range;

use fastrand::Rng;
use rustc_hash::FxHashSet;

use crate::english::keywords;

/// Up to this many keywords, every order is listed before some are drawn.
const MOST_LISTED: usize = 7;
/// Repeated keywords can leave fewer distinct orders than are wanted.
const DRAWS_EACH: usize = 20;

#[derive(Debug, Default, PartialEq)]
pub struct Permutations {
    /// Distinct, and none is the question itself.
    pub texts: Vec<String>,
    /// Whether there are more than these.
    pub is_sample: bool,
}

/// Permutes the `most_keywords` that RAKE scores highest, and gives at most `cap` of the results.
pub fn permute(question: &str, most_keywords: usize, cap: usize, rng: &mut Rng) -> Permutations {
    let mut ranked = keywords(question);
    ranked.sort_by(|a, b| b.score.total_cmp(&a.score));
    let mut places: Vec<_> = ranked.into_iter().take(most_keywords).map(|keyword| keyword.span).collect();
    places.sort_by_key(|place| place.start);

    let mut seen = FxHashSet::from_iter([question.to_lowercase()]);
    let mut order: Vec<usize> = (0..places.len()).collect();
    let is_listed = places.len() <= MOST_LISTED;
    let next = || {
        if !is_listed {
            rng.shuffle(&mut order);
        }
        (!is_listed || advance(&mut order)).then(|| arrange(question, &places, &order))
    };
    let (tries, wanted) =
        if is_listed { (usize::MAX, usize::MAX) } else { ((cap + 1) * DRAWS_EACH, cap + 1) };
    let distinct = std::iter::from_fn(next).take(tries).filter(|text| seen.insert(text.to_lowercase()));
    let mut texts: Vec<_> = distinct.take(wanted).collect();
    let is_sample = texts.len() > cap;
    if is_sample {
        rng.shuffle(&mut texts);
        texts.truncate(cap);
    }
    Permutations { texts, is_sample }
}

/// Steps to the next order in lexicographic order, if there is one.
fn advance(order: &mut [usize]) -> bool {
    let Some(pivot) = order.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    let larger = order.iter().rposition(|each| *each > order[pivot]).unwrap_or(pivot + 1);
    order.swap(pivot, larger);
    order[pivot + 1..].reverse();
    true
}

fn arrange(question: &str, places: &[Range<usize>], order: &[usize]) -> String {
    let (mut text, mut done) = (String::with_capacity(question.len()), 0);
    for (place, keyword) in places.iter().zip(order) {
        text.extend([&question[done..place.start], &question[places[*keyword].clone()]]);
        done = place.end;
    }
    text + &question[done..]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(question: &str, keywords: usize, cap: usize, seed: u64) -> Vec<String> {
        permute(question, keywords, cap, &mut Rng::with_seed(seed)).texts
    }

    #[test]
    fn k_keywords_give_every_other_order() {
        assert_eq!(
            texts("What is the size of the red fox?", 6, 720, 0),
            ["What is the red fox of the size?"]
        );
        assert_eq!(texts("Is b in c or d, e and f of g?", 6, 720, 0).len(), 719);
        assert_eq!(texts("Is the fox a fox or a dog?", 6, 720, 0).len(), 2);
        assert!(texts("What is a fox?", 6, 720, 0).is_empty());
    }

    #[test]
    fn only_the_best_keywords_move() {
        assert_eq!(
            texts("Is a red fox in a den or an old barn?", 2, 9, 0),
            ["Is a old barn in a den or an red fox?"]
        );
    }

    #[test]
    fn past_the_cap_the_seed_picks_distinct_ones() {
        for keywords in [5, 12] {
            let sample = |seed| texts("b, c, d, e, f, g, h, j, k, l, m, n?", keywords, 10, seed);
            assert_eq!(sample(1), sample(1));
            assert_ne!(sample(1), sample(2));
            assert_eq!(FxHashSet::from_iter(sample(1)).len(), 10);
        }
        assert!(texts("b, b, b, b, b, b, b, b, b?", 12, 10, 0).is_empty());
    }
}
