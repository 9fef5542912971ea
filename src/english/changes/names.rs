//! Finds the people and the places that texts name, and others to put in their stead.
//! One that may be part of a title or of a longer name is left alone.

use super::lexicon::{LISTS, is_given_name, is_place, lists};
use super::{capitalised, letter_runs, opens_sentence};
use crate::english::syntax::{Tag, Word, tag};

/// An old name, and the new one.
pub type Renaming = Vec<(String, String)>;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Person {
    pub given: String,
    pub surname: Option<String>,
}

/// Up to `most` ways to give one person of the texts another name of the same sex.
pub fn names(texts: &[&str], most: usize, rng: &mut fastrand::Rng) -> Vec<Renaming> {
    let mut people = people(texts);
    rng.shuffle(&mut people);
    let mut taken = words_of(texts);
    let renamings = people.iter().cycle().take(most);
    renamings.filter_map(|person| person.renamed(person.is_man(), &mut taken, rng)).collect()
}

/// Up to `most` ways to replace the one place of the texts. With two, one may lie in the other.
pub fn places(texts: &[&str], most: usize, rng: &mut fastrand::Rng) -> Vec<Renaming> {
    let mut found: Option<String> = None;
    for text in texts {
        let words = tag(text);
        let mut at = 0;
        while let Some(word) = words.get(at) {
            let two = words.get(at + 1).map(|next| format!("{}_{}", word.lower, next.lower));
            let (name, length) =
                two.filter(|two| is_place(two)).map_or((word.lower.to_string(), 1), |two| (two, 2));
            if is_place(&name) {
                let is_other = found.as_ref().is_some_and(|found| *found != name);
                if is_other || !word.is_capital() || !stands_alone(text, &words, at, at + length) {
                    return Vec::new();
                }
                found = Some(name);
            } else if locates(text, word) {
                return Vec::new();
            }
            at += length;
        }
    }
    let Some(old) = found else { return Vec::new() };
    let kind = ["city", "country"].into_iter().find(|kind| lists(kind, &old)).unwrap_or("state");
    let mut taken = words_of(texts);
    let news = (0..most).map_while(|_| draw(&format!("new_{kind}"), &mut taken, rng));
    let old = old.split('_').map(capitalised).collect::<Vec<_>>().join(" ");
    news.map(|new| vec![(old.clone(), new)]).collect()
}

/// Whether the word, or a part of it, is a region or a people.
fn locates(text: &str, word: &Word) -> bool {
    let is_people = |part: &str| {
        let ends = LISTS.list("people_ending").iter().any(|ending| part.ends_with(ending.as_str()));
        ends && !is_given_name(part) && (word.tag == Tag::Name || !opens_sentence(text, word.span.start))
    };
    let mut parts = word.text.split(['-', '/', '"', ' ']).filter(|part| part.starts_with(char::is_uppercase));
    parts.any(|part| {
        let part = part.replace('.', "").to_lowercase();
        lists("region", &part) || is_place(&part) || is_people(&part)
    })
}

fn is_name_part(text: &str, word: &Word) -> bool {
    word.is_capital() && !word.is("i") && (word.tag == Tag::Name || !opens_sentence(text, word.span.start))
}

/// Whether the words from `start` to `end` are a whole name: not "Brussels sprouts" or "Bank of England".
fn stands_alone(text: &str, words: &[Word], start: usize, end: usize) -> bool {
    let before = |back: usize| start.checked_sub(back).map(|at| &words[at]);
    let is_part = |word: Option<&Word>| word.is_some_and(|word| is_name_part(text, word));
    let joins = |word: Option<&Word>| {
        word.is_some_and(|word| lists("name_particle", &word.lower) || word.tag == Tag::Owner || word.is(","))
    };
    let follows_word = before(1).is_some_and(|word| {
        let is_opener = !word.tag.is_noun() && word.tag != Tag::Adjective;
        word.is("a") || word.is("an") || is_name_part(text, word) || word.is_capital() && !is_opener
    });
    !(follows_word
        || words.get(end).is_some_and(|next| is_name_part(text, next) || next.tag.is_noun())
        || joins(before(1)) && is_part(before(2))
        || joins(words.get(end)) && is_part(words.get(end + 1))
        || words.get(end).is_some_and(is_bare_apostrophe))
}

