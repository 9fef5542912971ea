//! A witness and its claim as the body of a test. What is replayed, reported and emitted is this text.

use std::cell::RefCell;

use super::code::Code;
use super::protocol::{Script, Witness};
use super::terms::position_or_push;
use crate::javadoc::java::{ClassName, Member, Primitive, Type};
use crate::javadoc::oracle::{Claim, Comparison, Condition, Outcome, Style, Test, Value, ValueKind};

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
            Claim::Equivalent { expression, .. } => equivalence(member, expression, witness),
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
    let plain = style(member, &script.operands);
    let olds = RefCell::new(Vec::new());
    let old_name = |index: usize| if index == 0 { "before".into() } else { format!("before{}", index + 1) };
    let old = |value: &Value, _: &str| old_name(position_or_push(&mut olds.borrow_mut(), value));
    let mut style = Style { old: &old, ..style(member, &script.operands) };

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
        style.result = &script.call.0;
        return vec![assertion(condition, &style)];
    }

    let assertions: Vec<_> = condition.conjuncts().iter().map(|part| assertion(part, &style)).collect();
    let declare = |(index, value): (usize, &Value)| {
        format!("{} {} = {};", plain.type_name(&value.ty), old_name(index), plain.value(value))
    };
    let mut lines: Vec<_> = olds.borrow().iter().enumerate().map(declare).collect();
    let declaration = if results > 0 { format!("{} result = ", script.result_type) } else { String::new() };
    lines.push(format!("{declaration}{};", script.call));
    lines.extend(assertions);
    lines
}

fn is_atom(condition: &Condition) -> bool {
    matches!(condition, Condition::Test { .. } | Condition::Compare { .. })
}

/// The most telling assertion that means the same as the condition.
fn assertion(condition: &Condition, style: &Style) -> String {
    let pair = |name: &str, actual: &Value, expected: &Value| {
        format!("{name}({}, {});", style.value(expected), style.value(actual))
    };
    match condition {
        _ if !condition.prerequisites().is_empty() => format!("assertTrue({});", style.condition(condition)),
        Condition::Test { test: Test::Null(value), expected } => {
            format!("assert{}Null({});", if *expected { "" } else { "Not" }, style.value(value))
        }
        Condition::Test { test: Test::Holds(value), expected: false } => {
            format!("assertFalse({});", style.value(value))
        }
        Condition::Test { test: Test::Same(left, right), expected: true } => pair("assertSame", left, right),
        Condition::Test { test: Test::Equal(left, right), expected: true }
            if is_plain(&left.ty) && is_plain(&right.ty) =>
        {
            pair("assertEquals", left, right)
        }
        Condition::Compare { comparison: Comparison::Equal, left, right }
            if is_whole(&left.ty) && is_whole(&right.ty) =>
        {
            pair("assertEquals", left, right)
        }
        _ => format!("assertTrue({});", style.condition(condition)),
    }
}

/// Whether `assertEquals` takes it as an object in every version of JUnit, and compares it as `equals` does.
fn is_plain(ty: &Type) -> bool {
    matches!(ty, Type::Class { .. }) && ty.unboxed().is_none()
}

fn is_whole(ty: &Type) -> bool {
    matches!(ty, Type::Primitive(primitive) if (Primitive::Byte..=Primitive::Long).contains(primitive))
}

fn equivalence(member: &Member, expression: &Value, witness: &Witness) -> Vec<String> {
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
        let (expected, actual, ty) = match slot {
            0 => (&*script.twin[0], &*script.operands[0], None),
            _ if slot == result_slot => ("expected", "result", Some(&member.returns)),
            _ => (&*script.twin[slot], &*script.operands[slot], Some(&member.parameters[slot - 1].ty)),
        };
        lines.push(match ty.map(Type::erasure) {
            Some(ty) if matches!(ty, Type::Array(_)) || ty == Type::object() => {
                let objects = twin.type_name(&Type::class("java/util/Objects"));
                format!("assertTrue({objects}.deepEquals({expected}, {actual}));")
            }
            _ => format!("assertEquals({expected}, {actual});"),
        });
    }
    lines
}
