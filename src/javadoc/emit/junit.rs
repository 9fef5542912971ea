//! JUnit test classes, one for each class that has tests.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::PathBuf;

use askama::Template;

use super::imports::Imports;
use super::names::{ascii, comment, method_name, unique};
use super::suite::{Stamp, TestFile};
use crate::javadoc::java::{ClassName, Literal, Member, Symbols};
use crate::javadoc::laws::Law;
use crate::javadoc::oracle::{Statement, java_literal};
use crate::javadoc::search::{Case, LawOutcome, Outcome, Rule, Target, class_beside};

const ASSERTIONS: [&str; 8] = [
    "assertDoesNotThrow",
    "assertEquals",
    "assertFalse",
    "assertNotNull",
    "assertNull",
    "assertSame",
    "assertThrows",
    "assertTrue",
];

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

/// A test before it is spelled.
struct Entry<'a> {
    /// What it tests, as a comment says it.
    claim: Option<String>,
    /// Its name, unless another test has that.
    name: String,
    case: &'a Case,
    /// The finding that it fails with.
    failure: Option<String>,
}

impl<'a> Entry<'a> {
    fn new(member: &Member, statement: Option<&Statement>, case: &'a Case, failure: Option<String>) -> Self {
        Self {
            claim: statement.map(Statement::as_written),
            name: method_name(member, statement),
            case,
            failure,
        }
    }

    fn of_law(law: Law, target: &Target, case: &'a Case, failure: Option<String>) -> Self {
        let subject = target.views.iter().map(String::as_str).chain(target.method_name());
        let name = subject.chain([&*law.function.name]).collect::<Vec<_>>().join("_");
        Self { claim: Some(law.says().into()), name, case, failure }
    }
}

struct Method {
    comments: Vec<String>,
    annotations: Vec<String>,
    name: String,
    parameters: String,
    thrown: String,
    statements: Vec<String>,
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
}

pub fn files(outcome: &Outcome, symbols: &Symbols, options: &Options) -> Vec<TestFile> {
    let passing = outcome.tests.iter().map(|test| (test.member, Some(test.statement), &test.case, None));
    let failing = outcome.findings.iter().filter_map(|finding| {
        let failure = format!("{} {}: {}", finding.rule, finding.id(), finding.observed);
        Some((finding.member, finding.statement, finding.failing_test()?, Some(failure)))
    });
    let mut documented: Vec<_> = passing.chain(failing).collect();
    documented.sort_by_key(|(member, statement, ..)| (member.index, statement.map(|own| &own.place)));
    let mut by_class = BTreeMap::<_, Vec<_>>::new();
    for (member, statement, case, failure) in documented {
        by_class.entry(&member.class.name).or_default().push(Entry::new(member, statement, case, failure));
    }
    for laws in &outcome.laws {
        law_entries(laws).for_each(|entry| by_class.entry(&laws.class).or_default().push(entry));
    }
    by_class.into_iter().map(|(class, entries)| file(class, &entries, symbols, options)).collect()
}

fn law_entries(laws: &LawOutcome) -> impl Iterator<Item = Entry<'_>> {
    let passing = laws.tests.iter().map(|test| Entry::of_law(test.law, &test.target, &test.case, None));
    passing.chain(laws.violations.iter().filter_map(|own| {
        let failure = format!("{} {}: {}", Rule::BrokenLaw, own.id(), own.observed);
        Some(Entry::of_law(own.law, &own.target, own.failing_test()?, Some(failure)))
    }))
}

fn file(subject: &ClassName, entries: &[Entry], symbols: &Symbols, options: &Options) -> TestFile {
    let own = class_beside(subject, &format!("{}DocTest", subject.without_package().replace('.', "_")));

    // The first rendering only learns which classes are named.
    let mut used = Vec::new();
    render(subject, &own, entries, options, &mut |class| {
        used.push(class.clone());
        String::new()
    });
    let imports = Imports::new(&own, used, symbols);
    let class = render(subject, &own, entries, options, &mut |class| imports.spell(class));
    let text = ascii(&TestClass { imports: imports.declarations(), ..class }.to_string()) + "\n";
    TestFile {
        path: PathBuf::from(format!("{}.java", own.path())),
        text,
        tests: entries.len(),
        failing: entries.iter().filter(|entry| entry.failure.is_some()).count(),
    }
}

type Speller<'a> = &'a mut dyn FnMut(&ClassName) -> String;

fn render<'a>(
    subject: &ClassName,
    own: &'a ClassName,
    entries: &[Entry],
    options: &Options,
    spell: Speller,
) -> TestClass<'a> {
    let mut taken = HashSet::new();
    let methods: Vec<_> = entries.iter().map(|entry| method(entry, options, &mut taken, spell)).collect();
    let holder = match options.version {
        Version::Four => "org.junit.Assert",
        Version::Five => "org.junit.jupiter.api.Assertions",
    };
    let called: BTreeSet<_> =
        methods.iter().flat_map(|m| &m.statements).filter_map(|s| s.trim_start().split('(').next()).collect();
    let static_imports =
        ASSERTIONS.iter().filter(|name| called.contains(*name)).map(|name| format!("{holder}.{name}"));
    let mut named = |path| spell(&ClassName::new(path));
    let mut fields = Vec::new();
    if options.version == Version::Four && entries.iter().any(|entry| entry.case.uses_folder) {
        let (rule, folder) = (named("org/junit/Rule"), named("org/junit/rules/TemporaryFolder"));
        fields.push(format!("@{rule} public final {folder} temporaryFolder = new {folder}();"));
    }
    TestClass {
        stamp: Stamp::new(subject, options.models).to_string(),
        package: own.package(),
        static_imports: static_imports.collect(),
        imports: Vec::new(),
        subject: subject.without_package().into(),
        suppress_warnings: named("java/lang/SuppressWarnings"),
        access: if options.version == Version::Four { "public " } else { "" },
        name: own.simple(),
        fields,
        methods,
    }
}

fn method(entry: &Entry, options: &Options, taken: &mut HashSet<String>, spell: Speller) -> Method {
    let case = entry.case;
    let mut statements: Vec<_> = case.statements.iter().map(|code| code.spell(&mut *spell)).collect();
    let mut named = |path| spell(&ClassName::new(path));
    let mut comments: Vec<_> = entry.claim.iter().map(|claim| comment(claim)).collect();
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
            comments.push(comment(&format!("Fails with {reason}")));
        }
    }
    let mut parameters = String::new();
    if case.uses_folder {
        let path = named("java/nio/file/Path");
        match options.version {
            Version::Four => {
                statements.insert(0, format!("{path} folder = temporaryFolder.getRoot().toPath();"))
            }
            Version::Five => {
                parameters = format!("@{} {path} folder", named("org/junit/jupiter/api/io/TempDir"))
            }
        }
    }
    if let Some(call) = statements.last_mut().filter(|_| case.only_returns) {
        *call = match options.version {
            Version::Four => format!("{call} // must not throw"),
            Version::Five => format!("assertDoesNotThrow(() -> {{ {call} }});"),
        };
    }
    Method {
        comments,
        annotations,
        name: unique(&entry.name, taken),
        parameters,
        thrown: named(if case.throws_anything { "java/lang/Throwable" } else { "java/lang/Exception" }),
        statements,
    }
}
