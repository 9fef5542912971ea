//! Factories among a project's tests, with their resources and libraries. Needs `mvn` and Maven Central.

pub mod common;

use std::fs;
use std::sync::{Mutex, MutexGuard, PoisonError};

use common::{Run, Sandpit};
use serde_json::Value;

const SHOP: &str = "tests/fixtures/factories";
const SAMPLES: &str = "src/test/java/shop/Samples.java";
const LICENCES: &str = "src/test/java/shop/support/Licences.java";
const ASKING: &str = "for the test classpath";

/// A factory that needs no library. Its list's name is null, which the interface forbids.
const FAKES: &str = "package shop;
public class Samples {
    public static Till till() throws Exception {
        Drawer drawer = new Drawer() { boolean isOpen() { return true; } };
        return new Till(shop.support.Licences.valid(), prices(), drawer);
    }
    public static PriceList prices() {
        return new PriceList() {
            public String name() { return null; }
            public long cents(String item) { return 250L; }
        };
    }
}";

/// On a new machine, the tests would download the same files at once.
fn wait_for_maven() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn without_a_build() -> Sandpit {
    let project = Sandpit::of(SHOP);
    for file in ["pom.xml", "build.gradle", "settings.gradle"] {
        fs::remove_file(project.path(file)).unwrap();
    }
    project.write(SAMPLES, FAKES);
    project
}

fn add_broken_tests(project: &Sandpit) {
    project.write("src/test/java/shop/TornTest.java", "package shop; class TornTest { void (");
    project.write("src/test/java/shop/OldTest.java", "package shop; class OldTest { Gone gone; }");
}

fn move_files(project: &Sandpit, from: &str, to: &str) {
    for file in project.files(from) {
        project.write(&file.replacen(from, to, 1), &project.read(&file));
        fs::remove_file(project.path(&file)).unwrap();
    }
}

/// Checks that these members have the only findings, each on the factory's till. Gives standard error.
#[track_caller]
fn assert_finds(project: &Sandpit, arguments: &[&str], members: &[&str]) -> String {
    let run = project.docoracle(&[&["check", "--format", "jsonl"], arguments].concat()).exits(1);
    let records = run.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let findings: Vec<_> = records.filter(|record| record["record"] == "finding").collect();
    let mut found: Vec<_> = findings.iter().map(|finding| finding["member"].as_str().unwrap()).collect();
    found.sort();
    assert_eq!(found, members, "{}", run.stdout);
    for finding in &findings {
        assert_eq!(finding["level"], "error");
        assert!(finding["reproducer"].as_str().unwrap().contains("Samples.till()"), "{finding}");
    }
    assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    run.stderr
}

/// The build is asked once, and yet each run has the factory of the moment.
fn follows_edits(project: &Sandpit) {
    add_broken_tests(project);
    assert!(assert_finds(project, &[], &["total"]).contains(ASKING));
    project.replace(SAMPLES, "250L", "-250L");
    assert!(!assert_finds(project, &[], &["priceOfTea", "total"]).contains(ASKING));
}

#[test]
fn mockito_5_works_under_maven_and_the_written_tests_call_the_factory() {
    let (project, _turn) = (Sandpit::of(SHOP), wait_for_maven());
    let writing = ["junit", "--out", "src/test/java", "--junit", "4"];
    let written = project.docoracle(&writing).exits(0);
    assert!(!written.stderr.contains("warning"), "{}", written.stderr);
    let tests = project.read("src/test/java/shop/TillDocTest.java");
    assert!(tests.contains("Samples.till()") && tests.contains("priceOfTea()"), "{tests}");
    let mut generated = project.files("src/test");
    generated.retain(|file| file.ends_with("DocTest.java"));
    assert_eq!(generated, ["src/test/java/shop/TillDocTest.java"], "a mock or a helper got tests");
    let report = project.maven(&[]).exits(1).stdout;
    assert!(report.contains("Failures: 1, Errors: 0") && report.contains("total_"), "{report}");
    project.docoracle(&[&writing[..], &["--check"]].concat()).exits(0);

    // Maven's test classes are now stale, and the written tests no longer compile.
    project.replace(SAMPLES, "250L", "-250L");
    project.replace("src/main/java/shop/Till.java", "priceOfTea", "teaPrice");
    assert_finds(&project, &[], &["teaPrice", "total"]);
}

#[test]
fn mockito_4_works_under_maven_beside_broken_tests() {
    let (project, _turn) = (Sandpit::of(SHOP), wait_for_maven());
    project.replace("pom.xml", "5.18.0", "4.11.0");
    assert!(!project.docoracle(&["compile"]).exits(0).stderr.contains(ASKING));
    follows_edits(&project);
}

#[test]
fn a_mock_of_the_class_under_test_does_not_keep_out_its_real_objects() {
    let (project, _turn) = (Sandpit::of(SHOP), wait_for_maven());
    let counter = "package shop; public class Counter { /** @return the next, always positive */ public int next() \
                   { return -1; } }";
    project.write("src/main/java/shop/Counter.java", counter);
    let factory = "class Samples { public static Counter counter() { return mock(Counter.class); }";
    project.replace(SAMPLES, "class Samples {", factory);
    let report = project.docoracle(&["check", "--class", "shop.Counter"]).exits(1).stdout;
    assert!(report.contains("new Counter()") && !report.contains("Samples"), "{report}");
}

#[test]
#[ignore = "needs `gradle` on PATH"]
fn mockito_works_under_gradle_beside_broken_tests() {
    let project = Sandpit::of(SHOP);
    fs::remove_file(project.path("pom.xml")).unwrap();
    follows_edits(&project);
}

