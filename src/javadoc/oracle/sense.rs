//! What a caller would keep to though no sentence asks it. A failure that needs more is no error.

use serde::Serialize;

/// Each number is a slot: 1 for the first argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sense {
    /// The first number is not above the second.
    Range { low: usize, high: usize },
    /// The number is not negative.
    Count(usize),
    /// The number is a place in something that the call is given, or in its receiver.
    Position(usize),
    /// The number says how much there is in an array or a buffer.
    Measure { count: usize, store: usize },
    /// The text or the array is not empty: it names something, or is room to work in.
    Filled(usize),
    /// The member is not for callers, whatever its arguments.
    Reserved,
}
