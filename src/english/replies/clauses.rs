//! Cuts a sentence where it goes on to say something else. Knows nothing of questions.

use std::ops::Range;

use crate::english::syntax::{Tag, Word, has_form, phrase_end};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// It opens its sentence, or has a subject of its own.
    Free,
    /// It has the subject of the clause before: "and costs $5", "It costs $5".
    SameSubject,
    /// "who signed it"
    Relative,
}

pub struct Clause {
    pub words: Range<usize>,
    pub link: Link,
}

/// Whether the word here can carry a clause's tense.
pub fn is_finite(words: &[Word], at: usize) -> bool {
    let Some(word) = words.get(at) else { return false };
    let follows_noun = at > 0 && (words[at - 1].tag.is_noun() || words[at - 1].tag == Tag::Pronoun);
    let has_object =
        words.get(at + 1).is_some_and(|it| matches!(it.tag, Tag::Determiner | Tag::Possessive | Tag::Number));
    match word.tag {
        Tag::Name => false,
        // "9 am"
        _ if word.is("am") => at > 0 && words[at - 1].is("i"),
        Tag::Third | Tag::Past | Tag::Modal => true,
        Tag::Verb | Tag::Participle if follows_noun => true,
        Tag::Plural => has_object && has_form(&word.lower, Tag::Third),
        _ => word.is_in("auxiliary"),
    }
}

/// `compares` says that what follows "than" is the thing that was not chosen.
pub fn clauses(words: &[Word], compares: bool) -> Vec<Clause> {
    let is_pronoun = |at: usize| {
        words.get(at).is_some_and(|word| ["it", "they", "he", "she", "that", "this"].contains(&&*word.lower))
    };
    let own_link = |at: usize| if is_pronoun(at) { Link::SameSubject } else { Link::Free };
    let mut all = vec![Clause { words: 0..words.len(), link: own_link(0) }];
    for (at, word) in words.iter().enumerate().skip(1) {
        let last = all.last_mut().expect("there is always one");
        let (start, next) = (last.words.start, words.get(at + 1).map_or("", |next| &next.lower));
        let has_verb = (start..at).any(|at| is_finite(words, at));
        let after_comma = words[at - 1].is(",");
        let link = match &*word.lower {
            _ if at <= start || word.tag == Tag::Name => None,
            ";" | "—" | "–" | "-" if !word.glued || !matches!(&*word.lower, "-" | "–") => {
                Some(own_link(at + 1))
            }
            "but" | "while" | "whereas" | "although" | "though" | "because" => Some(own_link(at + 1)),
            "so" | "with" | "as" | "unlike" | "up" | "down" | "compared" if after_comma && has_verb => {
                Some(Link::Free)
            }
            "not" if after_comma => Some(Link::Free),
            "rather" | "instead" if matches!(next, "than" | "of") => Some(Link::Free),
            "than" if compares => Some(Link::Free),
            "after" | "before" if has_verb && words.get(at + 1).is_some_and(|it| it.tag == Tag::Gerund) => {
                Some(Link::Free)
            }
            "which" | "who" | "where" | "whose" if after_comma && !matches!(next, "is" | "are") => {
                Some(Link::Relative)
            }
            // "After the books are closed and the stock is counted, ..."
            "and" if is_in_opening(&words[start..], at - start) => None,
            "and" => {
                let is_predicate = is_finite(words, at + 1)
                    || (words.get(at + 2).is_some_and(|it| it.tag != Tag::Mark)
                        && words[at + 1].tag == Tag::Plural
                        && has_form(next, Tag::Third)
                        && words[at + 2].tag.is_noun());
                let subject_end = phrase_end(words, at + 1).or(is_pronoun(at + 1).then_some(at + 2));
                let is_clause = subject_end.is_some_and(|end| is_finite(words, end));
                let ends_list = words[start..at - 1].iter().rev().take(5).any(|word| word.is(","));
                match () {
                    _ if is_predicate && (has_verb || after_comma) => Some(Link::SameSubject),
                    _ if (is_clause && has_verb) || (after_comma && !ends_list) => Some(own_link(at + 1)),
                    _ => None,
                }
            }
            // "Founded in 1998, it ..."
            "," if start == 0
                && matches!(words[0].tag, Tag::Participle | Tag::Past | Tag::Gerund)
                && (at + 1..words.len()).any(|at| is_finite(words, at)) =>
            {
                Some(own_link(at + 1))
            }
            // The main clause goes on.
            "," if last.link == Link::Relative && is_finite(words, at + 1) => Some(Link::SameSubject),
            "," if has_verb && ["while", "although", "though", "whereas"].contains(&&*words[start].lower) => {
                Some(own_link(at + 1))
            }
            _ => None,
        };
        if let Some(link) = link {
            last.words.end = at;
            all.push(Clause { words: at..words.len(), link });
        }
    }
    all
}

fn is_in_opening(clause: &[Word], at: usize) -> bool {
    let start = clause[..at].iter().rposition(|word| word.is(",")).map_or(0, |comma| comma + 1);
    clause[start].is_in("opener") && clause[at..].iter().any(|word| word.is(","))
}
