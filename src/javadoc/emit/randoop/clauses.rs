//! The judge's rulings on one member, as clauses that mean the same under Randoop's rules. Decides nothing.
//!
//! Those rules: a true throws guard demands the exception of any true throws clause, whatever the
//! preconditions say; otherwise a false precondition discards the call; and only the first
//! postcondition whose guard held is checked.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::expression::{Expression, Lowering, OUTER, RECEIVER, RESULT};
use crate::javadoc::emit::duties::{Duties, Duty, Gap, Tally, can_name, outer_instance};
use crate::javadoc::java::{ClassName, Symbols, Type};
use crate::javadoc::oracle::effects::{is_lasting, needs_old_state};
use crate::javadoc::oracle::{Claim, Fact, Statement, When};

/// Past this many postconditions, guards that may overlap are no longer combined, and the first wins.
const COMBINATION_LIMIT: usize = 16;

pub struct Clause<'a> {
    pub statements: Vec<&'a Statement>,
    pub guard: Expression,
    pub property: Option<Expression>,
    pub exception: Option<ClassName>,
}

pub struct Clauses<'a> {
    pub pre: Vec<Clause<'a>>,
    pub post: Vec<Clause<'a>>,
    pub throws: Vec<Clause<'a>>,
}

impl<'a> Clauses<'a> {
    /// The clauses do not bind instances of the `rewriters`.
    pub fn of(duties: &Duties<'a>, rewriters: &[ClassName], symbols: &Symbols, tally: &mut Tally) -> Self {
        let instance_of = |class: &ClassName| match can_name(&Type::raw(class.clone()), None, symbols) {
            true => format!("{RECEIVER} instanceof {class}"),
            false => format!("java.lang.Class.forName(\"{}\").isInstance({RECEIVER})", class.binary()),
        };
        // Randoop tries null for an outer instance, and then no constructor runs.
        let has_no_outer = outer_instance(duties.member).map(|_| format!("{OUTER} == null"));
        let is_exempt =
            Expression::any(rewriters.iter().map(instance_of).chain(has_no_outer).map(Expression::of));
        let writer = Writer { duties, symbols, guards: Lowering::for_guards(duties.member), is_exempt };
        let is_valid = duties.is_valid(&|fact| writer.see(fact, None));
        // Each duty, with where it is wrong for the call to return as it did.
        let mut bindings = Vec::new();
        for duty in &duties.list {
            let is_wrong = || duties.simplified(&(is_valid.clone() & writer.fault(duty, None)), &[]);
            match writer.gap(duty).map_or_else(|| Ok(is_wrong()), Err) {
                Err(gap) => tally.leave_out(gap),
                Ok(When::Constant(false)) if duties.is_uncertain && !is_precondition(duty) => {
                    tally.leave_out(Gap::Validity)
                }
                Ok(is_wrong) => {
                    tally.written += 1;
                    bindings.extend((is_wrong != When::FALSE).then_some((duty, is_wrong)));
                }
            }
        }
        let (demands, promises): (Vec<_>, Vec<_>) =
            bindings.into_iter().partition(|(duty, _)| duty.claim.demanded().is_some());
        Self { pre: writer.pre(), post: writer.post(&promises), throws: writer.throws(&demands) }
    }

    pub fn all(&self) -> impl Iterator<Item = &Clause<'a>> {
        self.pre.iter().chain(&self.post).chain(&self.throws)
    }
}

struct Writer<'w, 'a> {
    duties: &'w Duties<'a>,
    symbols: &'w Symbols,
    guards: Lowering,
    is_exempt: Expression,
}

/// A postcondition, split by when its parts can be evaluated.
struct Promise<'p, 'a> {
    duty: &'p Duty<'a>,
    /// What the call could change, and so has to be in a guard.
    fleeting: When,
    is_broken: When,
}

