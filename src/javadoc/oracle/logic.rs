//! What can be told of conditions without running them. Every answer errs toward "not known".

use super::{Comparison, Condition, Test, Value, ValueKind};
use crate::javadoc::java::Literal;

impl Condition {
    /// True where this one is false or undefined.
    pub fn not_true(&self) -> Condition {
        match self {
            Condition::And(parts) => Condition::or(parts.iter().map(Condition::not_true)),
            Condition::Or(parts) => Condition::and(parts.iter().map(Condition::not_true)).simplified(),
            _ => Condition::or(self.prerequisites().iter().map(Condition::negated).chain([self.negated()])),
        }
    }

    /// Whether the two cannot both be true.
    pub fn excludes(&self, other: &Condition) -> bool {
        match (self, other) {
            (Condition::Constant(false), _) | (_, Condition::Constant(false)) => true,
            (Condition::Or(parts), other) | (other, Condition::Or(parts)) => {
                parts.iter().all(|part| part.excludes(other))
            }
            (Condition::And(own), Condition::And(others)) => {
                let is_choice = |part: &&Condition| matches!(part, Condition::Or(_));
                own.iter().any(|part| part.excludes(other))
                    || others.iter().filter(is_choice).any(|part| part.excludes(self))
            }
            (Condition::And(parts), other) | (other, Condition::And(parts)) => {
                parts.iter().any(|part| part.excludes(other))
            }
            _ => self.rules_out(other) || other.rules_out(self),
        }
    }

    /// Drops the disjuncts that a sibling conjunct rules out, and finds plain contradictions.
    pub fn simplified(&self) -> Condition {
        let Condition::And(parts) = self else { return Condition::or(merged(self.disjuncts())) };
        let mut parts = parts.clone();
        for index in 0..parts.len() {
            let possible = |option: &&Condition| {
                parts.iter().enumerate().all(|(other, part)| other == index || !part.excludes(option))
            };
            parts[index] = Condition::or(parts[index].disjuncts().iter().filter(possible).cloned());
        }
        Condition::and(parts)
    }

    pub fn mentions(&self, wanted: impl Fn(&Value) -> bool) -> bool {
        let mut found = false;
        self.walk(&mut |value| found |= wanted(value));
        found
    }

    /// Whether it can only be evaluated after the call.
    pub fn looks_back(&self) -> bool {
        self.mentions(|value| matches!(value.kind, ValueKind::Result | ValueKind::Old(_)))
    }

    pub fn is_about_null(&self) -> bool {
        self.is_null_test() || self.negated().is_null_test()
    }

    pub fn is_null_test(&self) -> bool {
        matches!(self, Condition::Test { test: Test::Null(_), expected: true })
    }

    fn rules_out(&self, other: &Condition) -> bool {
        let denial = other.negated();
        if *self == denial || self.prerequisites().contains(&denial) {
            return true;
        }
        match (self, other) {
            (
                Condition::Compare { comparison: c, left: a, right: b },
                Condition::Compare { comparison: d, left: x, right: y },
            ) => {
                // Each comparison's edge, and a point on each side of both, show any overlap.
                let overlap = |m: f64, n: f64, sign: f64| {
                    [m, n, (m + n) / 2.0, m.min(n) - 1.0, m.max(n) + 1.0]
                        .iter()
                        .any(|&v| c.holds(v, m) && d.holds(sign * v, n))
                };
                match (b.number(), y.number()) {
                    (Some(m), Some(n)) => a == x && !overlap(m, n, 1.0),
                    _ => {
                        (a == x && b == y && !overlap(0.0, 0.0, 1.0))
                            || (a == y && b == x && !overlap(0.0, 0.0, -1.0))
                    }
                }
            }
            (
                Condition::Test { test: own, expected: true },
                Condition::Test { test: Test::Null(null), expected: true },
            ) => match own {
                Test::InstanceOf(value, _) => value == null,
                Test::Equal(value, constant) | Test::Same(value, constant) => {
                    value == null && !constant.may_be_null()
                }
                _ => false,
            },
            (
                Condition::Test { test: Test::Equal(a, m), expected: true },
                Condition::Test { test: Test::Equal(b, n), expected: true },
            ) => {
                a == b
                    && m != n
                    && [m, n].iter().all(|value| matches!(value.kind, ValueKind::Literal(Literal::String(_))))
            }
            (
                Condition::Test { test: Test::Same(a, m), expected: true },
                Condition::Test { test: Test::Same(b, n), expected: true },
            ) => a == b && m != n && [m, n].iter().all(|value| matches!(value.kind, ValueKind::Field { .. })),
            _ => false,
        }
    }
}

/// `x == 0 || x > 0` as `x >= 0`.
fn merged(disjuncts: &[Condition]) -> Vec<Condition> {
    use Comparison::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual};
    let mut kept: Vec<Condition> = Vec::new();
    for part in disjuncts {
        if let (
            Some(Condition::Compare { comparison, left, right }),
            Condition::Compare { comparison: next, left: a, right: b },
        ) = (kept.last_mut(), part)
            && (&*left, &*right) == (a, b)
        {
            match (*comparison, *next) {
                (Equal, Greater) | (Greater, Equal) => *comparison = GreaterOrEqual,
                (Equal, Less) | (Less, Equal) => *comparison = LessOrEqual,
                _ => kept.push(part.clone()),
            }
        } else {
            kept.push(part.clone());
        }
    }
    kept
}

impl Comparison {
    pub(super) fn holds(self, left: f64, right: f64) -> bool {
        match self {
            Self::Equal => left == right,
            Self::NotEqual => left != right,
            Self::Less => left < right,
            Self::LessOrEqual => left <= right,
            Self::Greater => left > right,
            Self::GreaterOrEqual => left >= right,
        }
    }
}

impl Value {
    /// A literal's value, if it is small enough for its neighbours to be exact too.
    pub fn number(&self) -> Option<f64> {
        let number = match self.kind {
            ValueKind::Literal(Literal::Int(number)) => number.into(),
            ValueKind::Literal(Literal::Long(number)) => number as f64,
            ValueKind::Literal(Literal::Char(unit)) => unit.into(),
            ValueKind::Literal(Literal::Float(number)) => number.into(),
            ValueKind::Literal(Literal::Double(number)) => number,
            _ => return None,
        };
        (number.abs() < 1e15).then_some(number)
    }

    pub fn is_zero(&self) -> bool {
        self.number() == Some(0.0)
    }
}
