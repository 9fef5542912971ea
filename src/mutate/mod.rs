//! Mutation testing of chatbots, and of any language written in YAML or JSON. Knows nothing of Java or of
//! the command line.
//!
//! ```text
//! tree -> document -> bot -> operators ----> mutant -> run (suite, on a host) -> search for new tests
//!                  \-> declared operators -/
//! ```

mod bot;
mod choice;
mod declared;
mod diff;
mod document;
mod fingerprint;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod hosts;
mod job;
mod lines;
mod mutant;
mod operators;
mod options;
pub mod report;
mod run;
mod search;
mod settings;
mod setup;
mod simulator;
mod spelling;
mod subject;
mod suite;
mod tree;
mod unread;

pub use hosts::{Pipeline, Tested};
pub use job::{run, write_tests};
pub use options::{Options, Purpose};
pub use run::{Fate, Milestone, Standing, Status};
pub use search::NewTest;
pub use settings::{Runner, Score, Served, Settings};
pub use unread::Unread;
