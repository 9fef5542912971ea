//! Turns every man of a text into a woman, and every woman into a man. If one word is in doubt, none is turned.

use super::lexicon::{self, LISTS, is_adverb, is_given_name, is_place, lists};
use super::names::{Renaming, people, words_of};
use super::{in_case_of, letter_runs, opens_sentence};
use crate::english::syntax::{self, Tag, Word, plain_form, tag};

/// A name of the other sex for each person of the texts. None if someone would keep theirs.
pub fn other_names(texts: &[&str], rng: &mut fastrand::Rng) -> Option<Renaming> {
    let mut taken = words_of(texts);
    let each = people(texts).into_iter().map(|person| person.renamed(!person.is_man(), &mut taken, rng));
    let renaming = each.collect::<Option<Vec<_>>>()?.concat();
    let has_pronoun = taken.iter().any(|word| lists("personal", word));
    for text in texts {
        let words = tag(text);
        for (at, word) in words.iter().enumerate().filter(|(_, word)| word.is_capital()) {
            let is_title = |word: &Word| counterpart(word.lower.trim_end_matches('.')).is_some();
            let is_known = renaming.iter().any(|(old, _)| *old == word.text)
                || is_title(word)
                || at > 0 && words[at - 1].is_capital() && is_title(&words[at - 1])
                || is_place(&word.lower)
                || word.is_in("month")
                || word.is_in("weekday");
            let is_person =
                is_given_name(&word.lower) || lists("doubtful_name", &word.lower) && word.tag == Tag::Name;
            // "He" may be the one whose name is not known, and who would then be "she".
            let may_be_person = word.tag.is_noun();
            if !is_known && (is_person || has_pronoun && may_be_person) {
                return None;
            }
        }
    }
    Some(renaming)
}

/// The text with its pronouns and nouns turned. Names are not its business.
pub fn turned(text: &str) -> Option<String> {
    let (words, runs) = (tag(text), Vec::from_iter(letter_runs(text)));
    let lower: Vec<_> = runs.iter().map(|span| text[span.clone()].to_lowercase()).collect();
    let (mut changed, mut copied) = (String::new(), 0);
    for (at, (span, old)) in runs.iter().zip(&lower).enumerate() {
        if is_sexed(old) {
            return None;
        } else if !lists("personal", old) && counterpart(old).is_none() {
            continue;
        }
        let (before, after) = (&text[..span.start], &text[span.end..]);
        let is_joined = before.ends_with(['-', '/', '@', '#', '_', '.'])
            || after.starts_with(['-', '/', '@', '_']) && !after.starts_with("-in-law");
        let is_address = ["mr", "ms", "mrs"].contains(&old.as_str());
        let is_capital = text[span.clone()].starts_with(char::is_uppercase);
        // "Iron Man", or a wait of 5 ms.
        let is_other_word = match is_address {
            true => !is_capital || &text[span.clone()] == "MS",
            false => is_capital && !opens_sentence(text, span.start) && text.contains(char::is_lowercase),
        };
        let own = words.iter().position(|word| word.span.contains(&span.start))?;
        if is_joined || is_other_word || words[own].text.starts_with(['"', '\'']) {
            return None;
        }
        let new = match old.as_str() {
            "her" => her(&words, own)?,
            "his" if words.get(own + 1).is_none_or(ends_phrase) => "hers",
            "his" => "her",
            _ if is_address || lists("personal", old) => counterpart(old)?,
            _ => noun(&lower[..at], old, &words[own + 1..])?,
        };
        // "He or she" and "men and women" would say what they said.
        if lower.get(at + 2).is_some_and(|other| other == new) && ["and", "or"].contains(&&*lower[at + 1]) {
            return None;
        }
        changed += &text[copied..span.start];
        changed += &in_case_of(&text[span.clone()], new);
        copied = span.end;
    }
    Some(changed + &text[copied..])
}

/// Whether it tells a sex, and cannot be turned.
fn is_sexed(word: &str) -> bool {
    let has_ending = LISTS.list("sexed_ending").iter().any(|ending| word.ends_with(ending.as_str()));
    lists("sexed", word) || has_ending && !lists("sexless", word) && counterpart(word).is_none()
}

fn counterpart(word: &str) -> Option<&'static str> {
    lexicon::turned("sexes", word)
}

/// Whether no noun phrase can go on with this word.
fn ends_phrase(word: &Word) -> bool {
    let is_closed = matches!(word.tag, Tag::To | Tag::Conjunction | Tag::Wh | Tag::Pronoun | Tag::Possessive);
    is_closed
        || word.tag == Tag::Mark && ".,;:!?)".contains(&*word.text)
        || ["article", "preposition", "subordinator", "particle", "auxiliary"]
            .iter()
            .any(|list| word.is_in(list))
            && !lists("after_either_her", &word.lower)
}

/// "His" before what she owns, and "him" as an object.
fn her(words: &[Word], at: usize) -> Option<&'static str> {
    let Some(next) = words.get(at + 1).filter(|next| !ends_phrase(next)) else { return Some("him") };
    let verb =
        at.checked_sub(1).map(|at| plain_form(&words[at].lower).unwrap_or(words[at].lower.to_string()));
    let is_owned = next.tag.is_noun() || matches!(next.tag, Tag::Adjective | Tag::Number);
    match verb {
        _ if next.is("own") => Some("his"),
        None => Some("his"),
        Some(verb) if lists("two_objects", &verb) => None,
        _ if lists("after_either_her", &next.lower) || syntax::lists("weekday", &next.lower) => None,
        _ if (is_adverb(&next.lower) || next.is_in("adverb"))
            && words.get(at + 2).is_none_or(ends_phrase) =>
        {
            Some("him")
        }
        _ => is_owned.then_some("his"),
    }
}

/// The counterpart of a noun that stands for a person: not "oh boy", "mother tongue" or "son of a gun".
fn noun(before: &[String], old: &str, after: &[Word]) -> Option<&'static str> {
    let new = counterpart(old)?;
    let is_plural = old.ends_with('s') && !old.ends_with("ss") || old.ends_with("men");
    let is_adjective = old.ends_with("male");
    let is_determined = before.iter().rev().take(4).any(|word| lists("determiner", word));
    let is_idiom = match after {
        [next, ..] if next.tag == Tag::Owner => old.ends_with('s') != new.ends_with('s') && is_plural,
        [next, then, ..] if next.is("of") => then.is("a") || then.is("all"),
        [next, ..] => next.tag == Tag::Noun && !is_adjective,
        [] => false,
    };
    ((is_plural || is_adjective || is_determined) && !is_idiom).then_some(new)
}
