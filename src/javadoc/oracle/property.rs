//! What takes a second step to check: something is done after the call, or with its result.

use super::{Condition, Rule, Style, Value};
use crate::javadoc::java::{Name, Type};

/// After the call has returned: where `applies` holds, do the action, and then the condition holds. An exception from
/// the action or the condition breaks it. `$old` is the value just before the action.
#[derive(Clone, Debug, PartialEq)]
pub struct Property {
    /// What a failure is reported as.
    pub rule: Rule,
    pub applies: Condition,
    pub action: Option<Action>,
    pub condition: Condition,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Makes this call.
    Call(Value),
    /// Makes this call, which may be refused.
    Attempt(Value),
    /// Makes this call, which must throw.
    Refused(Value),
    /// Makes the member's own call, for the first time, on operands for which it throws.
    Fails(Value),
    /// Gives the first element of this array another value.
    Overwrite(Value),
    /// Calls these methods, which may throw for any reason but a null in this field.
    Use { object: Value, methods: Vec<Name>, field: Name },
}

impl Action {
    pub fn operand(&self) -> &Value {
        let (Self::Call(value)
        | Self::Attempt(value)
        | Self::Refused(value)
        | Self::Fails(value)
        | Self::Overwrite(value)
        | Self::Use { object: value, .. }) = self;
        value
    }
}

impl Property {
    /// Whether it is about the calls that throw, and not those that return.
    pub fn is_of_failure(&self) -> bool {
        matches!(self.action, Some(Action::Fails(_)))
    }

    /// The [slots](Value::slot) that it speaks of, in order.
    pub fn slots(&self) -> Vec<usize> {
        let mut slots = [self.applies.slots(), self.condition.slots()].concat();
        self.action.iter().for_each(|own| own.operand().walk(&mut |value| slots.extend(value.slot())));
        slots.sort_unstable();
        slots.dedup();
        slots
    }
}

impl Style<'_> {
    /// One statement, which may use JUnit's `assertThrows`.
    pub fn action(&self, action: &Action) -> String {
        let operand = self.value(action.operand());
        let named = |path| self.type_name(&Type::class(path));
        match action {
            Action::Call(_) => format!("{operand};"),
            Action::Attempt(_) => {
                let refusal = named("java/lang/RuntimeException");
                format!("try {{ {operand}; }} catch ({refusal} e) {{ /* It may refuse. */ }}")
            }
            Action::Refused(_) => {
                format!("assertThrows({}.class, () -> {operand});", named("java/lang/RuntimeException"))
            }
            Action::Use { methods, field, .. } => {
                let crash = named("java/lang/RuntimeException");
                // The JVM's own message names the field, as the method of a null is called.
                let blames = format!(r#"("" + e.getMessage()).endsWith("\"this.{field}\" is null")"#);
                let calls = methods.iter().map(|name| {
                    format!("try {{ {operand}.{name}(); }} catch ({crash} e) {{ if ({blames}) throw e; }}")
                });
                calls.collect::<Vec<_>>().join(" ")
            }
            Action::Fails(_) => {
                format!("assertThrows({}.class, () -> {operand});", named("java/lang/Exception"))
            }
            Action::Overwrite(array) => match &array.ty {
                Type::Array(element) if **element == Type::BOOLEAN => format!("{operand}[0] ^= true;"),
                Type::Array(element) if !element.is_reference() => format!("{operand}[0]++;"),
                _ => format!("{operand}[0] = null;"),
            },
        }
    }
}
