//! Finds where a clause's subject ends and its verb stands. Knows nothing of wh-words.

use crate::english::syntax::{
    Tag, Word, can_be_noun, can_be_verb, has_form, lists, phrase_end, plain_form, tag,
};

pub fn tag_at(words: &[Word], at: usize) -> Tag {
    words.get(at).map_or(Tag::Mark, |word| word.tag)
}

pub fn is_at(words: &[Word], at: usize, list: &str) -> bool {
    words.get(at).is_some_and(|word| word.is_in(list) && word.tag != Tag::Name)
}

pub fn word_at(words: &[Word], at: usize) -> &str {
    words.get(at).map_or("", |word| &word.lower)
}

/// Whether the verb here, in whatever form, is in the list.
pub fn verb_is(words: &[Word], at: usize, list: &str) -> bool {
    let word = word_at(words, at);
    lists(list, word) || plain_form(word).is_some_and(|plain| lists(list, &plain))
}

pub fn is_preposition(word: &Word) -> bool {
    word.tag == Tag::To || word.is_in("preposition") || (word.is("like") && word.tag == Tag::Preposition)
}

pub fn skip_adverbs(words: &[Word], mut at: usize) -> usize {
    while is_at(words, at, "adverb") && (tag_at(words, at) == Tag::Adverb || tag_at(words, at + 1).is_verb())
        || tag_at(words, at) == Tag::Adverb && !is_at(words, at, "particle")
    {
        at += 1;
    }
    at
}

/// Whether a noun phrase cannot but start here.
pub fn opens_phrase(words: &[Word], at: usize) -> bool {
    matches!(tag_at(words, at), Tag::Determiner | Tag::Possessive | Tag::Pronoun)
        && word_at(words, at) != "that"
}

pub fn starts_phrase(words: &[Word], at: usize) -> bool {
    tag_at(words, at) == Tag::Pronoun || phrase_end(words, at).is_some()
}

/// Where the noun phrase that starts here ends, with its "of ..." tails.
pub fn full_phrase_end(words: &[Word], start: usize) -> Option<usize> {
    let mut end = if tag_at(words, start) == Tag::Pronoun { start + 1 } else { phrase_end(words, start)? };
    while word_at(words, end) == "of"
        && let Some(further) = phrase_end(words, end + 1)
    {
        end = further;
    }
    Some(end)
}

pub fn opens_clause(words: &[Word], at: usize) -> bool {
    let is_determiner = || at > 0 && is_preposition(&words[at - 1]);
    is_at(words, at, "subordinator") && !(words[at].is("that") && is_determiner())
}

fn is_auxiliary(words: &[Word], at: usize) -> bool {
    let before = at.checked_sub(1).map_or(Tag::Mark, |before| words[before].tag);
    is_at(words, at, "auxiliary")
        && !matches!(before, Tag::To | Tag::Modal | Tag::Possessive | Tag::Owner)
        && !(at > 0 && words[at - 1].is_in("article"))
}

/// The places from `start` on that are outside brackets and outside the verbs of subordinate clauses.
fn main_places(words: &[Word], start: usize) -> Vec<usize> {
    let (mut places, mut awaited, mut brackets, mut at) = (Vec::new(), 0, 0_usize, start);
    while at < words.len() {
        brackets += usize::from(words[at].is("("));
        if brackets > 0 {
            brackets -= usize::from(words[at].is(")"));
        } else if at > start && opens_clause(words, at) {
            awaited += 1;
        } else if awaited == 0 {
            places.push(at);
        } else if is_auxiliary(words, at) {
            awaited -= 1;
            while tag_at(words, skip_adverbs(words, at + 1)).is_verb() && !is_auxiliary(words, at + 1) {
                at = skip_adverbs(words, at + 1);
            }
        } else if words[at].tag.is_verb()
            || opens_clause(words, at - 1) && has_form(&words[at].lower, Tag::Third)
        {
            awaited -= 1;
        }
        at += 1;
    }
    places
}

fn best(scored: impl Iterator<Item = (usize, i32)>) -> Option<(usize, i32)> {
    scored.filter(|(_, score)| *score > 0).min_by_key(|&(at, score)| (-score, at))
}

/// The verb that carries the tense of the clause that starts at `start`.
pub fn finite_verb(words: &[Word], start: usize) -> Option<usize> {
    const SURE: i32 = 7;
    let places = main_places(words, start);
    let inverts =
        |at: &&usize| is_auxiliary(words, **at) && is_at(words, **at, "do") && starts_phrase(words, **at + 1);
    let scored = places.iter().map(|&at| (at, finiteness(words, at)));
    let sure = scored.clone().find(|(_, score)| *score >= SURE).map(|(at, _)| at);
    match (sure, places.iter().find(inverts)) {
        (Some(at), _) if is_auxiliary(words, at) => Some(at),
        (_, Some(&at)) => Some(at),
        _ => sure.or(best(scored).map(|(at, _)| at)),
    }
}

