//! A property in plain Java, with its helpers, as the members of a class of its own.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::state::{Flaw, Program, Source};
use super::statements::parts;
use crate::javadoc::java::{ClassName, Snippet, parser};

const OPENING: &str = "class X{\n";
const LONGEST: usize = 12_000;
const INDENT: &str = "    ";
/// What a property calls to pass over values. Whoever runs it supplies the method.
pub const ASSUME: &str = "assume";

#[derive(Clone, Debug, PartialEq)]
pub struct Routine {
    pub name: String,
    /// `<T> `, or nothing.
    pub generics: Snippet,
    /// With their brackets, on one line.
    pub parameters: Snippet,
    pub variables: Vec<String>,
    /// The property and then its helpers, as instance methods. No line is blank.
    pub lines: Vec<Snippet>,
    pub assumes: bool,
}

impl Routine {
    pub fn on_one_line(&self, class: &dyn Fn(&ClassName) -> String) -> String {
        self.lines.iter().map(|line| line.spell(class).trim().to_owned()).collect::<Vec<_>>().join(" ")
    }
}

impl Program<'_> {
    /// The text is methods, perhaps after imports. The error is for their author.
    pub fn routine(mut self, code: &str) -> Result<Routine, String> {
        if code.len() > LONGEST {
            return Err(format!("it is longer than {LONGEST} characters"));
        } else if code.contains(|own: char| own.is_control() && !"\n\t".contains(own)) {
            return Err("it has a control character; write an escape".into());
        } else if !Snippet::can_hold(code) {
            return Err("it has a `«`, a `»`, or a Unicode escape of a quote or a line end".into());
        }
        let (imports, rest): (Vec<_>, Vec<_>) = code.lines().partition(|line| line.starts_with("import "));
        for name in imports.iter().map(|line| line["import ".len()..].trim().trim_end_matches(';')) {
            // A test library's import is out of habit. One that is needed shows as a name that is missing.
            _ = self.import(name);
        }
        let text = [OPENING, &rest.join("\n"), "\n}"].concat();
        let tree = parser::parse(&text).filter(|tree| !tree.root_node().has_error());
        let body =
            tree.as_ref().and_then(|tree| tree.root_node().named_child(0)?.child_by_field_name("body"));
        let body = body.filter(|body| body.end_byte() == text.len()).ok_or(NOT_JAVA)?;
        let mut methods = parts(body);
        if methods
            .iter()
            .any(|own| own.kind() != "method_declaration" || own.child_by_field_name("body").is_none())
        {
            return Err("write only methods, with no class around them and no field".into());
        }
        let field =
            |method: Node, name| method.child_by_field_name(name).map_or("", |own| &text[own.byte_range()]);
        methods.retain(|own| field(*own, "name") != ASSUME);
        let first = methods.iter().position(|own| field(*own, "type") == "void");
        methods[..=first.ok_or("it has no void method")?].rotate_right(1);

        let mut source = Source { text: &text, names: BTreeSet::from([ASSUME]), uses_variables: false };
        source.note_names(body, 0).map_err(complaint)?;
        let mut lines = Vec::new();
        for (index, method) in methods.iter().enumerate() {
            lines.extend(self.method(*method, index == 0, &mut source).map_err(complaint)?);
        }
        let is_named =
            |name: &str| self.calls.iter().any(|own| own == name) || text.contains(&format!("::{name}"));
        if let Some(idle) = methods[1..].iter().map(|own| field(*own, "name")).find(|name| !is_named(name)) {
            return Err(format!("nothing calls `{idle}`; give each property a block of its own"));
        }
        let assumes = is_named(ASSUME);
        let (generics, parameters) = self.heading(methods[0], &mut source).map_err(complaint)?;
        let declared = methods[0].child_by_field_name("parameters").map(parts).unwrap_or_default();
        let variable = |own: Node| match own.kind() {
            "formal_parameter" => Ok(field(own, "name").to_owned()),
            _ => Err("write an array in the place of `...`"),
        };
        Ok(Routine {
            name: field(methods[0], "name").into(),
            generics: Snippet::marked(&generics),
            parameters: Snippet::marked(&parameters),
            variables: declared.into_iter().map(variable).collect::<Result<_, _>>()?,
            lines,
            assumes,
        })
    }

    /// Its type parameters and its parameters.
    fn heading(&mut self, method: Node, source: &mut Source) -> Result<(String, String), Flaw> {
        let generics = self.part(method, "type_parameters", source)?;
        let space = if generics.is_empty() { "" } else { " " };
        Ok((generics + space, self.part(method, "parameters", source)?))
    }

    fn part(&mut self, method: Node, field: &str, source: &mut Source) -> Result<String, Flaw> {
        let mut text = String::new();
        method.child_by_field_name(field).map_or(Ok(()), |own| self.write(own, source, &mut text))?;
        Ok(text.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    /// Without its modifiers: before Java 16, a local class can have no static method.
    fn method(&mut self, method: Node, is_first: bool, source: &mut Source) -> Result<Vec<Snippet>, Flaw> {
        let (generics, parameters) = self.heading(method, source)?;
        let returns = self.part(method, "type", source)?;
        let mut text = format!("{generics}{returns} {}{parameters} ", self.part(method, "name", source)?);
        let clause = parts(method).into_iter().find(|own| own.kind() == "throws");
        if is_first {
            text += &format!("throws {} ", Snippet::class(&ClassName::new("java/lang/Exception")));
        } else if let Some(clause) = clause {
            self.write(clause, source, &mut text)?;
            text.push(' ');
        }
        self.write(method.child_by_field_name("body").ok_or(Flaw::NotJava)?, source, &mut text)?;
        let margin = " ".repeat(method.start_position().column);
        let text = text.replace('\t', INDENT);
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        Ok(lines.map(|line| Snippet::marked(line.strip_prefix(&margin).unwrap_or(line).trim_end())).collect())
    }
}

const NOT_JAVA: &str = "it is not a Java method, or has a text block";

fn complaint(flaw: Flaw) -> String {
    match flaw {
        Flaw::NotJava => NOT_JAVA.into(),
        Flaw::Undeclared(name) => {
            format!("`{name}` is not declared, and is no class or method that is known here")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::javadoc::java::Symbols;

    fn read(code: &str) -> Result<Routine, String> {
        let symbols = Symbols::of_sources(&[("a/Cents.java", "package a; public class Cents {}")]);
        let class = symbols.class(&ClassName::new("a/Cents")).unwrap();
        Program::new(&symbols, &class, false).routine(code)
    }

    #[test]
    fn the_property_comes_first_with_its_classes_resolved_and_no_comment() {
        let routine = read(
            "import static org.junit.Assert.*;
  private static <T> T first(List<T> all) { return all.get(0); }
  /** Text. */ @Test
  public static <E> void holds(List<E> all,
        Cents cents) {
    assume(!all.isEmpty()); // There is a first.

    assertNotNull(first(all));
  }",
        )
        .unwrap();
        assert_eq!(
            routine.on_one_line(&ClassName::qualified),
            "<E> void holds(java.util.List<E> all, a.Cents cents) throws java.lang.Exception { \
             assume(!all.isEmpty()); assertNotNull(first(all)); } \
             <T> T first(java.util.List<T> all) { return all.get(0); }"
        );
        assert_eq!((routine.variables, routine.assumes), (vec!["all".into(), "cents".into()], true));
    }

    #[test]
    fn a_qualified_class_may_come_before_type_arguments() {
        assert!(read("void a() { java.util.Collections.<Cents>emptyList(); }").is_ok());
    }

    #[test]
    fn what_is_not_one_property_is_refused_with_the_reason() {
        for (code, reason) in [
            ("The sum is right.", "not a Java method"),
            ("void a() {} } class Y { void b() {}", "not a Java method"),
            ("class A { void a() {} }", "only methods"),
            ("static { } void a() {}", "only methods"),
            ("native void a();", "only methods"),
            ("int a() { return 1; }", "no void method"),
            ("void a() {} void b() {}", "nothing calls `b`"),
            ("void a() { Missing.b(); }", "`Missing` is not declared"),
            ("void a() { \"\u{1b}[2J\".length(); }", "control character"),
            ("void a(int... all) {}", "an array"),
            (r#"void a() { "\u0022.length(); }"#, "Unicode escape"),
        ] {
            let error = read(code).unwrap_err();
            assert!(error.contains(reason), "{code}: {error}");
        }
    }
}
