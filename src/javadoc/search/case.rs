//! A witness and its claim as the body of a test. What is replayed, reported and emitted is this text.

use std::cell::RefCell;

use super::assertion::{assertion, assertions, steps};
use super::code::Code;
use super::protocol::{Script, Witness};
use super::terms::position_or_push;
use crate::javadoc::java::{ClassName, Member, Primitive, Type};
use crate::javadoc::oracle::{Claim, Condition, Outcome, Property, Style, Value, ValueKind};

/// The body may use `folder`, a temporary `Path`, and those of JUnit's assertions that versions 4 and 5 share.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    pub statements: Vec<Code>,
    /// The call under test, which is in one of the statements. A law has no one such call, and leaves it empty.
    pub call: Code,
    /// The last statement is the bare call, and all that is claimed is that it returns.
    pub only_returns: bool,
    pub uses_folder: bool,
    /// Whether `throws Exception` is not enough.
    pub throws_anything: bool,
}

impl Case {
    /// Makes the call, and claims nothing more.
    pub(super) fn bare(script: &Script) -> Self {
        Self { only_returns: true, ..Self::ending(script, vec![format!("{};", script.call)]) }
    }

    pub(super) fn new(member: &Member, claim: &Claim, witness: &Witness) -> Self {
        let script = &witness.script;
        let rest = match claim {
            Claim::Throws { exception, .. } | Claim::Example { outcome: Outcome::Throws(exception), .. } => {
                let exception = style(member, &script.operands).type_name(exception);
                vec![format!("assertThrows({exception}.class, () -> {});", script.call)]
            }
            Claim::Ensures { condition, .. }
            | Claim::Example { outcome: Outcome::Returns { condition, .. }, .. } => {
                postcondition(member, condition, script)
            }
            Claim::Equivalent { expression, observers, .. } => {
                equivalence(member, expression, observers, witness)
            }
            Claim::Property { property, .. } => sequel(member, property, script),
            _ => return Self::bare(script),
        };
        Self::ending(script, rest)
    }

    /// Makes the call, and claims that its result is not null.
    pub(super) fn not_null(script: &Script) -> Self {
        Self::ending(script, vec![format!("assertNotNull({});", script.call)])
    }

    /// Adds that claim about a variable, as the statement at this index.
    pub(super) fn assert_not_null(&mut self, variable: &str, index: usize) {
        self.statements.insert(index, Code(format!("assertNotNull({variable});")));
    }

    /// Whether it has assertions, and each is that something is not null.
    pub(super) fn only_checks_null(&self) -> bool {
        let count =
            |start: &str| self.statements.iter().map(|line| line.0.matches(start).count()).sum::<usize>();
        count("assertNotNull(") > 0 && count("assertNotNull(") == count("assert")
    }

    /// The same for two cases that do the same, however their classes were marked.
    pub(super) fn text(&self) -> String {
        self.statements.iter().map(|line| line.spell(ClassName::qualified) + "\n").collect()
    }

    fn ending(script: &Script, rest: Vec<String>) -> Self {
        Self {
            statements: script.setup.iter().cloned().chain(rest.into_iter().map(Code)).collect(),
            call: script.call.clone(),
            only_returns: false,
            uses_folder: script.uses_folder,
            throws_anything: script.throws_anything,
        }
    }
}

fn style<'a>(member: &Member, operands: &'a [String]) -> Style<'a> {
    Style {
        parameters: operands[1..].to_vec(),
        this: if member.is_constructor() { "result" } else { &operands[0] },
        result: "result",
        class: &Code::class,
        ..Style::of(member)
    }
}

