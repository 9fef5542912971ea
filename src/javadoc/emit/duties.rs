//! A contract as another tool can check it: on one call that it did not choose and cannot repeat. Says
//! which facts such a tool can see, and leaves what follows from them to the judge.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crate::javadoc::java::{ClassName, Member, Name, Primitive, Symbols, Type, Visibility};
use crate::javadoc::oracle::effects::{is_immutable, may_throw};
use crate::javadoc::oracle::{
    Claim, Condition, Contract, Fact, Oracle, Relation, Rule, Rulings, Sight, Statement, Test, Value,
    ValueKind, When,
};

/// Why an oracle is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    /// It permits an input or an exception, and the format can only demand.
    Permission,
    /// It needs the state before the call, after the call.
    OldState,
    /// It is a postcondition of a method that returns nothing.
    Void,
    /// It needs a second call.
    Equivalence,
    /// One call cannot show that it is broken.
    Unsure,
    /// It is a sample, which makes its own calls.
    Sample,
    /// It is about the order of calls.
    Order,
    /// It holds only of some calls, and an oracle that says which those are was left out.
    Validity,
    /// Evaluating it could change what the program does next.
    SideEffect,
    /// The tool cannot reach the member, or a type in its signature.
    Inaccessible,
    /// It involves a class that is not on the classpath.
    Unresolved,
}

impl Gap {
    pub fn name(self) -> &'static str {
        match self {
            Gap::Permission => "permission",
            Gap::OldState => "old-state",
            Gap::Void => "void",
            Gap::Equivalence => "equivalence",
            Gap::Unsure => "unsure",
            Gap::Sample => "sample",
            Gap::Order => "order",
            Gap::Validity => "validity",
            Gap::SideEffect => "side-effect",
            Gap::Inaccessible => "inaccessible",
            Gap::Unresolved => "unresolved",
        }
    }
}

/// What became of the oracles.
#[derive(Default)]
pub struct Tally {
    pub written: usize,
    pub left_out: BTreeMap<Gap, usize>,
}

impl Tally {
    pub fn leave_out(&mut self, gap: Gap) {
        *self.left_out.entry(gap).or_default() += 1;
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let total = self.written + self.left_out.values().sum::<usize>();
        write!(f, "oracles written: {} of {total}", self.written)?;
        let gaps: Vec<_> =
            self.left_out.iter().map(|(gap, count)| format!("{count} {}", gap.name())).collect();
        if gaps.is_empty() { Ok(()) } else { write!(f, "; left out: {}", gaps.join(", ")) }
    }
}

/// The names of the methods that some text forbids after a call of its own member.
pub struct Forbidden(BTreeSet<Name>);

impl Forbidden {
    pub fn by(contracts: &[Contract]) -> Self {
        let names = contracts.iter().flat_map(Contract::claims).filter_map(|(_, claim)| match claim {
            Claim::Order { subject, other, relation: Relation::NotBefore } if subject.slot() == Some(0) => {
                Some(other.name.clone())
            }
            _ => None,
        });
        Self(names.collect())
    }
}

pub struct Duties<'a> {
    pub member: &'a Member,
    /// The oracles whose guards the tool can evaluate.
    pub list: Vec<Duty<'a>>,
    /// An oracle that was left out has a say in which calls the others bind.
    pub is_uncertain: bool,
    contract: &'a Contract,
    rulings: Rulings,
    symbols: &'a Symbols,
    may_be_forbidden: bool,
}

pub struct Duty<'a> {
    /// Among the contract's oracles, as facts name it.
    pub number: usize,
    pub statement: &'a Statement,
    pub claim: &'a Claim,
    /// Evaluated before the call. For a precondition, the precondition itself.
    pub guard: &'a Condition,
}

/// What a tool knows of a fact: a constant, other facts that stand for it, or nothing.
pub type Eye<'e> = &'e dyn Fn(&Fact) -> Option<When>;

impl<'a> Duties<'a> {
    /// Counts the oracles that it leaves out, those among them to which the format has an `objection`.
    pub fn of(
        contract: &'a Contract,
        forbidden: &Forbidden,
        symbols: &'a Symbols,
        objection: impl Fn(&Duty) -> Option<Gap>,
        tally: &mut Tally,
    ) -> Self {
        let member = &contract.member;
        let is_resolved = signature_types(member).all(|ty| !matches!(innermost(ty), Type::Unresolved(_)));
        let may_be_forbidden = forbidden.0.contains(&member.name);
        let (mut list, mut is_uncertain) = (Vec::new(), may_be_forbidden);
        for (number, (statement, Oracle { claim, firmness, .. })) in contract.oracles().enumerate() {
            let duty = match (is_resolved, firmness.is_stated()) {
                (true, true) => duty(number, statement, claim, member),
                (true, false) => Err(Gap::Unsure),
                (false, _) => Err(Gap::Unresolved),
            };
            match duty.and_then(|duty| objection(&duty).map_or(Ok(duty), Err)) {
                Ok(duty) => list.push(duty),
                Err(gap) => {
                    tally.leave_out(gap);
                    is_uncertain |=
                        matches!(claim, Claim::Requires { .. } | Claim::Throws { .. } | Claim::Order { .. });
                }
            }
        }
        Self {
            member,
            list,
            is_uncertain,
            contract,
            rulings: Rulings::of(contract),
            symbols,
            may_be_forbidden,
        }
    }

