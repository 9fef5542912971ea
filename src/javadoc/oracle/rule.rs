//! The ways in which code and its documentation can disagree.

use std::fmt;

use serde::{Deserialize, Serialize};

/// In the order of a report: wrong results first, and documentation that has drifted after them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    BrokenExample,
    BrokenPostcondition,
    BrokenEquivalence,
    BrokenRoundTrip,
    UnwantedChange,
    BrokenLaw,
    BrokenProperty,
    RejectedInput,
    MissingException,
    ConflictingDocs,
    WrongException,
    UndocumentedException,
    AmbiguousDoc,
    StaleDoc,
    NotRun,
    UndocumentedNull,
    UndocumentedBounds,
    UndocumentedMisuse,
    CutShort,
}

impl Rule {
    /// The rule that this one was split from. Ids are made of that one, so that they outlive the split.
    pub fn former(self) -> Self {
        match self {
            Self::UndocumentedNull | Self::UndocumentedBounds | Self::UndocumentedMisuse => {
                Self::UndocumentedException
            }
            Self::CutShort => Self::NotRun,
            _ => self,
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}
