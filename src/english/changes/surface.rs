//! Typos, case, punctuation and additions.

use std::cell::LazyCell;

use super::lexicon::{is_adverb, is_given_name, is_place, is_word, lists};
use super::{capitalised, opens_sentence, plain_words, splice};
use crate::english::is_stop_word;
use crate::english::syntax::{Tag, Word, can_be_adjective, can_be_verb, plain_form, tag};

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
const BEFORE_QUESTIONS: [&str; 4] = ["Quick question:", "I have a question.", "Please tell me:", "Hello."];
const AFTER_QUESTIONS: [&str; 4] =
    ["Thanks.", "Thank you in advance.", "Please let me know.", "(Sent from my phone)"];
const PRAISE: [&str; 4] =
    ["I loved it.", "It was wonderful.", "I highly recommend it.", "All in all, it is excellent."];
const CRITICISM: [&str; 4] =
    ["I hated it.", "It was terrible.", "It is a waste of time.", "All in all, it is awful."];

/// Up to `most` texts with one slip each, inside a word that is no name. No slip makes another word.
pub fn typos(text: &str, most: usize, rng: &mut fastrand::Rng) -> Vec<String> {
    let mut words = plain_words(text);
    let tagged = LazyCell::new(|| tag(text));
    words.retain(|span| {
        let word = &text[span.clone()];
        let is_common = || match word.starts_with(char::is_lowercase) {
            true => !is_given_name(word) && !is_place(word),
            false => opens_sentence(text, span.start) && opens_as_common_word(&tagged, span.start),
        };
        word.len() >= SHORTEST_MISTYPED && word.bytes().all(|byte| byte.is_ascii_alphabetic()) && is_common()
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

/// Whether the word that opens a sentence here is surely no name. Any noun may be one, as "Apple" is.
fn opens_as_common_word(words: &[Word], start: usize) -> bool {
    let [word, rest @ ..] = &words[words.partition_point(|word| word.span.start < start)..] else {
        return false;
    };
    let lower = &*word.lower;
    let next = rest.first().filter(|next| !next.is(".") && !next.is("!"));
    let is_named = is_given_name(lower)
        || is_place(lower)
        || lists("doubtful_name", lower)
        || next.is_some_and(|next| next.is_capital() && !next.is("i"))
        || rest.iter().any(|other| other.text == word.text && other.tag == Tag::Name);
    let next = next.map(|next| next.tag);
    let takes_object = matches!(next, Some(Tag::Determiner | Tag::Possessive | Tag::Pronoun));
    let is_common = is_stop_word(lower)
        || is_adverb(lower)
        || lists("praising", lower)
        || lists("faulting", lower)
        || word.tag == Tag::Adjective
            && can_be_adjective(lower)
            && matches!(next, Some(Tag::Noun | Tag::Adjective))
        || word.tag.is_verb() && (can_be_verb(lower) || plain_form(lower).is_some()) && takes_object;
    word.span.start == start && is_common && !is_named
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
        let word = |word: &str| if is_address(word) { word.into() } else { change(word) };
        text.split_inclusive(char::is_whitespace).map(word).collect()
    };
    distinct(text, [each(str::to_lowercase), each(str::to_uppercase), each(capitalised)])
}

fn is_address(word: &str) -> bool {
    word.contains("://") || word.contains(['@', '#'])
}

fn is_question(text: &str) -> bool {
    plain_words(text).first().is_some_and(|first| {
        let openers =
            "who what when where why how which is are was were do does did can could will would should";
        openers.split(' ').any(|opener| text[first.clone()].eq_ignore_ascii_case(opener))
    })
}

/// Question and exclamation marks carry meaning, and so can commas: they stay.
pub fn punctuations(text: &str) -> Vec<String> {
    let last = text.rsplit(' ').next().unwrap_or_default();
    let stop = match text.strip_suffix('.') {
        Some(rest) if last.matches('.').count() == 1 && !rest.trim_end().ends_with('.') => {
            rest.trim_end().into()
        }
        None if !last.is_empty() && last.chars().all(char::is_alphabetic) && !is_question(text) => {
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

/// Words that are put before or after a text.
#[derive(Clone, Copy)]
pub enum Addition {
    Prefix,
    Suffix,
    BeforeQuestion,
    AfterQuestion,
    Praise,
    Criticism,
}

impl Addition {
    /// The text with each of them. A sentence that is left open is closed first.
    pub fn to(self, text: &str) -> Vec<String> {
        let before = |all: &[&str]| all.iter().map(|own| format!("{own} {text}")).collect();
        let after = |stop: &str, all: &[&str]| {
            let last = text.rsplit(' ').next().unwrap_or_default();
            let is_open = last.ends_with(char::is_alphanumeric) && !is_address(last);
            all.iter().map(|own| format!("{text}{} {own}", if is_open { stop } else { "" })).collect()
        };
        let stop = if is_question(text) { "?" } else { "." };
        match self {
            Self::Prefix => before(&PREFIXES),
            Self::Suffix => after(stop, &SUFFIXES),
            Self::BeforeQuestion => before(&BEFORE_QUESTIONS),
            Self::AfterQuestion => after("?", &AFTER_QUESTIONS),
            Self::Praise => after(stop, &PRAISE),
            Self::Criticism => after(stop, &CRITICISM),
        }
    }
}