/// As after "James", where most other names need an "s".
fn is_bare_apostrophe(word: &Word) -> bool {
    word.is("'") || word.is("’")
}

/// Those whose given name means the same person wherever it stands.
pub(super) fn people(texts: &[&str]) -> Vec<Person> {
    let (mut people, mut doubtful) = (Vec::<Person>::new(), Vec::new());
    for text in texts {
        let words = tag(text);
        for (at, word) in words.iter().enumerate().filter(|(_, word)| word.is_capital()) {
            let person = is_given_name(&word.lower).then(|| person_at(text, &words, at)).flatten();
            let Some(person) = person else {
                let is_surname = |own: &Person| own.surname.as_deref() == Some(&word.text);
                if !people.iter().any(is_surname) {
                    doubtful.extend(letter_runs(&word.text).map(|span| word.text[span].to_owned()));
                }
                continue;
            };
            match people.iter_mut().find(|own| own.given == person.given) {
                None => people.push(person),
                Some(own) if own.surname.is_none() => *own = person,
                Some(own) if person.surname.is_some() && *own != person => doubtful.push(person.given),
                Some(_) => {}
            }
        }
    }
    let is_also_a_word = |name: &String| {
        let lower = name.to_lowercase();
        texts.iter().any(|text| letter_runs(text).any(|span| text[span] == lower))
    };
    people.retain(|own| !doubtful.contains(&own.given) && !own.surname.as_ref().is_some_and(is_also_a_word));
    people
}

fn person_at(text: &str, words: &[Word], at: usize) -> Option<Person> {
    let before = at.checked_sub(1).map(|at| &words[at]);
    let before_lower = before.map_or("", |word| word.lower.trim_end_matches('.'));
    let follows_name = before.is_some_and(|word| is_name_part(text, word) || word.is("&"));
    let is_joined = at > 1 && lists("name_particle", before_lower) && is_name_part(text, &words[at - 2]);
    let is_quoted = before.is_some_and(|word| "`“‘".contains(&*word.text));
    if is_quoted
        || lists("before_other_name", before_lower)
        || follows_name && !lists("title", before_lower)
        || is_joined
    {
        return None;
    }
    let surname = words.get(at + 1).filter(|word| is_name_part(text, word));
    let is_surname = |word: &Word| {
        word.text.len() > 2
            && word.text.chars().all(char::is_alphabetic)
            && !lists("named_after", &word.lower)
            && !is_place(&word.lower)
    };
    let goes_on = match &words[at + 1 + usize::from(surname.is_some())..] {
        [next, ..] if is_name_part(text, next) || is_bare_apostrophe(next) || next.is("&") => true,
        [next, then, ..] => {
            (lists("name_particle", &next.lower) || next.tag == Tag::Owner) && is_name_part(text, then)
        }
        _ => false,
    };
    (!goes_on && surname.is_none_or(is_surname)).then(|| Person {
        given: words[at].text.to_string(),
        surname: surname.map(|word| word.text.to_string()),
    })
}

impl Person {
    pub fn is_man(&self) -> bool {
        lists("man", &self.given.to_lowercase())
    }

    /// The surname goes too, so that nobody well known is left half named.
    pub fn renamed(
        &self,
        as_man: bool,
        taken: &mut Vec<String>,
        rng: &mut fastrand::Rng,
    ) -> Option<Renaming> {
        let given = draw(if as_man { "new_man" } else { "new_woman" }, taken, rng)?;
        let mut renaming = vec![(self.given.clone(), given)];
        if let Some(surname) = &self.surname {
            renaming.push((surname.clone(), draw("new_surname", taken, rng)?));
        }
        Some(renaming)
    }
}

/// In lower case.
pub(super) fn words_of(texts: &[&str]) -> Vec<String> {
    texts.iter().flat_map(|text| letter_runs(text).map(|span| text[span].to_lowercase())).collect()
}

/// A name of the list that is not taken, and then is.
fn draw(list: &str, taken: &mut Vec<String>, rng: &mut fastrand::Rng) -> Option<String> {
    let name = rng.choice(Vec::from_iter(LISTS.list(list).iter().filter(|name| !taken.contains(name))))?;
    taken.push(name.clone());
    Some(capitalised(name))
}
