//! JUnit test classes, one for each class that has tests.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use askama::Template;
use regex::Regex;

use super::entries::{Entry, by_class};
use super::imports::Imports;
use super::names::{ascii, comment};
use super::reading::{FAILS_WITH, FOLDER, MUST_RETURN, read};
use super::seal::{index, seal};
use super::suite::{Stamp, TestFile};
use crate::javadoc::java::{ASSERTIONS, ClassName, Literal, Symbols};
use crate::javadoc::oracle::java_literal;
use crate::javadoc::search::{Earlier, Goal, Outcome, class_beside};
use crate::system::text::decode;

/// A call, with the dot that may come before its name.
static BARE_CALL: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(\.?)([\w$]+)\s*\(").expect("the pattern is valid"));

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Version {
    Four,
    Five,
}

pub struct Options<'a> {
    pub version: Version,
    /// Whether the tests that fail today are skipped.
    pub disables_findings: bool,
    pub models: &'a [String],
}

struct Method {
    comments: Vec<String>,
    annotations: Vec<String>,
    name: String,
    parameters: String,
    thrown: String,
    statements: Vec<String>,
    seal: Goal,
}

#[derive(Template)]
#[template(path = "junit.java.txt", escape = "none")]
struct TestClass<'a> {
    stamp: String,
    package: String,
    static_imports: Vec<String>,
    imports: Vec<String>,
    subject: String,
    suppress_warnings: String,
    /// `public `, which JUnit 4 needs, or nothing.
    access: &'a str,
    name: &'a str,
    fields: Vec<String>,
    methods: Vec<Method>,
    index: Vec<String>,
}

/// The tests in the files that an earlier run wrote for these classes. A file that cannot be read has none.
pub fn earlier<'a>(
    folder: &Path,
    classes: impl Iterator<Item = &'a ClassName>,
    symbols: &Symbols,
) -> Earlier {
    let mut earlier = Earlier::default();
    for class in classes {
        let text = fs::read(folder.join(path(&test_class(class)))).map(decode).unwrap_or_default();
        if let Some(format) = Stamp::format_of::<TestFile>(&text, class) {
            read(&text, class, format > 1, symbols, &mut earlier);
        }
    }
    earlier
}

pub fn files(outcome: &Outcome, symbols: &Symbols, options: &Options) -> Vec<TestFile> {
    by_class(outcome).into_iter().map(|(class, entries)| file(class, &entries, symbols, options)).collect()
}

fn test_class(subject: &ClassName) -> ClassName {
    class_beside(subject, &format!("{}DocTest", subject.without_package().replace('.', "_")))
}

fn path(class: &ClassName) -> PathBuf {
    format!("{}.java", class.path()).into()
}

fn file(subject: &ClassName, entries: &[Entry], symbols: &Symbols, options: &Options) -> TestFile {
    let own = test_class(subject);

    // The first renderings only learn which classes are named.
    let named_in = |entries: &[&Entry]| {
        let mut used = Vec::new();
        render(subject, &own, entries, options, &mut |class| {
            used.push(class.clone());
            String::new()
        });
        used
    };
    let all: Vec<_> = entries.iter().collect();
    let kept: Vec<_> = entries.iter().filter(|entry| entry.is_kept).collect();
    let kept = if kept.is_empty() { Vec::new() } else { named_in(&kept) };
    let imports = Imports::new(&own, &kept, named_in(&all), symbols);
    let class = render(subject, &own, &all, options, &mut |class| imports.spell(class));
    let text = ascii(&TestClass { imports: imports.declarations(), ..class }.to_string()) + "\n";
    TestFile {
        path: path(&own),
        text,
        tests: entries.len(),
        failing: entries.iter().filter(|entry| entry.failure.is_some()).count(),
    }
}

type Speller<'a> = &'a mut dyn FnMut(&ClassName) -> String;

fn render<'a>(
    subject: &ClassName,
    own: &'a ClassName,
    entries: &[&Entry],
    options: &Options,
    spell: Speller,
) -> TestClass<'a> {
    let methods: Vec<_> = entries.iter().map(|entry| method(entry, options, spell)).collect();
    let holder = match options.version {
        Version::Four => "org.junit.Assert",
        Version::Five => "org.junit.jupiter.api.Assertions",
    };
    // A sample may assert in the middle of a line.
    let statements = methods.iter().flat_map(|own| &own.statements);
    let calls = statements.flat_map(|own| BARE_CALL.captures_iter(own)).filter(|call| call[1].is_empty());
    let called: BTreeSet<_> = calls.filter_map(|call| Some(call.get(2)?.as_str())).collect();
    let asserting = called.iter().filter(|name| ASSERTIONS.contains(name) || **name == "assertDoesNotThrow");
    let static_imports = asserting.map(|name| format!("{holder}.{name}"));
    let mut named = |path| spell(&ClassName::new(path));
    let mut fields = Vec::new();
    if options.version == Version::Four && entries.iter().any(|entry| entry.case.uses_folder) {
        let (rule, folder) = (named("org/junit/Rule"), named("org/junit/rules/TemporaryFolder"));
        fields.push(format!("@{rule} public final {folder} temporaryFolder = new {folder}();"));
    }
    TestClass {
        stamp: Stamp::new(subject, options.models).of::<TestFile>().to_string(),
        package: own.package(),
        static_imports: static_imports.collect(),
        imports: Vec::new(),
        subject: subject.without_package().into(),
        suppress_warnings: named("java/lang/SuppressWarnings"),
        access: if options.version == Version::Four { "public " } else { "" },
        name: own.simple(),
        fields,
        index: index(methods.iter().zip(entries).map(|(method, entry)| (method.seal, &entry.goals[..]))),
        methods,
    }
}

fn method(entry: &Entry, options: &Options, spell: Speller) -> Method {
    let case = entry.case;
    let mut statements: Vec<_> = case.statements.iter().map(|code| code.spell(&mut *spell)).collect();
    let mut named = |path| spell(&ClassName::new(path));
    let mut comments = entry.claims.clone();
    let seal = seal(&entry.name, &comments, &statements);
    let (test, disabled) = match options.version {
        Version::Four => ("org/junit/Test", "org/junit/Ignore"),
        Version::Five => ("org/junit/jupiter/api/Test", "org/junit/jupiter/api/Disabled"),
    };
    let mut annotations = vec![format!("@{}", named(test))];
    if let Some(reason) = &entry.failure {
        if options.disables_findings {
            annotations.push(format!(
                "@{}({})",
                named(disabled),
                java_literal(&Literal::String(reason.as_str().into()))
            ));
        } else {
            comments.push(comment(&format!("{FAILS_WITH}{reason}")));
        }
    }
    let mut parameters = String::new();
    if case.uses_folder {
        let path = named("java/nio/file/Path");
        match options.version {
            Version::Four => statements.insert(0, format!("{path}{FOLDER}")),
            Version::Five => {
                parameters = format!("@{} {path} folder", named("org/junit/jupiter/api/io/TempDir"))
            }
        }
    }
    if let Some(call) = statements.last_mut().filter(|_| case.only_returns) {
        let (before, after) = MUST_RETURN[usize::from(options.version == Version::Five)];
        *call = format!("{before}{call}{after}");
    }
    Method {
        comments,
        annotations,
        name: entry.name.clone(),
        parameters,
        thrown: named(if case.throws_anything { "java/lang/Throwable" } else { "java/lang/Exception" }),
        statements,
        seal,
    }
}
