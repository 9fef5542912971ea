//! Translates the examples of a comment: those in its sentences and its tables, and its samples of code.
//!
//! A call of a static member on constants is a typed row, which `rows` makes. Anything else that can run as it stands
//! is a [`Sample`](crate::javadoc::oracle::Sample).

pub mod blocks;
mod chunks;
mod grids;
mod inputs;
mod maker;
mod rows;
pub mod scan;
pub mod sentences;
mod shown;
pub mod tables;

pub use maker::Maker;
