//! Results as text, JSON Lines and pages, and the files that hold them from run to run. Runs nothing.

pub mod check;
pub mod coverage;
pub mod explanation;
pub mod models;
pub mod specification;
pub mod statements;
