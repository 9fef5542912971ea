//! Mutation testing of chatbots, and of any language written in YAML or JSON. Knows nothing of Java, of
//! the command line or of how results are shown.
//!
//! ```text
//! tree -> document -> bot -> operators ----> mutant -> run (suite, on a host) -> search for new tests
//!                  \-> declared operators -/
//! ```

mod bot;
mod declared;
mod diff;
mod document;
mod fingerprint;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod hosts;
mod mutant;
mod operators;
pub mod report;
mod run;
mod search;
mod simulator;
mod spelling;
mod suite;
mod tree;

pub use bot::Bot;
pub use declared::Declarations;
pub use hosts::{Pipeline, RasaSettings, Tested, find_python};
pub use mutant::Mutant;
pub use operators::{OPERATORS, mutants};
pub use run::{Event, Hosting, Outcome, Plan, Standing, Status, Verdict};
pub use search::NewTest;
pub use suite::Suite;
pub use tree::{Tree, is_zip};
