//! The phrases of one clause that could answer a question, and how well each fits it. Knows nothing of other clauses.

use std::ops::Range;

use super::clauses::is_finite;
use super::sought::{Kind, Sought};
use crate::english::stems::stems;
use crate::english::syntax::{Tag, Word, lists, plain_form};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    /// The question has it too.
    Asked,
    /// A stop word, an adverb or a mark.
    Link,
    Verb,
    New,
}

pub struct Candidate {
    pub words: Range<usize>,
    /// From about -3 to 5.
    pub fit: f32,
    /// It is a name or a figure, where the question calls for one.
    pub is_exact: bool,
    pub is_denied: bool,
}

struct Reading<'a> {
    words: &'a [Word],
    parts: Vec<Part>,
    sought: &'a Sought,
    /// Where the predicate starts.
    verb: Option<usize>,
}

pub fn candidates(words: &[Word], sought: &Sought) -> Vec<Candidate> {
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
    let verb = (0..words.len())
        .find(|&at| is_finite(words, at))
        .or_else(|| (1..words.len()).find(|&at| is_asked_verb(at)));
    let reading = Reading { words, parts, sought, verb };
    let (mut all, mut at) = (Vec::new(), 0);
    while let Some(start) = (at..words.len()).find(|&at| reading.parts[at] == Part::New) {
        at = reading.end_of_phrase(start);
        all.push(reading.candidate(start..at));
    }
    all
}

fn is_figure(word: &Word) -> bool {
    word.tag == Tag::Number || word.text.starts_with(char::is_numeric)
}

fn is_time(word: &Word) -> bool {
    let digits = word.lower.trim_end_matches(char::is_alphabetic);
    let is_year = digits.len() == 4 && digits.parse().is_ok_and(|year: u32| (1000..2100).contains(&year));
    is_year
        || (word.is_in("time_word") && (word.is_capital() || !word.is_in("month")))
        || (is_figure(word) && word.text.contains(':'))
}

