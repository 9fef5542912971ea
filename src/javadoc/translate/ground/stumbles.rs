//! Finds the phrase of a sentence at which its reading failed, to tell its writer.

use std::ops::Range;

use super::reading::{Reading, Stumble};
use super::referent::{Focus, Referent};
use crate::javadoc::translate::language::{Form, List, Start, Term};

/// How many tokens are quoted from where no rule goes on.
const QUOTED: usize = 6;

impl Reading<'_> {
    /// `chosen` is the best parse, if there was any.
    pub(super) fn stumble(&self, start: Start, chosen: Option<&Term>) -> Option<Stumble> {
        let whole = 0..self.tokens.len();
        let (mut range, is_noun) =
            chosen.map_or(Some((whole.clone(), false)), |term| self.failing_part(term))?;
        // To be told that all of it is unknown helps nobody.
        if range == whole && !is_noun {
            let stop = self.scope.language.grammar.reach(start.category(), self.tokens);
            range = stop..whole.end.min(stop + QUOTED);
        }
        let phrase = crate::english::join(self.tokens.get(range).filter(|own| !own.is_empty())?);
        Some(Stumble { phrase: phrase.into(), is_noun })
    }

    /// The first of its smallest parts that mean nothing here, and whether that is a noun.
    fn failing_part(&self, term: &Term) -> Option<(Range<usize>, bool)> {
        let inner = || match term {
            Term::Apply(_, parts) | Term::Code(_, parts) => {
                parts.iter().find_map(|part| self.failing_part(part))
            }
            _ => None,
        };
        match term.form() {
            Form::First(parts) => parts
                .iter()
                .map(|part| self.failing_part(part))
                .collect::<Option<Vec<_>>>()?
                .into_iter()
                .next(),
            Form::Unread(text) => Some((text.extent(), false)),
            Form::The(_) | Form::Given(_) | Form::Several(_) | Form::This(_) | Form::Value(_) => {
                let Range { start, end } = term.extent();
                let is_determiner =
                    |word: &str| [List::Article, List::Given].iter().any(|own| self.lexicon.has(*own, word));
                let first = (0..start).rev().take_while(|&at| is_determiner(&self.tokens[at].word)).last();
                matches!(self.referent(term, Focus::default()), Referent::Unknown(_))
                    .then_some((first.unwrap_or(start)..end, true))
            }
            Form::Is(..) if self.meaning(term, Focus::default()).unread == 0 => None,
            Form::Is(_, predicate) => {
                inner().or(Some((predicate.extent(), false)).filter(|own| !own.0.is_empty()))
            }
            _ => inner(),
        }
    }
}
