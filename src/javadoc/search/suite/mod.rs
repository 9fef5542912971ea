//! Chooses the tests of a suite: the earlier ones that are still valid, and new ones for what those do not cover.
//! Knows nothing of JUnit, of files, or of how a test is named.

mod candidate;
mod choice;
mod earlier;
mod gathering;
mod goal;
mod keeping;
mod material;
mod roster;
mod standing;

pub use candidate::{Check, Test};
pub use earlier::{Earlier, Written};
pub use goal::{Goal, Rank};
pub use keeping::Kept;
pub(super) use material::Material;
pub use roster::Roster;
pub(super) use roster::settle;
