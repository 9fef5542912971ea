//! What a parse yields. Knows nothing of rules.

use std::ops::Range;
use std::sync::Arc;

use super::vocabulary::{Code, Vocabulary};
use crate::english::token::{Token, join};

#[derive(Clone, Debug)]
pub enum Term<V: Vocabulary> {
    /// `none`, or an optional part that was absent.
    None,
    /// These tokens, for the caller to make sense of.
    Span(Range<usize>),
    /// `name(arguments)`, with as many arguments as the head takes.
    Apply(V, Vec<Term<V>>),
    /// Text in backticks, with its arguments.
    Code(Arc<V::Code>, Vec<Term<V>>),
}

impl<V: Vocabulary> Term<V> {
    pub fn is_none(&self) -> bool {
        matches!(self, Term::None)
    }

    /// Calls `visit` on this term and on every term inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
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
            Term::None => return "none".into(),
            Term::Span(span) => return format!("\"{}\"", join(tokens.get(span.clone()).unwrap_or_default())),
            Term::Apply(head, arguments) => (head.name().to_string(), arguments),
            Term::Code(code, arguments) => (format!("`{}`", code.text()), arguments),
        };
        let arguments: Vec<_> = arguments.iter().map(|argument| argument.render(tokens)).collect();
        if arguments.is_empty() { head } else { format!("{head}({})", arguments.join(", ")) }
    }
}
