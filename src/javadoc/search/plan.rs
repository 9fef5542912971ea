//! Contracts in the form that the harness reads, with their expressions as methods to compile.

use serde::Serialize;

use super::catalog::Catalog;
use super::code::Code;
use super::hints::Hints;
use super::javac::Unit;
use super::rulings::RulingsPlan;
use super::signature::signature;
use super::terms::{Terms, slots_in};
use crate::javadoc::java::{ClassName, Member, Type, Visibility};
use crate::javadoc::oracle::{
    Claim, Comparison, Condition, Contract, Oracle, Outcome, Relation, Rival, Rulings, Statement, Style,
    Test, Value, ValueKind,
};
use crate::system::cache::Key;

/// The contracts of one class.
pub struct ClassPlan<'a> {
    pub class: &'a ClassName,
    pub contracts: Vec<&'a Contract>,
    pub terms: Unit,
    pub json: String,
}

/// What the harness reads as a `ClassPlan`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PlanFile {
    test_package: String,
    terms: String,
    members: Vec<MemberPlan>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct MemberPlan {
    signature: String,
    names: Vec<String>,
    oracles: Vec<OraclePlan>,
    rulings: RulingsPlan,
    exempt: Vec<String>,
    mentions_nan: bool,
    is_private: bool,
    hints: Hints,
    rivals: Vec<RivalPlan>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RivalPlan {
    /// The oracles that it stands in for.
    replaced: Vec<usize>,
    /// Those of `plan` that do so.
    own: Vec<usize>,
    is_weakening: bool,
    plan: MemberPlan,
}

#[derive(Clone, Copy, Default, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Kind {
    #[default]
    Requires,
    Throws,
    Allows,
    Ensures,
    Accepts,
    Example,
    Equivalent,
    Property,
    Sample,
    Holds,
    After,
    NotAfter,
    NotBefore,
}

/// Every expression is the name of a term.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct OraclePlan {
    kind: Kind,
    cases: Vec<CasePlan>,
    denial: Option<String>,
    claim: Option<String>,
    olds: Vec<String>,
    exception: Option<String>,
    arguments: Vec<Option<ArgumentPlan>>,
    named: Vec<usize>,
    other: Option<String>,
    compares_result: bool,
    observers: Vec<String>,
    applies: Option<String>,
    acts: bool,
    makes_call: bool,
    pins: bool,
    foreseen: Option<Vec<String>>,
    is_on_trial: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct CasePlan {
    test: String,
    slots: Vec<usize>,
}

#[derive(Serialize)]
struct ArgumentPlan {
    value: String,
    source: String,
}

/// The package of a class's tests: its own, so that they see what it sees, unless that is the JDK's.
pub fn test_package(class: &ClassName) -> String {
    let package = class.package();
    let is_platform = ["java.", "javax.", "jdk."].iter().any(|root| package.starts_with(root));
    if is_platform { format!("contracts.{package}") } else { package }
}

/// A generated class in the [`test_package`] of `subject`.
pub fn class_beside(subject: &ClassName, simple: &str) -> ClassName {
    ClassName::top_level(&test_package(subject).replace('.', "/"), simple)
}

impl<'a> ClassPlan<'a> {
    pub fn new(contracts: Vec<&'a Contract>, catalog: &Catalog) -> Self {
        let class = &contracts[0].member.class.name;
        // The name does not depend on which other classes there are, or a new one would void the cache.
        let name = class_beside(class, &format!("DocoracleTerms{}", Key::of([class.binary()])));
        let mut terms = Terms::new(name.clone());
        let members: Vec<_> =
            contracts.iter().map(|contract| member_plan(contract, catalog, &mut terms)).collect();
        let file = PlanFile { test_package: name.package(), terms: name.binary(), members };
        let json = serde_json::to_string(&file).expect("a plan is plain data");
        Self { class, contracts, terms: terms.into_unit(), json }
    }
}

