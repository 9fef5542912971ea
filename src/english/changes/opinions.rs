//! Turns praise into blame, and blame into praise. A sentence that hedges, compares or asks is left.

use super::lexicon::{lists, turned};
use super::negation::{Clause, is_be, is_not};
use super::{in_case_of, span_in, splice, takes_an};
use crate::english::syntax::{Tag, Word, plain_form, tag};

/// In bytes. In a longer one, a single word decides little.
const LONGEST_SENTENCE: usize = 120;
/// Each may give a whole copy of the text.
const MOST_SENTENCES: usize = 50;

/// A text with one clause that praises or faults turned into its opposite.
#[derive(Debug, PartialEq)]
pub struct Reversal {
    pub text: String,
    /// Of the clause as it was.
    pub was_praise: bool,
    /// Whether that is all that the text says. If not, its other clauses may still decide its class.
    pub is_whole: bool,
}

/// One for each clause of the text that can be denied, or be rid of its denial.
pub fn denials(text: &str) -> Vec<Reversal> {
    let mut found = Vec::new();
    for sentence in sentences(text) {
        // "Good and cheap" is one claim, and so is what follows "I doubt that".
        let clauses: Vec<_> =
            sentence.split(" and ").map(|clause| clause.trim_end_matches([',', ' '])).collect();
        if clauses.len() > 1 && clauses.iter().any(|clause| Clause::read(clause).is_none()) {
            continue;
        }
        found.extend(clauses.into_iter().filter_map(|clause| {
            let (new, was_praise) = reversed(clause)?;
            let text_now = splice(text, span_in(text, clause), &new);
            Some(Reversal { text: text_now, was_praise, is_whole: clause == text })
        }));
    }
    found
}

/// One for each sentence whose only judgement can give way to its opposite: "Great food" and "Terrible food".
pub fn antonyms(text: &str) -> Vec<Reversal> {
    let turn = |sentence: &str| {
        let words = Some(sentence).filter(|own| own.len() <= LONGEST_SENTENCE).map(tag)?;
        let at = words.iter().position(|word| polarity(word).is_some())?;
        let says_more = |(own, word): (usize, &Word)| match word.tag {
            _ if own == at || lists("degree", &word.lower) => false,
            // These may judge too, in words that are not listed.
            Tag::Adjective | Tag::Adverb | Tag::Participle | Tag::Modal | Tag::Wh => true,
            Tag::Mark => !word.text.chars().all(|mark| ".!".contains(mark)),
            Tag::Conjunction if own == at + 1 => true,
            // "A good idea is wasted" does not praise.
            tag if tag.is_verb() && own > at && words[..at].iter().all(is_filler) => true,
            _ => is_not(word) || lists("hedging", &word.lower) || polarity(word).is_some(),
        };
        if words.iter().enumerate().any(says_more) || !is_asserted(&words, at) {
            return None;
        }
        let new = in_case_of(&words[at].text, turned("antonyms", &words[at].lower)?);
        let new = reworded(sentence, &words, at, words[at].span.end, &new);
        let was_praise = polarity(&words[at])?;
        Some(Reversal {
            text: splice(text, span_in(text, sentence), &new),
            was_praise,
            is_whole: sentence == text,
        })
    };
    sentences(text).into_iter().filter_map(turn).collect()
}

/// Whether it may stand between a verb and the word that judges: "is a very good".
fn is_filler(word: &Word) -> bool {
    lists("degree", &word.lower) || word.is("a") || word.is("an")
}

/// Whether the word praises, if it judges at all.
fn polarity(word: &Word) -> Option<bool> {
    let plain = plain_form(&word.lower).unwrap_or(word.lower.to_string());
    let is_listed = |adjectives, verbs| lists(adjectives, &word.lower) || lists(verbs, &plain);
    is_listed("praising", "liking").then_some(true).or(is_listed("faulting", "disliking").then_some(false))
}

