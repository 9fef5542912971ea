//! Typed expressions and oracles, their type checker, and their lowering to Java text.
//! No English, no I/O.

mod check;
mod contract;
mod expression;
mod logic;
mod lower;
#[cfg(test)]
mod tests;
mod total;

pub use check::{Checked, Checker};
pub use contract::*;
pub use expression::*;
pub use lower::{Style, java_literal};
