//! Reads source files into declarations, as they are written. Resolves no name and reads no comment.

mod assemble;
mod file;
mod grammar;
mod header;
mod index;
pub mod lexer;
mod signatures;
mod skim;
pub mod text;
mod unit;

pub use file::SourceFile;
pub use header::{Header, ImportKind};
pub use index::Sources;
pub use unit::*;
