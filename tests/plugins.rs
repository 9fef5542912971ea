//! The Maven and Gradle plugins, with the stanzas of the manual. Needs `mvn` and Maven Central.

pub mod common;

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use common::{Run, Sandpit};

const DEPOT: &str = "tests/fixtures/projects/stanza";
const BIN: &str = "store/src/main/java/depot/store/Bin.java";
const OLD_FAULT: &str = "error[broken-postcondition]: Bin.tidy(String)";
/// Its sentence is inherited from another module.
const NEW_FAULT: &str = "error[missing-exception]: Bin.resize(int)";
/// Runs are short, so the quick compiler suits them best.
const QUICK: &str = "-XX:TieredStopAtLevel=1";
/// What the tools' start scripts call.
const UTILITIES: [&str; 14] = [
    "sh", "env", "cat", "dirname", "basename", "expr", "find", "ls", "readlink", "sed", "tr", "uname",
    "which", "xargs",
];

/// The option for a local repository that has the plugins and this build's program. It leads to the user's own
/// repository for the libraries that are there, and puts nothing of ours in it.
static REPOSITORY: LazyLock<String> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("maven-repository");
    fs::create_dir_all(&folder).unwrap();
    let users = std::env::home_dir().unwrap_or_default().join(".m2/repository");
    for group in users.read_dir().into_iter().flatten().flatten().filter(|own| own.file_name() != "docoracle")
    {
        // It is there already after an earlier run.
        _ = symlink(group.path(), folder.join(group.file_name()));
    }
    let option = format!("-Dmaven.repo.local={}", folder.display());
    let mut maven = Command::new("mvn");
    maven.env("MAVEN_OPTS", QUICK).args([
        "--batch-mode",
        "--quiet",
        "--file",
        "plugins/pom.xml",
        "install",
        &option,
    ]);
    Run::of(maven.arg(concat!("-Ddocoracle.binary=", env!("CARGO_BIN_EXE_docoracle")))).exits(0);
    option
});

/// The first block in this language in the guide.
fn stanza(language: &str) -> &'static str {
    let (_, rest) = include_str!("../docs/javadoc/guide.md").split_once(&format!("```{language}\n")).unwrap();
    let stanza = rest.split_once("```").unwrap().0;
    assert!(stanza.contains(env!("CARGO_PKG_VERSION")), "{stanza}");
    stanza
}

fn on_path(program: &str) -> Option<PathBuf> {
    let path = std::env::var_os("PATH")?;
    std::env::split_paths(&path).find_map(|folder| folder.join(program).canonicalize().ok())
}

/// Runs it with no more than itself and a JDK on PATH. Gives all that it wrote.
#[track_caller]
fn build(project: &Sandpit, tool: &str, arguments: &[&str], status: i32) -> String {
    let tools = project.path("tools");
    if fs::create_dir(&tools).is_ok() {
        let found =
            UTILITIES.into_iter().chain(["java", "javac"]).filter_map(|name| Some((name, on_path(name)?)));
        found.for_each(|(name, program)| symlink(program, tools.join(name)).unwrap());
    }
    let program = on_path(tool).unwrap_or_else(|| panic!("`{tool}` is not on PATH"));
    let mut command = project.command(program.to_str().unwrap());
    command.env("PATH", &tools).env("MAVEN_OPTS", QUICK).arg(&*REPOSITORY).args(arguments);
    let run = Run::of(&mut command).exits(status);
    run.stdout + &run.stderr
}

/// The arguments for each job.
struct Jobs<'a> {
    check: &'a [&'a str],
    baseline: &'a [&'a str],
    report: &'a [&'a str],
    generate_and_test: &'a [&'a str],
    /// Of the module `store`.
    page: &'a str,
    test_results: &'a str,
}

