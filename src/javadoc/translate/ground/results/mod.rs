//! Grounds what a result is beyond a plain value: arithmetic, ranges, the qualities of a sequence, and what the
//! receiver held. The wordings are in `grammars/results.grammar` and `quantities.grammar`.

mod building;
mod depiction;
mod held;
mod makeup;
mod numbers;
mod quantities;
mod ranges;
mod reckoning;
mod searches;
mod sequences;
mod spans;

pub use building::offset;
pub use reckoning::comparison;
