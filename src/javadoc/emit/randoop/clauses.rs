//! One member's duties as clauses that mean the same under Randoop's rules.
//!
//! Those rules: a true throws guard demands the exception of any true throws clause, whatever the
//! preconditions say; otherwise a false precondition discards the call; and only the first
//! postcondition whose guard held is checked.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::expression::{Expression, Lowering, OUTER, RECEIVER, RESULT};
use super::state::{is_lasting, may_throw, needs_old_state};
use crate::javadoc::emit::duties::{Duties, Duty, Gap, Kind, Tally, can_name, operands, outer_instance};
use crate::javadoc::java::{ClassName, Symbols, Type};
use crate::javadoc::oracle::{Condition, Quantifier, Sequence, Statement, Value, ValueKind};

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
            Expression::any(rewriters.iter().map(instance_of).chain(has_no_outer).map(Expression::Java));
        let writer = Writer { duties, symbols, guards: Lowering::for_guards(duties.member), is_exempt };
        for duty in &duties.list {
            match writer.gap(duty) {
                Some(gap) => tally.leave_out(gap),
                None => tally.written += 1,
            }
        }
        Self { pre: writer.pre(), post: writer.post(), throws: writer.throws() }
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

impl<'a> Writer<'_, 'a> {
    fn gap(&self, duty: &Duty) -> Option<Gap> {
        let member = self.duties.member;
        match duty.postcondition() {
            Some(_) if member.returns == Type::Void && !member.is_constructor() => Some(Gap::Void),
            Some(condition) => needs_old_state(condition, self.symbols).then_some(Gap::OldState),
            None => matches!(duty.kind, Kind::Accepts | Kind::Allows(_)).then_some(Gap::Permission),
        }
    }

    fn requirements(&self) -> impl Iterator<Item = &Duty<'a>> {
        self.duties.list.iter().filter(|duty| matches!(duty.kind, Kind::Requires))
    }

    fn demands(&self) -> impl Iterator<Item = (&Duty<'a>, &'a ClassName)> {
        self.duties.list.iter().filter_map(|duty| Some((duty, duty.demanded()?)))
    }

    /// The disjuncts of the guards that promise a return for some input.
    fn accepted(&self) -> impl Iterator<Item = &'a Condition> {
        let promises = self.duties.list.iter().filter(|duty| duty.promises_return());
        promises.flat_map(|duty| duty.guard.disjuncts()).filter(|case| !operands(case).is_empty())
    }

    fn pre(&self) -> Vec<Clause<'a>> {
        let clause = |duty: &Duty<'a>| Clause {
            statements: vec![duty.statement],
            guard: Expression::any([self.is_exempt.clone(), self.guards.is_true(duty.guard)]),
            property: None,
            exception: None,
        };
        self.requirements().map(clause).collect()
    }

    fn throws(&self) -> Vec<Clause<'a>> {
        let clause = |statements, guard, exception: &ClassName| Clause {
            statements,
            guard,
            property: None,
            exception: Some(exception.clone()),
        };
        let demands: Vec<_> =
            self.demands().map(|(duty, exception)| (duty, exception, self.binds(duty))).collect();
        let mut clauses: Vec<_> = demands
            .iter()
            .map(|(duty, exception, binds)| clause(vec![duty.statement], binds.clone(), exception))
            .collect();
        // An exception that is merely right gets a clause that is true only where another one is.
        for (exception, (statements, is_right)) in self.alternatives() {
            let narrower = demands.iter().filter(|demand| !self.symbols.is_subclass(&exception, demand.1));
            let is_demanded = Expression::any(narrower.map(|demand| demand.2.clone()));
            clauses.push(clause(
                statements,
                Expression::all([is_demanded, Expression::any(is_right)]),
                &exception,
            ));
        }
        clauses.retain(|clause| clause.guard != Expression::FALSE);
        clauses
    }

    /// Where a throws guard is true of a valid call, and the text does not also name a result for it.
    fn binds(&self, demand: &Duty) -> Expression {
        let is_valid = self.requirements().map(|requirement| self.is_met(requirement.guard, demand.guard));
        let rivals = self.accepted().filter(|case| !case.excludes(demand.guard));
        let may_return = Expression::any(rivals.map(|case| self.guards.is_true(case)));
        let exceptions = [may_return, self.is_exempt.clone()].map(Expression::negated);
        Expression::all([self.guards.is_true(demand.guard)].into_iter().chain(is_valid).chain(exceptions))
    }

    /// Given `guard`: the precondition holds, or a throws guard on its operands waives it.
    fn is_met(&self, precondition: &Condition, guard: &Condition) -> Expression {
        let own = operands(precondition);
        let waives = |case: &Condition| operands(case).iter().any(|operand| own.contains(operand));
        let cases = self.demands().flat_map(|(duty, _)| duty.guard.disjuncts());
        let waivers: Vec<_> = cases.filter(|case| waives(case)).collect();
        let is_failure_waived =
            precondition.not_true().disjuncts().iter().all(|case| waivers.contains(&case));
        if guard.disjuncts().iter().all(waives) || (is_failure_waived && !may_throw(precondition)) {
            return Expression::TRUE;
        }
        Expression::any([precondition].into_iter().chain(waivers).map(|it| self.guards.is_true(it)))
    }

    /// The exceptions that may be right though no clause demands them: by whose word, and where.
    fn alternatives(&self) -> BTreeMap<ClassName, (Vec<&'a Statement>, Vec<Expression>)> {
        let mut found = BTreeMap::<_, (Vec<_>, Vec<_>)>::new();
        for duty in &self.duties.list {
            let (Kind::Throws(exception) | Kind::Allows(exception) | Kind::RowThrows(exception)) = duty.kind
            else {
                continue;
            };
            let is_true = self.guards.is_true(duty.guard);
            let is_total = duty.guard.not_true() == duty.guard.negated() && !may_throw(duty.guard);
            // A guard that is undefined demands nothing, but does not rule its exception out.
            let is_right = match is_total || matches!(duty.kind, Kind::RowThrows(_)) {
                true if duty.demanded().is_some() && self.binds(duty) == is_true => continue,
                true => is_true,
                false => self.guards.is_true(&duty.guard.negated()).negated(),
            };
            let (statements, places) = found.entry(exception.clone()).or_default();
            statements.push(duty.statement);
            places.push(is_right);
        }
        for exception in &self.duties.excused {
            found.entry(exception.clone()).or_default().1.push(Expression::TRUE);
        }
        let unchecked = ClassName::new("java/lang/RuntimeException");
        found.entry(unchecked).or_default().1.push(self.has_stray_null());
        found
    }

    /// Whether an input holds a null of which the text says nothing. The call may fail in any way then.
    fn has_stray_null(&self) -> Expression {
        let mut nulls = Vec::new();
        for (index, parameter) in self.duties.member.parameters.iter().enumerate() {
            let value = Value { kind: ValueKind::Parameter(index), ty: parameter.ty.clone() };
            nulls.extend(value.ty.is_reference().then(|| Condition::null(value.clone())));
            let (sequence, ty) = match &value.ty {
                Type::Array(element) if element.is_reference() => (Sequence::Array, (**element).clone()),
                ty if self.symbols.is_assignable(ty, &Type::class("java/util/Collection")) => {
                    (Sequence::Collection, Type::object())
                }
                _ => continue,
            };
            let body = Box::new(Condition::null(Value { kind: ValueKind::Element(0), ty }));
            nulls.push(Condition::Quantified {
                quantifier: Quantifier::Any,
                source: value,
                sequence,
                depth: 0,
                body,
            });
        }
        let is_test_of = |case: &Condition, null: &Condition| {
            case == null
                || (!case.is_null_test() && !null.is_null_test() && case.parameters() == null.parameters())
                    && matches!(case, Condition::Quantified { body, .. } if body.is_null_test())
        };
        let demanded = self.demands().flat_map(|(duty, _)| duty.guard.disjuncts());
        let spoken: Vec<_> = demanded.chain(self.accepted()).collect();
        nulls.retain(|null| {
            !spoken.iter().any(|case| is_test_of(case, null))
                && !self.requirements().any(|requirement| requirement.guard.excludes(null))
                && !self.demands().all(|(duty, _)| duty.guard.excludes(null))
        });
        Expression::any(nulls.iter().map(|null| self.guards.is_true(null)))
    }

    /// A guard that the call cannot change moves into the one property. Each combination of the other
    /// guards gets a clause, the largest first, since they have to be evaluated before the call.
    fn post(&self) -> Vec<Clause<'a>> {
        let duties =
            self.duties.list.iter().filter(|duty| duty.postcondition().is_some() && self.gap(duty).is_none());
        let (lasting, fleeting): (Vec<_>, Vec<_>) =
            duties.partition(|duty| is_lasting(duty.guard, self.symbols));
        let mut groups: Vec<Vec<&Duty>> = Vec::new();
        for duty in fleeting {
            match groups.iter_mut().find(|group| group[0].guard == duty.guard) {
                Some(group) => group.push(duty),
                None => groups.push(vec![duty]),
            }
        }
        let mut combinations: Vec<Vec<&Duty>> = vec![Vec::new()];
        for group in groups {
            let fitting =
                combinations.iter().filter(|known| known.iter().all(|duty| may_overlap(duty, group[0])));
            let room = COMBINATION_LIMIT.saturating_sub(combinations.len()).max(1);
            let added: Vec<_> = fitting.take(room).map(|known| [&known[..], &group].concat()).collect();
            combinations.extend(added);
        }
        combinations.retain(|combination| !combination.is_empty() || !lasting.is_empty());
        combinations.sort_by_key(|combination| Reverse(combination.len()));

        let lowering = Lowering::for_properties(self.duties.member);
        let clause = |fleeting: Vec<&Duty<'a>>| {
            let guards = fleeting.iter().map(|duty| self.guards.is_true(duty.guard));
            let certain = fleeting.iter().map(|duty| self.property(duty, &lowering));
            let implied = lasting.iter().map(|duty| {
                Expression::any([lowering.is_true(duty.guard).negated(), self.property(duty, &lowering)])
            });
            Clause {
                statements: fleeting.iter().chain(&lasting).map(|duty| duty.statement).collect(),
                guard: Expression::all(guards.chain([self.is_exempt.clone().negated()])),
                property: Some(Expression::all(certain.chain(implied))),
                exception: None,
            }
        };
        combinations.into_iter().map(clause).collect()
    }

    fn property(&self, duty: &Duty, lowering: &Lowering) -> Expression {
        let is_nan = match self.duties.member.returns.is_reference() {
            true => format!("{RESULT} != null && {RESULT}.isNaN()"),
            false => format!("java.lang.Double.isNaN({RESULT})"),
        };
        let excuse = (self.duties.excuses_nan && matches!(duty.kind, Kind::Ensures(_)))
            .then_some(Expression::Java(is_nan));
        Expression::any(
            duty.postcondition().map(|condition| lowering.is_kept(condition)).into_iter().chain(excuse),
        )
    }
}

fn may_overlap(one: &Duty, other: &Duty) -> bool {
    let are_rows = [one, other].iter().all(|duty| matches!(duty.kind, Kind::RowReturns(_)));
    !are_rows && !one.guard.excludes(other.guard)
}
