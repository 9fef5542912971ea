//! Test files for a user's project. Renders; decides nothing.

pub mod aspects;
pub mod duties;
mod imports;
pub mod junit;
mod names;
pub mod randoop;
pub mod suite;
