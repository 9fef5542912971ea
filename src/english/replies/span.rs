//! Where the phrases of one clause start and end that say more than the question. Knows nothing of which answers it.

use std::ops::Range;

use super::clauses::is_finite;
use super::sought::{Kind, Sought};
use crate::english::stems::stems;
use crate::english::syntax::{Tag, Word, plain_form};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The question has it too.
    Asked,
    /// A stop word, an adverb or a mark.
    Link,
    Verb,
    New,
}

pub struct Reading<'a> {
    pub words: &'a [Word],
    pub parts: Vec<Part>,
    pub sought: &'a Sought,
    /// Where the subject may start.
    pub main: usize,
    /// Where the predicate starts.
    pub verb: Option<usize>,
}

pub fn read<'a>(words: &'a [Word], sought: &'a Sought) -> Reading<'a> {
    let part = |(at, word): (usize, &Word)| {
        let own = stems(&word.text);
        let modifies = at > 0 && words[at - 1].tag == Tag::Determiner;
        match word.tag {
            _ if sought.asks(&word.text) => Part::Asked,
            Tag::Name | Tag::Number => Part::New,
            _ if word.is("am") && at > 0 && is_figure(&words[at - 1]) => Part::New,
            _ if own.iter().any(|stem| sought.options.contains(stem)) => Part::New,
            _ if matches!(sought.kind, Kind::Time | Kind::Amount)
                && (word.is_in("time_word") || word.is_in("amount_word")) =>
            {
                Part::New
            }
            Tag::Adverb | Tag::Mark | Tag::Preposition | Tag::Owner => Part::Link,
            _ if own.is_empty() => Part::Link,
            tag if (tag.is_verb() && tag != Tag::Gerund && !modifies) || is_finite(words, at) => Part::Verb,
            _ => Part::New,
        }
    };
    let parts: Vec<_> = words.iter().enumerate().map(part).collect();
    let is_asked_verb = |at: usize| {
        parts[at] == Part::Asked && plain_form(&words[at].lower).is_some() && words[at].tag != Tag::Name
    };
    let main = after_openings(words);
    let verb = (main..words.len())
        .find(|&at| is_finite(words, at))
        .or_else(|| (1..words.len()).find(|&at| is_asked_verb(at)));
    Reading { words, parts, sought, main, verb }
}

/// Past "Each year," and "after the books are closed,".
fn after_openings(words: &[Word]) -> usize {
    let opens = |opening: &[Word]| match opening {
        [only] => is_time(only),
        [_, last] if last.is_in("unit_of_time") || is_time(last) => true,
        [first, ..] => first.tag == Tag::Preposition && !first.is_in("bound") || first.is_in("opener"),
        [] => false,
    };
    let past_next = |start: &usize| {
        let comma = (*start..words.len()).find(|&at| words[at].is(","))?;
        let goes_on = (comma + 2..words.len()).any(|at| is_finite(words, at)) && !is_finite(words, comma + 1);
        (goes_on && opens(&words[*start..comma])).then_some(comma + 1)
    };
    std::iter::successors(Some(0), past_next).last().unwrap_or(0)
}

pub fn is_figure(word: &Word) -> bool {
    word.tag == Tag::Number || word.text.starts_with(char::is_numeric)
}

pub fn is_time(word: &Word) -> bool {
    let digits = word.lower.trim_end_matches(char::is_alphabetic);
    let is_year = digits.len() == 4 && digits.parse().is_ok_and(|year: u32| (1000..2100).contains(&year));
    is_year
        || (word.is_in("time_word") && (word.is_capital() || !word.is_in("month")))
        || (is_figure(word) && word.text.contains(':'))
}

