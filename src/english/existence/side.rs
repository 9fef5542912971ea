//! What one reply has that another lacks, and whether that stands where the other has something else.
//! Gives no verdict.

use super::alignment::occurrences;
use super::lexicon::{UNITS, has};
use super::overlap::opening;
use super::terms::{self, Gap, Term, TermKind};
use super::text::Text;
use crate::english::replies::Gist;

/// Two texts are worded alike if each has this share of the other's words.
const VERBATIM: f32 = 0.7;
/// In a span of up to so many new words, each is taken to matter.
pub const SHORT: usize = 5;

/// A part of one reply, and which of its terms the other reply has.
pub struct Side<'a> {
    pub gist: &'a Gist,
    pub text: Text,
    pub is_shared: Vec<bool>,
}

fn is_unit(term: &Term) -> bool {
    UNITS.iter().any(|unit| has(unit.0, &term.stem) || has(unit.0, &term.word))
}

impl<'a> Side<'a> {
    /// `part` is of `gist`, and `searched` of the other reply.
    pub fn new(question: &[Term], gist: &'a Gist, part: &str, searched: &str) -> Side<'a> {
        let text = Text::new(opening(part), question);
        let occurs = occurrences(&text, &Text::new(terms::read(searched), question));
        let is_shared =
            occurs.iter().zip(&text.is_asked).map(|(occurs, is_asked)| *occurs || *is_asked).collect();
        Side { gist, text, is_shared }
    }

    pub fn is_short(&self) -> bool {
        self.count(|_| true) <= SHORT
    }

    /// Whether the other reply lacks all of its first phrase, and has only what follows an "of" or the like.
    pub fn has_own_head(&self) -> bool {
        let start = self.new_terms().next().unwrap_or(0);
        let mut head = (start..self.text.terms.len()).take_while(|at| self.text.terms[*at].is_content());
        head.clone().any(|at| self.is_noun(at))
            && !head.any(|at| self.is_shared[at] && self.text.is_new(at))
            && self.count(|at| self.is_name(at) && self.is_shared[at]) == 0
    }

    fn new_terms(&self) -> impl Iterator<Item = usize> + Clone {
        self.text.content().filter(|at| self.text.is_new(*at))
    }

    pub fn count(&self, holds: impl Fn(usize) -> bool) -> usize {
        self.new_terms().filter(|at| holds(*at)).count()
    }

    pub fn is_name(&self, at: usize) -> bool {
        self.gist.has_name(&self.text.terms[at].word) && !self.text.is_kind(at)
    }

    pub fn is_noun(&self, at: usize) -> bool {
        let term = &self.text.terms[at];
        term.is_figure() || is_unit(term) || self.gist.has_noun(&term.word)
    }

    /// The share of those of its new terms that `counts`, which the other reply has.
    fn share(&self, counts: impl Fn(usize) -> bool) -> f32 {
        self.count(|at| counts(at) && self.is_shared[at]) as f32 / self.count(&counts).max(1) as f32
    }

    pub fn share_of_nouns(&self) -> f32 {
        self.share(|at| self.is_noun(at))
    }

    /// The word before, past an article, in the same phrase.
    fn before(&self, at: usize) -> Option<&Term> {
        let terms = &self.text.terms;
        let at = if at > 0 && has("a an the your", &terms[at - 1].word) && terms[at].gap == Gap::Space {
            at - 1
        } else {
            at
        };
        terms.get(at.checked_sub(1)?).filter(|_| terms[at].gap == Gap::Space)
    }

    fn after(&self, at: usize) -> Option<&Term> {
        self.text.terms.get(at + 1).filter(|next| next.gap == Gap::Space && next.is_content())
    }

    /// Whether each has a name, a figure or a noun that the other lacks, in the same place.
    ///
    /// Another noun may be a synonym. So it counts only in a short span, or where little else was reworded.
    pub fn is_replaced_in(&self, other: &Side, is_short: bool) -> bool {
        let is_verbatim = [self, other].iter().all(|side| {
            let all = side.text.content();
            all.clone().filter(|at| side.is_shared[*at]).count() as f32 >= VERBATIM * all.count() as f32
        });
        let own = |side: &Side| {
            side.new_terms().filter(|at| !side.is_shared[*at] && side.is_noun(*at)).collect::<Vec<_>>()
        };
        let (ours, theirs) = (own(self), own(other));
        let lacks_names = |side: &Side, own: &[usize]| {
            let most = if is_short { 0.0 } else { 0.5 };
            own.iter().any(|at| side.is_name(*at)) && side.share(|at| side.is_name(at)) <= most
        };
        let denies = |side: &Side| side.text.terms.iter().any(|term| term.kind == TermKind::Negator);
        let is_only_denied = is_verbatim
            && !is_short
            && ours.is_empty()
            && theirs.is_empty()
            && denies(self) != denies(other)
            && self.text.content().count().abs_diff(other.text.content().count()) <= 1;
        if (lacks_names(self, &ours) && lacks_names(other, &theirs)) || is_only_denied {
            return true;
        }
        let are_one = |one: Option<&Term>, other: Option<&Term>| {
            one.zip(other).is_some_and(|(one, other)| one.stem == other.stem)
        };
        ours.iter().any(|&at| {
            theirs.iter().any(|&rival| {
                let (term, given) = (&self.text.terms[at], &other.text.terms[rival]);
                let (before, after) = (
                    are_one(self.before(at), other.before(rival)),
                    are_one(self.after(at), other.after(rival)),
                );
                // "The audit team" may be "the audit committee", but not "the finance committee".
                let is_head = self.before(at).is_some_and(|it| self.gist.has_noun(&it.word));
                match (term.is_figure(), given.is_figure()) {
                    (true, true) => {
                        after
                            || (before
                                && self
                                    .after(at)
                                    .zip(other.after(rival))
                                    .is_none_or(|(one, other)| is_unit(one) && is_unit(other)))
                    }
                    (false, false) if self.is_name(at) && other.is_name(rival) => before || after,
                    (false, false) if is_unit(term) && is_unit(given) => is_short || before,
                    (false, false) => (is_short || is_verbatim) && (after || (before && !is_head)),
                    _ => false,
                }
            })
        })
    }
}
