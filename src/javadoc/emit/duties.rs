//! A contract as another tool can check it: on one call that it did not choose and cannot repeat.

use std::collections::BTreeMap;
use std::fmt;

use crate::javadoc::java::{ClassName, Member, Symbols, Type, Visibility};
use crate::javadoc::oracle::{Claim, Condition, Contract, Outcome, Relation, Statement, ValueKind};

/// Why an oracle is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    /// It permits an input or an exception, and the format can only demand.
    Permission,
    /// It needs the state before the call, after the call.
    OldState,
    /// It is a postcondition of a method that returns nothing.
    Void,
    /// It needs a second call, on equal inputs.
    Equivalence,
    /// It is about the order of calls.
    Order,
    /// It holds only of valid calls, and an oracle that says which those are was left out.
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

pub struct Duties<'a> {
    pub member: &'a Member,
    pub list: Vec<Duty<'a>>,
    /// Exceptions that are never wrong, since no oracle says in full when they are right.
    pub excused: Vec<ClassName>,
    /// The result is a real number, and the text does not speak of NaN.
    pub excuses_nan: bool,
}

pub struct Duty<'a> {
    pub statement: &'a Statement,
    /// Evaluated before the call. For [`Kind::Requires`], the precondition itself.
    pub guard: &'a Condition,
    pub kind: Kind<'a>,
}

#[derive(Clone, Copy)]
pub enum Kind<'a> {
    Requires,
    Throws(&'a ClassName),
    Allows(&'a ClassName),
    Accepts,
    Ensures(&'a Condition),
    /// A row of an example table: the call returns, and this holds.
    RowReturns(&'a Condition),
    RowThrows(&'a ClassName),
}

impl<'a> Duty<'a> {
    pub fn demanded(&self) -> Option<&'a ClassName> {
        match self.kind {
            Kind::Throws(exception) | Kind::RowThrows(exception) => Some(exception),
            _ => None,
        }
    }

    pub fn postcondition(&self) -> Option<&'a Condition> {
        match self.kind {
            Kind::Ensures(condition) | Kind::RowReturns(condition) => Some(condition),
            _ => None,
        }
    }

    pub fn promises_return(&self) -> bool {
        matches!(self.kind, Kind::Accepts | Kind::RowReturns(_))
    }
}

impl<'a> Duties<'a> {
    /// Counts the oracles that it leaves out, those among them to which the format has an `objection`.
    pub fn of(contract: &'a Contract, objection: impl Fn(&Duty) -> Option<Gap>, tally: &mut Tally) -> Self {
        let member = &contract.member;
        let is_resolved = signature_types(member).all(|ty| !matches!(innermost(ty), Type::Unresolved(_)));
        let (mut list, mut lost) = (Vec::new(), Vec::new());
        for statement in &contract.statements {
            for claim in statement.oracles.iter().map(|oracle| &oracle.claim) {
                let duty = if is_resolved { duty(statement, claim, member) } else { Err(Gap::Unresolved) };
                match duty.and_then(|duty| objection(&duty).map_or(Ok(duty), Err)) {
                    Ok(duty) => list.push(duty),
                    Err(gap) => {
                        tally.leave_out(gap);
                        lost.push(claim);
                    }
                }
            }
        }
        // A call that cannot be shown to be valid may do anything but return where it must throw.
        let may_be_invalid = lost.iter().any(|claim| match claim {
            Claim::Order { relation, .. } => *relation != Relation::NotBefore,
            other => matches!(other, Claim::Requires { .. }),
        });
        if may_be_invalid {
            list.extract_if(.., |duty| duty.postcondition().is_some())
                .for_each(|_| tally.leave_out(Gap::Validity));
        }
        let excuses_all = may_be_invalid
            || lost.iter().any(|claim| matches!(claim, Claim::Throws { .. } | Claim::Allows { .. }));
        let excused: Option<Vec<_>> = contract.excused().map(|ty| ty.class_name().cloned()).collect();
        let mut excused =
            excused.filter(|_| !excuses_all).unwrap_or_else(|| vec![ClassName::new("java/lang/Throwable")]);
        excused.sort();
        excused.dedup();
        let is_real = member.returns.unboxed().is_some_and(|ty| matches!(ty.keyword(), "float" | "double"));

        Self { member, list, excused, excuses_nan: is_real && !contract.mentions_nan() }
    }
}

fn duty<'a>(statement: &'a Statement, claim: &'a Claim, member: &Member) -> Result<Duty<'a>, Gap> {
    let class = |exception: &'a Type| exception.class_name().ok_or(Gap::Unresolved);
    let (guard, kind) = match claim {
        Claim::Requires { condition } => (condition, Kind::Requires),
        Claim::Throws { guard, exception } => (guard, Kind::Throws(class(exception)?)),
        Claim::Allows { guard, exception } => (guard, Kind::Allows(class(exception)?)),
        Claim::Accepts { guard } => (guard, Kind::Accepts),
        Claim::Ensures { guard, condition } => (guard, Kind::Ensures(condition)),
        Claim::Example { guard, outcome, .. } => match outcome {
            Outcome::Returns { condition, .. } => (guard, Kind::RowReturns(condition)),
            Outcome::Throws(exception) => (guard, Kind::RowThrows(class(exception)?)),
        },
        Claim::Equivalent { .. } => return Err(Gap::Equivalence),
        Claim::Order { .. } => return Err(Gap::Order),
    };
    let needs_new_object = member.is_constructor() && guard.mentions(|value| value.kind == ValueKind::This);
    if guard.looks_back() || needs_new_object {
        return Err(Gap::OldState);
    }
    Ok(Duty { statement, guard, kind })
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

/// What a condition speaks of: 0 for the receiver, and from 1 the parameters.
pub fn operands(condition: &Condition) -> Vec<usize> {
    let receiver = condition.mentions(|value| value.kind == ValueKind::This).then_some(0);
    receiver.into_iter().chain(condition.parameters().into_iter().map(|index| index + 1)).collect()
}
