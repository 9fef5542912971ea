//! docoracle compiles Javadoc into executable test oracles.
//!
//! | Entry point | Job |
//! |---|---|
//! | [`Javadoc`] | Compiles Javadoc into oracles, and checks the code against them |
//! | [`Existence`] | Judges whether an expected answer exists in a given one |
//! | [`run`] | The `docoracle` command line, for all else |
//!
//! Everything else is private, and `docs/architecture.md` describes it.

#![warn(missing_docs)]

mod cli;
mod english;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzz;
mod javadoc;
mod library;
mod models;
mod mutate;
mod nlp;
mod system;

pub use cli::run;
pub use english::{Comparison, Existence, Judgement, Reason};
pub use library::{Compilation, Finding, Javadoc, Level, Oracle, Report, Statement};
pub use system::error::Error;
