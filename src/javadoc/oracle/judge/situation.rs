//! What all the oracles of a member say together of one call: whether it is valid, and what it may do.

use super::fact::{Fact, When};
use crate::javadoc::java::{ClassName, Member, Type};
use crate::javadoc::oracle::contract::{Claim, Contract, Outcome, Relation};
use crate::javadoc::oracle::excuse::Excuse;
use crate::javadoc::oracle::expression::{Condition, Test};

pub struct Situation<'a> {
    pub contract: &'a Contract,
    pub claims: Vec<&'a Claim>,
    /// A true guard demands an exception.
    pub is_demanded: When,
    /// A true guard names this input as one for which the call returns.
    pub may_return: When,
    /// An input holds a null of which the text says nothing. Anything may happen then.
    pub has_stray_null: When,
    /// The member documents or declares the exception that it threw, on whatever terms.
    pub mentions_exception: When,
    /// Why the exception may be right, though an oracle objects to it.
    pub permissions: Vec<(Excuse, When)>,
}

impl<'a> Situation<'a> {
    pub fn of(contract: &'a Contract) -> Self {
        let claims: Vec<_> = contract.claims().map(|(_, claim)| claim).collect();
        let named = contract.unread_exceptions().chain(claims.iter().filter_map(|claim| claim.exception()));
        Self {
            contract,
            is_demanded: any_case(&claims, |claim, _| claim.demanded().is_some()),
            may_return: any_case(&claims, |claim, case| promises_return(claim) && !case.slots().is_empty()),
            has_stray_null: When::any(slots(&contract.member).map(|slot| is_stray_null(&claims, slot))),
            mentions_exception: When::any(named.map(threw)),
            permissions: permissions(contract, &claims),
            claims,
        }
    }

    pub fn is_true(&self, oracle: usize) -> When {
        self.has_case(oracle, |_| true)
    }

    /// A case of the oracle's guard that is `wanted` is true.
    pub fn has_case(&self, oracle: usize, wanted: impl Fn(&Condition) -> bool) -> When {
        has_case(oracle, self.claims[oracle], wanted)
    }

    /// A true case of the oracle's guard speaks of this slot.
    pub fn speaks_of(&self, oracle: usize, slot: usize) -> When {
        self.has_case(oracle, |case| case.slots().contains(&slot))
    }

    /// A true case of the oracle's guard speaks of some input.
    pub fn speaks(&self, oracle: usize) -> When {
        self.has_case(oracle, |case| !case.slots().is_empty())
    }

    /// A true case of a guard that is `wanted` speaks of one of these slots.
    fn is_covered(&self, slots: &[usize], wanted: impl Fn(&Claim) -> bool) -> When {
        any_case(&self.claims, |claim, case| {
            wanted(claim) && case.slots().iter().any(|it| slots.contains(it))
        })
    }

    /// A true throws guard waives what is asked of its own operands.
    fn is_waived(&self, slots: &[usize]) -> When {
        self.is_covered(slots, |claim| claim.demanded().is_some())
    }

    /// A row of an example table shows this very call, which is therefore valid.
    fn is_shown(&self) -> When {
        any_case(&self.claims, |claim, _| is_concrete(claim))
    }

    /// The call does what this oracle asks of its caller, or need not.
    pub fn is_met(&self, oracle: usize) -> When {
        let waiver = match self.claims[oracle] {
            Claim::Requires { condition } => {
                let slots = condition.slots();
                // "May be null" makes room for a null on which the precondition is undefined.
                let is_accepted = !When::of(Fact::Denied(oracle)) & self.is_covered(&slots, promises_return);
                self.is_waived(&slots) | is_accepted
            }
            Claim::Order { subject, .. } => self.is_waived(&[subject.slot().unwrap_or(0)]),
            Claim::Holds { .. } => When::FALSE,
            _ => When::TRUE,
        };
        self.is_obeyed(oracle) | waiver | self.is_shown()
    }

    fn is_obeyed(&self, oracle: usize) -> When {
        match self.claims[oracle] {
            Claim::Requires { .. } => !When::of(Fact::Compiled(oracle)) | self.is_true(oracle),
            Claim::Holds { nullable } => {
                let others = slots(&self.contract.member).filter(|slot| !nullable.contains(slot));
                When::all(others.map(|slot| !When::of(Fact::Null(slot)) & !When::of(Fact::HoldsNull(slot))))
            }
            Claim::Order { relation: Relation::After, .. } => When::of(Fact::Seen(oracle)),
            Claim::Order { relation: Relation::NotAfter, .. } => !When::of(Fact::Seen(oracle)),
            _ => When::TRUE,
        }
    }

    fn is_forbidden(&self) -> When {
        When::from(self.contract.member.has_receiver()) & When::of(Fact::Forbidden)
    }

