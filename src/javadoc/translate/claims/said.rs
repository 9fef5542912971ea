//! What a tag or sentence has been found to say.

use crate::javadoc::java::{Primitive, Type};
use crate::javadoc::oracle::{
    Claim, Comparison, Condition, Firmness, Oracle, Property, Reason, Statement, Test, ValueKind,
};
use crate::javadoc::translate::ground::meaning::Meaning;

#[derive(Debug, Default)]
pub struct Said {
    pub oracles: Vec<Oracle>,
    /// Why some claim in the text gave no oracle, or a weaker one.
    pub lost: Option<Reason>,
    /// How many tokens were not understood.
    pub unread: usize,
    /// The words or the name at which the reading failed, if that is known.
    pub phrase: Option<String>,
}

impl Said {
    pub fn lost(reason: Reason) -> Said {
        Said { lost: Some(reason), ..Said::default() }
    }

    pub fn of(claim: Claim) -> Said {
        Said { oracles: vec![claim.into()], ..Said::default() }
    }

    pub fn ensuring(guard: Condition, condition: Condition) -> Said {
        let mut said = Said::default();
        said.ensure(guard, condition, false);
        said
    }

    pub fn of_property(guard: Condition, property: Property) -> Said {
        Said::of(Claim::Property { guard, property: property.into() })
    }

    /// Takes in another reading of the same words, which may have understood what this one lost.
    pub fn complete(&mut self, other: Said) {
        if other.oracles.is_empty() {
            return;
        }
        self.lost = self.lost.filter(|_| other.has_lost());
        self.absorb(other);
    }

    pub fn stuck(reason: Reason, phrase: &str) -> Said {
        Said { phrase: Some(phrase.into()), ..Said::lost(reason) }
    }

    /// Adds the claim, unless it is empty or a repeat.
    pub fn claim(&mut self, claim: Claim, model: bool) {
        let is_empty = match &claim {
            Claim::Requires { condition } => matches!(condition, Condition::Constant(_)),
            Claim::Ensures { guard, condition } => {
                let options = condition.disjuncts();
                let is_tautology = options.iter().any(|option| options.contains(&option.negated()));
                *guard == Condition::Constant(false)
                    || matches!(condition, Condition::Constant(_))
                    || is_tautology
            }
            Claim::Throws { guard, .. } | Claim::Allows { guard, .. } | Claim::Accepts { guard } => {
                *guard == Condition::Constant(false)
            }
            _ => false,
        };
        if !is_empty && self.oracles.iter().all(|oracle| oracle.claim != claim) {
            self.oracles.push(Oracle { model, ..claim.into() });
        }
    }

    /// Notes what a meaning left unread.
    pub fn note(&mut self, meaning: &Meaning) {
        self.unread += meaning.unread;
        if !meaning.is_exact() {
            self.lose(meaning.reason.unwrap_or(Reason::Ambiguous));
        }
    }

    /// The first reason stands. What only describes is no loss, and must not hide one.
    pub fn lose(&mut self, reason: Reason) {
        self.lost = self.lost.filter(|known| *known != Reason::NoClaim).or(Some(reason));
    }

    pub fn has_lost(&self) -> bool {
        self.lost.is_some_and(|reason| reason != Reason::NoClaim)
    }

    pub fn absorb(&mut self, other: Said) {
        for oracle in other.oracles {
            if self.oracles.iter().all(|own| own.claim != oracle.claim) {
                self.oracles.push(oracle);
            }
        }
        other.lost.into_iter().for_each(|reason| self.lose(reason));
        self.unread += other.unread;
    }

    /// The same claims, made no more surely than this.
    pub fn at_most(mut self, firmness: Firmness) -> Said {
        self.oracles.iter_mut().for_each(|oracle| oracle.firmness = oracle.firmness.max(firmness));
        self
    }

    pub fn require(&mut self, demand: &Meaning) {
        self.note(demand);
        if !demand.necessary.looks_back() {
            self.claim(Claim::Requires { condition: demand.necessary.simplified() }, demand.model);
        }
    }

