//! docoracle compiles Javadoc into executable test oracles.
//!
//! The library has two entry points: [`run`], which is the `docoracle` command line, and
//! [`Existence`], which judges whether an expected answer exists in a given one.
//! `docs/architecture.md` describes the layers behind it.

mod cli;
mod emit;
mod english;
mod java;
mod metamorphic;
mod models;
mod mutate;
mod oracle;
mod project;
mod report;
mod search;
mod system;
mod translate;

pub use cli::run;
pub use english::{Comparison, Existence, Judgement, Reason};
