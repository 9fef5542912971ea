//! Reads the tests of a generated file back. It is the inverse of the template, and passes over anything else.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::seal::{self, seal};
use crate::javadoc::java::{ClassName, Symbols};
use crate::javadoc::search::{Case, Code, Earlier, Written, test_package, unescaped};

pub const FAILS_WITH: &str = "Fails with ";
/// What stands around a call that only has to return, in JUnit 4 and in JUnit 5.
pub const MUST_RETURN: [(&str, &str); 2] =
    [("", " // must not throw"), ("assertDoesNotThrow(() -> { ", " });")];
/// How JUnit 4 gives a test its folder, after the type.
pub const FOLDER: &str = " folder = temporaryFolder.getRoot().toPath();";

static METHOD: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?m)^((?:    //.*\n)*)((?:    @.*\n)+)    (?:public )?void (\S+)\((.*)\) throws (\S+) \{\n((?:        .*\n)+)    \}$";
    Regex::new(pattern).expect("the pattern is valid")
});

/// The text has `\n` for each line end. Format 1 has no seals, so its tests are taken as they are.
pub fn read(text: &str, class: &ClassName, has_seals: bool, symbols: &Symbols, earlier: &mut Earlier) {
    let mut index = seal::read_index(text);
    let imports: HashMap<_, _> = text
        .lines()
        .filter_map(|line| line.strip_prefix("import ")?.strip_suffix(';'))
        .filter(|name| !name.starts_with("static "))
        .map(|name| ClassName::new(&unescaped(name).replace('.', "/")))
        .map(|name| (name.simple().to_owned(), name))
        .collect();
    let package = test_package(class).replace('.', "/");
    let meaning = |simple: &str| {
        let in_scope = [&*package, "java/lang"].map(|package| ClassName::top_level(package, simple));
        let is_class =
            |name: &ClassName| simple.starts_with(char::is_uppercase) && symbols.class(name).is_some();
        imports.get(simple).cloned().or_else(|| in_scope.into_iter().find(is_class))
    };
    for (mut test, statements) in METHOD.captures_iter(text).filter_map(|found| method(&found, class)) {
        if has_seals {
            let Some(goals) = index.remove(&seal(&test.name, &test.claims, &statements)) else { continue };
            test.goals = goals;
        }
        test.case.statements = statements.iter().map(|statement| Code::read(statement, &meaning)).collect();
        test.name = unescaped(&test.name);
        earlier.tests.push(test);
    }
    earlier.lost.extend(index.into_values().flatten());
}

/// The test, and its statements as they are spelled, less what belongs to a version of JUnit.
fn method(found: &Captures, class: &ClassName) -> Option<(Written, Vec<String>)> {
    let (whole, [comments, annotations, name, parameters, thrown, body]) = found.extract();
    let mut claims: Vec<_> = comments.lines().map(|line| line.get("    // ".len()..).unwrap_or("")).collect();
    let failure = match annotations.split_once('(') {
        // A string literal of ours is one of JSON's too.
        Some((_, reason)) => Some(serde_json::from_str(reason.strip_suffix(")\n")?).ok()?),
        None => {
            claims.pop_if(|last| last.starts_with(FAILS_WITH)).map(|last| last[FAILS_WITH.len()..].into())
        }
    };
    let mut statements: Vec<_> = body.lines().map(|line| &line[8..]).collect();
    let opens_folder = statements.first()?.ends_with(FOLDER);
    statements.drain(..usize::from(opens_folder));
    let last = statements.last_mut()?;
    let call = MUST_RETURN.iter().find_map(|(before, after)| last.strip_prefix(before)?.strip_suffix(after));
    *last = call.unwrap_or(last);
    let case = Case {
        statements: Vec::new(),
        call: Code::default(),
        only_returns: call.is_some(),
        uses_folder: opens_folder || !parameters.is_empty(),
        throws_anything: thrown.ends_with("Throwable"),
    };
    let claims = claims.into_iter().map(Into::into).collect();
    let test = Written { class: class.clone(), name: name.into(), claims, failure, case, goals: Vec::new() };
    whole.is_ascii().then(|| (test, statements.into_iter().map(Into::into).collect()))
}
