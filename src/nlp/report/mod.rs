//! The results of `nlp` as text, JSON Lines, JUnit XML and HTML. Knows no relation by name.

mod conclusion;
pub mod declaratives;
pub mod html;
pub mod judgements;
pub mod junit;
pub mod records;
mod svg;
pub mod text;
mod wording;

pub use conclusion::Conclusion;
use conclusion::Status;
