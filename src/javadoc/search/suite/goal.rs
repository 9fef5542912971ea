//! What a test is there for, as a digest that is stored beside it.

use std::fmt;
use std::str::FromStr;

use crate::javadoc::java::{ClassName, Member};
use crate::javadoc::laws::Law;
use crate::javadoc::oracle::{Claim, Contract, Oracle, Statement, Style};
use crate::javadoc::search::assertion::steps;
use crate::javadoc::search::rule::Levels;
use crate::system::cache::Key;

/// It stays the same for as long as the text that it comes from does, and that text's reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Goal(u32);

/// Where a test goes in its file: by member, and then by the line of its sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Member(usize, usize),
    WholeClass,
    Law,
}

impl Rank {
    pub fn of(member: &Member, statement: Option<&Statement>) -> Self {
        Self::Member(member.index, statement.map_or(0, |own| own.place.line as usize))
    }

    pub(super) fn member(self) -> Option<usize> {
        if let Self::Member(index, _) = self { Some(index) } else { None }
    }
}

impl Goal {
    pub fn of<T: AsRef<[u8]>>(parts: impl IntoIterator<Item = T>) -> Self {
        Key::of(parts).to_string()[..8].parse().expect("a key is written in hexadecimal")
    }

    /// The member's preconditions are part of it, since a new one may forbid the call that a test makes.
    pub(super) fn of_oracle(contract: &Contract, statement: &Statement, oracle: &Oracle) -> Self {
        let member = &contract.member;
        let claims = contract.claims().map(|(_, claim)| claim);
        let preconditions =
            claims.filter(|claim| matches!(claim, Claim::Requires { .. } | Claim::Order { .. }));
        let readings =
            std::iter::once(&oracle.claim).chain(preconditions).map(|claim| reading(member, claim));
        Self::of([member.id(), statement.as_written()].into_iter().chain(readings))
    }

    /// One case of this oracle's guard.
    pub(super) fn case(self, option: usize) -> Self {
        Self::of([self.to_string(), option.to_string()])
    }

    /// All that is known of a test in format 1: a sentence of one of the members of this name.
    pub(super) fn of_sentence(member: &Member, statement: &Statement) -> Self {
        Self::of([member.class.name.path(), &member.name, &statement.as_written()])
    }

    pub fn of_law(class: &ClassName, law: Law) -> Self {
        let body = law.lines(&Default::default(), None, &ClassName::qualified);
        Self::of([class.path().into(), law.name(), law.says().into()].into_iter().chain(body))
    }

    /// All that a member's documentation says.
    pub(super) fn of_text(contract: &Contract) -> Self {
        let readings = contract.claims().map(|(_, claim)| reading(&contract.member, claim));
        let sentences = contract.statements.iter().map(Statement::as_written);
        Self::of(std::iter::once(contract.member.id()).chain(sentences).chain(readings))
    }

    /// What makes a breach of this text or law an error, besides the code.
    pub(super) fn of_grounds(self, levels: &Levels) -> Self {
        Self::of([self.to_string(), serde_json::json!(levels).to_string()])
    }

    /// By the id that `check` gives it.
    pub(super) fn of_finding(id: &str) -> Self {
        Self::of(["finding", id])
    }
}

fn reading(member: &Member, claim: &Claim) -> String {
    let parameters = (0..member.parameters.len()).map(|index| format!("${index}")).collect();
    let style = Style { parameters, ..Style::of(member) };
    let other = match claim {
        Claim::Equivalent { expression, .. } => Some(style.value(expression)),
        Claim::Property { property, .. } => Some(steps(property, &style).join(" ")),
        Claim::Sample(sample) => Some(sample.lines(&ClassName::qualified).concat()),
        Claim::Obeys(routine) => Some(routine.on_one_line(&ClassName::qualified)),
        Claim::Order { other, relation, .. } => Some(format!("{relation:?} {}", other.name)),
        _ => None,
    };
    let guard = claim.guard().map(|guard| style.condition(guard));
    let postcondition = claim.postcondition().map(|condition| style.condition(condition));
    let exception = claim.exception().map(|exception| exception.erased_name());
    [guard, postcondition, exception, other].map(Option::unwrap_or_default).join("\n")
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:08x}", self.0)
    }
}

impl FromStr for Goal {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        u32::from_str_radix(text, 16).map(Self)
    }
}
