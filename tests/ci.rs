//! Baselines, suppressions, shards, `--since`, the specification file, SARIF and annotations.

pub mod common;

use std::fs;
use std::sync::OnceLock;

use common::{Run, Sandpit};
use serde_json::{Value, json};

const DOCORACLE: &str = env!("CARGO_BIN_EXE_docoracle");
const STORE: &str = "tests/fixtures/ci";
const BIN: &str = "src/main/java/store/Bin.java";
const CRATE: &str = "src/main/java/store/Crate.java";
const NAMED: &str = "src/main/java/store/Named.java";
const LABEL: &str = "src/main/java/store/label/Label.java";

/// The arguments of each of these are words with spaces between.
fn docoracle(project: &Sandpit, arguments: &str) -> Run {
    project.docoracle(&arguments.split_whitespace().collect::<Vec<_>>())
}

fn merge(project: &Sandpit, arguments: &str) -> Run {
    Run::of(project.command(DOCORACLE).arg("merge").args(arguments.split_whitespace()))
}

fn git(project: &Sandpit, arguments: &str) {
    let mut command = project.command("git");
    command.env("GIT_CONFIG_GLOBAL", "/dev/null").args([
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@localhost",
    ]);
    Run::of(command.args(arguments.split_whitespace())).exits(0);
}

/// The store, with the results of one search that the tests share in `all.json`.
fn searched() -> Sandpit {
    static SAVED: OnceLock<String> = OnceLock::new();
    let project = Sandpit::of(STORE);
    let search = || {
        docoracle(&project, "check src --save all.json").exits(0);
        project.read("all.json")
    };
    project.write("all.json", SAVED.get_or_init(search));
    project
}

fn records(run: &Run, kind: &str) -> Vec<Value> {
    let all = run.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    all.filter(|record| record["record"] == kind).collect()
}

fn values(run: &Run, kind: &str, key: &str) -> Vec<String> {
    records(run, kind).iter().map(|record| record[key].as_str().unwrap().to_owned()).collect()
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no `{part}` in:\n{text}");
}

#[test]
fn a_maven_project_goes_from_its_first_run_through_a_baseline_to_a_new_fault() {
    let project = Sandpit::of("tests/fixtures/projects/shop");
    let (names, receipt) = ("core/code/shop/core/Names.java", "till/src/main/java/shop/till/Receipt.java");
    project.replace(
        receipt,
        "     * @return",
        "     * @throws IllegalArgumentException if item is empty\n     * @return",
    );
    let first = docoracle(&project, "check --format jsonl").exits(1);
    assert_eq!(values(&first, "finding", "rule"), ["missing-exception"]);

    project.write("docoracle.toml", "ci.baseline = 'known.jsonl'");
    assert_has(&docoracle(&project, "check --update-baseline").exits(0).stderr, "1 added");
    project.replace(receipt, "public final class", "\n\npublic final class");
    assert_has(&docoracle(&project, "check").exits(0).stdout, "not shown: 1 finding in the baseline");

    project.write(".gitignore", "target\n");
    ["init", "add .", "commit -m Start"].iter().for_each(|step| git(&project, step));
    project.replace(names, "trimToEmpty", "trim");
    let red = docoracle(&project, "check --since HEAD --format jsonl").exits(1);
    assert_eq!(values(&red, "finding", "file"), [names, receipt]);
    assert_eq!(records(&red, "summary")[0]["baselined"], 1);

    // From one module, the other's change still counts, and paths still start at the repository's top.
    let mut command = project.command(DOCORACLE);
    command
        .current_dir(project.path("till"))
        .args("check --models off --since HEAD --format github".split(' '));
    assert_has(&Run::of(&mut command).exits(1).stdout, &format!("::error file={receipt},"));
}

