//! Finds a place for the tests that only say that a result is not null.

use super::candidate::Test;
use crate::javadoc::laws::Law;
use crate::javadoc::search::case::Case;
use crate::javadoc::search::code::Code;

/// Keeps a method far below the JVM's limit on size.
const CALLS_LIMIT: usize = 200;
const INDENT: &str = "    ";

/// Several null checks as one test, with the tests that it stands for.
pub struct Gathering<'a> {
    pub whole: Test<'a>,
    pub parts: Vec<Test<'a>>,
}

/// Takes them out of one class's tests. Each rides on a test that makes its call to set up, or else joins the others.
/// So do those among the new tests of its `laws`.
pub fn gather<'a>(tests: &mut Vec<Test<'a>>, laws: &[(Law<'static>, &Case)]) -> Vec<Gathering<'a>> {
    let mut laws: Vec<_> = laws.iter().filter(|(_, case)| case.only_checks_null()).copied().collect();
    let (mut checks, mut others): (Vec<_>, Vec<_>) = tests.drain(..).partition(Test::is_null_check);
    checks.retain(|check| !others.iter_mut().any(|other| ride(check, other)));
    *tests = others;
    let mut gatherings = Vec::new();
    for parts in checks.chunks(CALLS_LIMIT) {
        match (parts, &std::mem::take(&mut laws)[..]) {
            ([only], []) => tests.push(only.clone()),
            (_, laws) => gatherings.push(Gathering { whole: joined(parts, laws), parts: parts.to_vec() }),
        }
    }
    gatherings
}

fn ride<'a>(check: &Test<'a>, host: &mut Test<'a>) -> bool {
    let is_plain = check.case.statements.len() == 1 && check.checks.iter().all(|own| own.is_null_check());
    let made = host.case.statements.iter().enumerate().find_map(|(index, statement)| {
        let (_, name, initializer) = declaration(statement)?;
        (is_plain && initializer == check.case.call.0).then(|| (name.to_owned(), index))
    });
    let Some((name, index)) = made.filter(|made| made.1 + 1 < host.case.statements.len()) else {
        return false;
    };
    host.case.assert_not_null(&name, index + 1);
    host.checks.extend(check.checks.iter().cloned());
    true
}

fn joined<'a>(parts: &[Test<'a>], laws: &[(Law<'static>, &Case)]) -> Test<'a> {
    let cases = || parts.iter().map(|part| &part.case).chain(laws.iter().map(|own| own.1));
    let case = Case {
        statements: cases().flat_map(self_contained).collect(),
        call: Code(String::new()),
        only_returns: false,
        uses_folder: cases().any(|case| case.uses_folder),
        throws_anything: cases().any(|case| case.throws_anything),
    };
    let checks = parts.iter().flat_map(|part| part.checks.iter().cloned()).collect();
    let laws = laws.iter().map(|own| own.0).collect();
    Test { checks, laws, case, features: Vec::new(), is_extra: false, marks: Vec::new() }
}

/// One statement if only the receiver is set up, or else a block, so that no two calls share an object or a name.
fn self_contained(case: &Case) -> Vec<Code> {
    let inlined = |setup: &Code, assertion: &Code| {
        let (ty, name, initializer) = declaration(setup)?;
        let rest = assertion.0.strip_prefix("assertNotNull(")?.strip_prefix(name)?.strip_prefix('.')?;
        // Anything else might have another type in place, or not be a primary expression.
        let (class, arguments) = ty.split_once('<').unwrap_or((ty, ""));
        let is_plain = initializer.trim_start_matches("new ").starts_with(class)
            && (arguments.is_empty() || rest.matches('(').count() == 1 && rest.ends_with("());"));
        let arguments = Code(rest.into()).brief();
        let is_used_again = arguments.split(|c: char| !c.is_alphanumeric()).any(|word| word == name);
        (is_plain && !is_used_again).then(|| Code(format!("assertNotNull({initializer}.{rest}")))
    };
    match &case.statements[..] {
        [only] => vec![only.clone()],
        [setup, assertion] if inlined(setup, assertion).is_some() => {
            Vec::from_iter(inlined(setup, assertion))
        }
        all => {
            let inner = all.iter().map(|statement| format!("{INDENT}{statement}"));
            std::iter::once("{".into()).chain(inner).chain(["}".into()]).map(Code).collect()
        }
    }
}

/// The type, the name and the initializer of a variable of a class.
fn declaration(statement: &Code) -> Option<(&str, &str, &str)> {
    let (left, initializer) = statement.0.strip_suffix(';')?.split_once(" = ")?;
    let (ty, name) = left.rsplit_once(' ')?;
    (ty.starts_with('«') && !left.contains(['(', '"'])).then_some((ty, name, initializer))
}
