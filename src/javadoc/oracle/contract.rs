//! Oracles, and the statements and members that they belong to.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Condition, Doubt, Firmness, Hedge, Property, Proposal, Sample, Value};
use crate::javadoc::java::{ClassName, Member, Place, Routine, Topic, Type};

#[derive(Clone, Debug, PartialEq)]
pub enum Claim {
    /// A call that breaks it is the caller's fault and proves nothing.
    Requires { condition: Condition },
    /// If the guard holds before the call, the call throws that or a subclass.
    Throws { guard: Condition, exception: Type },
    /// If the guard holds, the call may throw that.
    Allows { guard: Condition, exception: Type },
    /// If the guard held before a normal return, the condition holds after it.
    Ensures { guard: Condition, condition: Condition },
    /// The text permits this input or names its result: the call returns.
    Accepts { guard: Condition },
    /// A row of an example table: a call of this member with these arguments has this outcome.
    /// An argument of None is a wildcard. `guard` holds of exactly the calls that the row covers,
    /// less those of earlier rows; with a wildcard, less those of all other rows.
    Example { arguments: Vec<Option<Value>>, guard: Condition, outcome: Outcome },
    /// If the guard holds, the call behaves as the expression does on an equal receiver and equal
    /// arguments. The expression may have side effects. The observers show a receiver that has no `equals`.
    Equivalent { guard: Condition, expression: Value, observers: Vec<Value> },
    /// If the guard held before a normal return, the property holds of what follows.
    Property { guard: Condition, property: Box<Property> },
    /// This code runs to its end, and gives the results that it shows. It says nothing of any other call.
    Sample(Sample),
    /// This property, which a model proposed, returns for all values that it does not pass over. It makes its own calls.
    Obeys(Arc<Routine>),
    /// The member is a property that someone wrote: it returns for all values that it does not pass over. Only the
    /// operands in these slots may be null, or have a null in them.
    Holds { nullable: Vec<usize> },
    /// A call of `other` on `subject`, the receiver or a parameter, in relation to this call.
    Order { subject: Value, other: Member, relation: Relation },
}

/// The harness keeps slots, and the cases of a guard, in the bits of a long.
pub const WIDTH_LIMIT: usize = 60;

impl Claim {
    /// What is evaluated before the call: for a precondition, the precondition itself.
    pub fn guard(&self) -> Option<&Condition> {
        match self {
            Claim::Requires { condition: guard }
            | Claim::Throws { guard, .. }
            | Claim::Allows { guard, .. }
            | Claim::Ensures { guard, .. }
            | Claim::Accepts { guard }
            | Claim::Example { guard, .. }
            | Claim::Property { guard, .. }
            | Claim::Equivalent { guard, .. } => Some(guard),
            Claim::Holds { .. } => Some(const { &Condition::TRUE }),
            Claim::Order { .. } | Claim::Sample(_) | Claim::Obeys(_) => None,
        }
    }

    /// Whether it is tried apart from the member's search.
    pub fn makes_own_calls(&self) -> bool {
        matches!(self, Claim::Sample(_) | Claim::Obeys(_))
    }

    /// The parts of the guard that are evaluated apart. The guard is true if one of them is.
    pub fn cases(&self) -> &[Condition] {
        let is_whole = matches!(self, Claim::Requires { .. } | Claim::Example { .. });
        match self.guard() {
            Some(guard) if is_whole || guard.disjuncts().len() > WIDTH_LIMIT => std::slice::from_ref(guard),
            Some(guard) => guard.disjuncts(),
            None => &[],
        }
    }

    /// The exception that it demands or allows.
    pub fn exception(&self) -> Option<&Type> {
        match self {
            Claim::Allows { exception, .. } => Some(exception),
            _ => self.demanded(),
        }
    }

    pub fn demanded(&self) -> Option<&Type> {
        match self {
            Claim::Throws { exception, .. } | Claim::Example { outcome: Outcome::Throws(exception), .. } => {
                Some(exception)
            }
            _ => None,
        }
    }

