//! What an answer commits to: nothing, yes or no, or the denial of some of its words.
//! Knows nothing of what was expected.

use super::lexicon::{has, lists};
use super::terms::{self, Gap, Term, TermKind};

/// Whole answers that are none.
const BLANKS: [&str; 12] = [
    "unknown",
    "unanswerable",
    "unclear",
    "unsure",
    "n a",
    "no answer",
    "noanswer",
    "no idea",
    "not sure",
    "not known",
    "not available",
    "not applicable",
];

/// An abstention has a word of the first list, then a negator, then a word of the second.
const REFUSALS: [(&str, &str); 3] = [
    ("i we", "know sure certain aware answer find found say tell determine provide able idea information access"),
    (
        "context passage text document question article paragraph results answer",
        "say mention mentioned specify specified state stated provide provided contain give given answer answered
        found known available clear",
    ),
    ("", "information answer answered determined mentioned specified stated"),
];

/// How many words after a negator can make it an abstention.
const REACH: usize = 4;

/// Whether the answer is empty, or only says that it does not know.
pub fn abstains(answer: &str) -> bool {
    answer.trim().is_empty() || refuses(&terms::read(answer))
}

pub(super) fn refuses(terms: &[Term]) -> bool {
    if terms.len() <= 2 {
        let words: Vec<_> = terms.iter().map(|term| term.word.as_str()).collect();
        if BLANKS.contains(&words.join(" ").as_str()) {
            return true;
        }
    }
    let apologises = |clause: &&[Term]| {
        clause.iter().any(|term| has("sorry apologize apologise unfortunately ai please", &term.word))
            || clause.last().is_some_and(|term| term.word == "you")
            || clause.iter().all(|term| !term.is_content())
    };
    let clauses = || terms.chunk_by(|_, next| next.gap < Gap::Sentence && !has("but however", &next.word));
    clauses().any(is_refusal) && clauses().all(|clause| is_refusal(clause) || apologises(&clause))
}

fn is_refusal(clause: &[Term]) -> bool {
    let among = |list: &str, terms: &[Term]| terms.iter().any(|term| has(list, &term.word));
    clause.iter().enumerate().any(|(at, term)| {
        let before = &clause[at.saturating_sub(REACH)..at];
        let after = &clause[at + 1..clause.len().min(at + 1 + REACH)];
        let fits = |(subjects, verbs): &(&str, &str)| match subjects.is_empty() {
            true => after
                .iter()
                .find(|term| term.is_content() && term.word != "enough")
                .is_some_and(|term| has(verbs, &term.word)),
            false => {
                (at == 0 || among(subjects, before) || !before.iter().any(Term::is_content))
                    && among(verbs, after)
            }
        };
        let denies = term.kind == TermKind::Negator || has("unable impossible insufficient", &term.word);
        let is_unknown = has("unknown unclear", &term.word) && among("answer it", before);
        !term.is_quoted && (is_unknown || (denies && REFUSALS.iter().any(fits)))
    })
}

/// `Some(true)` for "Yes, it is" or "true", `Some(false)` for "No." or "false", and `None` for "no idea".
pub fn yes_or_no(answer: &str) -> Option<bool> {
    polarity(&terms::read(answer))
}

pub(super) fn polarity(terms: &[Term]) -> Option<bool> {
    let opens =
        |term: &Term| lists("hedge", &term.word) || has("the answer is well short that it of", &term.word);
    let rest = &terms[terms.iter().position(|term| !opens(term))?..];
    let stands_alone = rest
        .get(1)
        .is_none_or(|next| next.gap > Gap::Space || next.kind == TermKind::Filler && next.word != "one");
    match rest[0].word.as_str() {
        _ if refuses(terms) => None,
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
