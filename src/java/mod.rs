//! Java sources, class files and doc comments, as a symbol table.
//! The only place that sees tree-sitter. Knows no English and nothing of oracles.

mod declarations;
mod documentation;
mod types;

pub use declarations::*;
pub use documentation::*;
pub use types::*;
