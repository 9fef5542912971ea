//! Java sources, class files and doc comments, as a symbol table: see [`Symbols`].
//! The only place that sees tree-sitter. Knows no English and nothing of oracles.

mod binary;
mod cache;
mod comment;
mod constants;
mod contents;
mod declarations;
mod dialect;
mod documentation;
mod exports;
mod expression;
mod formula;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod generics;
mod hierarchy;
mod jdk;
mod link;
pub mod listing;
mod member_glob;
mod names;
mod parser;
mod program;
mod references;
mod scope;
mod sections;
mod services;
mod snippet;
mod source;
mod storage;
mod suppressed;
mod symbols;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod types;
mod warnings;

pub use binary::Located;
pub use binary::uses::{Use, Uses};
pub use comment::shown_lines;
pub use contents::Contents;
pub use declarations::*;
pub use dialect::{Dialect, DocComments};
pub use documentation::*;
pub use exports::concealed_packages;
pub use expression::Expression;
pub use formula::{Formula, Operator};
pub use jdk::{Jdk, UTF8_LOCALE};
pub use member_glob::{MemberGlob, class_of};
pub use program::{ASSERTIONS, ASSUME, Flaw, Line, Program, Role, Routine};
pub use snippet::Snippet;
pub use source::SourceFile;
pub use symbols::Symbols;
pub use types::*;
pub use warnings::Warning;
use warnings::Warnings;
