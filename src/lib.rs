//! docoracle compiles Javadoc into executable test oracles.
//!
//! The library has two entry points: [`run`], which is the `docoracle` command line, and
//! [`Existence`], which judges whether an expected answer exists in a given one.
//! Oracles and findings are read from the command line's JSON Lines, whose records have a version.
//! Everything else is private, and `docs/architecture.md` describes it.

#![warn(missing_docs)]

mod cli;
mod english;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzz;
mod javadoc;
mod models;
mod mutate;
mod nlp;
mod system;

pub use cli::run;
pub use english::{Comparison, Existence, Judgement, Reason};
pub use system::error::Error;
