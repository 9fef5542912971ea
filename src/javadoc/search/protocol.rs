//! What is asked of the harness, and what it replies. The package `docoracle.wire` has the same types, and
//! on both sides an unknown key or a missing one is an error. Knows no contract.
//!
//! A slot is 0 for the receiver, and from 1 for the arguments.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::code::Code;
use super::laws::protocol::LawReport;
use super::reach::{Obstacle, Reach};
use super::rule::{Extent, Rule};
use super::samples::protocol::Sighting;
use crate::javadoc::oracle::Excuse;

/// Answered by [`Reply::Compiled`].
#[derive(Serialize)]
pub struct CompileRequest<'a> {
    pub classpath: &'a [PathBuf],
    pub out: &'a Path,
    /// For javac, besides those that it always gets.
    pub options: &'a [String],
    pub units: Vec<Source<'a>>,
}

#[derive(Serialize)]
pub struct Source<'a> {
    /// A binary name.
    pub name: String,
    /// All before the class's opening brace, on one line.
    pub header: String,
    /// Each starts a line.
    pub methods: &'a [String],
}

/// Answered by [`Reply::Searched`].
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SearchRequest<'a> {
    /// The class's binary name.
    pub subject: String,
    /// Its index in the class's plan.
    pub member: usize,
    /// False to go on with the static state, the inputs and the bans of the last request.
    pub starts_afresh: bool,
    /// The signatures of members that have ended a JVM, and may not be used to build inputs.
    pub banned: &'a [String],
    /// Whether the member is to get small numbers only.
    pub stays_small: bool,
}

/// Answered by one [`Reply::Replayed`] for each case.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ReplayRequest<'a> {
    pub classpath: &'a [PathBuf],
    pub cases: Vec<&'a CompiledCase>,
    /// Whether each unit starts from fresh static state.
    pub is_isolated: bool,
    /// Whether the cases will run outside the sandbox, with all that their classes do to set up.
    pub is_for_suite: bool,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CompiledCase {
    /// The binary name of the class that it tests.
    pub subject: String,
    /// The binary name of its class.
    pub unit: String,
    pub method: String,
    pub uses_folder: bool,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reply {
    Ready,
    /// The methods that were left out.
    Compiled(Vec<Rejection>),
    Searched(MemberReport),
    Tried(LawReport),
    Replayed(Ending),
    /// A class's initializer threw. It comes besides the answers.
    Uninitialized {
        name: String,
        exception: String,
    },
    /// A case of this class is unfit for a suite, for what setting up has tried. It comes besides the answers.
    Withheld(String),
    /// What the job has consulted since the last such message. It comes besides the answers.
    Consulted(Vec<Input>),
    Stopped(Stop),
    /// A bug in the harness, with its stack trace.
    Fault(String),
}

/// Something that a result can depend on, and that can differ between two runs with the same settings.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Input {
    pub kind: InputKind,
    pub name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum InputKind {
    /// What the classpath has under this name, which may be nothing. The empty name is all of it.
    File,
    /// The plan of the class with this binary name, or its lack of one.
    Plan,
    /// Whether the class with this binary name is one of the project's top-level classes.
    Own,
    /// A component of the catalog, or as `component/class` its entries for one class.
    Catalog,
}

#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Rejection {
    pub unit: String,
    pub method: usize,
    pub message: String,
}

/// How a replayed case ends.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Passed,
    /// An assertion failed.
    Failed,
    /// With the exception's binary name.
    Threw(String),
    /// It was a sample, and gave these values.
    Observed(Sighting),
    /// It varied, or did something that a test must not do.
    Unsteady,
    /// With javac's message.
    #[serde(skip)]
    DoesNotCompile(String),
    #[serde(skip)]
    OutOfTime,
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
    /// Earlier calls left threads running, or memory taken. Nobody is to blame now.
    Spoiled,
    OutOfTime,
}

impl Stop {
    /// Whether code does this on purpose, so that only a test has a reason to object.
    pub fn is_meant(self) -> bool {
        use Stop::{Denied, Exited, Flooded, ReadInput, Spoiled, StartedThread, Strayed, Waited};
        matches!(self, Denied | Strayed | ReadInput | Flooded | StartedThread | Spoiled | Waited | Exited)
    }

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

#[derive(Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MemberReport {
    /// For each oracle of the plan.
    pub reach: Vec<Reach>,
    pub witnesses: Vec<Witness>,
    pub excused: Vec<Discarded>,
    pub stopped: Option<Box<Stopped>>,
    /// What may be why an oracle was not exercised.
    pub obstacle: Option<Box<Obstacle>>,
    /// The signatures of members that are not to build inputs in a later JVM either.
    pub thread_starters: Vec<String>,
    /// The harness itself failed on this member.
    #[serde(skip)]
    pub fault: Option<String>,
    /// The budget ran out before this member was done.
    #[serde(skip)]
    pub is_late: bool,
}

