//! The English of doc comments: its grammar, terms and word lists, and how a comment is cut into
//! sentences. Knows no member and no oracle.

mod cues;
mod lexicon;
mod load;
mod own;
mod recent;
mod start;
mod template;
mod terms;
pub mod text;

pub use cues::Role;
pub use lexicon::{Lexicon, List};
pub use load::Language;
pub use start::Start;
pub use template::{OPERANDS, SUBJECT, Template, TypeTest};
pub use terms::{Form, Java, Term, Words};