    pub fn duty(&self, number: usize) -> Option<&Duty<'a>> {
        self.list.binary_search_by_key(&number, |duty| duty.number).ok().map(|position| &self.list[position])
    }

    /// Where the call is surely valid.
    pub fn is_valid(&self, eye: Eye) -> When {
        self.sight(eye).surely(&self.rulings.is_valid)
    }

    /// Where it surely does what this oracle asks of its caller, or need not.
    pub fn is_met(&self, duty: &Duty, eye: Eye) -> When {
        self.simplified(&self.sight(eye).surely(&self.rulings.oracles[duty.number].is_met), &[])
    }

    /// Where its caller is surely at fault.
    pub fn is_unmet(&self, duty: &Duty, eye: Eye) -> When {
        let is_unmet = When::of(Fact::Denied(duty.number)) & !&self.rulings.oracles[duty.number].is_met;
        self.simplified(&self.sight(eye).surely(&is_unmet), &[])
    }

    /// Each rule, with where a valid call surely breaks it and has no excuse.
    pub fn faults(&self, duty: &Duty, eye: Eye) -> Vec<(Rule, When)> {
        let breaches = self.rulings.oracles[duty.number].breaches.iter();
        breaches.map(|breach| (breach.rule, self.sight(eye).fault(breach))).collect()
    }

    /// The exceptions that the text names.
    pub fn exceptions(&self) -> impl Iterator<Item = &'a ClassName> {
        let named = self.contract.claims().filter_map(|(_, claim)| claim.exception());
        named.chain(self.contract.unread_exceptions()).filter_map(Type::class_name)
    }

    /// The same in fewer words, wherever all that is `given` holds.
    pub fn simplified(&self, when: &When, given: &[When]) -> When {
        let excludes = |one: &Fact, other: &Fact| {
            self.condition(one).zip(self.condition(other)).is_some_and(|(one, other)| one.excludes(&other))
        };
        when.simplified(given, &excludes)
    }

    /// The condition that a fact is the truth of, if it is one on the state before the call.
    pub fn condition(&self, fact: &Fact) -> Option<Condition> {
        match *fact {
            Fact::Case { oracle, index } => Some(self.duty(oracle)?.claim.cases()[index].clone()),
            Fact::Denied(oracle) => Some(self.duty(oracle)?.guard.negated()),
            Fact::Null(slot) => Some(Condition::null(self.operand(slot))),
            _ => None,
        }
    }

    pub fn operand(&self, slot: usize) -> Value {
        match slot.checked_sub(1) {
            Some(index) => {
                Value { kind: ValueKind::Parameter(index), ty: self.member.parameters[index].ty.clone() }
            }
            None => Value { kind: ValueKind::This, ty: Type::raw(self.member.class.name.clone()) },
        }
    }

    fn sight(&self, eye: Eye) -> Sight<impl Fn(&Fact) -> Option<When>> {
        Sight(move |fact: &Fact| {
            let seen = self.see(fact)?;
            if seen == When::of(fact.clone()) { eye(fact) } else { Some(seen) }
        })
    }

    /// What holds for every such tool. The fact itself where it depends on the tool.
    fn see(&self, fact: &Fact) -> Option<When> {
        // The search cannot load such an oracle either, and goes on as if it had no guard.
        let lacks_exception = |oracle: usize| {
            let exception = self.contract.claims().nth(oracle).and_then(|(_, claim)| claim.exception());
            exception.is_some_and(|ty| ty.class_name().is_none())
        };
        let own = When::of(fact.clone());
        Some(match *fact {
            Fact::Compiled(oracle) => When::from(self.duty(oracle).is_some() || !lacks_exception(oracle)),
            Fact::Case { oracle, index } => match self.duty(oracle) {
                Some(duty) => case(duty, index),
                None => lacks_exception(oracle).then_some(When::FALSE)?,
            },
            Fact::Denied(oracle) => {
                let duty = self.duty(oracle)?;
                let is_true = When::any((0..duty.claim.cases().len()).map(|index| case(duty, index)));
                if is_total(duty.guard) { !is_true } else { own }
            }
            Fact::Kept(oracle) | Fact::Broken(oracle) => self.duty(oracle).map(|_| own)?,
            Fact::Forbidden => (!self.may_be_forbidden).then_some(When::FALSE)?,
            Fact::Null(slot) => When::from(slot > 0 && self.operand(slot).ty.is_reference()) & own,
            Fact::HoldsNull(slot) => When::from(self.may_hold_null(slot)) & own,
            Fact::Plain(slot) => When::from(is_plain(&self.operand(slot).ty)) | own,
            Fact::NotANumber => When::from(self.may_be_real(&self.member.returns)) & own,
            Fact::Overridden | Fact::Huge | Fact::Returned => own,
            Fact::Threw(_) | Fact::Unsupported | Fact::FromOwnClass => own,
            Fact::Seen(_) | Fact::Undefined(_) | Fact::ThrewUnresolved(_) => return None,
            Fact::Crashed
            | Fact::OutOfBounds
            | Fact::Deliberate
            | Fact::HeldElsewhere(_)
            | Fact::Control { .. } => return None,
        })
    }

    /// A null is looked for in arrays, collections and maps.
    fn may_hold_null(&self, slot: usize) -> bool {
        let is_a = |ty: &Type, path| self.symbols.is_assignable(ty, &Type::class(path));
        match self.operand(slot).ty.erasure() {
            Type::Array(element) => element.is_reference(),
            ty if slot > 0 && (ty == Type::object() || ty.is_class("java/lang/Iterable")) => true,
            ty => is_a(&ty, "java/util/Collection") || is_a(&ty, "java/util/Map"),
        }
    }

    fn may_be_real(&self, ty: &Type) -> bool {
        match ty.unboxed() {
            Some(primitive) => matches!(primitive, Primitive::Float | Primitive::Double),
            None => {
                ty.is_reference() && self.symbols.is_assignable(&Primitive::Double.boxed(), &ty.erasure())
            }
        }
    }
}

