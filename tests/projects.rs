//! The Java commands on Maven and Gradle projects. Needs `mvn` and Maven Central.

pub mod common;

use std::fs;
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};

use common::{Run, Sandpit};

const DOCORACLE: &str = env!("CARGO_BIN_EXE_docoracle");
const SHOP: &str = "tests/fixtures/projects/shop";
const NAMES: &str = "core/code/shop/core/Names.java";
const ASKING: &str = "outside the sandbox";

/// On a new machine, the tests would download the same files at once.
fn wait_for_maven() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn replace(project: &Sandpit, file: &str, old: &str, new: &str) {
    assert!(project.read(file).contains(old), "{file} lacks {old}");
    project.write(file, &project.read(file).replace(old, new));
}

/// `Names.tidy(null)` then gives null, and so does the other module's `Receipt.line(null)`.
fn break_the_shop(project: &Sandpit) {
    replace(project, NAMES, "trimToEmpty", "trim");
}

fn gradle_shop() -> Sandpit {
    let project = Sandpit::of(SHOP);
    for pom in ["pom.xml", "core/pom.xml", "till/pom.xml"] {
        fs::remove_file(project.path(pom)).unwrap();
    }
    project
}

/// The build is asked once, and yet each run is on the sources of the moment.
fn goes_from_green_to_red(project: &Sandpit) {
    let before = project.files("");
    let first = project.docoracle(&["check"]).exits(0);
    assert!(first.stderr.contains(ASKING) && first.stdout.contains("exercised 4 of 4"), "{}", first.stdout);
    let mut after = project.files("");
    after.retain(|file| {
        !file.split('/').any(|part| ["target", "build", ".gradle", ".kotlin"].contains(&part))
    });
    assert_eq!(after, before);

    break_the_shop(project);
    let second = project.docoracle(&["check"]).exits(1);
    assert!(second.stdout.contains(&format!("--> {NAMES}:")), "{}", second.stdout);
    assert!(!second.stderr.contains(ASKING));

    let till = project.docoracle(&["check", "till"]).exits(1);
    assert!(
        till.stdout.contains("--> till/src/main/java/") && !till.stdout.contains(NAMES),
        "{}",
        till.stdout
    );
}

#[test]
fn a_maven_project_of_two_modules_needs_no_arguments() {
    let _turn = wait_for_maven();
    let project = Sandpit::of(SHOP);
    goes_from_green_to_red(&project);

    replace(&project, "core/pom.xml", "<version>3.12.0</version>", "");
    let failed = project.docoracle(&["compile"]).exits(2).stderr;
    for part in ["commons-lang3:jar is missing", "imports org.apache.commons", "`mvn process-classes`"] {
        assert!(failed.contains(part), "{failed}");
    }
}

#[test]
fn maven_is_asked_in_a_folder_with_accents_whatever_the_locale() {
    let (project, _turn) = (Sandpit::of(SHOP), wait_for_maven());
    for file in project.files("") {
        project.write(&format!("le marché/{file}"), &project.read(&file));
    }
    fs::remove_file(project.path("pom.xml")).unwrap();
    let mut command = project.command(DOCORACLE);
    command.args(["compile", "le marché", "--models", "off"]).env("LC_ALL", "C");
    let run = Run::of(command.env("DOCORACLE_CACHE", project.path("cache"))).exits(0);
    assert!(run.stderr.contains(ASKING) && !run.stderr.contains("warning"), "{}", run.stderr);
    assert!(run.stdout.contains("tidy"), "{}", run.stdout);
}

#[test]
fn lombok_generated_sources_and_a_module_declaration_work() {
    let _turn = wait_for_maven();
    let project = Sandpit::of("tests/fixtures/projects/generated");
    let first = project.docoracle(&["check"]).exits(0);
    assert!(first.stdout.contains("exercised 3 of 3"), "{}", first.stdout);
    let remembered = project.docoracle(&["explain", "Shelf#take"]).exits(0);
    assert!(remembered.stdout.contains("place > $this.getWidth()"), "{}", remembered.stdout);
    assert!(!remembered.stderr.contains(ASKING));

    // With its old time, Maven alone would not compile it again.
    let shelf = "src/main/java/store/Shelf.java";
    let written = project.path(shelf).metadata().unwrap().modified().unwrap();
    replace(&project, shelf, "if (place > getWidth())", "if (place - 1L > getWidth())");
    fs::File::open(project.path(shelf)).unwrap().set_modified(written).unwrap();
    let second = project.docoracle(&["check"]).exits(1);
    assert!(second.stdout.contains("new Shelf("), "{}", second.stdout);
}

