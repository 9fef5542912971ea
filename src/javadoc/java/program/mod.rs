//! The Java of a sample in a comment, made to stand alone: each name is resolved as the comment's reader would
//! resolve it. Checks no type, which is left to javac.

mod names;
mod state;
mod statements;

pub use state::{Flaw, Program};
pub use statements::{Line, Role};
