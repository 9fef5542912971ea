//! Results as text, JSON Lines and pages, and the files that hold them from run to run. Runs nothing.
//!
//! `check`, `nlp` and `mutants` have a folder each. The files here show oracles, or are shared by those.

pub mod check;
pub mod coverage;
pub mod explanation;
pub mod models;
pub mod mutants;
pub mod nlp;
pub mod records;
pub mod shards;
pub mod specification;
pub mod statements;
pub mod wording;
