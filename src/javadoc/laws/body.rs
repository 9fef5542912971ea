//! A law's body as lines of a test that needs only JUnit.

use std::collections::BTreeMap;

use super::book::Law;
use crate::javadoc::java::ClassName;
use crate::javadoc::java::listing::{Function, Piece};

/// A local class, so that a reproducer is still nothing but statements.
const HELPERS: &str = "LawHelpers";
/// Its condition holds for the values of a test, or there would be no test.
const ASSUME: &str = "assume";
const INDENT: &str = "    ";

impl Law<'_> {
    /// The lines that follow the declarations of its variables, up to the statement that is on `last_line` if given.
    /// `types` has the text for each type variable, and `class` gives that of a class.
    pub fn lines(
        self,
        types: &BTreeMap<String, String>,
        last_line: Option<usize>,
        class: &dyn Fn(&ClassName) -> String,
    ) -> Vec<String> {
        let mut printer = Printer { law: self, class, called: Vec::new() };
        let mut lines = Vec::new();
        for statement in &self.function.statements {
            lines.extend(unindented(&printer.text(&statement.pieces, Some(types)), 2));
            if last_line.is_some_and(|line| line <= statement.last_line) {
                break;
            }
        }
        let mut helpers = Vec::new();
        let mut printed = 0;
        while let Some(helper) = printer.called.get(printed).copied() {
            let text = printer.text(&helper.declaration, None);
            helpers.extend(unindented(&text, 1).map(|line| format!("{INDENT}{line}")));
            printed += 1;
        }
        if helpers.is_empty() {
            return lines;
        }
        [vec![format!("class {HELPERS} {{")], helpers, vec!["}".into()], lines].concat()
    }
}

/// From 1, in the function's file.
pub fn assumption_lines(function: &Function) -> Vec<usize> {
    let pieces = function.statements.iter().flat_map(|statement| &statement.pieces);
    let lines = |piece: &Piece| match piece {
        Piece::Command { callee, lines, .. } if callee == ASSUME => Some(lines.clone()),
        _ => None,
    };
    pieces.filter_map(lines).flatten().collect()
}

struct Printer<'a> {
    law: Law<'a>,
    class: &'a dyn Fn(&ClassName) -> String,
    called: Vec<&'a Function>,
}

impl Printer<'_> {
    /// A helper, which has no `types`, keeps its type variables, and calls its neighbours directly.
    fn text(&mut self, pieces: &[Piece], types: Option<&BTreeMap<String, String>>) -> String {
        let piece = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Class(class) => (self.class)(class),
            Piece::TypeVariable(name) => types.and_then(|types| types.get(name)).unwrap_or(name).clone(),
            Piece::Callee(name) if self.calls_helper(name) && types.is_some() => {
                format!("new {HELPERS}().{name}")
            }
            Piece::Callee(name) => name.clone(),
            Piece::Command { callee, .. } if callee == ASSUME => String::new(),
            Piece::Command { pieces, .. } => self.text(pieces, types),
        };
        pieces.iter().map(piece).collect()
    }

    fn calls_helper(&mut self, name: &str) -> bool {
        let mut functions = self.law.family.functions.iter().chain(&self.law.book.helpers);
        let Some(helper) = functions.find(|function| function.name == name) else { return false };
        if self.called.iter().all(|known| known.name != name) {
            self.called.push(helper);
        }
        true
    }
}

/// The text's first line has lost its indentation already.
fn unindented(text: &str, levels: usize) -> impl Iterator<Item = String> {
    let margin = INDENT.repeat(levels);
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    lines.map(move |line| line.strip_prefix(&margin).unwrap_or(line).trim_end().to_owned())
}

#[cfg(test)]
mod tests {
    use super::super::book::{Book, book};
    use super::*;

    const FAMILY: &str = r#"package p;

import java.util.List;
import java.util.Map;

@Contract(of = List.class)
final class SampleLaws {
    @Law(says = "It holds.")
    static <E> void holds(List<E> list, int index) {
        assume(index < list.size());
        for (E element : list) {
            // The E in a "string E" or a comment is none.
            assume(element != null);
            assertEquals("E List", String.valueOf(element));
        }
        Map.Entry<E, Integer> entry = first(list);
        list.forEach(Object::toString);
    }

    private static <E> Map.Entry<E, Integer> first(List<E> list) {
        return second(list);
    }
}
"#;
    const SHARED: &str =
        "final class Helpers {\n    static <T> T second(Object any) {\n        return null;\n    }\n}";

    fn printed(last_line: Option<usize>) -> String {
        let book = Book::new(&[("SampleLaws.java", FAMILY), ("Helpers.java", SHARED)]).unwrap();
        let types = BTreeMap::from([("E".into(), "Long".into())]);
        book.laws().next().unwrap().lines(&types, last_line, &ClassName::qualified).join("\n")
    }

    const LOOP: &str =
        "for (Long element : list) {\n    assertEquals(\"E List\", java.lang.String.valueOf(element));\n}";

    #[test]
    fn a_body_ends_with_the_statement_that_failed_and_has_no_assumptions() {
        assert_eq!(printed(Some(14)), LOOP);
    }

    #[test]
    fn a_body_carries_the_helpers_that_it_reaches() {
        let helpers = "class LawHelpers {
    <E> java.util.Map.Entry<E, java.lang.Integer> first(java.util.List<E> list) {
        return second(list);
    }
    <T> T second(java.lang.Object any) {
        return null;
    }
}";
        let rest = "java.util.Map.Entry<Long, java.lang.Integer> entry = new LawHelpers().first(list);
list.forEach(java.lang.Object::toString);";
        assert_eq!(printed(None), format!("{helpers}\n{LOOP}\n{rest}"));
    }

    #[test]
    fn the_lines_of_assumptions_are_known_at_any_depth() {
        let book = Book::new(&[("SampleLaws.java", FAMILY)]).unwrap();
        assert_eq!(assumption_lines(book.laws().next().unwrap().function), [10, 13]);
    }

    #[test]
    fn no_built_in_law_needs_more_than_the_jdk_and_junit() {
        for law in book().laws() {
            let text = law.lines(&BTreeMap::new(), None, &ClassName::qualified).join("\n");
            assert!(!text.contains("assume(") && !text.contains("docoracle"), "{}:\n{text}", law.name());
        }
    }
}
