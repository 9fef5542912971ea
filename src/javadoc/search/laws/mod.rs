//! Holds the project's classes to the laws. The harness draws objects, shrinks what breaks a law and names a
//! culprit; here the documentation has its say, and each case becomes source and is replayed.

mod explore;
mod outcome;
pub(super) mod protocol;
mod standing;
mod violation;

pub(super) use explore::{LawSearch, own_classes, write_plan};
pub use outcome::LawOutcome;
pub(super) use outcome::confirm;
pub use violation::{Target, Violation};