#[test]
fn a_factory_may_use_the_test_jar_of_another_module() {
    let (project, _turn) = (Sandpit::of(SHOP), wait_for_maven());
    let pom = project.read("pom.xml");
    move_files(&project, "src/test/java/shop/support", "kit/src/test/java/shop/support");
    move_files(&project, "src/test/resources", "kit/src/test/resources");
    move_files(&project, "src", "till/src");
    project.write("kit/pom.xml", &pom.replace(">factories<", ">kit<"));
    let kit = "<dependencies><dependency><groupId>test.docoracle</groupId><artifactId>kit</artifactId>\
               <version>1-SNAPSHOT</version><type>test-jar</type><scope>test</scope></dependency>";
    project.write("till/pom.xml", &pom.replace(">factories<", ">till<").replace("<dependencies>", kit));
    let modules = "<packaging>pom</packaging><modules><module>kit</module><module>till</module></modules>";
    project.replace("pom.xml", "<properties>", &format!("{modules}<properties>"));
    assert_finds(&project, &["till"], &["total"]);
}

#[test]
fn the_builds_classes_stand_in_for_what_javac_alone_cannot_compile_while_they_are_fresh() {
    let (project, _turn) = (Sandpit::of(SHOP), wait_for_maven());
    let lombok = "<dependencies><dependency><groupId>org.projectlombok</groupId><artifactId>lombok</artifactId>\
                  <version>1.18.42</version><scope>test</scope></dependency>";
    project.replace("pom.xml", "<dependencies>", lombok);
    project.replace("pom.xml", "<properties>", "<properties><maven.compiler.proc>full</maven.compiler.proc>");
    project.replace(
        SAMPLES,
        "public static Till till() throws Exception",
        "@lombok.SneakyThrows public static Till till()",
    );
    let refusal = || project.docoracle(&["check"]).exits(2).stderr;
    assert!(refusal().contains("build the test classes first"));
    project.maven(&[]).exits(0);
    assert_finds(&project, &[], &["total"]);
    project.replace(SAMPLES, "250L", "-250L");
    assert!(refusal().contains("build the test classes first"));
}

#[test]
fn with_no_build_the_tests_are_found_by_their_folders_name() {
    let project = without_a_build();
    add_broken_tests(&project);
    assert_finds(&project, &["src/main/java"], &["total"]);
    assert_finds(&project, &[".", "--class", "shop.Till"], &["total"]);

    move_files(&project, "src/test/java", "test");
    move_files(&project, "src/test/resources", "test");
    move_files(&project, "src/main/java", "src");
    assert_finds(&project, &["src"], &["total"]);
}

#[test]
fn the_source_of_a_factory_wins_over_its_old_class_on_the_classpath() {
    let project = without_a_build();
    let sources = project.files("src").into_iter().filter(|file| file.ends_with(".java"));
    Run::of(project.command("javac").args(["-d", "classes"]).args(sources)).exits(0);
    project.replace(SAMPLES, "250L", "-250L");
    assert_finds(&project, &["src/main/java", "--classpath", "classes"], &["priceOfTea", "total"]);
}

#[test]
fn a_change_to_what_a_factory_uses_touches_every_class() {
    let project = without_a_build();
    add_broken_tests(&project);
    let who = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
    for arguments in [&["init"][..], &["add", "."], &["commit", "--message", "Start"]] {
        Run::of(project.command("git").args(who).args(arguments)).exits(0);
    }
    project.replace("src/test/java/shop/OldTest.java", "gone", "lost");
    project.docoracle(&["check", ".", "--since", "HEAD"]).exits(0);
    project.replace(LICENCES, "strip()", "trim()");
    let said = assert_finds(&project, &[".", "--since", "HEAD"], &["total"]);
    assert!(said.contains(&format!("every class, since {LICENCES} has changed")), "{said}");
}

#[test]
fn a_factory_that_cannot_be_had_is_an_error_that_names_the_cause() {
    let project = without_a_build();
    let assert_refused = |parts: &[&str]| {
        let said = project.docoracle(&["check", "src/main/java"]).exits(2).stderr;
        assert!(parts.iter().all(|part| said.contains(part)), "{said}");
    };
    project.replace(LICENCES, ".strip()", ".tidy()");
    assert_refused(&["cannot compile the `factories`", &format!("{LICENCES}:12"), "tidy"]);
    project.replace(LICENCES, ".tidy();", ".strip()");
    assert_refused(&[&format!("{LICENCES}:12"), "';' expected"]);
    project.replace(LICENCES, ".strip()", ".strip();");
    project.write(SAMPLES, &Sandpit::of(SHOP).read(SAMPLES));
    assert_refused(&["package org.mockito does not exist", "--classpath"]);
    project.write(SAMPLES, "package shop;\npublic clas Samples {");
    assert_refused(&[&format!("{SAMPLES}:2")]);
    for name in ["shop.Sample", "Samples", "", "shop..$"] {
        project.write("docoracle.toml", &format!("search.factories = ['{name}']"));
        assert_refused(&[&format!("cannot find the class {name} of `factories`"), "in src/test/java"]);
    }
}

#[test]
fn a_nested_factory_is_found_and_one_that_offers_nothing_gets_a_warning() {
    let project = without_a_build();
    project.replace(
        SAMPLES,
        "class Samples {",
        "class Samples { public static class Shy { static int one = 1; }",
    );
    project.write("docoracle.toml", "search.factories = ['shop.Samples', 'shop.Samples.Shy']");
    let said = project.docoracle(&["check", "src/main/java"]).exits(1).stderr;
    assert!(
        said.contains("shop.Samples.Shy, of `factories` in the settings, has no public static"),
        "{said}"
    );
}
