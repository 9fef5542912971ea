//! Stop words, and the keywords that RAKE finds between them (Rose, Engel, Cramer and Cowley, 2010).
//! Knows nothing of parts of speech.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use rustc_hash::FxHashSet;

const STOP_WORDS: &str = "a an the this that these those some any each every all both either neither no nor not
    such other another same own few more most many much only very too just also so than then there here now once
    again further i me my myself we us our ours ourselves you your yours yourself yourselves he him his himself
    she her hers herself it its itself they them their theirs themselves what which who whom whose when where why
    how am is are was were be been being have has had having do does did doing will would shall should can could
    may might must and but or if because as until while whether of at by for with without within about against
    between among into onto through during before after above below to from up down in out on off over under upon
    via per 's";

/// Whether a lower-case word is an article, a pronoun, an auxiliary, a preposition or the like.
pub fn is_stop_word(word: &str) -> bool {
    static WORDS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| STOP_WORDS.split_whitespace().collect());
    WORDS.contains(word)
}

/// Where the words are. Punctuation between letters or digits is part of a word: "SARS-CoV-2", "1.5".
pub fn word_spans(text: &str) -> Vec<Range<usize>> {
    let mut spans: Vec<Range<usize>> = Vec::new();
    let is_accent = |c: char| ('\u{300}'..='\u{36f}').contains(&c);
    for (at, c) in text.char_indices().filter(|(_, c)| c.is_alphanumeric() || is_accent(*c)) {
        let joins = |last: &Range<usize>| match &text[last.end..at] {
            "" | "-" | "‐" | "‑" | "–" | "/" | "'" | "’" | "." | "_" | "&" => true,
            "," => c.is_ascii_digit() && text[..last.end].ends_with(|c: char| c.is_ascii_digit()),
            _ => false,
        };
        match spans.last_mut() {
            Some(last) if joins(last) => last.end = at + c.len_utf8(),
            _ => spans.push(at..at + c.len_utf8()),
        }
    }
    spans
}

#[derive(Clone, Debug, PartialEq)]
pub struct Keyword {
    /// In bytes.
    pub span: Range<usize>,
    /// The sum over its words of degree over frequency.
    pub score: f64,
}

/// Every run of words between stop words and punctuation, in the order of the text.
pub fn keywords(text: &str) -> Vec<Keyword> {
    let mut phrases: Vec<(Range<usize>, Vec<String>)> = Vec::new();
    for span in word_spans(text) {
        let written = &text[span.clone()];
        let word = written.to_lowercase().replace('’', "'");
        let first = word.strip_suffix("n't").map_or(word.split('\'').next(), |_| Some("not"));
        let mut open = phrases.last_mut().filter(|(last, _)| text[last.end..span.start].trim().is_empty());
        // "WHO" and the "A" of "influenza A" are names.
        let is_name = written.chars().all(char::is_uppercase)
            && text.contains(char::is_lowercase)
            && (written.len() > 1 || (written == "A" && open.is_some()));
        if !is_name && first.is_some_and(is_stop_word) {
            continue;
        }
        match &mut open {
            Some((last, words)) => {
                last.end = span.end;
                words.push(word);
            }
            None => phrases.push((span, vec![word])),
        }
    }
    let mut degree_and_frequency: BTreeMap<&str, (f64, f64)> = BTreeMap::new();
    for (_, words) in &phrases {
        for word in words {
            let (degree, frequency) = degree_and_frequency.entry(word).or_default();
            *degree += words.len() as f64;
            *frequency += 1.0;
        }
    }
    let score = |word: &String| degree_and_frequency.get(word.as_str()).map_or(0.0, |(d, f)| d / f);
    let keyword = |(span, words): &(Range<usize>, Vec<String>)| Keyword {
        span: span.clone(),
        score: words.iter().map(score).sum(),
    };
    phrases.iter().map(keyword).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn found(text: &str) -> Vec<(&str, f64)> {
        keywords(text).into_iter().map(|keyword| (&text[keyword.span], keyword.score)).collect()
    }

    #[test]
    fn a_word_scores_its_degree_over_its_frequency() {
        let expected = [("tide tables", 3.5), ("tide", 1.5), ("spring floods", 4.0)];
        assert_eq!(found("Which tide tables are for the tide, and spring floods?"), expected);
    }

    #[test]
    fn names_and_numbers_stay_whole() {
        let text = "Why didn't the WHO count 1,200 SARS-CoV-2 cases as influenza A?";
        let phrases: Vec<_> = found(text).into_iter().map(|(phrase, _)| phrase).collect();
        assert_eq!(phrases, ["WHO count 1,200 SARS-CoV-2 cases", "influenza A"]);
        assert_eq!(found("WHAT IS THE TIME?"), [("TIME", 1.0)]);
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn keywords_are_in_order_and_apart(text in "([ a-zA0-9'’,.-]| the |\\PC){0,40}") {
            let found = keywords(&text);
            prop_assert!(found.iter().all(|keyword| text.get(keyword.span.clone()).is_some() && keyword.score >= 1.0));
            prop_assert!(found.windows(2).all(|pair| pair[0].span.end < pair[1].span.start));
        }
    }
}
