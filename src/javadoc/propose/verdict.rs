//! What one search showed of each proposal.

use std::collections::{BTreeMap, BTreeSet};

use crate::javadoc::java::ClassName;
use crate::javadoc::oracle::{Claim, Excuse, Oracle};
use crate::javadoc::proposals::StoredFault;
use crate::javadoc::report::check::summary::why;
use crate::javadoc::report::check::wording::{observation, reproducer};
use crate::javadoc::search::{Finding, Leniency, Level, Outcome, Reach};

pub enum Verdict {
    Held,
    /// It rules out some calls, and can never fail.
    Precondition,
    /// It was not exercised, or could not have failed.
    Idle(String),
    /// It failed, in a way that points at the reading more than at the code.
    Doubtful(String),
    Broken(StoredFault),
    /// With words for its author.
    Malformed(String),
    Duplicate,
    /// The project's set-up kept it from running, which is no fault of its own.
    Blocked(String),
}

pub struct Verdicts {
    /// By the proposals' ids.
    pub of_proposals: BTreeMap<String, Verdict>,
    /// The ids of the errors that the grammar's oracles give, by the ids of their members.
    pub errors: BTreeMap<String, BTreeSet<String>>,
}

impl Verdicts {
    pub fn of(outcome: &Outcome) -> Self {
        let mut verdicts = Self { of_proposals: BTreeMap::new(), errors: BTreeMap::new() };
        for own in &outcome.coverage {
            let obstacle = own.obstacle.as_ref().map(|it| format!("cannot build {}: {}", it.r#type, it.why));
            let cause = own.cause.clone().or(obstacle).unwrap_or_else(|| why(own.reach).into());
            let verdict = match own.reach {
                Reach::Exercised if matches!(own.oracle.claim, Claim::Requires { .. }) => {
                    Verdict::Precondition
                }
                Reach::Exercised => Verdict::Held,
                Reach::DoesNotCompile => Verdict::Malformed(cause),
                Reach::Vacuous => Verdict::Idle(format!("it is vacuous: {}", why(own.reach))),
                Reach::NotOnClasspath => Verdict::Blocked(cause),
                Reach::NoReceiver | Reach::NotRun if !outcome.set_up.failures.is_empty() => {
                    Verdict::Blocked(cause)
                }
                _ => Verdict::Idle(format!("it was never exercised: {cause}")),
            };
            verdicts.note(Some(own.oracle), verdict);
        }
        for own in &outcome.excused {
            use Excuse::{DoesNotCompile, NotExamined, NotRepeated, Stopped, Unsteady};
            // `check` may not be so lucky with these.
            let is_chancy =
                matches!(own.excuse, DoesNotCompile | NotExamined | NotRepeated | Stopped | Unsteady);
            if is_chancy || !own.has_held {
                let why = format!("it fails, with the excuse {}: {}", own.excuse, own.observed);
                verdicts.note(own.oracle, Verdict::Doubtful(why));
            }
        }
        for own in &outcome.findings {
            match own.proposal() {
                Some(_) => verdicts.note(own.oracle, failure(own)),
                None if own.level == Level::Error => {
                    _ = verdicts.errors.entry(own.member.id()).or_default().insert(own.id())
                }
                None => {}
            }
        }
        verdicts
    }

    fn note(&mut self, oracle: Option<&Oracle>, verdict: Verdict) {
        let Some(proposal) = oracle.and_then(|own| own.proposal.as_ref()) else { return };
        if self.of_proposals.get(&proposal.id).is_none_or(|known| known.weight() < verdict.weight()) {
            self.of_proposals.insert(proposal.id.clone(), verdict);
        }
    }
}

impl Verdict {
    /// Of several verdicts on one proposal, the heaviest stands.
    fn weight(&self) -> u8 {
        match self {
            Self::Held => 0,
            Self::Precondition | Self::Idle(_) | Self::Blocked(_) => 1,
            Self::Doubtful(_) => 2,
            Self::Broken(_) => 3,
            Self::Malformed(_) | Self::Duplicate => 4,
        }
    }
}

/// How often it fails has no say: an inverted result fails on every input.
fn failure(finding: &Finding) -> Verdict {
    let observed = observation(finding);
    let doubt = match (&finding.leniency, finding.opponent) {
        (_, Some(other)) => format!("it conflicts with \"{}\"", other.as_written()),
        (Some(Leniency::OddObject), _) => format!("it fails on oddly built objects alone: {observed}"),
        _ if finding.is_doubtful() => {
            format!("it fails where the comment allows another reading: {observed}")
        }
        _ => {
            let classes =
                finding.case.iter().flat_map(|case| &case.statements).flat_map(|code| code.classes());
            let imports: BTreeSet<_> = classes.map(|class| ClassName::outermost(&class).binary()).collect();
            return Verdict::Broken(StoredFault {
                rule: finding.rule,
                observed,
                imports: imports.into_iter().collect(),
                reproducer: finding.case.iter().flat_map(reproducer).map(|line| line + "\n").collect(),
            });
        }
    };
    Verdict::Doubtful(doubt)
}
