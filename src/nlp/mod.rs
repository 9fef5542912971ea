//! Relations that a model's answers must keep among themselves, so that no labels are needed.
//! Knows nothing of flags, or of how a model is run.

mod asking;
mod change;
mod choice;
mod comparing;
mod compositionality;
mod effort;
pub mod exists;
mod halves;
mod job;
mod links;
mod order;
mod plot;
mod probe;
mod problems;
pub mod qa;
mod questions;
pub mod reorder;
pub mod report;
mod results;
mod reversals;
mod robustness;
mod settings;
mod source;
pub mod systematicity;
#[cfg(test)]
mod tests;
mod texts;
pub mod transitivity;
mod trials;
mod triples;
mod vocabulary;

pub use asking::Input;
pub use change::Change;
pub use choice::{BuiltIn, Choice};
pub use comparing::{Comparing, ExistenceMeasure};
pub use effort::Effort;
pub use halves::Tables;
pub use job::{Contexts, Job, QaOptions, ReorderOptions};
pub use plot::{Plot, PlotKind};
pub use problems::Monotonicity;
pub use results::{Cell, Involved, Measure, Relation, Report, Role, Skips, Step, Tabulation, Violation};
pub use settings::{Rate, Settings};
pub use source::DataSource;
