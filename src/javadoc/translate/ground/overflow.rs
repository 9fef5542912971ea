//! Grounds "overflows an int", of a value or of the result that the summary defines.

use super::meaning::Meaning;
use super::reading::Reading;
use super::referent::Focus;
use crate::javadoc::java::{Literal, Primitive, Topic, Type};
use crate::javadoc::oracle::{Comparison, Condition, Reason, Value};
use crate::javadoc::translate::language::{Form, Start, Term, Words};

/// The least power of ten that no long reaches, however a double rounds.
const PAST_LONG: f64 = 1e19;

impl Reading<'_> {
    pub fn overflows(&self, value: &Value, ty: Words) -> Meaning {
        let outside = |low: Literal, high: Literal| {
            let sides = [(Comparison::Less, low), (Comparison::Greater, high)];
            Condition::or(sides.map(|(comparison, bound)| {
                Condition::compare(value.clone(), comparison, Value::literal(bound))
            }))
        };
        match (self.tokens_of(ty), value.ty.number()) {
            ([ty], Some(Primitive::Long)) if ty.text == Primitive::Int.keyword() => {
                Meaning::exact(outside(Literal::Int(i32::MIN), Literal::Int(i32::MAX)))
            }
            ([ty], Some(Primitive::Double)) if ty.text == Primitive::Long.keyword() => {
                Meaning::exact(outside(Literal::Double(-PAST_LONG), Literal::Double(PAST_LONG))).loosely()
            }
            _ => Meaning::unknown(Reason::IllTyped, 1),
        }
    }

    /// "The result overflows an int", where the summary says that it is the sum of the arguments.
    pub fn result_overflows(&self, predicate: &Term) -> Option<Meaning> {
        let Form::Worded(_, verb) = predicate.form() else { return None };
        let Form::Overflows(ty) = verb.readings().first()?.form() else { return None };
        let (_, sentences) =
            self.scope.sections.iter().find(|(section, _)| section.topic == Topic::Description)?;
        let summary = self.scope.language.parse(Start::Computation, &sentences.first()?.tokens);
        let Form::Java(computation, _) = summary.first()?.term.form() else { return None };
        let mut operands: Vec<_> = self.checker.parameters().collect();
        if operands.len() != computation.operands.max(1)
            || !operands.iter().all(|operand| [Type::INT, Type::LONG].contains(&operand.ty))
        {
            return None;
        }
        if self.scope.member.returns == Type::LONG {
            operands[0] = operands[0].clone().cast(Type::DOUBLE);
        }
        let result = self.with_bindings(
            computation,
            Focus::default(),
            &operands.iter().collect::<Vec<_>>(),
            |checker, formula| checker.value(formula),
        );
        Some(self.overflows(&result.ok()?, ty))
    }
}