#[test]
#[ignore = "needs `gradle` on PATH; `make test-gradle` runs it"]
fn a_gradle_build_in_both_languages_works_with_its_strictest_settings() {
    let project = gradle_shop();
    let strict = ["warning.mode=fail", "isolated-projects=true", "unsafe.isolated-projects=true"];
    project.write("gradle.properties", &strict.map(|line| format!("org.gradle.{line}\n")).concat());
    goes_from_green_to_red(&project);
}

#[test]
fn the_wrapper_is_asked_only_when_it_must_be_and_never_from_within() {
    let project = gradle_shop();
    let wrapper = format!(
        "echo \"$1\" >> calls\n'{DOCORACLE}' check || exit\n\
         printf 'module\\t%s\\nsources\\tcore/code\\n' \"$PWD\" >> \"$DOCORACLE_ANSWER\"\n"
    );
    project.write("gradlew", &wrapper);
    project.write("docoracle.toml", "build-arguments = ['-Pquick']");
    let calls_after = |arguments: &[&str]| {
        project.docoracle(&[&["compile"], arguments].concat()).exits(0);
        project.read("calls").lines().filter(|first| *first == "-Pquick").count()
    };
    assert_eq!([calls_after(&[]), calls_after(&[]), calls_after(&["--build", "always"])], [1, 1, 2]);
    replace(&project, "core/build.gradle", "3.12.0", "3.13.0");
    assert_eq!([calls_after(&["--build", "off"]), calls_after(&["--classpath", "till"])], [2, 2]);
    assert_eq!(calls_after(&[]), 3);

    project.write("docoracle.toml", "build = 'off'");
    assert!(!project.docoracle(&["compile"]).exits(0).stderr.contains(ASKING));
}

#[test]
fn a_failing_build_ends_the_run_only_if_a_library_is_needed() {
    let project = gradle_shop();
    project.write("gradlew", "echo 'FAILURE: no network' >&2; exit 1");
    fs::create_dir_all(project.path("core/src/main")).unwrap();
    fs::rename(project.path("core/code"), project.path("core/src/main/java")).unwrap();
    let failed = project.docoracle(&["compile"]).exits(2).stderr;
    assert!(failed.contains("FAILURE: no network") && failed.contains("`./gradlew classes`"), "{failed}");

    replace(
        &project,
        "core/src/main/java/shop/core/Names.java",
        "org.apache.commons.lang3.StringUtils",
        "java.util.*",
    );
    let warned = project.docoracle(&["compile"]).exits(0).stderr;
    assert!(warned.contains("FAILURE: no network") && warned.contains("Going on without"), "{warned}");
}

#[test]
fn a_missing_tool_is_named_unless_the_project_needs_none() {
    let without_tools = |project: &Sandpit, folder: &str| {
        let javac = Run::of(Command::new("sh").args(["-c", "command -v javac"])).exits(0).stdout;
        fs::create_dir_all(project.path("tools")).unwrap();
        _ = std::os::unix::fs::symlink(javac.trim(), project.path("tools/javac"));
        let mut command = Command::new(DOCORACLE);
        command.current_dir(project.path(folder)).env("PATH", project.path("tools"));
        Run::of(command.args(["compile", "--models", "off"]))
    };
    let example = without_tools(&Sandpit::of("corpus/example"), "").exits(0).stderr;
    assert!(!example.contains("Maven"), "{example}");

    let shop = Sandpit::of(SHOP);
    assert!(without_tools(&shop, "core").exits(2).stderr.contains("`mvn` is not on PATH"));
    assert!(without_tools(&shop, "core/code").exits(2).stderr.contains("no pom.xml or Gradle build"));
}

#[test]
fn settings_may_be_saved_in_any_encoding() {
    let project = Sandpit::of("corpus/example");
    let settings = "\u{feff}# Café\r\nclasses = ['example.Names']\r\n";
    let utf16: Vec<_> = settings.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [settings.as_bytes(), &utf16, b"# Caf\xe9\rclasses = ['example.Names']"] {
        fs::write(project.path("docoracle.toml"), bytes).unwrap();
        let listing = project.docoracle(&["compile"]).exits(0).stdout;
        assert!(listing.contains("example.Names#") && !listing.contains("example.Account#"), "{listing}");
    }
}
