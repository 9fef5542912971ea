//! Grounds what a function that is passed in gives: "if the supplier returns null".

use super::meaning::{Meaning, unknown};
use super::reading::Reading;
use super::referent::Focus;
use crate::javadoc::java::Type;
use crate::javadoc::oracle::{Condition, Reason, Target, Value, ValueKind};
use crate::javadoc::translate::language::Term;

impl Reading<'_> {
    /// That the function gives null, for these inputs if it takes one. A member that has anything else to go by may
    /// never call it, so there the exception is only allowed.
    pub fn gives_null(&self, function: &Value, inputs: &Term, focus: Focus) -> Meaning {
        let gives_null = |name: &str, arguments: Vec<Value>| {
            let kind = ValueKind::Call { target: Target::of(function.clone()), name: name.into(), arguments };
            Meaning::exact(Condition::null(Value { kind, ty: Type::object() }))
        };
        let meaning = match (function.as_parameter(), inputs.is_none()) {
            (Some(_), true) if self.checker.is_a(&function.ty, "java/util/function/Supplier") => {
                gives_null("get", Vec::new())
            }
            (Some(_), false) if self.checker.is_a(&function.ty, "java/util/function/Function") => {
                let inputs = self.referent(inputs, Focus { is_subject: false, ..focus });
                self.over(&inputs, focus, &|input, _| gives_null("apply", vec![input.clone().uncast()]))
            }
            _ => unknown(Reason::IllTyped),
        };
        let is_all = meaning.sufficient.parameters().len() == self.scope.member.parameters.len();
        if is_all && self.checker.this().is_err() {
            meaning
        } else {
            Meaning { sufficient: Condition::Constant(false), ..meaning }
        }
    }
}
