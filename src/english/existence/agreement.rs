//! Whether two replies give one answer, by their answering spans. Knows nothing of how a span is found.

use super::alike::are_opposite;
use super::judgement::{Comparison, Judgement, Reason};
use super::overlap::{self, opening};
use super::side::{SHORT, Side};
use super::terms::Term;
use crate::english::replies::{Gist, Shape};

pub struct Pair<'a> {
    pub question: &'a str,
    pub first: &'a Gist,
    pub second: &'a Gist,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Agreement {
    Same,
    /// They differ, but in a way that may be only their wording.
    Unclear,
    /// The second has too little of the first.
    Missing,
    /// The second has something else in the place of a part of the first, or denies it.
    Replaced,
    /// A chat model found that they differ.
    JudgedOther,
}

impl Agreement {
    pub fn differs(self) -> bool {
        !matches!(self, Agreement::Same | Agreement::Unclear)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Compared {
    pub agreement: Agreement,
    /// Of the first's span in the second.
    pub judgement: Judgement,
    /// How much of either span the other reply has, from 0 to 1.
    pub score: f32,
}

impl Pair<'_> {
    /// Each span against the other's clause.
    pub(super) fn comparisons(&self) -> [Comparison; 2] {
        [(self.first, self.second), (self.second, self.first)]
            .map(|(one, other)| Comparison::new(self.question, &one.span, &other.clause))
    }

    /// From the judgements of its comparisons.
    pub(super) fn agreement(&self, forward: Judgement, backward: Judgement) -> Agreement {
        let (first, second) = (self.first, self.second);
        if let [Some(one), Some(other)] = [first, second].map(|gist| overlap::affirms(self.question, gist)) {
            return if one == other { Agreement::Same } else { Agreement::Replaced };
        } else if first.text == second.text
            || forward.reason == Reason::Meaning
            || (first.is_nought() && second.is_nought())
        {
            return Agreement::Same;
        }
        let [one, other] = self.sides(|gist| &gist.span);
        let (nouns, is_explained) = (one.share_of_nouns().max(other.share_of_nouns()), self.is_explained());
        let is_found = |side: &Side, rival: &Gist, judgement: Judgement| match side.count(|_| true) {
            // The measure finds a span that only repeats the question in any clause that repeats it too.
            0 => !is_explained && self.exists(&side.gist.span, &rival.span),
            _ => judgement.exists && (!is_explained || side.count(|at| side.is_noun(at)) == 0),
        };
        let says_nothing = [&one, &other].map(|side| side.count(|_| true) == 0);
        let is_long = is_explained || !one.is_short() || !other.is_short();
        let is_same = is_found(&one, second, forward)
            || is_found(&other, first, backward)
            || (is_long && nouns > 0.5)
            || (says_nothing == [true; 2] && (forward.exists || backward.exists));
        let may_mean = |gist: &Gist, rival: &Gist| {
            !gist.is_sure && gist.text != gist.clause && self.exists(&rival.span, &gist.text)
        };
        match () {
            _ if !is_same
                && !first.is_denied
                && !second.is_denied
                && (may_mean(first, second) || may_mean(second, first)) =>
            {
                Agreement::Unclear
            }
            _ if self.is_contrary(&one, &other, forward) || self.is_replaced(&one, &other) => {
                Agreement::Replaced
            }
            // "The head of sales" may be "the director of sales", and "suspended" may be "blocked".
            _ if is_same && one.has_own_head() && other.has_own_head() && !is_explained => Agreement::Unclear,
            _ if is_same && is_explained && self.only_change().is_some() => Agreement::Unclear,
            _ if is_same && (first.is_doubtful || second.is_doubtful) && self.both_have_own_nouns() => {
                Agreement::Unclear
            }
            _ if is_same => Agreement::Same,
            _ if is_explained && (nouns > 0.0 || says_nothing.contains(&true)) => Agreement::Unclear,
            _ if forward.exists => Agreement::Unclear,
            _ => Agreement::Missing,
        }
    }

    fn exists(&self, expected: &str, answer: &str) -> bool {
        overlap::judge(&Comparison::new(self.question, expected, answer)).exists
    }

    fn both_have_own_nouns(&self) -> bool {
        self.sides(|gist| &gist.clause)
            .iter()
            .all(|side| side.count(|at| side.is_noun(at) && !side.is_shared[at]) > 0)
    }

    fn is_explained(&self) -> bool {
        self.first.shape == Shape::Explanation || self.second.shape == Shape::Explanation
    }

    /// That part of each reply, against the other's clause, or against all of an explanation.
    fn sides(&self, part: fn(&Gist) -> &str) -> [Side<'_>; 2] {
        let question = opening(self.question);
        [(self.first, self.second), (self.second, self.first)].map(|(gist, other)| {
            let searched = if self.is_explained() { &other.text } else { &other.clause };
            Side::new(&question, gist, part(gist), searched)
        })
    }

    /// A long text may hold a denial or another figure that has nothing to do with the answer.
    fn is_contrary(&self, one: &Side, other: &Side, forward: Judgement) -> bool {
        let (first, second) = (self.first, self.second);
        let currency = |gist: &Gist| gist.span.chars().find(|c| "$£€¥".contains(*c));
        let is_denied = |side: &Side| side.gist.is_denied && side.count(|at| !side.is_shared[at]) == 0;
        (first.is_denied != second.is_denied && (is_denied(one) || is_denied(other)))
            || self.changed_word(0).is_some_and(|[one, other]| are_opposite(&one, &other))
            || currency(first).zip(currency(second)).is_some_and(|(one, other)| one != other)
            || match forward.reason {
                Reason::Negated => {
                    !self.is_explained() || !(one.text.has_negator() || other.text.has_negator())
                }
                Reason::OtherNumber | Reason::OtherDate | Reason::OtherName => {
                    one.is_short() && other.is_short() && !self.is_explained()
                }
                _ => false,
            }
    }

    fn is_replaced(&self, one: &Side, other: &Side) -> bool {
        let within = |part: fn(&Gist) -> &str| {
            let [one, other] = self.sides(part);
            one.is_replaced_in(&other, false)
        };
        if self.is_explained() {
            return within(|gist| &gist.text);
        }
        // A span without a name or a figure is the likelier to have been picked wrongly.
        let is_vague = one.count(|at| one.is_name(at) || one.text.terms[at].is_figure()) == 0;
        let are_nouns =
            |[one, other]: [Term; 2]| self.first.has_noun(&one.word) && self.second.has_noun(&other.word);
        one.is_replaced_in(other, one.is_short() && other.is_short())
            || (is_vague && self.first.span == self.second.span && within(|gist| &gist.clause))
            || (one.share_of_nouns().max(other.share_of_nouns()) < 1.0
                && self.only_change().is_some_and(are_nouns))
    }

    /// The one word in which two whole clauses differ. That is no rewording.
    fn only_change(&self) -> Option<[Term; 2]> {
        self.changed_word(SHORT)
    }

    /// The one word in which two clauses differ, if they have at least so many words of content.
    fn changed_word(&self, least: usize) -> Option<[Term; 2]> {
        let [one, other] = [self.first, self.second].map(|gist| opening(&gist.clause));
        let is_whole =
            one.len() == other.len() && one.iter().filter(|term| term.is_content()).count() >= least;
        let mut changed = one.into_iter().zip(other).filter(|(one, other)| one.stem != other.stem);
        changed.next().filter(|_| is_whole && changed.next().is_none()).map(<[Term; 2]>::from)
    }
}