#[test]
fn shards_merge_into_the_bytes_of_one_run() {
    let project = searched();
    for number in 1..=2 {
        docoracle(&project, &format!("check src --shard {number}/2 --save {number}.json")).exits(0);
    }
    let has_bin_alone = |file| project.read(file).contains("Bin#") && !project.read(file).contains("Crate#");
    assert!(["1.json", "2.json"].into_iter().any(has_bin_alone), "one group should span two shards");
    for format in ["text", "jsonl", "sarif", "github"] {
        let flags = format!("--format {format} --notes --unreached --html");
        let merged = merge(&project, &format!("2.json 1.json {flags} merged.html")).exits(1);
        let whole = match format {
            "text" => docoracle(&project, &format!("check src {flags} whole.html")),
            _ => merge(&project, &format!("all.json {flags} whole.html")),
        };
        assert_eq!(merged.stdout, whole.exits(1).stdout);
        assert_eq!(project.read("merged.html"), project.read("whole.html"));
    }
    assert_has(&merge(&project, "1.json 2.json").stdout, "3 errors with 2 causes");

    let refusal = |files| merge(&project, files).exits(2).stderr;
    assert_has(&refusal("1.json"), "without shard 2/2");
    assert_has(&refusal("1.json 2.json 2.json"), "both shard 2/2");
    assert_has(&refusal("1.json all.json"), "into 2 and 1 shards");
    project.write("cut.json", &project.read("2.json")[..200]);
    assert_has(&refusal("1.json cut.json"), "cut.json is not a whole file");
    project.write("newer.json", &project.read("2.json").replacen("\"schema\":1", "\"schema\":2", 1));
    assert_has(&refusal("1.json newer.json"), "format 2");
}

#[test]
fn shards_of_other_sources_or_settings_do_not_merge() {
    // These shards are empty, so no JVM starts.
    let project = Sandpit::of(STORE);
    let refusal = |flags| {
        docoracle(&project, &format!("check src --shard 9/9 --save 9.json {flags}")).exits(0);
        merge(&project, "8.json 9.json").exits(2).stderr
    };
    docoracle(&project, "check src --shard 8/9 --save 8.json").exits(0);
    assert_has(&refusal("--jobs 3"), "without shard 1/9");
    assert_has(&refusal("--seed 1"), "not of one run");
    project.replace("src/main/java/store/Checks.java", "size < 0", "size <= 0");
    assert_has(&refusal(""), "not of one run");
    for shard in ["0/2", "3/2", "2", "1/0"] {
        assert_has(
            &docoracle(&project, &format!("check src --shard {shard}")).exits(2).stderr,
            "from 1 to N",
        );
    }
}

#[test]
fn only_what_a_run_looked_at_can_be_stale() {
    let project = searched();
    merge(&project, "all.json --baseline known --update-baseline").exits(0);
    let written = project.read("known");
    ["init", "add .", "commit -m Start"].iter().for_each(|step| git(&project, step));
    project.replace(LABEL, "throw new IllegalStateException(", "return (");
    fs::remove_file(project.path(CRATE)).unwrap();

    let stale = |arguments| {
        let run = docoracle(&project, &format!("check {arguments} --baseline known --format jsonl")).exits(0);
        values(&run, "stale", "member")
    };
    let (mended, removed) = ("store.label.Label#print(java.lang.String)", "store.Crate#resize(int)");
    assert_eq!(stale("src"), [removed, mended]);
    assert_eq!(stale("src --class store.label.*"), [mended]);
    assert_eq!(stale("src/main/java/store/label"), [mended]);
    assert_eq!(stale("src --since HEAD"), [mended]);
    assert_eq!(stale("src --shard 9/9 --update-baseline"), [""; 0]);
    assert_eq!(project.read("known"), written);

    docoracle(&project, "check src --save now.json").exits(0);
    project.write(
        "late.json",
        &project.read("now.json").replace("\"is_complete\":true", "\"is_complete\":false"),
    );
    let late = merge(&project, "late.json --baseline known --format jsonl").exits(0);
    assert_eq!(values(&late, "stale", "member"), [removed]);
    assert_has(&merge(&project, "now.json --baseline known").exits(0).stdout, &format!("in {mended}"));
    assert_has(
        &merge(&project, "now.json --baseline known --prune-baseline").exits(0).stderr,
        "2 removed, 1 in all",
    );
    merge(&project, "all.json --baseline known --prune-baseline").exits(1);

    // A fault that can no longer be reached has not been mended.
    project.replace(BIN, "class Bin {", "class Bin { private Bin() { throw new Error(); }");
    let idle = docoracle(&project, "check src --class store.Bin --baseline known --format jsonl").exits(2);
    assert_eq!(values(&idle, "stale", "member"), [""; 0]);

    // Nor has a class that does not compile.
    project.replace(BIN, "private Bin() { throw new Error(); }", "Missing missing;");
    assert_eq!(stale("src"), [""; 0]);
}

