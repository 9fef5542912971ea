//! Files for a user's project: JUnit tests, Randoop specifications and aspects. Knows nothing of how a call
//! was found, and runs nothing.

pub mod aspects;
pub mod duties;
mod entries;
mod imports;
pub mod junit;
mod names;
pub mod randoop;
mod reading;
mod seal;
pub mod suite;