fn member_plan(contract: &Contract, catalog: &Catalog, terms: &mut Terms) -> MemberPlan {
    let member = &contract.member;
    let mut planner = Planner { contract, terms, hints: Hints::default() };
    let oracles = contract.oracles().map(|(_, oracle)| planner.oracle(oracle)).collect();
    let read = contract.statements.iter().filter(|statement| !statement.is_unread_prose());
    read.for_each(|statement| planner.hints.add_quotations(&statement.text));
    MemberPlan {
        signature: signature(member),
        names: member.parameters.iter().map(|parameter| parameter.name.to_string()).collect(),
        oracles,
        rulings: RulingsPlan::of(&Rulings::of(contract)),
        exempt: catalog.exempt(member),
        mentions_nan: contract.mentions_nan(),
        is_private: member.modifiers.visibility == Visibility::Private,
        hints: planner.hints,
        rivals: contract
            .rivals()
            .map(|(at, rival)| rival_plan(contract, at, rival, catalog, terms))
            .collect(),
    }
}

fn rival_plan(
    contract: &Contract,
    position: usize,
    rival: &Rival,
    catalog: &Catalog,
    terms: &mut Terms,
) -> RivalPlan {
    let is_weakening = rival.doubt.is_weakening();
    // A weakening is tried only on calls that the rest of the comment has not excused, so it needs none of it.
    let kept = if is_weakening { position..position + 1 } else { 0..contract.statements.len() };
    let plain = |own: &Statement| Statement { rivals: Vec::new(), ..own.clone() };
    let statements = contract.statements[kept.clone()].iter().map(plain).collect();
    let mut other = Contract { member: contract.member.clone(), statements };
    other.statements[position - kept.start].oracles = rival.oracles.clone();
    RivalPlan {
        replaced: contract.numbers(position).collect(),
        own: other.numbers(position - kept.start).collect(),
        is_weakening,
        plan: member_plan(&other, catalog, terms),
    }
}

struct Planner<'a> {
    contract: &'a Contract,
    terms: &'a mut Terms,
    hints: Hints,
}