impl Reading<'_> {
    pub fn is(&self, at: usize, words: &[&str]) -> bool {
        self.words.get(at).is_some_and(|word| words.contains(&&*word.lower))
    }

    fn is_new(&self, at: usize) -> bool {
        self.parts.get(at) == Some(&Part::New)
    }

    /// Whether the word is in an opening such as "In 2012,".
    pub fn is_fronted(&self, at: usize) -> bool {
        self.words[0].tag == Tag::Preposition
            && !self.words[0].is_in("bound")
            && !self.words[..at].iter().any(|word| word.is(","))
            && self.verb.is_some_and(|verb| verb > at)
    }

    /// The new words of each phrase.
    pub fn cores(&self) -> impl Iterator<Item = Range<usize>> {
        let from = |at: usize| {
            (at..self.words.len()).find(|&at| self.is_new(at)).map(|start| start..self.end_of_phrase(start))
        };
        std::iter::successors(from(0), move |last| from(last.end))
    }

    /// A phrase runs over "of", through a list, a range, a date or a rate, and on to a name beside it.
    fn end_of_phrase(&self, start: usize) -> usize {
        let (words, is_fronted) = (self.words, self.is_fronted(start));
        let mut end = start + 1;
        loop {
            let has_figure =
                words[start..end].iter().any(|word| is_figure(word) || word.is_in("amount_word"));
            let joiners = (end..words.len()).take_while(|&at| self.is(at, &[",", "and", "or", "&"])).count();
            let link = if joiners > 0 { joiners } else { usize::from(!self.is_new(end)) };
            let articles = (end + link..words.len()).take_while(|&at| words[at].is_in("article")).count();
            let next = end + link + articles;
            let is_rate = has_figure && self.is(end, &["per", "a", "an", "each", "every", "/"]);
            let Some(following) =
                words.get(next).filter(|it| self.is_new(next) || (is_rate && it.tag.is_noun()))
            else {
                return end;
            };
            let is_list = || {
                let rest = (end..words.len())
                    .take_while(|&at| self.parts[at] != Part::Verb && !is_finite(words, at));
                rest.take(12).any(|at| self.is(at, &["and", "or"]))
            };
            let goes_on = match &*words[end].lower {
                _ if link == 0 || is_rate || words[end].tag == Tag::Owner => true,
                "of" | "and" | "or" | "&" | "called" | "named" | ">" | "→" => true,
                "to" | "-" | "–" | "through" | "until" => is_figure(following) || is_time(following),
                "at" | "on" | "in" => {
                    self.sought.kind == Kind::Time && (is_figure(following) || is_time(following))
                }
                "," if is_time(&words[end - 1]) || is_figure(&words[end - 1]) => {
                    is_time(following) || (!is_fronted && is_list())
                }
                "," => !is_fronted && (following.tag == Tag::Name || is_list()),
                _ => false,
            };
            if !goes_on {
                return end;
            }
            end = next + 1;
        }
    }

    /// With its article or its "about", and the question's own words that complete it: "the Atlas team".
    pub fn phrase(&self, core: &Range<usize>) -> Range<usize> {
        let words = self.words;
        let is_asked = |at: usize| self.parts[at] == Part::Asked && Some(at) != self.verb;
        let has_figure = words[core.clone()].iter().any(is_figure);
        let can_be_modified =
            words[core.start].tag != Tag::Number && plain_form(&words[core.start].lower).is_none();
        let belongs = |at: &usize| match words[*at].tag {
            Tag::Determiner | Tag::Possessive | Tag::Owner => !words[*at].is("that"),
            Tag::Adjective | Tag::Name if is_asked(*at) => can_be_modified,
            Tag::To => has_figure && *at > 0 && words[at - 1].is("up"),
            _ => has_figure && (words[*at].is_in("bound") || self.is(*at, &["$", "€", "£"])),
        };
        let is_head = |word: &Word| self.sought.heads.iter().any(|head| *head == word.lower);
        let completes = |at: &usize| is_asked(*at) && (words[*at].tag.is_noun() || is_head(&words[*at]));
        // "the People's Party"
        let owns = self.words.get(core.end).is_some_and(|it| it.tag == Tag::Owner)
            && words.get(core.end + 1).is_some_and(Word::is_capital);
        let end = core.end + usize::from(owns);
        let start = (0..core.start).rev().take_while(belongs).last().unwrap_or(core.start);
        start..end + (end..words.len()).take_while(completes).count()
    }

    /// A description goes on for as long as it says something new, a time keeps its "after", and a place its "near".
    pub fn widened(&self, phrase: Range<usize>, is_exact: bool) -> Range<usize> {
        let (words, kind) = (self.words, self.sought.kind);
        let follows = |list: &str| phrase.start > 0 && words[phrase.start - 1].is_in(list);
        let start = match kind {
            Kind::Time | Kind::Amount if follows("time_link") => phrase.start - 1,
            Kind::Place if self.sought.heads.is_empty() && follows("telling_place") => phrase.start - 1,
            // "It wants to raise wages."
            Kind::Thing
                if phrase.start > 1
                    && self.parts[phrase.start - 1] == Part::Verb
                    && words[phrase.start - 2].is("to") =>
            {
                phrase.start - 2
            }
            _ => phrase.start,
        };
        if is_exact && (kind != Kind::Thing || words[phrase.end - 1].tag == Tag::Name) {
            return start..phrase.end;
        }
        let limit = self.verb.filter(|&verb| verb >= phrase.end).unwrap_or(words.len());
        let stops = |at: usize| {
            let opens_time = words[at].is_in("preposition")
                && words.get(at + 1).is_some_and(|it| is_time(it) || is_figure(it));
            self.is(at, &[",", "(", ":"])
                || (kind != Kind::Time && opens_time)
                || (self.parts[at] == Part::Asked && !words[at].tag.is_noun())
        };
        let tells = |at: &usize| self.is_new(*at) || (self.parts[*at] == Part::Verb && at + 2 >= words.len());
        let last = (phrase.end..limit).take_while(|&at| !stops(at)).filter(tells).last();
        start..last.map_or(phrase.end, |last| last + 1)
    }
}