    /// The exception is demanded where the text surely holds, and allowed where it might.
    pub fn throws(&mut self, cause: &Meaning, exception: &Type, is_optional: bool) {
        self.note(cause);
        if cause.sufficient.looks_back() || cause.necessary.looks_back() {
            return self.lost = Some(Reason::IllTyped);
        }
        let (sure, exception) = (cause.sufficient.simplified(), exception.clone());
        if !is_optional {
            self.claim(Claim::Throws { guard: sure.clone(), exception: exception.clone() }, cause.model);
        }
        let possible =
            if cause.necessary == Condition::TRUE { sure.clone() } else { cause.necessary.simplified() };
        if is_optional || possible != sure {
            self.claim(Claim::Allows { guard: possible, exception }, cause.model);
        }
    }

    pub fn ensure(&mut self, guard: Condition, condition: Condition, model: bool) {
        // A guard that speaks of what the call changed can be told only after it.
        let (guard, condition) = if guard.looks_back() {
            (Condition::TRUE, Condition::or([guard.negated(), condition]))
        } else {
            (guard, condition)
        };
        // Where the inputs that the condition needs are missing, the text promises nothing.
        let needs = condition
            .disjuncts()
            .iter()
            .flat_map(Condition::conjuncts)
            .flat_map(Condition::prerequisites)
            .filter(|need| !need.looks_back() && !need.parameters().is_empty());
        let guard = Condition::and([guard].into_iter().chain(needs)).simplified();
        self.claim(Claim::Ensures { guard, condition: sparing_nan(condition) }, model);
    }

    /// Text that names the result for an input permits that input. That is claimed only of null
    /// and empty arguments: a wider guard takes in calls that fail for reasons of their own.
    pub fn accept_named(&mut self, guard: &Condition, model: bool) {
        let is_special = |part: &&Condition| match part {
            Condition::Test { test: Test::Null(value), expected: true } => {
                matches!(value.kind, ValueKind::Parameter(_))
            }
            Condition::Test { test: Test::Holds(value), expected: true } => {
                matches!(&value.kind, ValueKind::Call { name, .. } if &**name == "isEmpty")
                    && !part.parameters().is_empty()
            }
            Condition::Compare { comparison: Comparison::Equal, left, right } => {
                let is_size = matches!(&left.kind, ValueKind::Length(_))
                    || matches!(&left.kind, ValueKind::Call { name, .. } if &**name == "length");
                is_size && right.is_zero() && !part.parameters().is_empty()
            }
            _ => false,
        };
        self.claim(
            Claim::Accepts { guard: Condition::or(guard.disjuncts().iter().filter(is_special).cloned()) },
            model,
        );
    }
}

/// Takes such claims from a statement, which is then read in part or not at all.
pub fn drop_misread(statement: &mut Statement, is_misread: impl Fn(&Claim) -> bool) {
    let known = statement.oracles.len();
    statement.oracles.retain(|own| !is_misread(&own.claim));
    if statement.oracles.len() < known {
        statement.partial = true;
        statement.skipped = statement.oracles.is_empty().then_some(Reason::Ambiguous);
    }
}

/// A bound on a floating-point result does not speak of NaN, the one value unequal to itself.
fn sparing_nan(condition: Condition) -> Condition {
    let bounded = condition.disjuncts().iter().flat_map(Condition::conjuncts).find_map(|part| match part {
        Condition::Compare { comparison, left, .. }
            if !matches!(comparison, Comparison::Equal | Comparison::NotEqual)
                && left.kind == ValueKind::Result =>
        {
            Some(left.clone())
        }
        _ => None,
    });
    match bounded.filter(|result| matches!(result.ty, Type::Primitive(Primitive::Float | Primitive::Double)))
    {
        Some(result) => {
            Condition::or([condition, Condition::compare(result.clone(), Comparison::NotEqual, result)])
        }
        None => condition,
    }
}
