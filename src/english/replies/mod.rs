//! Reads what a chat model or a service replied: without its markup, and for whether it answers at all.
//! Knows nothing of where a reply came from.

mod markup;
mod patterns;
mod refusal;

pub use refusal::abstains;

#[cfg(test)]
mod tests;
