//! The laws of conditions, against an evaluator over one int and one array.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::javadoc::java::{Literal, Type};

/// The int, and the array's length if it is not null.
type Call = (i32, Option<i32>);

fn array() -> Value {
    Value { kind: ValueKind::Parameter(1), ty: Type::Array(Box::new(Type::INT)) }
}

fn condition() -> impl Strategy<Value = Condition> {
    use Comparison::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
    let variables = [ValueKind::Parameter(0), ValueKind::Length(Box::new(array()))]
        .map(|kind| Value { kind, ty: Type::INT });
    let operands = [variables.as_slice(), &[Value::int(0), Value::int(1)]].concat();
    let comparisons = select(vec![Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual]);
    let leaf = prop_oneof![
        any::<bool>().prop_map(|expected| Condition::Test { test: Test::Null(array()), expected }),
        (select(variables.to_vec()), comparisons, select(operands))
            .prop_map(|(a, how, b)| Condition::compare(a, how, b)),
    ];
    leaf.prop_recursive(3, 12, 3, |inner| {
        let parts = proptest::collection::vec(inner, 2..4);
        prop_oneof![parts.clone().prop_map(Condition::and), parts.prop_map(Condition::or)]
    })
}

fn calls() -> impl Iterator<Item = Call> {
    (-1..3).flat_map(|n| [None, Some(0), Some(1), Some(2)].map(|length| (n, length)))
}

/// None where it is undefined. Java stops at the first undefined part; the logic looks past it.
fn evaluate(condition: &Condition, call: Call, as_java: bool) -> Option<bool> {
    let number = |value: &Value| match value.kind {
        ValueKind::Literal(Literal::Int(n)) => Some(n),
        ValueKind::Parameter(_) => Some(call.0),
        _ => call.1,
    };
    match condition {
        Condition::Constant(value) => Some(*value),
        Condition::Test { expected, .. } => Some(call.1.is_none() == *expected),
        Condition::Compare { comparison, left, right } => {
            Some(comparison.holds(number(left)?.into(), number(right)?.into()))
        }
        Condition::And(parts) | Condition::Or(parts) => {
            let decisive = matches!(condition, Condition::Or(_));
            let mut result = Some(!decisive);
            for part in parts {
                match evaluate(part, call, as_java) {
                    Some(value) if value == decisive => return Some(decisive),
                    None if as_java => return None,
                    None => result = None,
                    Some(_) => {}
                }
            }
            result
        }
        Condition::Quantified { .. } => unreachable!("none is generated"),
    }
}

fn is_true(condition: &Condition, call: Call) -> bool {
    evaluate(condition, call, false) == Some(true)
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 1000, ..Config::default() })]

    #[test]
    fn the_lowering_never_throws_and_is_true_where_the_condition_is(condition in condition()) {
        for call in calls() {
            prop_assert_eq!(evaluate(&condition.total(), call, true), Some(is_true(&condition, call)));
        }
    }

    #[test]
    fn rewriting_keeps_the_meaning(condition in condition()) {
        for call in calls() {
            prop_assert_eq!(evaluate(&condition.negated(), call, false), evaluate(&condition, call, false).map(|value| !value));
            prop_assert_eq!(is_true(&condition.not_true(), call), !is_true(&condition, call));
            prop_assert_eq!(is_true(&condition.simplified(), call), is_true(&condition, call));
        }
    }

    #[test]
    fn conditions_that_exclude_each_other_never_both_hold(a in condition(), b in condition()) {
        prop_assert!(!a.excludes(&b) || calls().all(|call| !(is_true(&a, call) && is_true(&b, call))));
    }
}

#[test]
fn a_string_literal_cannot_end_itself() {
    assert_eq!(java_literal(&Literal::String("\"\\u000a\n*/é".into())), r#""\"\\u000a\n*/\u00e9""#);
}
