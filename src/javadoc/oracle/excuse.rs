//! The reasons for which a failure is not reported.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A new one needs a constant in the harness's `Excuse.java` and a row in docs/check.md. A test sees to both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Excuse {
    /// The receiver runs an override that has a text of its own, or that is the JDK's.
    Overridden,
    /// The receiver, such as a read-only view, does not offer the operation at all.
    Unsupported,
    /// The text both names a result for the input and demands an exception.
    EitherOutcome,
    /// A guard that is true, or undefined, allows the exception.
    AllowedException,
    /// The exception is documented or declared on terms that were not read in full.
    UnreadException,
    /// An input holds a null of which the text says nothing.
    StrayNull,
    /// The result is NaN, of which the text says nothing.
    NotANumber,
    /// The result is the one that the text names for a null in another argument.
    NullCaseWins,
    /// The postcondition itself threw.
    UndefinedClaim,
    /// The oracle holds on other calls, and a check in the code seems to object to another argument.
    OtherArgument,
    /// A permitted input is refused only at an extreme size, and not by a crash.
    ExtremeSize,
    /// The same exception comes from the same place when only the guard is made false.
    SameWithoutGuard,
    /// No call with a false guard shows that the guard is the cause of the exception.
    UnknownCause,
    /// The call also did what a test must not do, such as reach outside its folder.
    Stopped,
    /// The oracle failed in more ways than the search looks into, or only after it had looked.
    NotExamined,
    /// The reproducer passed, or failed in another way.
    NotRepeated,
    /// The reproducer does not always end the same way, or is not safe to run.
    Unsteady,
    /// The reproducer does not compile.
    DoesNotCompile,
    /// The budget ran out before the reproducer was run.
    OutOfTime,
}

impl fmt::Display for Excuse {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}
