//! What kind of answer a question calls for. Knows nothing of replies.

use crate::english::questions::Question;
use crate::english::stems::stems;
use crate::english::syntax::{Tag, Word, lists, tag};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Time,
    Amount,
    Place,
    Person,
    Thing,
    Cause,
    /// How to do something, what happens, or anything else that no phrase answers.
    Manner,
    YesNo,
}

pub struct Sought {
    pub kind: Kind,
    /// The question's stems, but for those of `options`.
    pub asked: Vec<String>,
    /// The stems of the wh-phrase: "team" in "which team".
    pub heads: Vec<String>,
    /// The stems on both sides of an "or".
    pub options: Vec<String>,
    /// It has no wh-word, so yes or no may answer it.
    pub is_polar: bool,
    pub is_subject: bool,
    pub is_price: bool,
    pub is_negative: bool,
}

impl Sought {
    pub fn of(question: &str) -> Sought {
        let all = tag(question);
        let words = all
            .split_inclusive(|word| word.is(".") || word.is("?"))
            .rfind(|own| own.iter().any(|it| it.is("?")));
        let words = words.unwrap_or(&all);
        let options = options(words);
        let mut asked = stems(question);
        asked.retain(|stem| !options.contains(stem));
        asked.sort();
        asked.dedup();
        let opens = |at: usize| at == 0 || words[at - 1].is(",");
        let is_inverted = |at: &usize| opens(*at) && words[*at].is_in("auxiliary");
        let is_wh = |at: &usize| words[*at].is_in("wh");
        // "When it rains, what opens?" asks with its second wh-word.
        let is_subordinate = |at: usize| {
            (words[at].is("when") || words[at].is("where"))
                && !words.get(at + 1).is_some_and(|it| it.is_in("auxiliary"))
        };
        let places = || (0..words.len()).filter(is_wh);
        let is_polite =
            words.iter().take(4).any(|word| word.is("tell") || word.is("know") || word.is("explain"));
        let wh = places().find(|at| !is_subordinate(*at) && opens(*at)).or(places().next());
        let wh = wh.filter(|_| is_polite || words.first().is_none_or(|first| !first.is_in("auxiliary")));
        let phrase = wh.map_or(&[][..], |wh| &words[wh + 1..]);
        let is_head = |word: &&Word| {
            (word.tag.is_noun()
                || word.tag == Tag::Adjective
                || word.is("of")
                || word.is("many")
                || word.is("much"))
                && !word.is_in("auxiliary")
        };
        // The tagger takes the "team" of "which team runs it" for a verb.
        let is_mistagged = matches!(phrase, [first, next, ..] if first.tag == Tag::Verb && !first.is_in("auxiliary") && matches!(next.tag, Tag::Third | Tag::Past));
        let length = phrase.iter().take_while(is_head).count().max(usize::from(is_mistagged));
        let heads: Vec<_> = phrase[..length].iter().flat_map(|word| stems(&word.text)).collect();
        let has = |list: &str| asked.iter().any(|stem| lists(list, stem));
        let kind = match wh.map(|wh| words[wh].lower.as_str()) {
            None if !(0..words.len()).any(|at| is_inverted(&at)) => Kind::Manner,
            None if options.is_empty() => Kind::YesNo,
            None => Kind::Thing,
            Some("when") => Kind::Time,
            Some("where") => Kind::Place,
            Some("who" | "whom" | "whose") => Kind::Person,
            Some("why") => Kind::Cause,
            Some("how") => match phrase.first() {
                Some(next) if next.is("come") => Kind::Cause,
                Some(next) if next.is("often") || next.is("frequently") => Kind::Time,
                Some(next) if !next.is_in("auxiliary") && !next.is("to") && next.tag != Tag::Pronoun => {
                    Kind::Amount
                }
                _ => Kind::Manner,
            },
            _ if heads.iter().any(|head| lists("time_noun", head) && head != "age") => Kind::Time,
            _ if heads.iter().any(|head| lists("measure", head)) || (heads.is_empty() && has("measure")) => {
                Kind::Amount
            }
            _ if heads.iter().any(|head| lists("region", head)) => Kind::Place,
            Some("what")
                if phrase.iter().take(4).any(|word| word.is_in("explaining"))
                    && heads.iter().all(|head| lists("explaining", head)) =>
            {
                Kind::Manner
            }
            _ if heads.is_empty() && phrase.iter().skip(2).any(|word| word.is("do")) => Kind::Manner,
            _ => Kind::Thing,
        };
        Sought {
            kind,
            is_polar: wh.is_none(),
            is_subject: Question::read(question).is_ok_and(|question| question.asks_for_subject()),
            is_price: has("price"),
            is_negative: words.iter().any(|word| word.is_in("negation")),
            asked,
            heads,
            options,
        }
    }

    /// Whether the question has the word, even with a slip of one letter, without its hyphen, or as the verb of "approval".
    pub fn asks(&self, word: &str) -> bool {
        let is_asked = |stem: &String| {
            let is_long = stem.len() >= 5
                && stem.starts_with(char::is_alphabetic)
                && word.starts_with(char::is_lowercase);
            let is_derived = |own: &str| {
                let ending = stem.strip_prefix(own.trim_end_matches('e')).filter(|_| own.len() >= 3);
                word.chars().skip(1).all(char::is_lowercase)
                    && ending.is_some_and(|ending| ["al", "ment", "ation", "ership"].contains(&ending))
            };
            self.asked.iter().any(|own| {
                own == stem || is_derived(own) || (is_long && strsim::osa_distance(own, stem) <= 1)
            })
        };
        let are_asked = |stems: Vec<String>| !stems.is_empty() && stems.iter().all(is_asked);
        are_asked(stems(word)) || (word.contains('-') && are_asked(stems(&word.replace('-', ""))))
    }
}

/// How many right answers a question may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Latitude {
    One,
    /// A place, and any place around it.
    Nested,
    /// Reasons, ways, examples and the like.
    Several,
}

pub fn latitude(question: &str) -> Latitude {
    let words = tag(question);
    // "What is one cause?", "What is a mill?", "Who were some of them?"
    let is_any = |pair: &[Word]| pair[0].is_in("be") && ["a", "an", "one", "some"].contains(&&*pair[1].lower);
    let asks_any = words.windows(2).take(2).any(is_any)
        || words.iter().take(4).any(|word| word.is_in("one_of_several") && word.tag != Tag::Name);
    match Sought::of(question).kind {
        Kind::YesNo | Kind::Amount | Kind::Time => Latitude::One,
        Kind::Cause | Kind::Manner => Latitude::Several,
        _ if asks_any => Latitude::Several,
        Kind::Place => Latitude::Nested,
        Kind::Person | Kind::Thing => Latitude::One,
    }
}

/// "red" and "white" in "Is it red or white?"
fn options(words: &[Word]) -> Vec<String> {
    let Some(or) = words.iter().position(|word| word.is("or")) else { return Vec::new() };
    let is_choice = words.iter().any(|word| word.is(",") || word.is(":")) || words[0].is_in("auxiliary");
    let after = words[or + 1..].iter().skip_while(|word| stems(&word.text).is_empty());
    let after: Vec<_> = after.take_while(|word| !stems(&word.text).is_empty()).collect();
    let is_like = |word: &&&Word| word.tag == after[0].tag || word.tag.is_noun();
    let count = after.iter().take_while(is_like).count();
    let sides = words[or.saturating_sub(count)..or].iter().chain(after.iter().copied().take(count));
    sides.filter(|word| is_choice && !word.is("not")).flat_map(|word| stems(&word.text)).collect()
}