#[test]
fn a_baseline_that_cannot_be_trusted_is_refused_and_kept() {
    let project = searched();
    assert_has(&merge(&project, "all.json --baseline known").exits(2).stderr, "--update-baseline writes it");
    assert_has(&merge(&project, "all.json --update-baseline").exits(2).stderr, "--baseline FILE");
    merge(&project, "all.json --baseline known --update-baseline").exits(0);
    let written = project.read("known");
    project.write("known", &format!("\u{feff}{}", written.replace('\n', "\r\n")));
    merge(&project, "all.json --baseline known").exits(0);

    for (text, complaint) in [
        (written.clone() + "<<<<<<< HEAD\n", "known:5 is not a line"),
        (written.replace("\"schema\":1", "\"schema\":2"), "has format 2"),
        (String::new(), "lacks a baseline's first line"),
    ] {
        project.write("known", &text);
        assert_has(
            &merge(&project, "all.json --baseline known --update-baseline").exits(2).stderr,
            complaint,
        );
        assert_eq!(project.read("known"), text);
    }

    project.write("known", &written.replace("\"off\"", "\"on (a, b)\""));
    for flags in ["", "--shard 9/9 --update-baseline"] {
        let run = docoracle(&project, &format!("check src --baseline known {flags}")).exits(2);
        assert_has(&run.stderr, "written with the models on (a, b), and this run has them off");
    }
    merge(&project, "all.json --baseline known --update-baseline").exits(0);
    assert_eq!(project.read("known"), written);
}

#[test]
fn suppressions_hide_findings_and_stay_out_of_the_baseline() {
    let project = searched();
    let settings = "[[suppress]]\nmember = 'store.label.*'\n[[suppress]]\nmember = 'store.Bin#resize(int)'\n\
                    [[suppress]]\nmember = 'store.Crate'\nrules = ['missing-exception']\n";
    project.write("docoracle.toml", settings);
    let run = merge(&project, "all.json --format jsonl").exits(1);
    assert_eq!(values(&run, "finding", "class"), ["store.Crate"]);
    assert_eq!(records(&run, "summary")[0]["suppressed"], 2);
    assert_eq!(run.stderr, "warning: the suppression of store.Crate matches no finding\n");
    assert_has(&merge(&project, "all.json --baseline known --update-baseline").exits(0).stderr, "1 in all");

    project.write("docoracle.toml", "[[suppress]]\nmember = 'store.{'");
    assert_has(&merge(&project, "all.json").exits(2).stderr, "as a glob");
}

#[test]
fn coverage_below_the_minimum_fails_a_run_without_errors() {
    let project = searched();
    project.write("docoracle.toml", "ci.min-coverage = 76\n[[suppress]]\nmember = '*'");
    assert_has(&merge(&project, "all.json").exits(1).stdout, "coverage is 75%, below the minimum of 76%");
    assert_has(&merge(&project, "all.json --min-coverage 75").exits(0).stdout, "tested 6 of the 8 sentences");
    assert_has(&merge(&project, "all.json --min-coverage 101").exits(2).stderr, "from 0 to 100");
    assert_has(&docoracle(&project, "check src --shard 9/9").exits(0).stderr, "not applied to a part");
}

#[test]
fn since_follows_inheritance_and_use_through_committed_and_uncommitted_changes() {
    let project = Sandpit::of(STORE);
    assert_has(&docoracle(&project, "check src --since HEAD").exits(2).stderr, "Git work tree");
    ["init -b main", "add .", "commit -m Start", "switch -c work"]
        .iter()
        .for_each(|step| git(&project, step));
    assert_has(&docoracle(&project, "check src --since nowhere").exits(2).stderr, "branched off `nowhere`");
    let touched = |reference| {
        let run = docoracle(&project, &format!("check src --since {reference} --format jsonl"));
        (records(&run, "summary")[0]["members"].as_u64().unwrap(), values(&run, "finding", "class").join(" "))
    };
    project.write("README.md", "Words.");
    assert_eq!(touched("main"), (0, String::new()));

    project.replace(NAMED, "the name, never null", "always null");
    git(&project, "commit -a -m Promise");
    assert_eq!(touched("main"), (2, "store.Box".into()));

    project.replace("src/main/java/store/Checks.java", "size < 0", "size <= -1");
    assert_eq!(touched("HEAD"), (2, "store.Bin store.Crate".into()));
    git(&project, "commit -a -m Check");

    // It is not public, so only its interface's contract can try it.
    let hidden = "package store; class Sack implements Named { public String name() { return null; } }";
    project.write("src/main/java/store/Sack.java", hidden);
    assert_eq!(touched("HEAD").0, 1);

    // What the other branch has done since is not this one's change.
    ["add .", "commit -m Sack", "switch main"].iter().for_each(|step| git(&project, step));
    assert_eq!(touched("work"), (0, String::new()));

    project.write("docoracle.toml", "");
    let run = docoracle(&project, "check src --since HEAD --shard 9/9").exits(0);
    assert_has(&run.stderr, "every class, since docoracle.toml has changed");
}