    pub fn is_valid(&self) -> When {
        let is_in_turn = !self.is_forbidden() | self.is_waived(&[0]) | self.is_shown();
        When::all((0..self.claims.len()).map(|oracle| self.is_met(oracle))) & is_in_turn
    }

    /// The call needs no waiver, and no `@throws` speaks of it.
    pub fn is_ordinary(&self) -> When {
        let each = self.claims.iter().enumerate().map(|(oracle, claim)| match claim {
            Claim::Requires { .. } => self.is_obeyed(oracle),
            Claim::Throws { .. } => !self.is_true(oracle),
            _ => When::TRUE,
        });
        let orders = (0..self.claims.len()).map(|oracle| self.is_obeyed(oracle));
        When::all(each.chain(orders)) & !self.is_forbidden()
    }
}

fn has_case(oracle: usize, claim: &Claim, wanted: impl Fn(&Condition) -> bool) -> When {
    let cases = claim.cases().iter().enumerate().filter(|(_, case)| wanted(case));
    When::any(cases.map(|(index, _)| When::of(Fact::Case { oracle, index })))
}

fn any_case(claims: &[&Claim], wanted: impl Fn(&Claim, &Condition) -> bool) -> When {
    When::any(
        claims.iter().enumerate().map(|(oracle, claim)| has_case(oracle, claim, |case| wanted(claim, case))),
    )
}

fn permissions(contract: &Contract, claims: &[&Claim]) -> Vec<(Excuse, When)> {
    let exceptional =
        || claims.iter().enumerate().filter_map(|(oracle, it)| Some((oracle, it, it.exception()?)));
    let allowed = exceptional().map(|(oracle, claim, exception)| {
        // A guard that is undefined demands nothing, but does not rule its exception out.
        let is_possible = match claim {
            Claim::Example { .. } => has_case(oracle, claim, |_| true),
            _ => When::of(Fact::Compiled(oracle)) & !When::of(Fact::Denied(oracle)),
        };
        threw(exception) & is_possible
    });
    let uncompiled = exceptional().map(|(oracle, _, it)| threw(it) & !When::of(Fact::Compiled(oracle)));
    vec![
        (Excuse::AllowedException, When::any(allowed)),
        (Excuse::UnreadException, When::any(contract.unread_exceptions().map(threw).chain(uncompiled))),
        (Excuse::Unsupported, When::from(contract.member.has_receiver()) & When::of(Fact::Unsupported)),
    ]
}

fn is_stray_null(claims: &[&Claim], slot: usize) -> When {
    let is_spoken_of = |says: &dyn Fn(&Condition) -> bool| {
        any_case(claims, |claim, case| match claim {
            Claim::Requires { .. } => false,
            Claim::Example { arguments, .. } if slot > 0 && arguments[slot - 1].is_some() => true,
            _ => says(case),
        })
    };
    let own = is_spoken_of(&|case| says_null(case, slot));
    let inner = is_spoken_of(&|case| has_inner_null(case) && case.slots().contains(&slot));
    When::of(Fact::Null(slot)) & !own | When::of(Fact::HoldsNull(slot)) & !inner
}

/// Not where it merely leaves room for a null, as in `x == null || x.length > 0`.
fn says_null(case: &Condition, slot: usize) -> bool {
    let null = |option: &Condition| match option {
        Condition::Test { test: Test::Null(value), expected: true } => value.slot(),
        _ => None,
    };
    let all_null = |part: &Condition| part.disjuncts().iter().map(null).collect::<Option<Vec<_>>>();
    case.conjuncts().iter().filter_map(all_null).any(|slots| slots.contains(&slot))
}

/// Whether it says that something inside an operand, such as an element, is null.
fn has_inner_null(condition: &Condition) -> bool {
    match condition {
        Condition::And(parts) | Condition::Or(parts) => parts.iter().any(has_inner_null),
        Condition::Quantified { body, .. } => has_inner_null(body),
        Condition::Test { test: Test::Null(value), expected: true } => value.slot().is_none(),
        _ => false,
    }
}

pub fn threw(exception: &Type) -> When {
    When::of(match exception.class_name() {
        Some(class) => Fact::Threw(class.clone()),
        None => Fact::ThrewUnresolved(exception.binary_name()),
    })
}

pub fn threw_null_pointer() -> When {
    When::of(Fact::Threw(ClassName::new("java/lang/NullPointerException")))
}

/// Whether the text names the input as one for which the call returns.
pub fn promises_return(claim: &Claim) -> bool {
    matches!(claim, Claim::Accepts { .. } | Claim::Example { outcome: Outcome::Returns { .. }, .. })
}

/// Whether it is a row with no wildcard. Its author had this very call in mind, so little excuses it.
pub fn is_concrete(claim: &Claim) -> bool {
    matches!(claim, Claim::Example { arguments, .. } if !arguments.contains(&None))
}

/// Those that a call fills.
pub fn slots(member: &Member) -> impl Iterator<Item = usize> {
    usize::from(!member.has_receiver())..=member.parameters.len()
}