impl Planner<'_> {
    fn oracle(&mut self, oracle: &Oracle) -> OraclePlan {
        let plan = self.claim(&oracle.claim);
        let Some(proposal) = &oracle.proposal else { return plan };
        let is_property = matches!(oracle.claim, Claim::Holds { .. });
        let foreseen = || self.contract.unread_exceptions().map(Type::binary_name).collect();
        OraclePlan {
            pins: plan.pins || is_property,
            foreseen: is_property.then(foreseen),
            is_on_trial: proposal.is_on_trial,
            ..plan
        }
    }

    fn claim(&mut self, claim: &Claim) -> OraclePlan {
        let member = &self.contract.member;
        match claim {
            Claim::Requires { condition } => {
                self.hints.add_guard(condition, member, self.terms);
                let denial = Some(self.terms.condition(member, &condition.negated()));
                OraclePlan {
                    kind: Kind::Requires,
                    cases: vec![self.case(condition)],
                    denial,
                    ..Default::default()
                }
            }
            Claim::Throws { guard, exception } => self.exceptional(Kind::Throws, claim, guard, exception),
            Claim::Allows { guard, exception } => self.exceptional(Kind::Allows, claim, guard, exception),
            Claim::Ensures { guard, condition } => {
                let plan = OraclePlan {
                    pins: pins_result(guard, condition),
                    ..self.guarded(Kind::Ensures, claim, guard)
                };
                self.promising(condition, plan)
            }
            Claim::Accepts { guard } => self.guarded(Kind::Accepts, claim, guard),
            Claim::Example { arguments, guard, outcome } => self.example(arguments, guard, outcome),
            Claim::Equivalent { guard, expression, observers } => OraclePlan {
                observers: observers
                    .iter()
                    .map(|own| self.terms.value(member, own, &Type::object()))
                    .collect(),
                claim: Some(self.terms.value(member, expression, &Type::object())),
                named: slots_in(expression),
                compares_result: are_comparable(member, &expression.ty),
                ..self.guarded(Kind::Equivalent, claim, guard)
            },
            Claim::Property { guard, property } => {
                let (steps, olds) = self.terms.property(member, property);
                OraclePlan {
                    claim: Some(steps),
                    olds,
                    named: property.slots(),
                    applies: Some(self.terms.condition(member, &property.applies)),
                    acts: property.action.is_some(),
                    makes_call: property.is_of_failure(),
                    ..self.guarded(Kind::Property, claim, guard)
                }
            }
            Claim::Holds { .. } => self.guarded(Kind::Holds, claim, &Condition::TRUE),
            Claim::Sample(_) | Claim::Obeys(_) => OraclePlan { kind: Kind::Sample, ..Default::default() },
            Claim::Order { subject, other, relation } => OraclePlan {
                kind: match relation {
                    Relation::After => Kind::After,
                    Relation::NotAfter => Kind::NotAfter,
                    Relation::NotBefore => Kind::NotBefore,
                },
                named: vec![subject.slot().unwrap_or(0)],
                other: Some(other.name.to_string()),
                ..Default::default()
            },
        }
    }

    fn case(&mut self, condition: &Condition) -> CasePlan {
        let test = self.terms.condition(&self.contract.member, condition);
        CasePlan { test, slots: condition.slots() }
    }

    fn guarded(&mut self, kind: Kind, claim: &Claim, guard: &Condition) -> OraclePlan {
        self.hints.add_guard(guard, &self.contract.member, self.terms);
        OraclePlan {
            kind,
            cases: claim.cases().iter().map(|case| self.case(case)).collect(),
            ..Default::default()
        }
    }

    fn exceptional(&mut self, kind: Kind, claim: &Claim, guard: &Condition, exception: &Type) -> OraclePlan {
        OraclePlan {
            denial: Some(self.terms.condition(&self.contract.member, &guard.negated())),
            exception: Some(exception.binary_name()),
            ..self.guarded(kind, claim, guard)
        }
    }

    fn promising(&mut self, condition: &Condition, plan: OraclePlan) -> OraclePlan {
        let (claim, olds) = self.terms.postcondition(&self.contract.member, condition);
        OraclePlan { claim: Some(claim), olds, named: condition.slots(), ..plan }
    }

    fn example(&mut self, arguments: &[Option<Value>], guard: &Condition, outcome: &Outcome) -> OraclePlan {
        let member = &self.contract.member;
        let style = Style { class: &Code::class, ..Style::of(member) };
        let mut plan =
            OraclePlan { kind: Kind::Example, cases: vec![self.case(guard)], ..Default::default() };
        for (argument, parameter) in arguments.iter().zip(&member.parameters) {
            plan.arguments.push(argument.as_ref().map(|value| {
                value.walk(&mut |inner| self.hints.add_constant(inner));
                ArgumentPlan {
                    value: self.terms.value(member, value, &parameter.ty),
                    source: style.value(value),
                }
            }));
        }
        match outcome {
            Outcome::Returns { condition, .. } => self.promising(condition, plan),
            Outcome::Throws(exception) => OraclePlan { exception: Some(exception.binary_name()), ..plan },
        }
    }
}

/// Whether `equals` between the member's result and a value of this type means what it should.
fn are_comparable(member: &Member, ty: &Type) -> bool {
    let own = Type::raw(member.class.name.clone());
    let result = if member.is_constructor() { &own } else { &member.returns };
    match (result.unboxed(), ty.unboxed()) {
        (None, None) => *result != Type::Void && result.erasure() == ty.erasure(),
        (left, right) => left == right,
    }
}

/// Whether the result is computed from the inputs, or is a test that compares what two of them hold.
fn pins_result(guard: &Condition, condition: &Condition) -> bool {
    let is_computed = |value: &Value| {
        matches!(value.kind, ValueKind::Call { .. } | ValueKind::Arithmetic { .. } | ValueKind::Total { .. })
            && !slots_in(value).is_empty()
    };
    match condition {
        Condition::Test { test: Test::Holds(value), .. } if value.kind == ValueKind::Result => {
            guard.slots().len() > 1 && guard.mentions(is_computed)
        }
        _ => {
            let is_result = |value: &Value| value.kind == ValueKind::Result;
            let is_sign = matches!(condition, Condition::Compare { comparison: Comparison::Equal, left, .. } if is_result(left));
            condition.mentions(is_result)
                && (condition.mentions(is_computed)
                    || (is_sign && guard.slots().len() > 1 && guard.mentions(is_computed)))
        }
    }
}
