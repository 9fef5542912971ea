//! Typos, case, punctuation, neutral additions and the user's replacements.

use super::{capitalised, in_case_of, opens_sentence, plain_words, splice};
use crate::english::syntax::{can_be_adjective, can_be_noun, can_be_verb, plain_form};

const KEYBOARD: [&str; 3] = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
/// A reader cannot always mend a shorter word.
const SHORTEST_MISTYPED: usize = 5;
const TRIES: usize = 8;

/// None of them praises, complains, asks or names a topic.
const PREFIXES: [&str; 5] =
    ["Note:", "Here is the text:", "It says:", "For the record:", "This is what I wrote:"];
const SUFFIXES: [&str; 5] = [
    "I wrote this on Tuesday.",
    "(Sent from my phone)",
    "End of message.",
    "That is my note.",
    "(Posted at 10:15)",
];

/// Up to `most` texts with one slip each, inside a word that is no name. No slip makes another word.
pub fn typos(text: &str, most: usize, rng: &mut fastrand::Rng) -> Vec<String> {
    let mut words = plain_words(text);
    words.retain(|span| {
        let word = text[span.clone()].as_bytes();
        let is_name = !word[0].is_ascii_lowercase() && !opens_sentence(text, span.start);
        word.len() >= SHORTEST_MISTYPED && word.iter().all(u8::is_ascii_alphabetic) && !is_name
    });
    rng.shuffle(&mut words);
    let mut texts = Vec::new();
    for span in words.iter().cycle().take(most.saturating_mul(TRIES)) {
        let word = &text[span.clone()];
        let slipped = slip(word, rng);
        let changed = splice(text, span.clone(), &slipped);
        if texts.len() == most {
            break;
        } else if slipped != word && !is_word(&slipped.to_lowercase()) && !texts.contains(&changed) {
            texts.push(changed);
        }
    }
    texts
}

fn is_word(word: &str) -> bool {
    let is_adverb = word.strip_suffix("ly").is_some_and(can_be_adjective);
    can_be_noun(word)
        || can_be_verb(word)
        || can_be_adjective(word)
        || plain_form(word).is_some()
        || is_adverb
}

/// The first and last letters stay.
fn slip(word: &str, rng: &mut fastrand::Rng) -> String {
    let mut letters: Vec<_> = word.chars().collect();
    let at = rng.usize(1..letters.len() - 1);
    match rng.u8(0..4) {
        0 => letters.swap(at, if at == 1 { 2 } else { at - 1 }),
        1 => _ = letters.remove(at),
        2 => letters.insert(at, letters[at]),
        _ => {
            let own = letters[at];
            let pairs = KEYBOARD.iter().flat_map(|row| row.chars().zip(row.chars().skip(1)));
            let beside =
                pairs.flat_map(|(a, b)| [(a, b), (b, a)]).filter(|keys| keys.0 == own.to_ascii_lowercase());
            let key = rng.choice(beside.map(|keys| keys.1).collect::<Vec<_>>()).unwrap_or(own);
            letters[at] = if own.is_uppercase() { key.to_ascii_uppercase() } else { key };
        }
    }
    letters.into_iter().collect()
}

fn distinct(text: &str, candidates: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut texts = Vec::new();
    for candidate in candidates {
        if candidate != text && !candidate.trim().is_empty() && !texts.contains(&candidate) {
            texts.push(candidate);
        }
    }
    texts
}

/// All lower case, all capitals, and a capital for each word. Addresses and tags stay as they are.
pub fn cases(text: &str) -> Vec<String> {
    let each = |change: fn(&str) -> String| {
        let is_fixed = |word: &str| word.contains("://") || word.contains(['@', '#']);
        let word = |word: &str| if is_fixed(word) { word.into() } else { change(word) };
        text.split_inclusive(char::is_whitespace).map(word).collect()
    };
    distinct(text, [each(str::to_lowercase), each(str::to_uppercase), each(capitalised)])
}

/// Question and exclamation marks carry meaning, and so can commas: they stay.
pub fn punctuations(text: &str) -> Vec<String> {
    let is_question = plain_words(text).first().is_some_and(|first| {
        let openers =
            "who what when where why how which is are was were do does did can could will would should";
        openers.split(' ').any(|opener| text[first.clone()].eq_ignore_ascii_case(opener))
    });
    let last = text.rsplit(' ').next().unwrap_or_default();
    let stop = match text.strip_suffix('.') {
        Some(rest) if last.matches('.').count() == 1 && !rest.trim_end().ends_with('.') => {
            rest.trim_end().into()
        }
        None if !last.is_empty() && last.chars().all(char::is_alphabetic) && !is_question => {
            format!("{text}.")
        }
        _ => text.into(),
    };
    let (mut tight, mut loose) = (text.to_owned() + " ", text.to_owned() + " ");
    for mark in [',', '.', ';', '!', '?'] {
        tight = tight.replace(&format!(" {mark} "), &format!("{mark} "));
    }
    for span in
        plain_words(text).iter().rev().filter(|span| text[span.end..].starts_with([',', ';', '!', '?']))
    {
        loose.insert(span.end, ' ');
    }
    let plain =
        text.replace(['‘', '’'], "'").replace(['“', '”'], "\"").replace('…', "...").replace('—', "--");
    let mut typeset = text.replace("...", "…").replace(" -- ", " — ");
    for (at, _) in typeset.clone().rmatch_indices('\'') {
        if typeset[..at].ends_with(char::is_alphabetic) && typeset[at + 1..].starts_with(char::is_alphabetic)
        {
            typeset.replace_range(at..=at, "’");
        }
    }
    distinct(text.trim_end(), [stop, tight, loose, plain, typeset].map(|own| own.trim_end().to_owned()))
}

pub fn with_prefixes(text: &str) -> Vec<String> {
    PREFIXES.iter().map(|prefix| format!("{prefix} {text}")).collect()
}

pub fn with_suffixes(text: &str) -> Vec<String> {
    SUFFIXES.iter().map(|suffix| format!("{text} {suffix}")).collect()
}

/// Every `old` that is not part of a longer word, whatever its case. None if nothing changes.
pub fn replaced(text: &str, old: &str, new: &str) -> Option<String> {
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