/// Whether the word is what its sentence is for: "Great food", "It was great" or "I love it", but not "a great deal".
fn is_asserted(words: &[Word], at: usize) -> bool {
    let (word, next) = (&words[at], words.get(at + 1));
    let before = words[..at].iter().rfind(|word| !is_filler(word));
    let is_name = word.is_capital() && (at > 0 || next.is_some_and(|next| next.is_capital()));
    let is_idiom = next.is_some_and(|next| lists("after_idiom", &next.lower));
    let is_adjective = lists("praising", &word.lower) || lists("faulting", &word.lower);
    let is_placed = match before {
        Some(before) if is_adjective => is_be(before) || lists("seeming", &before.lower),
        Some(before) => lists("speaker", &before.lower),
        None => is_adjective,
    };
    is_placed && !is_name && !is_idiom
}

/// Each with its marks. A stop ends one only before a capital, and not after an abbreviation.
fn sentences(text: &str) -> Vec<&str> {
    let (words, mut found, mut start) = (tag(text), Vec::new(), 0);
    for pair in words.windows(2) {
        if matches!(&*pair[0].text, "." | "!" | "?") && pair[1].is_capital() && !pair[1].glued {
            found.push(&text[start..pair[0].span.end]);
            start = pair[1].span.start;
        }
    }
    found.push(&text[start..]);
    found.truncate(MOST_SENTENCES);
    found
}

/// "The soup was very good" becomes "The soup was not good". The one word that judges must be what is denied.
/// It also says whether the clause was praise.
fn reversed(text: &str) -> Option<(String, bool)> {
    let clause = Clause::read(text)?;
    let (words, verb) = (&clause.words, clause.verb);
    let plain = |word: &Word| plain_form(&word.lower).unwrap_or(word.lower.to_string());
    let is_passed = |word: &Word| is_not(word) || is_filler(word);
    let is_liking = |word: &Word| lists("liking", &plain(word)) || lists("disliking", &plain(word));
    let (judging, is_praise) = if is_be(&words[verb]) {
        let at = (verb + 1..words.len()).find(|&at| !is_passed(&words[at]))?;
        let is_praise = lists("praising", &words[at].lower);
        // "He is moving to Leeds."
        let takes_more = words[at].lower.ends_with("ing")
            && words.get(at + 1).is_some_and(|next| !next.tag.is_noun() && next.tag != Tag::Mark);
        (!takes_more && (is_praise || lists("faulting", &words[at].lower))).then_some((at, is_praise))?
    } else {
        let is_helper = |word: &Word| is_passed(word) || word.is_in("do") || word.is("would");
        let at = (1..words.len()).find(|&at| !is_helper(&words[at]))?;
        // "I would like a refund" is a wish.
        let is_wish = words[verb].is("would") && plain(&words[at]) != "recommend";
        let takes_verb = words.get(at + 1).is_some_and(|next| next.tag == Tag::To);
        (lists("speaker", &words[0].lower) && is_liking(&words[at]) && !is_wish && !takes_verb)
            .then(|| (at, lists("liking", &plain(&words[at]))))?
    };
    let judges = |(at, word): (usize, &Word)| {
        at != judging
            && (polarity(word).is_some() || at > judging && matches!(word.tag, Tag::Adjective | Tag::Adverb))
    };
    if words.iter().enumerate().any(judges) || words[0].tag == Tag::There {
        return None;
    }
    // "Not absolutely wonderful" is still praise, so the degree goes first.
    let degree = words[..judging].iter().rposition(|word| lists("degree", &word.lower));
    match degree.filter(|_| !clause.is_denied) {
        Some(at) => {
            reversed(&reworded(text, words, at, words[at + 1].span.end, &text[words[at + 1].span.clone()]))
        }
        None => Some((clause.opposite()?, is_praise != clause.is_denied)),
    }
}

/// The text with `new` for its bytes from this word up to `end`, and with "a" or "an" to suit.
fn reworded(text: &str, words: &[Word], at: usize, end: usize, new: &str) -> String {
    match at.checked_sub(1).map(|at| &words[at]).filter(|word| word.is("a") || word.is("an")) {
        Some(old) => {
            let article = in_case_of(&old.text, if takes_an(new) { "an" } else { "a" });
            splice(text, old.span.start..end, &format!("{article} {new}"))
        }
        None => splice(text, words[at].span.start..end, new),
    }
}
