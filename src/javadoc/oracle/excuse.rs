//! The reasons for which a failure is not reported.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A new one needs a constant in the harness's `Excuse.java` and a row in docs/javadoc/check.md. A test sees to both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Excuse {
    /// The receiver runs an override that has a text of its own, or that is the JDK's.
    Overridden,
    /// The text both names a result for the input and demands an exception.
    EitherOutcome,
    /// A guard that is true, or undefined, allows the exception.
    AllowedException,
    /// The exception is documented or declared on terms that were not read in full.
    UnreadException,
    /// The receiver, such as a read-only view, does not offer the operation at all.
    Unsupported,
    /// The result is NaN, of which the text says nothing.
    NotANumber,
    /// An input holds a null of which the text says nothing.
    StrayNull,
    /// The result is the one that the text names for a null in another argument.
    NullCaseWins,
    /// The postcondition itself threw.
    UndefinedClaim,
    /// What a member usually does holds on other calls, so it may adjust this value on purpose.
    AdjustedValue,
    /// What only the names suggest holds on no call, so they may not be meant so.
    OnlyByName,
    /// A sample gives another result than it shows, but may not mean that one to the letter.
    UnclearResult,
    /// The oracle holds on other calls, and a check in the code seems to object to another argument.
    OtherArgument,
    /// A permitted input is refused only at an extreme size, and not by a crash. Or a proposed property throws only there.
    ExtremeSize,
    /// The same exception comes from the same place when only the guard is made false.
    SameWithoutGuard,
    /// No call with a false guard shows that the guard is the cause of the exception.
    UnknownCause,
    /// A real object in the place of a stub might not have failed so.
    InventedAnswer,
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
    /// The settings have turned its rule off.
    RuleOff,
    /// The object declined the call, as the contract behind a law lets it.
    Refused,
    /// The object fails what the laws take for granted, as an unfinished decorator does.
    UnfitObject,
    /// The object, or the member, breaks another law, which is reported.
    AlreadyBroken,
    /// The documentation says that the class differs from the law in just this way.
    DocumentedDifference,
}

impl Excuse {
    /// Whether the comment itself says that such a call is right, or is not about it.
    pub fn is_documented(self) -> bool {
        matches!(self, Self::Overridden | Self::EitherOutcome | Self::AllowedException | Self::NullCaseWins)
    }
}

impl fmt::Display for Excuse {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

#[cfg(test)]
mod tests {
    use regex::Regex;

    use super::Excuse;

    /// Serde names them all when it is given none of them.
    fn names() -> Vec<String> {
        let message = serde_json::from_str::<Excuse>("\"\"").unwrap_err().to_string();
        matches(r"`([a-z-]+)`", &message)
    }

    fn matches(pattern: &str, text: &str) -> Vec<String> {
        Regex::new(pattern).unwrap().captures_iter(text).map(|found| found[1].to_owned()).collect()
    }

    #[test]
    fn the_harness_and_the_manual_have_the_same_excuses() {
        assert!(names().contains(&Excuse::StrayNull.to_string()));
        let java = include_str!("../../../harness/src/main/java/docoracle/wire/Excuse.java");
        assert_eq!(matches(r"(?m)^    ([a-z-]+),?$", &java.to_lowercase().replace('_', "-")), names());
        let (_, rest) = include_str!("../../../docs/javadoc/check.md").split_once("\n## Excuses\n").unwrap();
        assert_eq!(matches(r"(?m)^\| `([a-z-]+)` \|", rest.split("\n## ").next().unwrap()), names());
    }
}
