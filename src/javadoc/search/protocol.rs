//! What the harness replies. A slot is 0 for the receiver, and from 1 for the arguments.

use serde::{Deserialize, Serialize};

use super::Code;
use super::finding::{Extent, Rule};

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reply {
    Ready(serde::de::IgnoredAny),
    /// The methods that were left out.
    Compiled(Vec<Rejection>),
    Searched(MemberReport),
    /// `passed`, `failed`, `unsteady`, or the class of the exception.
    Replayed(String),
    Stopped(Stop),
    /// A bug in the harness, with its stack trace.
    Fault(String),
}

#[derive(Debug, Deserialize)]
pub struct Rejection {
    pub unit: String,
    pub method: usize,
    pub message: String,
}

/// Why a call, or its whole JVM, was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stop {
    Denied,
    Strayed,
    ReadInput,
    Flooded,
    StartedThread,
    Waited,
    Looped,
    OutOfMemory,
    StackOverflow,
    Unlinked,
    Hung,
    Exited,
    Crashed,
    /// Earlier calls left threads running. Nobody is to blame now.
    Spoiled,
    OutOfTime,
}

impl Stop {
    /// What the call did.
    pub fn deed(self) -> &'static str {
        match self {
            Self::Denied => {
                "was stopped by the sandbox: it used the network, a process or a file's attributes"
            }
            Self::Strayed => "was stopped by the sandbox: it reached for a file outside its temporary folder",
            Self::ReadInput => "read standard input",
            Self::Flooded => "flooded standard output",
            Self::StartedThread | Self::Spoiled => "started a thread",
            Self::Waited => "slept or waited",
            Self::Looped => "looped for too long",
            Self::OutOfMemory => "used too much memory",
            Self::StackOverflow => "overflowed the stack",
            Self::Unlinked => "needs a class that is missing or fails to initialize",
            Self::Hung => "hung",
            Self::Exited => "called System.exit",
            Self::Crashed => "crashed or halted the JVM",
            Self::OutOfTime => "ran out of time",
        }
    }
}

/// Whether an oracle was tried with a true guard, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reach {
    Exercised,
    GuardNeverTrue,
    NoValidCall,
    NoReceiver,
    NotCallable,
    NotRun,
    NotOnClasspath,
    DoesNotCompile,
    OutOfTime,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct MemberReport {
    /// For each oracle of the plan.
    pub reach: Vec<Reach>,
    pub witnesses: Vec<Witness>,
    pub stopped: Option<Stopped>,
    /// The harness itself failed on this member.
    #[serde(skip)]
    pub fault: Option<String>,
    /// The budget ran out before this member was done.
    #[serde(skip)]
    pub is_late: bool,
}

#[derive(Debug, Deserialize)]
pub struct Stopped {
    pub incident: Stop,
    /// None if the call was lost with its JVM.
    pub script: Option<Script>,
}

/// A call on which an oracle held or was broken.
#[derive(Debug, Deserialize)]
pub struct Witness {
    /// None for a crash that no oracle speaks of.
    pub oracle: Option<usize>,
    pub script: Script,
    /// The slots that an equivalence compared. The one after the last is the result.
    pub compared: Vec<usize>,
    pub breach: Option<Breach>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Breach {
    pub rule: Rule,
    /// The other oracle of a conflict.
    pub rival: Option<usize>,
    /// A binary name.
    pub thrown: Option<String>,
    /// Whether a check in the code threw it, as opposed to the JVM or the JDK.
    pub is_deliberate: bool,
    /// The project's innermost method on the exception's stack, as `Class#method`.
    pub origin: Option<String>,
    pub observed: String,
    pub extent: Option<Extent>,
}

/// A call as Java source.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Script {
    pub setup: Vec<Code>,
    pub call: Code,
    /// By slot. Those that the plan calls named are variables.
    pub operands: Vec<String>,
    /// For an equivalence, a second set of operands.
    pub twin: Vec<String>,
    pub result_type: Code,
    pub uses_folder: bool,
    /// Whether `throws Exception` is not enough.
    pub throws_anything: bool,
}