#[test]
fn the_specification_shows_oracles_gained_lost_and_changed_and_nothing_else() {
    let project = Sandpit::of(STORE);
    assert_has(&docoracle(&project, "spec src --check").exits(2).stderr, "without --check");
    docoracle(&project, "spec src").exits(0);
    let written = project.read("docoracle.spec");
    project.replace(BIN, "if size is negative", "when the size is negative");
    project.replace(BIN, "public final", "\n\npublic final");
    project.write("docoracle.spec", &written.replace('\n', "\r\n"));
    docoracle(&project, "spec src --check").exits(0);
    docoracle(&project, "spec src").exits(0);
    assert_eq!(project.read("docoracle.spec"), written);

    project.replace(BIN, "is negative", "is zero");
    project.replace(CRATE, "size the size", "size the size, must be less than 10");
    project.replace(LABEL, "the text, never null", "the text");
    let run = docoracle(&project, "spec src --check --format jsonl").exits(1);
    assert_eq!(values(&run, "difference", "change"), ["changed", "gained", "lost"]);
    let shown = "store.Bin#resize(int)\n  changed @throws java.lang.IllegalArgumentException\n    \
                 - throws java.lang.IllegalArgumentException if size < 0\n    \
                 + throws java.lang.IllegalArgumentException if size == 0\n";
    assert_has(&docoracle(&project, "spec src --check").exits(1).stdout, shown);
    assert_eq!(project.read("docoracle.spec"), written);

    docoracle(&project, "spec src --check --class store.Box").exits(0);
    docoracle(&project, "spec src --class store.Bin").exits(0);
    assert_eq!(project.read("docoracle.spec"), written.replacen("size < 0", "size == 0", 1));

    for (text, complaint) in [
        (written.replace("models off", "models on (a)"), "written with the models on (a)"),
        (written.replace("format 1", "format 2"), "has format 2"),
        (written.clone() + "=======\n", "neither a member nor an oracle"),
    ] {
        project.write("docoracle.spec", &text);
        assert_has(&docoracle(&project, "spec src --check").exits(2).stderr, complaint);
    }
    assert_has(&docoracle(&project, &format!("spec src --out {BIN}")).exits(2).stderr, "not a specification");
}

#[test]
fn sarif_and_annotations_carry_each_finding_with_its_text_as_text() {
    let project = searched();
    let findings = records(&merge(&project, "all.json --format jsonl"), "finding");
    let log: Value =
        serde_json::from_str(&merge(&project, "all.json --format sarif").exits(1).stdout).unwrap();
    let results = log["runs"][0]["results"].as_array().unwrap();
    assert_eq!((&log["version"], results.len()), (&json!("2.1.0"), 3));
    for (result, finding) in results.iter().zip(&findings) {
        let rule = &log["runs"][0]["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize];
        assert_eq!([&result["ruleId"], &rule["id"]], [&finding["rule"]; 2]);
        assert_eq!(result["partialFingerprints"]["docoracleId/v1"], finding["id"]);
        let place = &result["locations"][0]["physicalLocation"];
        assert_eq!(place["artifactLocation"]["uri"], finding["file"]);
        assert_eq!(place["region"]["startLine"], finding["line"]);
    }
    assert_has(results[0]["message"]["text"].as_str().unwrap(), r"100% {{0}} \[a\](1)");

    let annotations = merge(&project, "all.json --format github").exits(1).stdout;
    let lines: Vec<_> = annotations.lines().collect();
    assert!(
        lines[0].starts_with(&format!("::error file={LABEL},line=6,title=docoracle rejected-input::Label"))
    );
    assert_has(lines[0], "100%25 {0} [a](1)");
    assert_eq!(lines[3], "3 errors with 2 causes");
}

#[test]
fn a_file_is_written_through_a_link_and_never_over_a_folder() {
    let project = searched();
    project.write("pages/real.html", "");
    std::os::unix::fs::symlink("pages/real.html", project.path("link.html")).unwrap();
    merge(&project, "all.json --html link.html").exits(1);
    assert!(
        project.path("link.html").is_symlink() && project.read("pages/real.html").starts_with("<!DOCTYPE")
    );
    for arguments in ["check src --html pages", "check src --save pages", "spec src --out pages"] {
        assert_has(&docoracle(&project, arguments).exits(2).stderr, "not a regular file");
    }
}