/// It leaves the project free of faults.
fn adopt(project: &Sandpit, jobs: &Jobs, run: impl Fn(&[&str], i32) -> String) {
    let first = run(jobs.check, 1);
    assert!(first.contains(OLD_FAULT) && first.contains(&format!("--> {BIN}:")), "{first}");

    run(jobs.baseline, 0);
    assert!(project.read("store/docoracle-baseline.jsonl").contains("depot.store.Bin#tidy"));
    let green = run(jobs.check, 0);
    assert!(green.contains("1 finding in the baseline") && !green.contains("warning: "), "{green}");

    project.replace(BIN, "size < 0", "size < -1");
    let red = run(jobs.check, 1);
    assert!(red.contains(NEW_FAULT) && !red.contains(OLD_FAULT), "{red}");
    _ = fs::remove_file(project.path(jobs.page));
    run(jobs.report, 0);
    assert!(project.read(jobs.page).contains("missing-exception"));

    project.replace(BIN, "size < -1", "size < 0");
    project.replace(BIN, "StringUtils.trim(", "StringUtils.trimToEmpty(");
    run(jobs.generate_and_test, 0);
    let results = project.read(&format!("{}/TEST-depot.store.BinDocTest.xml", jobs.test_results));
    assert!(
        results.contains("resize_throwsIfSizeIsNegative") && results.contains(r#"failures="0""#),
        "{results}"
    );
}

#[test]
fn one_stanza_takes_a_maven_project_from_a_first_run_to_generated_tests() {
    let project = Sandpit::of(DEPOT);
    project.replace("pom.xml", "</plugins>", &format!("{}</plugins>", stanza("xml")));
    let jobs = Jobs {
        check: &["verify"],
        baseline: &["test-compile", "docoracle:baseline"],
        report: &["test-compile", "docoracle:report"],
        generate_and_test: &["test-compile", "docoracle:generate-tests", "test"],
        page: "store/target/docoracle/index.html",
        test_results: "store/target/surefire-reports",
    };
    adopt(&project, &jobs, |goals, status| {
        build(&project, "mvn", &[&["--batch-mode"], goals].concat(), status)
    });
}

#[test]
#[ignore = "needs `gradle` on PATH; `make test-gradle` runs it"]
fn one_stanza_does_the_same_in_gradle_whose_caches_then_hide_no_change() {
    let project = Sandpit::of(DEPOT);
    project.write("settings.gradle", &format!("{}{}", stanza("groovy"), project.read("settings.gradle")));
    project.write(
        "settings.gradle",
        &(project.read("settings.gradle") + "buildCache.local.directory = file('cache')"),
    );
    let options = ["--console=plain", "-Dorg.gradle.daemon.idletimeout=15000"];
    let run = |tasks: &[&str], status| build(&project, "gradle", &[&options, tasks].concat(), status);
    let jobs = Jobs {
        check: &["check"],
        baseline: &["docoracleBaseline"],
        report: &["docoracleReport"],
        generate_and_test: &["docoracleGenerateTests", "test"],
        page: "store/build/reports/docoracleReport/index.html",
        test_results: "store/build/test-results/test",
    };
    adopt(&project, &jobs, run);

    let outcome = || {
        let output = run(&[":store:docoracleCheck"], 0);
        let task = output.lines().find_map(|line| line.strip_prefix("> Task :store:docoracleCheck"));
        (task.unwrap().trim().to_owned(), output.contains("Reusing configuration cache"))
    };
    project.write("docoracle.toml", "grammars = ['ours.grammar']");
    project.write("ours.grammar", "");
    assert_eq!([outcome(), outcome()], [(String::new(), false), ("UP-TO-DATE".into(), true)]);
    fs::remove_dir_all(project.path("store/build")).unwrap();
    assert_eq!(outcome(), ("FROM-CACHE".into(), true));
    for input in
        ["docoracle.toml", "ours.grammar", "store/docoracle-baseline.jsonl", "docoracle-proposals/.keep"]
    {
        project.write(input, &(fs::read_to_string(project.path(input)).unwrap_or_default() + "\n"));
        assert_eq!(outcome().0, "", "{input}");
    }
}
