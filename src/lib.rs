//! docoracle compiles Javadoc into executable test oracles.
//!
//! The library has one entry point, [`run`], which is the `docoracle` command line.
//! `docs/architecture.md` describes the layers behind it.

mod cli;
mod emit;
mod english;
mod java;
mod metamorphic;
mod models;
mod oracle;
mod project;
mod report;
mod search;
mod system;
mod translate;

pub use cli::run;
