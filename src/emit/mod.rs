//! Test files for a user's project. Renders; decides nothing.

mod imports;
pub mod junit;
mod names;
pub mod suite;