fn postcondition(member: &Member, condition: &Condition, script: &Script) -> Vec<String> {
    // The call can stand in the assertion if nothing else there depends on when it is made.
    let (mut results, mut others) = (0, 0);
    condition.walk(&mut |value| match value.kind {
        ValueKind::Result => results += 1,
        ValueKind::This if member.is_constructor() => results += 2,
        ValueKind::This | ValueKind::Parameter(_) | ValueKind::Old(_) => others += 1,
        _ => {}
    });
    let is_generic =
        !matches!(&member.returns, Type::Primitive(_)) && member.returns != member.returns.erasure();
    if (results, others) == (1, 0)
        && !is_generic
        && condition.prerequisites().is_empty()
        && is_atom(condition)
    {
        let style = Style { result: &script.call.0, ..style(member, &script.operands) };
        return vec![assertion(condition, &style)];
    }

    let (olds, assertions) = with_olds(member, script, |style| assertions(condition, style));
    [olds, vec![call(script, results > 0)], assertions].concat()
}

fn sequel(member: &Member, property: &Property, script: &Script) -> Vec<String> {
    let (olds, steps) = with_olds(member, script, |style| steps(property, style));
    if property.is_of_failure() {
        return [olds, steps].concat();
    }
    let mut has_result = member.is_constructor();
    let mut note = |value: &Value| has_result |= value.kind == ValueKind::Result;
    property.condition.walk(&mut note);
    property.action.iter().for_each(|action| action.operand().walk(&mut note));
    [vec![call(script, has_result)], olds, steps].concat()
}

fn call(script: &Script, keeps_result: bool) -> String {
    let declaration = if keeps_result { format!("{} result = ", script.result_type) } else { String::new() };
    format!("{declaration}{};", script.call)
}

/// The declarations of the old values that some lines need, and those lines.
fn with_olds(
    member: &Member,
    script: &Script,
    lines: impl Fn(&Style) -> Vec<String>,
) -> (Vec<String>, Vec<String>) {
    let olds = RefCell::new(Vec::new());
    let name = |index: usize| if index == 0 { "before".into() } else { format!("before{}", index + 1) };
    let old = |value: &Value, _: &str| name(position_or_push(&mut olds.borrow_mut(), value));
    let lines = lines(&Style { old: &old, ..style(member, &script.operands) });
    let plain = style(member, &script.operands);
    let declare = |(index, value): (usize, &Value)| {
        format!("{} {} = {};", plain.type_name(&value.ty), name(index), plain.value(value))
    };
    (olds.into_inner().iter().enumerate().map(declare).collect(), lines)
}

fn is_atom(condition: &Condition) -> bool {
    matches!(condition, Condition::Test { .. } | Condition::Compare { .. })
}

fn equivalence(member: &Member, expression: &Value, observers: &[Value], witness: &Witness) -> Vec<String> {
    let script = &witness.script;
    let twin = style(member, &script.twin);
    let object = twin.type_name(&Type::object());
    let result_slot = script.operands.len();
    let declaration =
        |name: &str, is_kept: bool| if is_kept { format!("{object} {name} = ") } else { String::new() };
    let mut lines = vec![
        format!("{}{};", declaration("expected", expression.ty != Type::Void), twin.value(expression)),
        format!("{}{};", declaration("result", witness.compared.contains(&result_slot)), script.call),
    ];
    for &slot in &witness.compared {
        let (expected, actual, ty) = match slot.checked_sub(result_slot + 1).map(|index| &observers[index]) {
            Some(own) => (twin.value(own), style(member, &script.operands).value(own), Some(&own.ty)),
            None if slot == result_slot => ("expected".into(), "result".into(), Some(&member.returns)),
            None => {
                let ty = slot.checked_sub(1).map(|index| &member.parameters[index].ty);
                (script.twin[slot].clone(), script.operands[slot].clone(), ty)
            }
        };
        // JUnit 4 has no `assertEquals` for two real numbers, and none that chooses between a number and its box.
        let is_boxed = |ty: &Type| {
            slot > result_slot && ty.unboxed().is_some_and(|own| ty.is_reference() || own >= Primitive::Float)
        };
        lines.push(match ty.map(Type::erasure) {
            Some(ty) if matches!(ty, Type::Array(_)) || ty == Type::object() || is_boxed(&ty) => {
                let objects = twin.type_name(&Type::class("java/util/Objects"));
                format!("assertTrue({objects}.deepEquals({expected}, {actual}));")
            }
            _ => format!("assertEquals({expected}, {actual});"),
        });
    }
    lines
}
