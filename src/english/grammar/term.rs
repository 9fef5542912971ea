//! What a parse yields.

use std::ops::Range;
use std::sync::Arc;

use super::Meaning;
use crate::english::{Token, join};

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    /// These tokens, for the caller to make sense of.
    Span(Range<usize>),
    /// `name(arguments)`. An optional part that was absent is `none`.
    Apply(Arc<str>, Vec<Term>),
    /// Text in backticks, in the caller's own language, with its arguments.
    Code(Arc<str>, Vec<Term>),
}

impl Term {
    /// The name and arguments of an application; an empty name for any other term.
    pub fn parts(&self) -> (&str, &[Term]) {
        match self {
            Term::Apply(name, arguments) => (name, arguments),
            _ => ("", &[]),
        }
    }

    pub fn is_none(&self) -> bool {
        self.parts().0 == "none"
    }

    /// Calls `visit` on this term and on every term inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Term)) {
        visit(self);
        if let Term::Apply(_, arguments) | Term::Code(_, arguments) = self {
            arguments.iter().for_each(|argument| argument.walk(visit));
        }
    }

    /// From the first token that the term holds to the last.
    pub fn extent(&self) -> Range<usize> {
        let mut extent: Option<Range<usize>> = None;
        self.walk(&mut |term| {
            if let Term::Span(span) = term {
                let known = extent.get_or_insert(span.clone());
                *known = known.start.min(span.start)..known.end.max(span.end);
            }
        });
        extent.unwrap_or(0..0)
    }

    /// The term in the grammar's notation, with its spans quoted.
    pub fn render(&self, tokens: &[Token]) -> String {
        let (head, arguments) = match self {
            Term::Span(span) => return format!("\"{}\"", join(tokens.get(span.clone()).unwrap_or_default())),
            Term::Apply(name, arguments) => (name.to_string(), arguments),
            Term::Code(code, arguments) => (format!("`{code}`"), arguments),
        };
        let arguments: Vec<_> = arguments.iter().map(|argument| argument.render(tokens)).collect();
        if arguments.is_empty() { head } else { format!("{head}({})", arguments.join(", ")) }
    }
}

impl Meaning {
    /// How many parts its term has, given those of its slots.
    pub(super) fn size(&self, slot: &impl Fn(usize) -> u32) -> u32 {
        match self {
            Meaning::Slot(index) => slot(*index),
            Meaning::Span => 1,
            Meaning::Apply(_, arguments) | Meaning::Code(_, arguments) => {
                1 + arguments.iter().map(|argument| argument.size(slot)).sum::<u32>()
            }
        }
    }

    pub(super) fn build(&self, slot: &impl Fn(usize) -> Option<Term>, span: Range<usize>) -> Term {
        let all =
            |meanings: &[Meaning]| meanings.iter().map(|meaning| meaning.build(slot, span.clone())).collect();
        match self {
            Meaning::Slot(index) => slot(*index).unwrap_or_else(|| Term::Apply("none".into(), Vec::new())),
            Meaning::Span => Term::Span(span),
            Meaning::Apply(name, arguments) => Term::Apply(name.clone(), all(arguments)),
            Meaning::Code(code, arguments) => Term::Code(code.clone(), all(arguments)),
        }
    }
}
