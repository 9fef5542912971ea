//! Relations that a model's answers must keep among themselves, so that no labels are needed.
//! Knows nothing of files, flags or how results are shown.

mod asking;
mod change;
pub mod compositionality;
mod effort;
mod links;
mod order;
mod plot;
mod probe;
mod problems;
pub mod qa;
pub mod questions;
pub mod reorder;
pub mod report;
mod results;
mod reversals;
pub mod robustness;
pub mod systematicity;
#[cfg(test)]
mod tests;
pub mod transitivity;
mod trials;
mod triples;
mod vocabulary;

pub use asking::Input;
pub use change::Change;
pub use effort::Effort;
pub use plot::{Plot, PlotKind};
pub use results::{Cell, Involved, Measure, Relation, Report, Role, Skips, Step, Table, Violation};
