//! Results as text, JSON Lines and pages, and the files that hold them from run to run. Runs nothing.

mod advice;
pub mod aspects;
pub mod check;
pub mod coverage;
pub mod explanation;
pub mod junit;
pub mod models;
pub mod revision;
pub mod specification;
pub mod statements;