fn finiteness(words: &[Word], at: usize) -> i32 {
    let word = &words[at];
    let before = at.checked_sub(1).map(|before| &words[before]);
    let before_tag = before.map_or(Tag::Mark, |before| before.tag);
    if is_auxiliary(words, at) {
        return 10;
    }
    let is_bound = before.is_some_and(|before| {
        is_preposition(before) || before.is_in("article") || (before.is("many") && word.tag != Tag::Past)
    }) || matches!(before_tag, Tag::Possessive | Tag::Owner | Tag::Conjunction);
    if is_bound || word.tag == Tag::Name || (is_auxiliary(words, at + 1) && can_be_noun(&word.lower)) {
        return 0;
    }
    let has_object = opens_phrase(words, at + 1) || matches!(tag_at(words, at + 1), Tag::Name | Tag::Number);
    let before_of = word_at(words, at + 1) == "of";
    let before_by = word_at(words, at + 1) == "by";
    let after_wh = before_tag == Tag::Wh;
    if word.is_in("leads_on") || (word.tag == Tag::Third && verb_is(words, at, "leads_on")) {
        let is_chain = matches!(tag_at(words, at + 1), Tag::Verb) || word_at(words, at + 1) == "being";
        if is_chain && word.tag.is_verb() && !is_auxiliary(words, at + 1) {
            return 8;
        }
    }
    let after_who = before.is_some_and(|before| before.is("who"));
    match word.tag {
        _ if after_who && (word.tag.is_verb() || word.tag.is_noun()) => 9,
        Tag::Past | Tag::Participle | Tag::Adjective | Tag::Noun if has_form(&word.lower, Tag::Past) => {
            match () {
                _ if word.tag == Tag::Noun && !has_object => 2,
                _ if tag_at(words, at + 1) == Tag::Verb
                    || word_at(words, at + 1) == "that"
                    || before_tag == Tag::Adverb && !before_by =>
                {
                    8
                }
                _ if has_object && !matches!(&*word.lower, "called" | "named") => 8,
                _ if before_by || (after_wh && tag_at(words, at + 1).is_noun()) => 4,
                _ if !has_form(&word.lower, Tag::Participle) => 8,
                _ => 6,
            }
        }
        Tag::Third if before_of && can_be_noun(&word.lower) => 2,
        Tag::Third if has_object || !can_be_noun(&word.lower) => 8,
        Tag::Third => 5 + 2 * i32::from(after_wh && tag_at(words, at + 1) == Tag::Preposition),
        Tag::Verb if has_object || (before_tag == Tag::Plural && !can_be_noun(&word.lower)) => 7,
        Tag::Verb => 4,
        Tag::Plural if has_form(&word.lower, Tag::Third) && !before_of => {
            if opens_phrase(words, at + 1) || after_wh && word_at(words, at + 1) == "from" {
                7
            } else {
                2 + i32::from(has_object) + i32::from(after_wh)
            }
        }
        Tag::Noun if before_tag == Tag::Plural && can_be_verb(&word.lower) && !before_of => 3,
        _ => 0,
    }
}

/// The plain verb that follows the subject, in what comes after "did" or "can".
pub fn plain_verb(words: &[Word]) -> Option<usize> {
    let score = |at: usize| (at, plainness(words, at) * 4 - at.min(12) as i32);
    let in_main_clause = best(main_places(words, 0).into_iter().filter(|&at| at > 0).map(score));
    in_main_clause.or_else(|| best((1..words.len()).map(score))).map(|(at, _)| at)
}

fn plainness(words: &[Word], at: usize) -> i32 {
    let (word, before) = (&words[at], &words[at - 1]);
    let is_bound = is_preposition(before)
        || words[before_adverbs(words, at) - 1].tag == Tag::To
        || matches!(&*before.lower, "be" | "being" | "been")
        || before.is_in("article")
        || matches!(before.tag, Tag::Possessive | Tag::Conjunction)
        || (before.tag == Tag::Owner && before.lower.len() > 1 && can_be_noun(&word.lower));
    if is_bound || word.is_in("preposition") || word.is_in("particle") || word.is_in("adverb") {
        return 0;
    }
    if !can_be_verb(&word.lower) {
        // People write "When did it started?"
        return if matches!(word.tag, Tag::Past | Tag::Third | Tag::Verb) { 3 } else { 0 };
    }
    let is_usually_verb = |word: &Word| {
        !word.is_capital()
            && (word.is_in("common_verb") || tag(&word.lower).first().is_some_and(|it| it.tag == Tag::Verb))
    };
    let next = words.get(at + 1);
    let clues = [
        (word.tag == Tag::Verb, 2),
        (is_usually_verb(word), 3),
        (!can_be_noun(&word.lower) || matches!(&*word.lower, "be" | "have" | "do"), 3),
        (opens_phrase(words, at + 1), 3),
        (next.is_none_or(|next| next.tag == Tag::To || next.is_in("particle")), 1),
        (matches!(before.tag, Tag::Name | Tag::Plural | Tag::Pronoun | Tag::Adverb), 2),
        (before.tag == Tag::Pronoun, 3),
        (before.tag == Tag::Adjective && !before.is_in("adverb"), -3),
        (word.is_capital(), -6),
        (word.tag == Tag::Adjective, -2),
        (next.is_some_and(|next| next.is("of") || next.tag == Tag::Owner), -3),
        (
            next.is_some_and(|next| {
                let is_last = next.tag == Tag::Verb
                    || can_be_noun(&word.lower)
                        && can_be_verb(&next.lower)
                        && !tag_at(words, at + 2).is_noun();
                is_last && is_usually_verb(next) && !word.is_in("light_verb")
            }),
            -4,
        ),
        (before.is("take"), -8),
        (next.is_some_and(|next| next.tag == Tag::Gerund) && word.is_in("leads_on"), 2),
        (word.is_in("causing") && starts_phrase(words, at + 1), 2),
    ];
    4 + clues.iter().filter(|(holds, _)| *holds).map(|(_, weight)| weight).sum::<i32>()
}

