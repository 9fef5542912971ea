//! English text: tokens, sentences, inflection and the grammar engine.
//! Knows nothing of Java or of chatbots.

mod grammar;
mod syntax;
mod token;
mod words;

pub use grammar::{Grammar, Term};
pub use syntax::{Tag, Word, inflect, noun_phrases, plain_form, spell, tag};
pub use token::{Token, TokenKind, join, sentences, tokenize};
pub use words::{abbreviates, deny, is_plural, same_stem, singular, split_identifier};