/// A case that is a constant or a test for null is put so, since the rulings have those too.
fn case(duty: &Duty, index: usize) -> When {
    match &duty.claim.cases()[index] {
        Condition::Constant(value) => When::from(*value),
        Condition::Test {
            test: Test::Null(Value { kind: ValueKind::Parameter(position), .. }),
            expected,
        } => When::Is(Fact::Null(position + 1), *expected),
        _ => When::of(Fact::Case { oracle: duty.number, index }),
    }
}

/// Whether it is false wherever it is not true. A comparison with NaN is neither.
fn is_total(guard: &Condition) -> bool {
    let is_real = |value: &Value| value.ty.unboxed().is_some_and(|ty| ty >= Primitive::Float);
    guard.not_true() == guard.negated() && !may_throw(guard) && !guard.mentions(is_real)
}

fn is_plain(ty: &Type) -> bool {
    match ty {
        Type::Array(element) => is_immutable(element),
        other => is_immutable(other),
    }
}

fn duty<'a>(
    number: usize,
    statement: &'a Statement,
    claim: &'a Claim,
    member: &Member,
) -> Result<Duty<'a>, Gap> {
    if let Claim::Obeys(_) = claim {
        return Err(Gap::Equivalence);
    }
    let guard =
        claim.guard().ok_or(if matches!(claim, Claim::Sample(_)) { Gap::Sample } else { Gap::Order })?;
    if let Claim::Equivalent { .. } | Claim::Property { .. } = claim {
        return Err(Gap::Equivalence);
    }
    if claim.exception().is_some_and(|ty| ty.class_name().is_none()) {
        return Err(Gap::Unresolved);
    }
    let needs_new_object = member.is_constructor() && guard.mentions(|value| value.kind == ValueKind::This);
    if guard.looks_back() || needs_new_object {
        return Err(Gap::OldState);
    }
    Ok(Duty { number, statement, claim, guard })
}

/// The types of the parameters and of the result.
pub fn signature_types(member: &Member) -> impl Iterator<Item = &Type> {
    member.parameters.iter().map(|parameter| &parameter.ty).chain([&member.returns])
}

/// The erasure, less its array dimensions.
fn innermost(ty: &Type) -> Type {
    match ty.erasure() {
        Type::Array(element) => innermost(&element),
        other => other,
    }
}

/// Whether code can name the type: in that package, or anywhere if there is none.
pub fn can_name(ty: &Type, package: Option<&str>, symbols: &Symbols) -> bool {
    innermost(ty).class_name().is_none_or(|name| match symbols.visibility(name) {
        Visibility::Public => true,
        Visibility::Private => false,
        _ => package == Some(name.package_path()),
    })
}

/// The class whose instance an inner class's constructor takes before its declared parameters.
pub fn outer_instance(member: &Member) -> Option<ClassName> {
    member.class.name.outer().filter(|_| member.is_constructor() && !member.class.modifiers.is_static)
}

/// The parameters' types in the class file, as `Class.getName()` spells them.
pub fn reflected_parameters(member: &Member) -> Vec<String> {
    let outer = outer_instance(member).map(|outer| outer.binary());
    outer.into_iter().chain(member.parameters.iter().map(|parameter| reflected(&parameter.ty))).collect()
}

fn reflected(ty: &Type) -> String {
    match ty.erasure() {
        Type::Array(element) => match *element {
            Type::Array(_) => format!("[{}", reflected(&element)),
            Type::Primitive(primitive) => match primitive.keyword() {
                "boolean" => "[Z".into(),
                "long" => "[J".into(),
                keyword => format!("[{}", keyword[..1].to_uppercase()),
            },
            _ => format!("[L{};", reflected(&element)),
        },
        other => other.binary_name(),
    }
}