/// The participle that follows the subject, in what comes after "is" or "has".
pub fn participle(words: &[Word], or_gerund: bool) -> Option<usize> {
    let fits = |&at: &usize| {
        let word = &words[at];
        let is_form = word.is("been")
            || (!word.is_capital()
                && (word.tag != Tag::Noun
                    || at > 0 && words[at - 1].tag == Tag::Name && word.is_in("common_participle"))
                && has_form(&word.lower, Tag::Participle))
            || word.tag == Tag::Participle
            || (or_gerund
                && word.tag == Tag::Gerund
                && !matches!(&*word.lower, "according" | "including" | "regarding" | "following"));
        let Some(before) = words[..at].iter().rfind(|word| word.tag != Tag::Adverb && !word.is("first"))
        else {
            return false;
        };
        let after_head = before.tag.is_noun()
            || matches!(before.tag, Tag::Number | Tag::Pronoun | Tag::There | Tag::Gerund)
            || (before.tag != Tag::Preposition
                && before.tag != Tag::Determiner
                && at + 1 == words.len()
                && (can_be_noun(&before.lower) || before.tag == Tag::Adjective || word.is("called")))
            || matches!(&*before.lower, ")" | "," | "this" | "these");
        let in_compound = matches!(tag_at(words, at + 1), Tag::Noun | Tag::Plural)
            && before.tag != Tag::Plural
            && !crate::english::plain_form(&word.lower)
                .is_some_and(|plain| crate::english::syntax::lists("naming", &plain));
        is_form && after_head && !in_compound
    };
    let places: Vec<usize> = main_places(words, 0).into_iter().filter(fits).collect();
    // Of "the gas made in stars found", the first only describes the subject.
    let ends = |last: usize| match &words[last + 1..] {
        [] => true,
        [only] => only.is("as") || only.is("of") || only.is("for") || only.tag == Tag::Adverb,
        _ => words[last].is("been") && !words[last - 1].is_in("have"),
    };
    let last = places.last().filter(|&&last| ends(last) && words[last].tag != Tag::Gerund);
    let is_chain = |last: usize| {
        words[..last].iter().rev().take(2).any(|word| matches!(&*word.lower, "be" | "been" | "being"))
    };
    last.filter(|&&last| !is_chain(last)).or(places.first()).copied()
}

/// Where an adjective or a second noun phrase follows the subject, in what comes after "is".
pub fn complement(words: &[Word]) -> Option<usize> {
    if matches!(tag_at(words, 0), Tag::Pronoun | Tag::There) || word_at(words, 0) == "there" {
        return Some(1);
    }
    main_places(words, 0).into_iter().filter(|&at| at > 0).find(|&at| {
        let before = &words[at - 1];
        let head = skip_adverbs(words, at);
        let is_adjective = (tag_at(words, head) == Tag::Adjective || is_at(words, head, "predicative"))
            && !tag_at(words, head + 1).is_noun()
            && phrase_end(words, head).is_none_or(|end| end == head + 1);
        let is_part = matches!(
            (word_at(words, head), word_at(words, head + 1)),
            ("part", "of") | ("subject" | "home", "to")
        );
        (before.tag.is_noun() || before.tag == Tag::Number || matches!(&*before.lower, ")" | "this"))
            && (is_adjective || is_part || opens_phrase(words, head) || word_at(words, at) == "still")
    })
}

/// Where the adverbs begin that stand right before this place, but after the first word.
pub fn before_adverbs(words: &[Word], mut at: usize) -> usize {
    while at > 1 && (words[at - 1].tag == Tag::Adverb || is_at(words, at - 1, "adverb")) {
        at -= 1;
    }
    at
}

/// Tags a word that was found to be a clause's verb, whatever the tagger took it for.
pub fn retag_finite(verb: &mut Word) {
    verb.tag = match verb.tag {
        _ if verb.is_in("modal") => Tag::Modal,
        _ if verb.is_in("auxiliary") => verb.tag,
        _ if has_form(&verb.lower, Tag::Past) => Tag::Past,
        _ if has_form(&verb.lower, Tag::Third) => Tag::Third,
        _ => Tag::Verb,
    };
}
