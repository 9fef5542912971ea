//! What [`Javadoc::compile`](super::Javadoc::compile) gives.

use std::path::PathBuf;

use crate::javadoc::java::Member;
use crate::javadoc::oracle::{self, Claim, Contract, Style};
use crate::javadoc::report::statements::describe;

/// What the Javadoc was read as.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Compilation {
    /// In the order of the sources, read or not.
    pub statements: Vec<Statement>,
    /// The warnings and notes that the command would print, such as of a file that does not parse.
    pub notices: Vec<String>,
}

/// A tag, or a sentence of a description.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Statement {
    /// `a.b.Outer.Inner#merge(java.lang.Object[], int)`. A constructor is `<init>`.
    pub member: String,
    /// Where the text is, which for an inherited one is its parent's file.
    pub file: PathBuf,
    /// From 1.
    pub line: u32,
    /// With its tag.
    pub text: String,
    /// What it demands.
    pub oracles: Vec<Oracle>,
    /// Whether the text says more than the oracles do.
    pub is_partial: bool,
    /// Why it has no oracle, as the records spell it: `no-parse`, `ungrounded` and so on.
    pub skipped: Option<&'static str>,
}

/// A claim that can be tested. Guards and conditions are Java over the parameters, `$this` and `$result`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Oracle {
    /// A caller must meet it.
    Requires {
        /// Before the call.
        condition: String,
    },
    /// The call must throw.
    Throws {
        /// When it must.
        guard: String,
        /// Its qualified name.
        exception: String,
    },
    /// The call must leave this true.
    Ensures {
        /// When it must.
        guard: String,
        /// After the call.
        condition: String,
    },
    /// The call must return normally.
    Accepts {
        /// When it must.
        guard: String,
    },
    /// Any other kind, such as an example, an equivalence, or what is only usual.
    Other {
        /// As `docoracle compile` prints it.
        text: String,
    },
}

impl Statement {
    pub(super) fn all_of(Contract { member, statements, .. }: &Contract) -> impl Iterator<Item = Self> {
        statements.iter().map(|own| Self {
            member: member.id(),
            file: PathBuf::from(&*own.place.file),
            line: own.place.line,
            text: own.as_written(),
            oracles: own.oracles.iter().map(|oracle| Oracle::new(oracle, member)).collect(),
            is_partial: own.partial,
            skipped: own.skipped.map(oracle::Reason::name),
        })
    }
}

impl Oracle {
    fn new(oracle: &oracle::Oracle, member: &Member) -> Self {
        let style = Style::of(member);
        match &oracle.claim {
            Claim::Requires { condition } => Self::Requires { condition: style.condition(condition) },
            Claim::Throws { guard, exception } => {
                Self::Throws { guard: style.condition(guard), exception: exception.erased_name() }
            }
            Claim::Ensures { guard, condition } if oracle.firmness.is_stated() => {
                Self::Ensures { guard: style.condition(guard), condition: style.condition(condition) }
            }
            Claim::Accepts { guard } => Self::Accepts { guard: style.condition(guard) },
            _ => Self::Other { text: describe(oracle, member) },
        }
    }
}
