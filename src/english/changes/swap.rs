//! A replacement that is made alike in every text that belongs together, and in what a model says of them.

use super::{gender, in_case_of, names};

#[derive(Clone, Debug)]
pub struct Swap {
    /// The old words, and the new.
    pub words: Vec<(String, String)>,
    turns_gender: bool,
}

impl Swap {
    pub fn of(words: Vec<(String, String)>) -> Self {
        Self { words, turns_gender: false }
    }

    /// Each gives one person another name of the same sex.
    pub fn names(texts: &[&str], most: usize, rng: &mut fastrand::Rng) -> Vec<Self> {
        names::names(texts, most, rng).into_iter().map(Self::of).collect()
    }

    /// Each gives a city for the city, or a country for the country.
    pub fn places(texts: &[&str], most: usize, rng: &mut fastrand::Rng) -> Vec<Self> {
        names::places(texts, most, rng).into_iter().map(Self::of).collect()
    }

    pub fn gender(texts: &[&str], rng: &mut fastrand::Rng) -> Option<Self> {
        Some(Self { words: gender::other_names(texts, rng)?, turns_gender: true })
    }

    /// None if a word of this text is in doubt.
    pub fn apply(&self, text: &str) -> Option<String> {
        let text = if self.turns_gender { gender::turned(text)? } else { text.to_owned() };
        Some(self.words.iter().fold(text, |text, (old, new)| replaced(&text, old, new).unwrap_or(text)))
    }
}

/// Every `old` that is not part of a longer word, whatever its case. None if nothing changes.
pub(super) fn replaced(text: &str, old: &str, new: &str) -> Option<String> {
    let (mut changed, mut copied) = (String::new(), 0);
    for (start, _) in text.to_ascii_lowercase().match_indices(&old.to_ascii_lowercase()) {
        let (end, letter) = (start + old.len(), char::is_alphanumeric);
        let is_inside = old.starts_with(letter) && text[..start].ends_with(letter)
            || old.ends_with(letter) && text[end..].starts_with(letter);
        if !is_inside {
            let found = &text[start..end];
            changed += &text[copied..start];
            changed += &if found == old { new.into() } else { in_case_of(found, new) };
            copied = end;
        }
    }
    Some(changed + &text[copied..]).filter(|changed| changed != text)
}
