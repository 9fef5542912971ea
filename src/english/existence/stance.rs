//! What an answer commits to: yes or no, or the denial of some of its words.
//! Knows nothing of what was expected.

use super::lexicon::{has, lists};
use super::terms::{self, Gap, Term, TermKind};
use crate::english::replies::abstains;

/// `Some(true)` for "Yes, it is" or "true", `Some(false)` for "No." or "false", and `None` for "no idea".
pub fn yes_or_no(answer: &str) -> Option<bool> {
    polarity(&terms::read(answer)).filter(|_| !abstains(answer))
}

pub(super) fn polarity(terms: &[Term]) -> Option<bool> {
    let opens =
        |term: &Term| lists("hedge", &term.word) || has("the answer is well short that it of", &term.word);
    let rest = &terms[terms.iter().position(|term| !opens(term))?..];
    let stands_alone = rest
        .get(1)
        .is_none_or(|next| next.gap > Gap::Space || next.kind == TermKind::Filler && next.word != "one");
    match rest[0].word.as_str() {
        "absolutely" | "certainly" | "definitely" | "course" => match rest.get(1) {
            Some(next) if next.gap == Gap::Space => (next.word == "not").then_some(false),
            // A chat model opens any answer with "Certainly!".
            Some(_) => None,
            None => Some(true),
        },
        "yes" | "yeah" | "yep" => Some(true),
        "true" | "correct" if stands_alone => Some(true),
        "no" | "nope" | "false" | "incorrect" if stands_alone => Some(false),
        "not" if rest.get(1).is_none_or(|next| has("true correct", &next.word)) => Some(false),
        _ => None,
    }
}

/// For each term, whether a negator denies it.
///
/// A negator reaches over the question's words to the first run of new ones, and stops there: in "not legal
/// in 1920" the year stands.
pub(super) fn denied(terms: &[Term], is_asked: &[bool]) -> Vec<bool> {
    let mut denied = vec![false; terms.len()];
    for (at, term) in terms.iter().enumerate() {
        let next = terms.get(at + 1).map_or("", |next| next.word.as_str());
        let start = match (term.word.as_str(), next) {
            _ if term.is_quoted => continue,
            ("rather", "than") | ("instead", "of") | ("anything" | "anyone", "but") => at + 2,
            ("no", "doubt") => continue,
            _ if term.kind == TermKind::Negator => at + 1,
            _ => continue,
        };
        let (mut has_passed_words, mut has_denied, mut end) = (false, false, start);
        for (at, term) in terms.iter().enumerate().skip(start) {
            let is_verb = has_passed_words && has("is was are were", &term.word);
            let is_passive = terms.get(at + 1).is_some_and(|next| next.word == "by");
            if term.gap > Gap::Space || lists("turn", &term.word) || is_verb || term.kind == TermKind::Negator
            {
                break;
            } else if !term.is_content() {
                if has_denied && !has("or of the", &term.word) {
                    break;
                }
            } else if has_denied || !lists("transparent", &term.word) {
                denied[at] = true;
                has_passed_words = true;
                has_denied |= !is_asked[at] && !is_passive;
            }
            end = at + 1;
        }
        // A clause that denies just what was asked denies its subject: "Lyon is not the capital".
        let ends_clause = terms.get(end).is_none_or(|next| next.gap > Gap::Space);
        if has_passed_words
            && !has_denied
            && ends_clause
            && at > 0
            && has("is was are were do does did", &terms[at - 1].word)
        {
            let opening =
                terms[..at].iter().rposition(|term| term.gap > Gap::Space || lists("turn", &term.word));
            denied[opening.unwrap_or(0)..at].fill(true);
        }
    }
    denied
}
