//! Relations that a model's answers must keep among themselves, so that no labels are needed.
//! Knows nothing of files, flags or how results are shown.

mod effort;
mod plot;
pub mod questions;
mod results;

pub use effort::Effort;
pub use plot::{Plot, PlotKind};
pub use results::{Cell, Involved, Measure, Relation, Report, Role, Skips, Step, Table, Violation};
