//! Why a failure that would be an error is a note at most.

use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case", tag = "reason", content = "sentence")]
pub enum Leniency {
    /// This sentence disclaims a contract, or documents the exception that came in the place of the promised one.
    Disclaimed(String),
    /// The contract only recommends the law.
    Advice,
    /// The text does not state it outright.
    Inferred,
    /// It has no condition, and the words that were not read may say when it is meant.
    ReadInPart,
    /// Only oddly built objects, or arguments that make no sense together, show it.
    OddObject,
    /// This other sentence names the failing value, or hedges the claim.
    Qualified(String),
}
