//! A passing call as a test that asserts all that held of it.

use super::goal::Goal;
use crate::javadoc::java::{Member, Symbols};
use crate::javadoc::laws::Law;
use crate::javadoc::oracle::{self, Claim, Condition, Contract, Oracle, Statement, Target, Value, ValueKind};
use crate::javadoc::search::case::Case;
use crate::javadoc::search::protocol::{Held, Witness};

/// One case of one oracle.
#[derive(Clone)]
pub struct Check<'a> {
    pub member: &'a Member,
    pub statement: &'a Statement,
    pub oracle: &'a Oracle,
    /// The index of the case.
    pub option: usize,
    pub goal: Goal,
}

impl Check<'_> {
    /// Whether all that it claims is that the result is not null.
    pub fn is_null_check(&self) -> bool {
        matches!(&self.oracle.claim, Claim::Ensures {
            condition: Condition::Test { test: oracle::Test::Null(value), expected: false }, ..
        } if value.kind == ValueKind::Result)
    }

    /// Lower for an assertion that tells more.
    pub(super) fn weakness(&self) -> Weakness {
        match self.oracle.claim {
            _ if self.is_null_check() => Weakness::NotNull,
            Claim::Example { .. } | Claim::Sample(_) => Weakness::Example,
            Claim::Ensures { .. }
            | Claim::Equivalent { .. }
            | Claim::Property { .. }
            | Claim::Holds { .. }
            | Claim::Obeys(_)
            | Claim::Throws { .. } => Weakness::Outcome,
            _ => Weakness::Returns,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Weakness {
    Example,
    Outcome,
    Returns,
    NotNull,
}

#[derive(Clone)]
pub struct Test<'a> {
    /// Never empty. The first is what the test is named for.
    pub checks: Vec<Check<'a>>,
    /// Those whose null checks it has gathered.
    pub laws: Vec<Law<'static>>,
    pub case: Case,
    /// What sets its inputs apart, in words, the most striking first.
    pub features: Vec<String>,
    /// Whether it is there for a branch or a boundary, and not for a case.
    pub is_extra: bool,
    /// Its branches and boundaries, which can be compared within a member.
    pub(super) marks: Vec<u32>,
}

impl<'a> Test<'a> {
    /// None for a breach, and for a call that might not pass on another machine.
    pub(in crate::javadoc::search) fn new(
        contract: &'a Contract,
        witness: &Witness,
        symbols: &Symbols,
    ) -> Option<Self> {
        let (pass, member) = (witness.pass.as_ref()?, &contract.member);
        let check = |&Held { oracle, option }: &Held| {
            let (statement, oracle) = contract.oracles().nth(oracle)?;
            let goal = Goal::of_oracle(contract, statement, oracle).case(option);
            let check = Check { member, statement, oracle, option, goal };
            (!depends_on_machine(&oracle.claim, symbols)).then_some(check)
        };
        let (first, rest) = pass.held.split_first()?;
        let mut checks: Vec<_> =
            std::iter::once(check(first)?).chain(rest.iter().filter_map(check)).collect();
        let case = case(member, &mut checks, witness);
        checks.sort_by_key(Check::weakness);
        let (features, marks) = (pass.features.clone(), pass.marks.clone());
        Some(Self { checks, laws: Vec::new(), case, features, is_extra: pass.is_extra, marks })
    }

    /// For an oracle that makes its own calls.
    pub(in crate::javadoc::search) fn whole(
        contract: &'a Contract,
        statement: &'a Statement,
        oracle: &'a Oracle,
        case: Case,
    ) -> Self {
        let goal = Goal::of_oracle(contract, statement, oracle).case(0);
        let checks = vec![Check { member: &contract.member, statement, oracle, option: 0, goal }];
        Self { checks, laws: Vec::new(), case, features: Vec::new(), is_extra: false, marks: Vec::new() }
    }

    pub fn member(&self) -> &'a Member {
        self.checks[0].member
    }

    pub fn goals(&self) -> impl Iterator<Item = Goal> {
        let of_laws = self.laws.iter().map(|law| Goal::of_law(&self.member().class.name, *law));
        self.checks.iter().map(|check| check.goal).chain(of_laws)
    }

    /// Whether it asserts nothing but that results are not null.
    pub fn is_null_check(&self) -> bool {
        self.checks.iter().all(|check| check.weakness() >= Weakness::Returns)
            && self.checks.iter().any(Check::is_null_check)
    }

    /// Whether it has gathered the null checks of several members.
    pub fn is_of_whole_class(&self) -> bool {
        self.is_null_check()
            && (!self.laws.is_empty() || self.checks.iter().any(|check| check.member != self.member()))
    }
}

/// Leaves out the checks that the body has no place for.
fn case(member: &Member, checks: &mut Vec<Check>, witness: &Witness) -> Case {
    let all = checks.clone();
    let claim = &all[0].oracle.claim;
    match claim {
        Claim::Ensures { .. } | Claim::Accepts { .. } => {
            let conditions = || all.iter().filter_map(|check| check.oracle.claim.postcondition());
            let (nulls, others): (Vec<_>, Vec<_>) = all.iter().partition(|check| check.is_null_check());
            let needed = nulls.into_iter().filter(|null| !conditions().any(|own| implies(own, null)));
            let asserted = needed.chain(others).filter_map(|check| check.oracle.claim.postcondition());
            match Condition::and(asserted.cloned()) {
                Condition::Constant(_) => Case::new(member, claim, witness),
                _ if all.iter().all(|check| check.weakness() >= Weakness::Returns) => {
                    Case::not_null(&witness.script)
                }
                condition => {
                    Case::new(member, &Claim::Ensures { guard: Condition::TRUE, condition }, witness)
                }
            }
        }
        _ => {
            let mut case = Case::new(member, claim, witness);
            let has_result = witness.compared.contains(&witness.script.operands.len());
            checks.retain(|check| match (check.oracle.claim.postcondition(), claim.postcondition()) {
                (None, _) => true,
                (Some(own), Some(asserted)) => own == asserted || implies(asserted, check),
                (Some(_), None) => has_result && check.is_null_check(),
            });
            if has_result && checks.iter().any(Check::is_null_check) {
                case.assert_not_null("result", case.statements.len());
            }
            case
        }
    }
}

/// Whether the condition says more than this check, which is that the result is not null.
fn implies(condition: &Condition, check: &Check) -> bool {
    let own = check.oracle.claim.postcondition().filter(|_| check.is_null_check());
    own.is_some_and(|own| own != condition && condition.excludes(&own.negated()))
}

/// A test does not repeat its guard, so the guard must be true wherever the test runs. One that reads
/// a system property or the version of Java through a static member may not be.
fn depends_on_machine(claim: &Claim, symbols: &Symbols) -> bool {
    let is_variable = |value: &Value| match &value.kind {
        ValueKind::Call { target: Target::Static(_), arguments, .. } => arguments.is_empty(),
        ValueKind::Field { target: Target::Static(class), name } => {
            let is_constant = symbols.field(class, name).is_some_and(|(_, field)| field.constant.is_some());
            !is_constant && value.ty.class_name() != Some(class)
        }
        _ => false,
    };
    match claim {
        Claim::Throws { guard, .. }
        | Claim::Ensures { guard, .. }
        | Claim::Accepts { guard }
        | Claim::Property { guard, .. }
        | Claim::Equivalent { guard, .. } => guard.mentions(is_variable),
        _ => false,
    }
}
