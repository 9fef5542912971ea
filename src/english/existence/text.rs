//! A text as it stands to the question: which terms are new, which are denied, and which are names.

use super::alike;
use super::lexicon::{has, lists};
use super::stance;
use super::terms::{Gap, Term, TermKind};

pub struct Text {
    pub terms: Vec<Term>,
    /// For each term, whether the question has it too.
    pub is_asked: Vec<bool>,
    pub is_denied: Vec<bool>,
    /// Whether capitals can tell its names from its other words.
    pub has_capitals: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Before,
    After,
}

impl Text {
    pub fn new(terms: Vec<Term>, question: &[Term]) -> Text {
        let is_asked = |term: &Term| {
            question.iter().any(|asked| {
                alike::credit(term, asked) >= 0.9
                    && term.is_figure() == asked.is_figure()
                    && alike::credit(asked, term) >= 0.9
            })
        };
        let is_asked: Vec<_> = terms.iter().map(is_asked).collect();
        // To "What is it not?", "It is not round" gives "round".
        let denies = |term: &Term| term.kind == TermKind::Negator || has("lack miss absent", &term.stem);
        let is_denied = match question.iter().any(denies) {
            true => vec![false; terms.len()],
            false => stance::denied(&terms, &is_asked),
        };
        let has_capitals = terms.iter().any(|term| term.is_capitalised);
        Text { terms, is_asked, is_denied, has_capitals }
    }

    /// The places of the terms that are not fillers.
    pub fn content(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.terms.len()).filter(|at| self.terms[*at].is_content())
    }

    pub fn has_negator(&self) -> bool {
        self.terms.iter().any(|term| lists("negator", &term.word) || term.word.starts_with("non"))
    }

    /// The "King" of "King Olaf" is one, and that of "Ada King" is not.
    pub fn is_title(&self, at: usize) -> bool {
        let is_named = |side| {
            let term = self.beside(at, side, Gap::Space).map(|other| &self.terms[other]);
            term.is_some_and(|term| {
                term.kind == TermKind::Word && term.is_capitalised && !lists("title", &term.word)
            })
        };
        let word = &self.terms[at].word;
        lists("suffix", word) || (lists("title", word) && (!is_named(Side::Before) || is_named(Side::After)))
    }

    /// "River", "County".
    pub fn is_kind(&self, at: usize) -> bool {
        lists("kind", &self.terms[at].word)
    }

    /// Whether it can be a word of a name. Where nothing has a capital, any word can.
    pub fn is_name(&self, at: usize) -> bool {
        let term = &self.terms[at];
        term.kind == TermKind::Word && (term.is_capitalised || !self.has_capitals)
    }

    /// Whether it says something that the question does not.
    pub fn is_new(&self, at: usize) -> bool {
        self.terms[at].is_content() && !self.is_asked[at] && !self.is_title(at)
    }

    /// The term next to this one, if no more than `gap` parts them.
    pub fn beside(&self, at: usize, side: Side, gap: Gap) -> Option<usize> {
        let other = if side == Side::Before { at.checked_sub(1)? } else { at + 1 };
        (self.terms.get(at.max(other))?.gap <= gap).then_some(other)
    }

    /// The nearest term on that side in the sentence that is not a filler.
    pub fn content_beside(&self, at: usize, side: Side) -> Option<usize> {
        let next = |at: &usize| self.beside(*at, side, Gap::Punctuation);
        std::iter::successors(next(&at), next).take(3).find(|at| self.terms[*at].is_content())
    }
}
