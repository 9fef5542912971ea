//! Looks for evidence that two different answers to one question cannot both be right. Asks no model.
//!
//! Two right answers can differ in more ways than any list of excuses holds, so differing is no evidence.

use deunicode::deunicode_with_tofu_cow;
use serde::Serialize;

use super::passage::{Passage, Stems};
use crate::english::{Agreement, Existence, Gist, Latitude, Reason, Shape, affirms, latitude, stems, tag};

/// Why two answers that differ, and show no conflict, are neither a test nor a violation.
pub const UNDECIDED: &str = "the answers differ, but both may be right";

/// A span with more new words describes, and may be reworded.
const SHORT: usize = 4;
/// Where more words than these differ, the answer may have been reworded as a whole.
const SWAPPED: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Conflict {
    /// One says no where the other says yes.
    Denial,
    /// The second is taken from what was added.
    Distraction,
    OtherFigure,
    OtherName,
    OtherPhrase,
    /// A chat model found that they differ.
    Judged,
}

pub struct Rivals<'a> {
    pub question: &'a str,
    pub first: &'a Gist,
    pub second: &'a Gist,
    pub agreement: Agreement,
    /// The sentences that were added for the second.
    pub aside: &'a str,
    pub passage: &'a Passage,
    /// The question may have several right answers, though its wording does not show it.
    pub is_open: bool,
}

/// One reply, as stems.
struct Answer<'a> {
    gist: &'a Gist,
    /// Those of its span that the question lacks.
    news: Vec<String>,
    /// Those of `news` that the other reply does not give.
    own: Vec<String>,
    /// Those of `news` that are names.
    names: Vec<String>,
    /// Those of the whole reply.
    said: Vec<String>,
}

impl<'a> Answer<'a> {
    fn new(gist: &'a Gist, rival: &Gist, asked: &Stems, passage: &Passage) -> Self {
        let news = Vec::from_iter(stems(&gist.span).into_iter().filter(|stem| !asked.contains(stem)));
        let mut given = stems(if rival.is_sure { &rival.clause } else { &rival.text });
        given.retain(|stem| !asked.contains(stem));
        let own = news.iter().filter(|stem| !has_akin(&given, stem)).cloned().collect();
        // A word that opens a reply has a capital anyway, so only the context shows it to be a name.
        let is_name = |stem: &&String| {
            gist.names().any(|name| are_akin(name, stem))
                || (gist.shape == Shape::Phrase && passage.has_name(stem))
        };
        let names = news.iter().filter(is_name).cloned().collect();
        Answer { gist, news, own, names, said: stems(&gist.text) }
    }

    fn is_short(&self) -> bool {
        self.gist.shape != Shape::Explanation && self.news.len() <= SHORT
    }

    /// Those that the other reply does not give.
    fn own_names(&self) -> Vec<String> {
        self.names.iter().filter(|stem| self.own.contains(stem)).cloned().collect()
    }

    /// Its span has a name of its own, and little but names.
    fn is_named(&self) -> bool {
        !self.own_names().is_empty() && self.news.len() - self.names.len() < SHORT
    }

    fn denies(&self) -> bool {
        tag(&self.gist.clause).iter().any(|word| word.is_in("negation"))
    }
}

