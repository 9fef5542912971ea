//! The one judge: what a contract makes of a call, as propositions over what can be seen of the call.
//!
//! The harness evaluates them, and the aspects and the Randoop writer print them. Knows none of the three,
//! and runs nothing.

mod fact;
mod rulings;
mod sight;
mod situation;
#[cfg(test)]
mod tests;

pub use fact::{Fact, When};
pub use rulings::{Breach, Rulings};
pub use sight::Sight;