    pub fn postcondition(&self) -> Option<&Condition> {
        match self {
            Claim::Ensures { condition, .. }
            | Claim::Example { outcome: Outcome::Returns { condition, .. }, .. } => Some(condition),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// Returns a value equal to this one, which `condition` tests.
    Returns {
        value: Box<Value>,
        condition: Condition,
    },
    Throws(Type),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// The other call must have come before this one.
    After,
    /// The other call must not have come before this one.
    NotAfter,
    /// The other call must not come after this one.
    NotBefore,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Oracle {
    pub claim: Claim,
    /// A model contributed to it.
    pub model: bool,
    pub firmness: Firmness,
    pub proposal: Option<Arc<Proposal>>,
}

impl From<Claim> for Oracle {
    fn from(claim: Claim) -> Self {
        Self { claim, model: false, firmness: Firmness::Stated, proposal: None }
    }
}

/// Why a statement has no oracle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    /// The tag has no text.
    Empty,
    /// It describes, and demands nothing that could be tested.
    NoClaim,
    /// The grammar has no parse.
    NoParse,
    /// A sentence is longer than the grammar reads.
    TooLong,
    /// A phrase names nothing that an oracle can reach.
    Ungrounded,
    /// A phrase could name several things.
    Ambiguous,
    /// What it says does not fit the types.
    IllTyped,
    /// It names a parameter or member that is not there.
    Stale,
    /// A correction in the user's settings turned it off.
    Silenced,
    /// A block of code cannot run as it stands.
    Fragment,
    /// A block of code uses files, threads or the like.
    Unsafe,
}

impl Reason {
    /// As the records spell it.
    pub fn name(self) -> &'static str {
        match self {
            Reason::Empty => "empty",
            Reason::NoClaim => "no-claim",
            Reason::NoParse => "no-parse",
            Reason::TooLong => "too-long",
            Reason::Ungrounded => "ungrounded",
            Reason::Ambiguous => "ambiguous",
            Reason::IllTyped => "ill-typed",
            Reason::Stale => "stale",
            Reason::Silenced => "silenced",
            Reason::Fragment => "fragment",
            Reason::Unsafe => "unsafe",
        }
    }

    /// Whether the text claims something that went unread, and so counts against coverage.
    pub fn is_loss(self) -> bool {
        !matches!(self, Self::Empty | Self::NoClaim | Self::Silenced | Self::Fragment | Self::Unsafe)
    }
}

/// One tag or sentence, with its oracles or the reason for none.
#[derive(Clone, Debug)]
pub struct Statement {
    pub topic: Topic,
    pub text: String,
    pub place: Place,
    pub inherited_from: Option<ClassName>,
    pub oracles: Vec<Oracle>,
    /// The text says more than the oracles do.
    pub partial: bool,
    pub skipped: Option<Reason>,
    pub rivals: Vec<Rival>,
    pub hedges: Vec<Hedge>,
    pub advice: Advice,
}

/// What helps the writer of a statement that was not read.
#[derive(Clone, Debug, Default)]
pub struct Advice {
    /// The words at which the reading failed.
    pub phrase: Option<String>,
    /// Whether they are a noun that names nothing.
    pub is_noun: bool,
    /// Texts that would be read in its place.
    pub wordings: Vec<String>,
}

/// Another reading of a statement, which is tried only after a call has broken the first.
#[derive(Clone, Debug)]
pub struct Rival {
    pub doubt: Doubt,
    /// In the place of all the statement's own.
    pub oracles: Vec<Oracle>,
}

/// All that the documentation says of one member.
#[derive(Clone, Debug)]
pub struct Contract {
    pub member: Member,
    pub statements: Vec<Statement>,
}

impl Statement {
    /// The parameter, the exception, `return`, or nothing.
    pub fn subject(&self) -> String {
        match &self.topic {
            Topic::Description => String::new(),
            Topic::Param { name, .. } => name.to_string(),
            Topic::Return => "return".into(),
            Topic::Throws(exception) => exception.erased_name(),
        }
    }

    /// A sentence of the description that gave no oracle. It counts in coverage, and has no say in the search.
    pub fn is_unread_prose(&self) -> bool {
        self.topic == Topic::Description && self.oracles.is_empty()
    }

