//! What guards say about the inputs that would make them true: their constants and their boundaries.

use serde::Serialize;

use super::terms::{Terms, slots_in};
use crate::javadoc::java::{Literal, Member, Primitive, Type};
use crate::javadoc::oracle::{Arithmetic, Condition, Target, Test, Value, ValueKind};

/// More would slow every call and guide no better.
const LIMIT: usize = 32;
const QUOTATION_LIMIT: usize = 40;

#[derive(Default, Serialize)]
pub struct Hints {
    numbers: Vec<String>,
    strings: Vec<String>,
    /// The regular expressions that a guard tests a text against.
    patterns: Vec<String>,
    classes: Vec<String>,
    /// Terms for the parts of conjunctions.
    atoms: Vec<String>,
    probes: Vec<Probe>,
    constants: Vec<Constant>,
    /// Pairs of slots, the earlier first, that a guard tests for being one object.
    aliases: Vec<[usize; 2]>,
}

/// A guard changes its truth where the argument in this slot passes the term's value.
#[derive(PartialEq, Serialize)]
struct Probe {
    slot: usize,
    value: String,
}

/// A guard compares the argument in this slot with a static field, whose object may have no other name.
#[derive(PartialEq, Serialize)]
struct Constant {
    slot: usize,
    owner: String,
    name: String,
}

impl Hints {
    pub fn add_guard(&mut self, guard: &Condition, member: &Member, terms: &mut Terms) {
        guard.walk(&mut |value| self.add_constant(value));
        for case in guard.disjuncts().iter().filter(|case| case.conjuncts().len() > 1) {
            case.conjuncts().iter().for_each(|part| keep(&mut self.atoms, terms.condition(member, part)));
        }
        self.add_boundaries(guard, member, terms);
    }

    pub fn add_constant(&mut self, value: &Value) {
        match &value.kind {
            ValueKind::Literal(Literal::Int(number)) => keep(&mut self.numbers, number.to_string()),
            ValueKind::Literal(Literal::Long(number)) => keep(&mut self.numbers, number.to_string()),
            ValueKind::Literal(Literal::Double(number)) if number.is_finite() => {
                keep(&mut self.numbers, format!("{number:?}"));
            }
            ValueKind::Literal(Literal::Char(unit)) => {
                keep(&mut self.numbers, unit.to_string());
                keep(&mut self.strings, String::from_utf16_lossy(&[*unit]));
            }
            ValueKind::Literal(Literal::String(text)) if !self.patterns.iter().any(|own| **own == **text) => {
                keep(&mut self.strings, text.to_string());
            }
            ValueKind::Call { name, arguments, .. } if &**name == "matches" => {
                if let Some(ValueKind::Literal(Literal::String(pattern))) =
                    arguments.first().map(|own| &own.kind)
                {
                    keep(&mut self.patterns, pattern.to_string());
                }
            }
            _ => {}
        }
    }

    /// What the text quotes, such as a format or a keyword, whether or not an oracle came of it.
    pub fn add_quotations(&mut self, text: &str) {
        for quoted in text.split('"').skip(1).step_by(2).filter(|quoted| quoted.len() <= QUOTATION_LIMIT) {
            keep(&mut self.strings, quoted.to_owned());
        }
    }

    fn add_boundaries(&mut self, condition: &Condition, member: &Member, terms: &mut Terms) {
        let (Condition::Test { test: Test::Holds(value), .. } | Condition::Compare { left: value, .. }) =
            condition
        else {
            return self.add_plain_boundaries(condition, member, terms);
        };
        // Objects are put in order by a call, and the boundary is where its two operands meet.
        match (&value.kind, value.operands().as_slice()) {
            (ValueKind::Call { name, .. }, [one, other])
                if matches!(&**name, "compareTo" | "isBefore" | "isAfter") =>
            {
                let meeting = Condition::test(Test::Equal((*one).clone(), (*other).clone()));
                self.add_plain_boundaries(&meeting, member, terms);
            }
            _ => self.add_plain_boundaries(condition, member, terms),
        }
    }

