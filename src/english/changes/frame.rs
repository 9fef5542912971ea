//! A sentence with a gap for a noun phrase.

use std::ops::Range;

use super::{capitalised, in_case_of, takes_an};

const GAPS: [&str; 3] = ["{}", "{x}", "{word}"];

#[derive(Clone, Debug)]
pub struct Frame {
    before: String,
    after: String,
}

impl Frame {
    /// The gap is `{}`, or else an `x` that stands alone. An error is a reason.
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let mut gaps: Vec<_> = GAPS.iter().flat_map(|gap| text.match_indices(gap)).collect();
        let joins = |c: char| c.is_alphanumeric() || c == '-';
        let is_alone =
            |&(at, _): &(usize, &str)| !text[..at].ends_with(joins) && !text[at + 1..].starts_with(joins);
        for letter in ["x", "X"] {
            if gaps.is_empty() {
                gaps.extend(text.match_indices(letter).filter(is_alone));
            }
        }
        match gaps[..] {
            _ if text.trim().is_empty() => Err("it is empty"),
            [(at, gap)] => Ok(Self { before: text[..at].into(), after: text[at + gap.len()..].into() }),
            [] => Err("it has no gap, written {} or x"),
            _ => Err("it has more than one gap"),
        }
    }

    /// The sentence, with "a" or "an" to suit the word, and the word's bytes in it.
    pub fn fill(&self, word: &str) -> (String, Range<usize>) {
        let mut text = self.before.clone();
        let last = self.before.strip_suffix(' ').and_then(|before| before.rsplit(' ').next());
        if let Some(article) = last.filter(|last| ["a", "an"].contains(&&*last.to_lowercase())) {
            text.truncate(text.len() - article.len() - 1);
            text += &in_case_of(article, if takes_an(word) { "an " } else { "a " });
        }
        let start = text.len();
        text += &if start == 0 && !self.after.is_empty() { capitalised(word) } else { word.into() };
        let span = start..text.len();
        (text + &self.after, span)
    }
}