/// The exception and the place of a fault in the harness, on one line.
pub fn gist(trace: &str) -> String {
    let mut lines = trace.lines().map(str::trim);
    let exception = lines.next();
    let place = lines.clone().find(|line| line.starts_with("at docoracle.")).or(lines.next());
    exception.into_iter().chain(place).collect::<Vec<_>>().join(" ")
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Stopped {
    pub incident: Stop,
    /// None if the call was lost with its JVM.
    pub script: Option<Script>,
    /// It did not end on small, ordinary input: most often the code's fault.
    pub is_suspect: bool,
}

/// The calls that broke one oracle, and have one excuse.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Discarded {
    /// None for crashes that no oracle speaks of.
    pub oracle: Option<usize>,
    pub excuse: Excuse,
    pub calls: usize,
    /// Whether the oracle held on some other call.
    pub has_held: bool,
    /// The simplest, if it can be written.
    pub example: Option<Script>,
    /// How it ended.
    pub observed: String,
}

/// A call on which an oracle held or was broken.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Witness {
    /// None for a crash that no oracle speaks of.
    pub oracle: Option<usize>,
    pub script: Script,
    /// The slots that an equivalence compared. The one after the last is the result.
    pub compared: Vec<usize>,
    pub breach: Option<Breach>,
    /// Present if there is no breach.
    pub pass: Option<Pass>,
}

/// What a test of a passing call would show.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Pass {
    /// First the witness's own oracle, and then others that could be asserted of the same call.
    pub held: Vec<Held>,
    /// Whether it is there for a branch or a boundary, and not for a case.
    pub is_extra: bool,
    /// Its branches and boundaries, by numbers that mean something only within the member's report.
    pub marks: Vec<u32>,
    /// What sets its inputs apart, in words, the most striking first.
    pub features: Vec<String>,
}

/// An oracle, and the case of its guard that was true.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Held {
    pub oracle: usize,
    pub option: usize,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Breach {
    pub rule: Rule,
    /// The other oracle of a conflict.
    pub opponent: Option<usize>,
    /// A binary name.
    pub thrown: Option<String>,
    /// Whether a check in the code threw it, as opposed to the JVM or the JDK.
    pub is_deliberate: bool,
    /// The project's innermost method on the exception's stack, as `Class#method`.
    pub origin: Option<String>,
    pub observed: String,
    pub extent: Option<Extent>,
    pub circumstances: Circumstances,
}

/// What the harness saw that may lower or raise a finding.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Circumstances {
    /// The first of the plan's rival readings that fits every call.
    pub rival: Option<usize>,
    /// No innocent call fails so.
    pub is_odd: bool,
    /// The receiver overrides the member.
    pub is_override: bool,
    /// The call has only small values, and none that is null or negative.
    pub is_plain: bool,
    /// The name of the last call that the receiver has been through.
    pub after: Option<String>,
    /// Where a proposed property ended, in its holder's source.
    pub line: Option<usize>,
}

/// A call as Java source.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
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

#[cfg(test)]
mod tests {
    use super::*;

    const REPORT: &str = r#"{"searched":{"reach":["no-valid-call"],"witnesses":[{"oracle":0,
        "script":{"setup":[],"call":"f()","operands":[""],"twin":[],"resultType":"int","usesFolder":false,
        "throwsAnything":false},"compared":[],"breach":{"rule":"wrong-exception","opponent":null,"thrown":"E",
        "isDeliberate":true,"origin":null,"observed":"threw E","extent":{"only-when":"n == 0"},
        "circumstances":{"rival":null,"isOdd":false,"isOverride":false,"isPlain":true}}}],
        "excused":[],"stopped":null,"threadStarters":[]}}"#;

    fn error(text: &str) -> String {
        serde_json::from_str::<Reply>(text).unwrap_err().to_string()
    }

    #[test]
    fn a_report_is_read_into_its_types() {
        let Reply::Searched(report) = serde_json::from_str(REPORT).unwrap() else { panic!("another reply") };
        assert_eq!(report.reach, [Reach::NoValidCall]);
        assert_eq!(
            report.witnesses[0].breach.as_ref().unwrap().extent,
            Some(Extent::OnlyWhen("n == 0".into()))
        );
    }

    #[test]
    fn an_unknown_key_is_an_error_at_every_depth() {
        for key in ["\"reach\"", "\"oracle\"", "\"setup\"", "\"rule\""] {
            let text = REPORT.replace(key, &format!("\"colour\":1,{key}"));
            assert!(error(&text).contains("unknown field `colour`"), "{key}");
        }
    }

    #[test]
    fn a_missing_key_and_an_unknown_word_are_errors() {
        assert!(error(r#"{"searched":{"reach":[]}}"#).contains("missing field `witnesses`"));
        assert!(error(r#"{"replayed":"java.lang.Error"}"#).contains("unknown variant"));
    }
}
