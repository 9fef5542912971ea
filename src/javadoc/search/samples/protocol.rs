//! What the harness saw of one run of a sample. `docoracle.wire.Sighting` has the same types.

use serde::Deserialize;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sighting {
    pub values: Vec<Seen>,
    pub mishap: Option<Mishap>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Seen {
    pub kind: Kind,
    /// The binary name of its class.
    pub r#type: String,
    pub is_primitive: bool,
    /// As `toString` gives it.
    pub text: String,
    /// Whether it equals the value that was seen before it.
    pub equals_previous: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Null,
    Boolean,
    Character,
    Number,
    Text,
    Array,
    /// A list or a queue of values that are written as literals.
    Sequence,
    /// A set or a map of such values.
    Unordered,
    Other,
    /// It has no text that could be compared.
    Opaque,
}

/// What ended a sample early.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mishap {
    pub step: usize,
    /// The binary names of what was thrown and of its causes; none if an assertion failed.
    pub classes: Vec<String>,
    pub observed: String,
}