    /// Whether only a model, if anyone, has read all of it.
    pub fn is_open(&self) -> bool {
        self.partial || self.oracles.is_empty() || self.oracles.iter().any(|own| own.proposal.is_some())
    }

    /// It claims nothing itself, and has only oracles that names suggest.
    pub fn is_suggested(&self) -> bool {
        !self.partial
            && !self.oracles.is_empty()
            && self.oracles.iter().all(|own| own.firmness == Firmness::Suggested)
    }

    /// Whether it stands for a property that someone wrote.
    pub fn is_property(&self) -> bool {
        matches!(&self.oracles[..], [Oracle { claim: Claim::Holds { .. }, .. }])
    }

    /// With its tag: `@throws IllegalStateException if closed`.
    pub fn as_written(&self) -> String {
        let subject = self.subject();
        let tag = match self.topic {
            Topic::Description => String::new(),
            Topic::Param { .. } => format!("@param {subject} "),
            Topic::Return => "@return ".into(),
            Topic::Throws(_) => format!("@throws {} ", subject.rsplit('.').next().unwrap_or_default()),
        };
        tag + &self.text
    }
}

impl Contract {
    /// Of a method that is a property, with the text of its comment.
    pub fn of_property(member: &Member, text: &str) -> Self {
        let is_nullable = |slot: &usize| {
            member.parameters[slot - 1].annotations.iter().any(|own| own.ends_with("Nullable"))
        };
        let claim = Claim::Holds { nullable: (1..=member.parameters.len()).filter(is_nullable).collect() };
        let place = member
            .place
            .clone()
            .unwrap_or_else(|| Place { file: member.class.name.qualified().into(), line: 1 });
        let statement = Statement {
            topic: Topic::Description,
            text: if text.is_empty() { member.name.to_string() } else { text.into() },
            place,
            inherited_from: None,
            oracles: vec![claim.into()],
            partial: false,
            skipped: None,
            rivals: Vec::new(),
            hedges: Vec::new(),
            advice: Advice::default(),
        };
        Self { member: member.clone(), statements: vec![statement] }
    }

    /// In the order in which the harness numbers them.
    pub fn oracles(&self) -> impl Iterator<Item = (&Statement, &Oracle)> {
        self.statements
            .iter()
            .flat_map(|statement| statement.oracles.iter().map(move |oracle| (statement, oracle)))
    }

    pub fn claims(&self) -> impl Iterator<Item = (&Statement, &Claim)> {
        self.oracles().map(|(statement, oracle)| (statement, &oracle.claim))
    }

    /// In the order in which the harness numbers them, each with its statement's position.
    pub fn rivals(&self) -> impl Iterator<Item = (usize, &Rival)> {
        let statements = self.statements.iter().enumerate();
        statements.flat_map(|(position, own)| own.rivals.iter().map(move |rival| (position, rival)))
    }

    /// The numbers of the oracles of the statement at this position.
    pub fn numbers(&self, position: usize) -> Range<usize> {
        let start = self.statements[..position].iter().map(|own| own.oracles.len()).sum();
        start..start + self.statements[position].oracles.len()
    }

    /// The exceptions that are documented or declared on terms that no oracle captures in full.
    pub fn unread_exceptions(&self) -> impl Iterator<Item = &Type> {
        let tags = || {
            self.statements.iter().filter_map(|statement| match &statement.topic {
                Topic::Throws(exception) => Some((exception, statement.is_open())),
                _ => None,
            })
        };
        let in_prose = self.claims().filter_map(|(statement, claim)| match claim {
            Claim::Throws { exception, .. } | Claim::Allows { exception, .. } if statement.is_open() => {
                Some(exception)
            }
            _ => None,
        });
        let untagged =
            self.member.throws.iter().filter(move |ty| tags().all(|tag| tag.0.erasure() != ty.erasure()));
        tags().filter(|tag| tag.1).map(|tag| tag.0).chain(in_prose).chain(untagged)
    }

    /// NaN counts only where the text speaks of it.
    pub fn mentions_nan(&self) -> bool {
        self.statements.iter().any(|statement| !statement.is_unread_prose() && statement.text.contains("NaN"))
    }
}
