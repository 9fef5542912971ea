//! Reads what a chat model or a service replied: whether it answers at all, and with which words.
//! Knows nothing of where a reply came from.

mod body;
mod clauses;
mod fit;
mod gist;
mod markup;
mod particulars;
mod patterns;
mod pieces;
mod refusal;
mod sought;
mod span;

pub use gist::{Gist, Shape};
pub use refusal::abstains;
pub use sought::{Latitude, latitude};

#[cfg(test)]
mod tests;
