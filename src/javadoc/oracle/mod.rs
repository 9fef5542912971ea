//! Typed expressions and oracles, their type checker, their lowering to Java text, and what they make of a
//! call. No English, no I/O.

mod check;
mod contract;
mod doubt;
pub mod effects;
mod excuse;
mod expression;
mod judge;
mod logic;
mod lower;
pub mod permits;
mod property;
mod proposal;
mod proposition;
mod rule;
mod sample;
mod sense;
#[cfg(test)]
mod tests;
mod total;

pub use check::{Checked, Checker, JavaChecker, Moment};
pub use contract::*;
pub use doubt::{Doubt, Firmness, Fork, Hedge, Spared};
pub use excuse::Excuse;
pub use expression::*;
pub use judge::{Breach, Fact, Rulings, Sight, When};
pub use lower::{Style, java_literal};
pub use property::{Action, Property};
pub use proposal::{Fault, Proposal};
pub use proposition::Proposition;
pub use rule::Rule;
pub use sample::{Sample, Show, Shown, Step};
pub use sense::Sense;
