//! The Java of a sample in a comment, or of a proposed property, made to stand alone: each name is resolved as the comment's reader would
//! resolve it. Checks no type, which is left to javac.

mod names;
mod routine;
mod state;
mod statements;

pub use names::ASSERTIONS;
pub use routine::{ASSUME, Routine};
pub use state::{Flaw, Program};
pub use statements::{Line, Role};