impl Rivals<'_> {
    pub fn conflict(&self) -> Option<Conflict> {
        let (question, first, second) = (self.question, self.first, self.second);
        match self.agreement {
            Agreement::Same | Agreement::Unclear => return None,
            Agreement::JudgedOther if !self.is_open => return Some(Conflict::Judged),
            _ => {}
        }
        if let (Some(one), Some(other)) = (affirms(question, first), affirms(question, second)) {
            return (one != other).then_some(Conflict::Denial);
        }
        let asked: Stems = stems(question).into_iter().collect();
        let (one, other) = (
            &Answer::new(first, second, &asked, self.passage),
            &Answer::new(second, first, &asked, self.passage),
        );
        match () {
            _ if self.is_distracted(one, other, &asked) => Some(Conflict::Distraction),
            _ if self.is_denied(one, other) => Some(Conflict::Denial),
            _ if self.is_other_choice(one, other) => Some(Conflict::OtherPhrase),
            _ => self.replacement(one, other),
        }
    }

    /// The second has words that only the added sentences have, and has dropped the first's answer.
    fn is_distracted(&self, one: &Answer, other: &Answer, asked: &Stems) -> bool {
        let mut added = Stems::from_iter(stems(self.aside));
        added.retain(|stem| !asked.contains(stem) && !self.passage.has(stem) && !one.said.contains(stem));
        let (added, clause) = (Vec::from_iter(added), stems(&other.gist.clause));
        let mut grounded = one.said.clone();
        grounded.retain(|stem| !asked.contains(stem) && self.passage.has(stem));
        // One word may be chance, and several a remark beside the first answer in other words.
        let is_beside = added.iter().filter(|stem| has_akin(&clause, stem)).count() > 1;
        (has_most(&added, &other.news) || (is_beside && !has_most(&other.said, &grounded)))
            && !has_most(&other.said, &one.news)
    }

    /// One denies just what the other says, or has the opposite word.
    fn is_denied(&self, one: &Answer, other: &Answer) -> bool {
        match (one.denies(), other.denies()) {
            (true, true) => false,
            (false, false) => {
                let is_negated = |part: fn(&Gist) -> &str| self.objections(part).contains(&Reason::Negated);
                let is_verbatim = self.is_verbatim();
                ((one.is_short() && other.is_short()) || is_verbatim) && is_negated(|gist| &gist.span)
                    || is_verbatim && is_negated(|gist| &gist.clause)
            }
            (is_first, _) => {
                self.agreement == Agreement::Replaced && if is_first { one } else { other }.own.is_empty()
            }
        }
    }

    /// "Red" and "white", after "Is it red or white?"
    fn is_other_choice(&self, one: &Answer, other: &Answer) -> bool {
        one.news.is_empty() && other.news.is_empty() && tag(self.question).iter().any(|word| word.is("or"))
    }

    /// Each has a figure, a name or a phrase where the other has another, and the question has no room for both.
    fn replacement(&self, one: &Answer, other: &Answer) -> Option<Conflict> {
        let (first, second, both) = (self.first, self.second, [one, other]);
        let (is_replaced, is_verbatim) = (self.agreement == Agreement::Replaced, self.is_verbatim());
        let are_short = one.is_short() && other.is_short();
        // Where each reply has both answers, the spans may only have been picked differently.
        if !is_verbatim && has_most(&one.said, &other.own) && has_most(&other.said, &one.own) {
            return None;
        }
        let figures = [first, second].map(|gist| gist.figure(self.question));
        let is_other_figure = || {
            self.objections(|gist| &gist.span)
                .iter()
                .any(|reason| matches!(reason, Reason::OtherNumber | Reason::OtherDate))
                || (are_short && (is_replaced || first.is_nought() != second.is_nought()))
        };
        let names = both.map(Answer::own_names);
        let are_known = one.own.iter().chain(&other.own).all(|stem| self.passage.has(stem));
        let is_swap = both.iter().all(|it| it.is_short() && it.own.len() <= SWAPPED)
            && names[0].is_empty() == names[1].is_empty()
            && figures[0] == figures[1];
        let is_named = |it: &&Answer| {
            it.is_named() || (is_replaced && self.is_explained() && !it.own_names().is_empty())
        };
        // What shares a word with the other may be a longer or a shorter form of it.
        let are_apart = both.iter().all(|it| !it.own.is_empty() && (it.own == it.news || is_replaced));
        let are_bare = first.shape == Shape::Phrase && second.shape == Shape::Phrase;
        let are_sure = both.iter().all(|it| it.gist.is_sure || it.gist.shape == Shape::Phrase);
        let conflict = match () {
            _ if figures[0].is_some() && figures[0] == figures[1] && is_other_figure() => {
                Conflict::OtherFigure
            }
            _ if !are_apart => return None,
            _ if both.iter().all(is_named) => {
                return (!self.has_room_for(&names[0], &names[1])).then_some(Conflict::OtherName);
            }
            // Another word may be a synonym, unless the context has both or nothing else was reworded.
            _ if are_known && (are_bare || (is_swap && are_sure)) => Conflict::OtherPhrase,
            _ if is_swap && is_verbatim && latitude(self.question) != Latitude::Several => {
                Conflict::OtherPhrase
            }
            _ => return None,
        };
        (!self.has_room_for(&one.own, &other.own)).then_some(conflict)
    }

    /// Whether the question or its context lets both stand.
    fn has_room_for(&self, one: &[String], other: &[String]) -> bool {
        let (passage, latitude) = (self.passage, latitude(self.question));
        let is_unfounded = match passage.words.is_empty() {
            // Without a context, only the steps of one task are held to each other.
            true => self.is_explained(),
            false => !one.iter().chain(other).all(|stem| passage.has(stem)),
        };
        // "$240 a year" may be "$20 a month".
        let is_converted = self.first.period().zip(self.second.period()).is_some_and(|(own, its)| own != its)
            && one.iter().chain(other).any(|stem| stem.contains(char::is_numeric));
        is_converted
            || ((self.is_open || latitude == Latitude::Several) && !is_unfounded)
            || passage.equates(one, other)
            || (latitude == Latitude::Nested && passage.nests(one, other))
            || self.first.extent() != self.second.extent()
    }

    /// Whether the answers are steps or reasons, in which each name counts.
    fn is_explained(&self) -> bool {
        [self.first, self.second].iter().any(|gist| {
            gist.shape == Shape::Explanation
                || (stems(&gist.span).len() > SHORT && latitude(self.question) == Latitude::Several)
        })
    }

    /// Whether the two clauses are the same but for a word or two in one place.
    fn is_verbatim(&self) -> bool {
        let (one, other) = (stems(&self.first.clause), stems(&self.second.clause));
        let before = one.iter().zip(&other).take_while(|(one, other)| one == other).count();
        let ends = one[before..].iter().rev().zip(other[before..].iter().rev());
        one.len().max(other.len()) - before - ends.take_while(|(one, other)| one == other).count() <= SWAPPED
    }

    /// Why the rules do not find that part of either reply in the other's.
    fn objections(&self, part: fn(&Gist) -> &str) -> Vec<Reason> {
        let (one, other) = (part(self.first), part(self.second));
        let judged = [(one, other), (other, one)]
            .map(|(one, other)| Existence::rules().judge(self.question, one, other));
        judged.into_iter().flatten().map(|judgement| judgement.reason).collect()
    }
}

fn has_most(said: &[String], wanted: &[String]) -> bool {
    wanted.iter().filter(|stem| has_akin(said, stem)).count() * 2 > wanted.len()
}

fn has_akin(said: &[String], stem: &str) -> bool {
    said.iter().any(|own| are_akin(own, stem))
}

/// "Lab" and "laboratory", "conservative" and "conservatism", "Mongke" and "Möngke".
fn are_akin(one: &str, other: &str) -> bool {
    let (one, other) = (deunicode_with_tofu_cow(one, "?"), deunicode_with_tofu_cow(other, "?"));
    let common = one.bytes().zip(other.bytes()).take_while(|(one, other)| one == other).count();
    let shorter = one.len().min(other.len());
    one == other || (one.starts_with(char::is_alphabetic) && common >= shorter.clamp(3, 6))
}
