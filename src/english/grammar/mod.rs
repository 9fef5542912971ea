//! A compositional grammar engine. Rules, read from text, turn tokens into terms. The caller's
//! [`Vocabulary`] says which terms there are; what they mean is not known here.
//! `docs/javadoc/grammar.md` describes the notation.

mod arguments;
mod compile;
mod examples;
mod keys;
mod lists;
mod needs;
mod notation;
mod parser;
mod rules;
mod term;
mod vocabulary;

pub use lists::WordList;
pub use parser::Parse;
pub use rules::{Example, Grammar};
pub use term::Term;
pub use vocabulary::{Argument, Code, Vocabulary};

#[cfg(test)]
mod tests;
