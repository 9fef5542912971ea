//! Questions and statements, each made from the other. Knows nothing of models or of passages.

mod answer;
mod asking;
mod clause;
mod fronted;
mod gap;
mod inversion;
mod question;
mod quoting;
mod reading;
mod seams;
mod soundness;
mod statement;
mod synthesis;
mod targets;

pub use question::{Form, Question, Unreadable};
pub use quoting::ask_if_true;
pub use statement::Statement;
#[cfg(any(test, fuzzing))]
pub use statement::is_closed_by_quotation;
pub use targets::{Role, Target};

#[cfg(test)]
mod tests;