impl<'a> Writer<'_, 'a> {
    fn gap(&self, duty: &Duty) -> Option<Gap> {
        let member = self.duties.member;
        match duty.claim.postcondition() {
            Some(_) if member.returns == Type::Void && !member.is_constructor() => Some(Gap::Void),
            Some(condition) => needs_old_state(condition, self.symbols).then_some(Gap::OldState),
            None => {
                matches!(duty.claim, Claim::Accepts { .. } | Claim::Allows { .. }).then_some(Gap::Permission)
            }
        }
    }

    /// What a condition can tell of a fact, for a call that has `thrown` this class or else has returned.
    fn see(&self, fact: &Fact, thrown: Option<&ClassName>) -> Option<When> {
        let threw =
            |class: &ClassName| When::from(thrown.is_some_and(|it| self.symbols.is_subclass(it, class)));
        Some(match fact {
            Fact::Returned => When::from(thrown.is_none()),
            Fact::Threw(class) => threw(class),
            Fact::Unsupported => threw(&unsupported()),
            Fact::Huge | Fact::FromOwnClass => return None,
            // Of an object that is not plain by its type, only null is known to be.
            Fact::Plain(slot) => When::of(Fact::Null(*slot)),
            Fact::Overridden if self.is_exempt == Expression::FALSE => When::FALSE,
            Fact::Kept(oracle) | Fact::Broken(oracle) if self.gap(self.duties.duty(*oracle)?).is_some() => {
                return None;
            }
            other => When::of(other.clone()),
        })
    }

    /// Where a valid call that ends so is surely at fault by this oracle.
    fn fault(&self, duty: &Duty, thrown: Option<&ClassName>) -> When {
        let faults = self.duties.faults(duty, &|fact| self.see(fact, thrown));
        When::any(faults.into_iter().map(|fault| fault.1)) & self.is_bound()
    }

    fn is_bound(&self) -> When {
        When::from(self.is_exempt == Expression::FALSE) | !When::of(Fact::Overridden)
    }

    fn java(&self, when: &When, lowering: &Lowering) -> Expression {
        let postcondition = |oracle: &usize| self.duties.duty(*oracle)?.claim.postcondition();
        when.surely(&|fact| {
            Some(match fact {
                Fact::Overridden => self.is_exempt.clone(),
                Fact::HoldsNull(slot) => lowering.holds_null(&self.duties.operand(*slot)),
                Fact::NotANumber => self.is_nan(),
                Fact::Kept(oracle) => lowering.is_true(postcondition(oracle)?),
                Fact::Broken(oracle) => !lowering.is_kept(postcondition(oracle)?),
                other => lowering.is_true(&self.duties.condition(other)?),
            })
        })
    }

    fn is_nan(&self) -> Expression {
        let is_boxed = |class| format!("java.lang.{class}.valueOf(java.lang.{class}.NaN).equals({RESULT})");
        match self.duties.member.returns.is_reference() {
            true => Expression::any(["Double", "Float"].map(is_boxed).map(Expression::of)),
            false => Expression::of(format!("java.lang.Double.isNaN({RESULT})")),
        }
    }

    fn preconditions(&self) -> impl Iterator<Item = (&Duty<'a>, When)> {
        let duties = self.duties.list.iter().filter(|duty| is_precondition(duty));
        duties.map(|duty| (duty, self.duties.is_met(duty, &|fact| self.see(fact, None))))
    }

    fn pre(&self) -> Vec<Clause<'a>> {
        let clause = |(duty, is_met): (&Duty<'a>, When)| Clause {
            statements: vec![duty.statement],
            guard: self.is_exempt.clone() | self.java(&is_met, &self.guards),
            property: None,
            exception: None,
        };
        self.preconditions().filter(|(_, is_met)| *is_met != When::TRUE).map(clause).collect()
    }

    /// `demands` have where the call must not return.
    fn throws(&self, demands: &[(&Duty<'a>, When)]) -> Vec<Clause<'a>> {
        let clause = |statements, when: &When, exception: &ClassName| Clause {
            statements,
            guard: self.java(when, &self.guards),
            property: None,
            exception: Some(exception.clone()),
        };
        let demands: Vec<_> = demands
            .iter()
            .filter_map(|(duty, binds)| Some((*duty, duty.claim.demanded()?.class_name()?, binds)))
            .collect();
        let mut clauses: Vec<_> = demands
            .iter()
            .map(|(duty, exception, binds)| clause(vec![duty.statement], binds, exception))
            .collect();
        // An exception that is merely right gets a clause that is true only where another one is.
        let anything = ClassName::new("java/lang/Throwable");
        let is_wrong = |thrown| When::any(demands.iter().map(|demand| self.fault(demand.0, Some(thrown))));
        let unsupported = unsupported();
        let candidates: BTreeSet<_> = self.duties.exceptions().chain([&unsupported, &anything]).collect();
        for exception in candidates {
            let (wider, others): (Vec<_>, Vec<_>) =
                demands.iter().partition(|demand| self.symbols.is_subclass(exception, demand.1));
            let binds = |demands: Vec<&(&Duty, _, &When)>| When::any(demands.iter().map(|it| it.2.clone()));
            let is_demanded = self.duties.simplified(&binds(others), &[]);
            // The clause matters only where no other one lets the exception pass.
            let mut given = is_demanded.conjuncts().to_vec();
            given.extend_from_slice(self.duties.simplified(&!binds(wider), &given).conjuncts());
            let is_right = self.duties.simplified(&!is_wrong(exception), &given);
            if *exception == anything || is_right != self.duties.simplified(&!is_wrong(&anything), &given) {
                let names =
                    |duty: &&Duty| duty.claim.exception().and_then(Type::class_name) == Some(exception);
                let statements = self.duties.list.iter().filter(names).map(|duty| duty.statement).collect();
                let guard = self.duties.simplified(&(is_demanded & is_right), &[]);
                clauses.push(clause(statements, &guard, exception));
            }
        }
        clauses.retain(|clause| clause.guard != Expression::FALSE);
        clauses
    }

    fn is_before_call(&self, when: &When) -> bool {
        let is_before = |fact: &&Fact| **fact == Fact::Overridden || self.duties.condition(fact).is_some();
        when.atoms().iter().all(is_before)
    }

    fn is_lasting(&self, fact: &Fact) -> bool {
        self.duties.condition(fact).is_none_or(|condition| is_lasting(&condition, self.symbols))
    }

    /// Gives what must hold before the call for any of the `faults` to show, and the rest of each.
    fn split<'p>(&self, faults: &[(&'p Duty<'a>, When)]) -> (When, Vec<Promise<'p, 'a>>) {
        let met: Vec<_> = self.preconditions().flat_map(|(_, is_met)| is_met.conjuncts().to_vec()).collect();
        let faults: Vec<_> =
            faults.iter().map(|(duty, it)| (*duty, self.duties.simplified(it, &met))).collect();
        let is_shared = |part: &When| {
            self.is_before_call(part) && faults.iter().all(|it| it.1.conjuncts().contains(part))
        };
        let parts = faults.iter().take(1).flat_map(|fault| fault.1.conjuncts());
        let shared = When::all(parts.filter(|part| is_shared(part)).cloned());
        let promise = |(duty, fault): &(&'p Duty<'a>, When)| {
            let own = fault.conjuncts().iter().filter(|part| !is_shared(part)).cloned();
            let (fleeting, rest): (Vec<_>, Vec<_>) = own.partition(|part| {
                self.is_before_call(part) && !part.atoms().into_iter().all(|fact| self.is_lasting(fact))
            });
            let is_broken =
                When::all(rest).surely(&|fact| self.is_lasting(fact).then(|| When::of(fact.clone())));
            Promise { duty, fleeting: When::all(fleeting), is_broken }
        };
        (shared, faults.iter().map(promise).collect())
    }

    /// A guard that the call cannot change moves into the one property. Each combination of the other
    /// guards gets a clause, the largest first, since they have to be evaluated before the call.
    fn post(&self, faults: &[(&Duty<'a>, When)]) -> Vec<Clause<'a>> {
        let (shared, promises) = self.split(faults);
        let (lasting, fleeting): (Vec<_>, Vec<_>) = promises.iter().partition(|it| it.fleeting == When::TRUE);
        let mut groups: Vec<Vec<&Promise>> = Vec::new();
        for promise in fleeting {
            match groups.iter_mut().find(|group| group[0].fleeting == promise.fleeting) {
                Some(group) => group.push(promise),
                None => groups.push(vec![promise]),
            }
        }
        let mut combinations: Vec<Vec<&Promise>> = vec![Vec::new()];
        for group in groups {
            let fitting = combinations
                .iter()
                .filter(|known| known.iter().all(|promise| may_overlap(promise.duty, group[0].duty)));
            let room = COMBINATION_LIMIT.saturating_sub(combinations.len()).max(1);
            let added: Vec<_> = fitting.take(room).map(|known| [&known[..], &group].concat()).collect();
            combinations.extend(added);
        }
        combinations.retain(|combination| !combination.is_empty() || !lasting.is_empty());
        combinations.sort_by_key(|combination| Reverse(combination.len()));

        let lowering = Lowering::for_properties(self.duties.member);
        let clause = |fleeting: Vec<&Promise<'_, 'a>>| {
            let guard = When::all(fleeting.iter().map(|it| it.fleeting.clone())) & shared.clone();
            let all = || fleeting.iter().chain(&lasting);
            Clause {
                statements: all().map(|promise| promise.duty.statement).collect(),
                guard: self.java(&guard, &self.guards),
                property: Some(Expression::all(all().map(|it| !self.java(&it.is_broken, &lowering)))),
                exception: None,
            }
        };
        combinations.into_iter().map(clause).collect()
    }
}

fn unsupported() -> ClassName {
    ClassName::new("java/lang/UnsupportedOperationException")
}

fn is_precondition(duty: &Duty) -> bool {
    matches!(duty.claim, Claim::Requires { .. })
}

fn may_overlap(one: &Duty, other: &Duty) -> bool {
    let are_rows = [one, other].iter().all(|duty| matches!(duty.claim, Claim::Example { .. }));
    !are_rows && !one.guard.excludes(other.guard)
}