impl Reading<'_> {
    fn is(&self, at: usize, words: &[&str]) -> bool {
        self.words.get(at).is_some_and(|word| words.contains(&&*word.lower))
    }

    fn is_new(&self, at: usize) -> bool {
        self.parts.get(at) == Some(&Part::New)
    }

    /// Whether the word is in an opening such as "In 2012,".
    fn is_fronted(&self, at: usize) -> bool {
        self.words[0].tag == Tag::Preposition
            && !self.words[..at].iter().any(|word| word.is(","))
            && self.verb.is_some_and(|verb| verb > at)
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

    fn candidate(&self, core: Range<usize>) -> Candidate {
        let (words, sought) = (self.words, self.sought);
        let own = &words[core.clone()];
        let has_figure = own.iter().any(is_figure);
        let belongs = |at: usize| {
            matches!(words[at].tag, Tag::Determiner | Tag::Possessive | Tag::Owner) && !words[at].is("that")
                || (self.parts[at] == Part::Asked
                    && matches!(words[at].tag, Tag::Adjective | Tag::Name)
                    && Some(at) != self.verb
                    && words[core.start].tag != Tag::Number
                    && plain_form(&words[core.start].lower).is_none())
                || (has_figure
                    && (words[at].is_in("bound")
                        || self.is(at, &["$", "€", "£"])
                        || (words[at].is("to") && at > 0 && words[at - 1].is("up"))))
        };
        let start = (0..core.start).rev().take_while(|&at| belongs(at)).last().unwrap_or(core.start);
        let completes =
            |at: &usize| self.parts[*at] == Part::Asked && words[*at].tag.is_noun() && Some(*at) != self.verb;
        let end = (core.end..words.len()).take_while(completes).last().map_or(core.end, |last| last + 1);

        let before = start.checked_sub(1).map(|at| &words[at]);
        let follows = |list: &str| before.is_some_and(|word| word.is_in(list));
        let is_head = |word: &Word| stems(&word.text).iter().any(|stem| sought.heads.contains(stem));
        let has_head = words[start..end].iter().any(is_head) || before.is_some_and(is_head);
        let has_name = own.iter().any(|word| word.tag == Tag::Name && !is_time(word));
        let (has_time, is_subject) =
            (own.iter().any(is_time), self.verb.is_none_or(|verb| start < verb) && !follows("preposition"));
        let has_amount = has_figure || own.iter().any(|word| word.is_in("amount_word"));
        let is_agent = before.is_some_and(|word| word.is("by"));
        let is_equated = follows("be")
            || (is_subject
                && words.get(end).is_some_and(|next| next.is_in("be"))
                && self.parts[end..].contains(&Part::Asked))
            || before.is_some_and(|word| word.is("be") || word.is(":") || word.is("'s"));
        let is_price = own.iter().any(|word| word.text.contains(['$', '€', '£']) || word.is_in("currency"));
        let is_span = own.iter().any(|word| stems(&word.text).iter().any(|stem| lists("unit_of_time", stem)));
        let is_option =
            own.iter().flat_map(|word| stems(&word.text)).any(|stem| sought.options.contains(&stem));
        let is_in_place = if sought.is_subject { is_subject || is_agent } else { !is_subject };
        let points = |all: &[(bool, f32)]| {
            all.iter().filter(|(holds, _)| *holds).map(|(_, points)| points).sum::<f32>()
        };
        let (is_exact, fit) = match sought.kind {
            Kind::Time => {
                let recurs = is_span && (has_amount || self.is(start, &["every", "each"]));
                let is_exact = has_time || recurs || (has_figure && follows("preposition"));
                (
                    is_exact,
                    points(&[(is_exact, 3.0), (has_time, 0.5), (follows("time_link"), 1.0), (is_span, 0.5)]),
                )
            }
            Kind::Amount => {
                let is_year = has_time && follows("preposition");
                let all = [
                    (has_amount, 3.0),
                    (has_head, 1.0),
                    (is_price && sought.is_price, 1.5),
                    (is_year, -2.0),
                    (has_time || is_span, 0.5),
                ];
                (has_amount && !is_year, points(&all))
            }
            Kind::Place => (
                has_name,
                points(&[
                    (follows("place_link"), 1.5),
                    (has_name, 1.2),
                    (is_equated, 0.7),
                    (has_time && !has_name, -3.0),
                ]),
            ),
            _ => {
                let all = [
                    (is_in_place || is_equated, 1.2),
                    (is_agent && (sought.is_subject || sought.kind == Kind::Person), 0.5),
                    (has_name, if sought.kind == Kind::Person { 1.0 } else { 0.3 }),
                    (has_head, 1.2),
                    (has_time && follows("preposition"), -2.0),
                ];
                (has_name, points(&all))
            }
        };
        let is_denied = !sought.is_negative
            && !follows("time_link")
            && (0..start).any(|at| {
                self.is(at, &["not", "never", "rather", "instead"]) && !self.is(at + 1, &["only"])
                    || (words[at].is("no") && self.is(at + 1, &["longer"]))
            });
        let is_bracketed =
            words[..start].iter().rfind(|word| word.is("(") || word.is(")")).is_some_and(|word| word.is("("));
        // The tagger takes the "keeps" of "Norvik keeps data" for a noun.
        let may_be_verb = own.len() == 1
            && start > 0
            && self.parts[start - 1] == Part::Asked
            && start == core.start
            && !has_name
            && plain_form(&own[0].lower).is_some();
        let doubts = [
            (is_option, 3.0),
            (is_denied, -2.5),
            (is_bracketed, -1.0),
            (self.is_fronted(core.start), -0.3),
            (may_be_verb && core.end < words.len() - 1, -1.5),
            (end > core.end && !has_head && !has_figure, -0.8),
            (
                own.iter().all(|word| word.is_in("filler_noun") || word.is_in("weak_modifier"))
                    && !has_figure,
                -2.0,
            ),
            (words[core.end - 1].tag == Tag::Adjective && self.is(core.end, &["for", "of", "to"]), -1.0),
        ];
        let words = self.widened(start..end, is_exact || is_option);
        Candidate { words, fit: fit + points(&doubts), is_exact: is_exact || is_option, is_denied }
    }

    /// A description goes on for as long as it says something new, and a time keeps its "after".
    fn widened(&self, phrase: Range<usize>, is_exact: bool) -> Range<usize> {
        let (words, kind) = (self.words, self.sought.kind);
        let follows = |list: &str| phrase.start > 0 && words[phrase.start - 1].is_in(list);
        let start = match kind {
            Kind::Time | Kind::Amount if follows("time_link") => phrase.start - 1,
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
        let rest = (phrase.end..limit).take_while(|&at| !stops(at));
        start
            ..rest
                .filter(|&at| self.is_new(at) || (self.parts[at] == Part::Verb && at + 2 >= words.len()))
                .last()
                .map_or(phrase.end, |last| last + 1)
    }
}
