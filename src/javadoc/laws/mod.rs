//! The JDK's contracts, as the properties in `laws/`: their names, their families, their levels and their text. The
//! harness runs them. Knows no law by name, and nothing of how one is searched.

mod body;
mod book;

pub use body::assumption_lines;
pub use book::{Family, Law, SOURCES, book};
