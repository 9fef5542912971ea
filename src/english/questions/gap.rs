//! Finds the place in a predicate that a fronted wh-phrase left.

use super::clause::{
    full_phrase_end, is_at, is_preposition, opens_clause, skip_adverbs, starts_phrase, tag_at, verb_is,
    word_at,
};
use crate::english::syntax::{Tag, Word, can_be_verb, plain_form};

/// The place after a preposition that has no object.
pub fn after_stranded(words: &[Word]) -> Option<usize> {
    let is_stranded = |&at: &usize| {
        let (word, next) = (word_at(words, at), word_at(words, at + 1));
        let is_pair = matches!(
            (word, next),
            (_, "about" | "around" | "over" | "under" | "between" | "within" | "near" | "outside")
                | ("as" | "off" | "outside" | "inside", "of")
                | ("on" | "over" | "off" | "as", "to")
                | ("along", "with")
                | ("except", "for")
                | ("until" | "from" | "since", "after" | "before")
                | ("at", "least")
        );
        let lacks_object = words.get(at + 1).is_none_or(|word| {
            is_preposition(word) || matches!(next, "," | "when" | "because" | "while" | "if" | "according")
        });
        (is_preposition(&words[at]) || (word == "like" && at > 0))
            && lacks_object
            && !is_pair
            && words[at].tag != Tag::Name
    };
    let last = words.len().checked_sub(1).filter(is_stranded);
    last.or_else(|| (0..words.len()).find(is_stranded)).map(|at| at + 1)
}

/// The last verb of the group that starts here: "has not been sold".
pub fn main_verb(words: &[Word], start: usize) -> usize {
    let mut verb = skip_adverbs(words, start);
    while (is_at(words, verb, "auxiliary") || matches!(word_at(words, verb), "be" | "been" | "being"))
        && tag_at(words, skip_adverbs(words, verb + 1)).is_verb()
    {
        verb = skip_adverbs(words, verb + 1);
    }
    verb
}

fn after_verb(words: &[Word], verb: usize) -> usize {
    let is_idiom = matches!(word_at(words, verb + 1), "place") && word_at(words, verb).starts_with('t');
    let is_particle = is_at(words, verb + 1, "particle") && word_at(words, verb + 2) != "of";
    (verb + 1 + usize::from(is_particle || is_idiom)).min(words.len())
}

/// Where an object is missing; `None` if every verb has its own.
pub fn missing_object(words: &[Word], start: usize) -> Option<usize> {
    let verb = main_verb(words, start);
    let next = after_verb(words, verb);
    let is_infinitive =
        |at: usize| tag_at(words, at) == Tag::To && can_be_verb(word_at(words, skip_adverbs(words, at + 1)));
    if verb_is(words, verb, "leads_on") && (is_infinitive(next) || tag_at(words, next) == Tag::Gerund) {
        let inner = next + usize::from(is_infinitive(next));
        return missing_object(words, inner).or(Some(next));
    }
    // "What did they insist on using?"
    if words.get(next).is_some_and(is_preposition)
        && tag_at(words, next + 1) == Tag::Gerund
        && word_at(words, next + 1) != "being"
        && !is_at(words, next, "time_link")
        && !starts_phrase(words, next + 2)
    {
        return Some(next + 2);
    }
    let ends_open = is_infinitive(next)
        && next + 2 == words.len()
        && !matches!(
            plain_form(word_at(words, verb)).as_deref().unwrap_or(word_at(words, verb)),
            "use" | "eat" | "take"
        );
    if ends_open {
        return Some(words.len());
    }
    if verb_is(words, verb, "saying") && word_at(words, next) == "that" || starts_phrase(words, next) {
        let end = full_phrase_end(words, next).unwrap_or(next + 1);
        let is_time = matches!(word_at(words, next), "each" | "every" | "last" | "today" | "this")
            || (end == next + 1 && word_at(words, next).ends_with("ly"));
        if is_time {
            return Some(next);
        }
        let later = (end..words.len()).find(|&at| words[at].tag.is_verb() || words[at].tag == Tag::Modal);
        if verb_is(words, verb, "naming") && !is_infinitive(end) {
            return Some(if later.is_some() && opens_clause(words, end) { words.len() } else { end });
        }
        return missing_object(words, later?);
    }
    Some(next)
}
