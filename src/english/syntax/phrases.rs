//! Noun phrases, found from parts of speech alone.

use std::ops::Range;

use super::{Tag, Word};

/// The noun phrases in order, each from its determiner to its head: no pronouns, and no "of ..." tails.
pub fn noun_phrases(words: &[Word]) -> Vec<Range<usize>> {
    let mut phrases = Vec::new();
    let mut at = 0;
    while at < words.len() {
        match phrase_end(words, at) {
            Some(end) => phrases.push(std::mem::replace(&mut at, end)..end),
            None => at += 1,
        }
    }
    phrases
}

/// No phrase is longer, which keeps the search linear in a run of adjectives.
const LONGEST: usize = 24;

/// Where the noun phrase that starts here ends, if one does.
pub fn phrase_end(words: &[Word], start: usize) -> Option<usize> {
    let mut end = None;
    for (at, word) in words.iter().enumerate().skip(start).take(LONGEST) {
        let before = (at > start).then(|| words[at - 1].tag);
        let after_head = end == Some(at);
        let next = words.get(at + 1).map_or(Tag::Mark, |next| next.tag);
        let belongs = match word.tag {
            Tag::Noun | Tag::Plural | Tag::Name | Tag::Number => {
                end = Some(at + 1);
                true
            }
            Tag::Determiner | Tag::Possessive => before.is_none_or(|before| before == Tag::Determiner),
            Tag::Owner => after_head,
            Tag::Adjective => !after_head || (before != Some(Tag::Plural) && next.is_noun()),
            Tag::Participle | Tag::Gerund => before.is_some() && !after_head && next.is_noun(),
            Tag::Adverb => {
                before.is_some() && !after_head && matches!(next, Tag::Adjective | Tag::Participle)
            }
            Tag::Conjunction => before == Some(Tag::Adjective) && next == Tag::Adjective,
            _ => false,
        };
        if !belongs {
            break;
        }
    }
    end
}

#[cfg(test)]
mod tests {
    use super::super::{spell, tag};
    use super::*;

    #[test]
    fn phrases_run_from_determiner_to_head() {
        let words = tag("She sold the farmer's very old cart to two men of New Leeds in 1920.");
        let phrases: Vec<_> = noun_phrases(&words).into_iter().map(|range| spell(&words[range])).collect();
        assert_eq!(phrases, ["the farmer's very old cart", "two men", "New Leeds", "1920"]);
    }
}