    fn add_plain_boundaries(&mut self, condition: &Condition, member: &Member, terms: &mut Terms) {
        match condition {
            Condition::And(parts) | Condition::Or(parts) => {
                parts.iter().for_each(|part| self.add_boundaries(part, member, terms));
            }
            Condition::Quantified { body, .. } => self.add_boundaries(body, member, terms),
            Condition::Test { test: Test::InstanceOf(_, ty), .. } => {
                ty.class_name().into_iter().for_each(|class| keep(&mut self.classes, class.binary()));
            }
            Condition::Test { test: Test::Same(left, right), .. }
                if left.slot().and(right.slot()).is_some() =>
            {
                let mut pair = [left, right].map(|value| value.slot().unwrap_or_default());
                pair.sort_unstable();
                keep(&mut self.aliases, pair);
            }
            Condition::Test { test: Test::Equal(left, right) | Test::Same(left, right), .. }
            | Condition::Compare { left, right, .. } => {
                for (slot, value) in [solutions(left, right.clone()), solutions(right, left.clone())].concat()
                {
                    if let ValueKind::Field { target: Target::Static(owner), name } = &value.kind {
                        keep(
                            &mut self.constants,
                            Constant { slot, owner: owner.binary(), name: name.to_string() },
                        );
                    }
                    keep(
                        &mut self.probes,
                        Probe { slot, value: terms.value(member, &value, &Type::object()) },
                    );
                }
            }
            Condition::Test { .. } | Condition::Constant(_) => {}
        }
    }
}

fn keep<T: PartialEq>(kept: &mut Vec<T>, item: T) {
    if kept.len() < LIMIT && !kept.contains(&item) {
        kept.push(item);
    }
}

/// For each parameter that `side` adds or subtracts: its slot, and its value where `side` equals `other`.
fn solutions(side: &Value, other: Value) -> Vec<(usize, Value)> {
    match &side.kind {
        ValueKind::Parameter(index) => {
            let mut is_free = !slots_in(&other).contains(&(index + 1));
            other.walk(&mut |value| is_free &= !matches!(value.kind, ValueKind::Element(_)));
            if is_free { vec![(index + 1, other)] } else { Vec::new() }
        }
        ValueKind::Cast(inner) => solutions(inner, other),
        ValueKind::Arithmetic { operator: Arithmetic::Add, left, right } => [
            solutions(left, combined(&other, Arithmetic::Subtract, right)),
            solutions(right, combined(&other, Arithmetic::Subtract, left)),
        ]
        .concat(),
        ValueKind::Arithmetic { operator: Arithmetic::Subtract, left, right } => [
            solutions(left, combined(&other, Arithmetic::Add, right)),
            solutions(right, combined(left, Arithmetic::Subtract, &other)),
        ]
        .concat(),
        _ => Vec::new(),
    }
}

fn combined(left: &Value, operator: Arithmetic, right: &Value) -> Value {
    let is_real = [left, right].iter().any(|value| value.ty.unboxed() >= Some(Primitive::Float));
    let kind =
        ValueKind::Arithmetic { operator, left: Box::new(left.clone()), right: Box::new(right.clone()) };
    Value { kind, ty: if is_real { Type::DOUBLE } else { Type::LONG } }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_is_solved_for_each_of_its_parameters() {
        let parameter = |index| Value { kind: ValueKind::Parameter(index), ty: Type::INT };
        let sum = combined(&parameter(0), Arithmetic::Add, &parameter(1));
        let rest = |index| combined(&Value::int(9), Arithmetic::Subtract, &parameter(index));
        assert_eq!(solutions(&sum, Value::int(9)), [(1, rest(1)), (2, rest(0))]);
        assert_eq!(solutions(&parameter(0), sum), []);
    }
}
