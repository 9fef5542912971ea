//! Turns documentation into oracles. The grammar proposes, the symbol table grounds, the models
//! extend, and the type checker vetoes. Never reads a method body.
//!
//! `language` loads the grammar, `ground` finds what a phrase means for one member, and `claims`
//! makes oracles of whole tags and sentences. Each uses only those before it. The English that they
//! look for is in `grammars/`, and none of it is here.

mod advice;
mod caveats;
mod claims;
mod class_samples;
mod corrections;
mod effects;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod ground;
mod language;
mod member;
mod questions;
mod quotes;
mod rivals;
mod senses;
mod stated;
mod translator;
mod types;

pub use corrections::{Correction, Corrections};
pub use language::Language;
pub use questions::{Answer, Question};
pub use quotes::Quote;
pub use senses::senses;
pub use stated::check_stated_oracles;
pub use translator::{Explanation, Translator};
pub use types::{Prose, is_reserved, is_unmodifiable};

#[cfg(test)]
mod tests;

/// The one item, if there is just one.
fn sole<T>(items: impl IntoIterator<Item = T>) -> Option<T> {
    let mut items = items.into_iter();
    items.next().filter(|_| items.next().is_none())
}
