//! What the first release stored opens whole, and a program that read its records can read today's.
//! `tests/fixtures/released/README.md` says how the files were made.

pub mod common;

use std::fs;
use std::os::unix::fs::symlink;

use common::{Run, Sandpit};
use serde_json::Value;

const MERGE: &str = "merge written/results-1.json written/results-2.json";
/// Without the baseline and the suppression, so that every finding is a record.
const ALL_RECORDS: &str = "--config none.toml --format jsonl --unreached";

fn project() -> Sandpit {
    let project = Sandpit::of("tests/fixtures/released");
    let properties = Run::of(project.command("java").args(["-XshowSettings:properties", "-version"])).stderr;
    let home = properties.lines().find_map(|line| line.trim().strip_prefix("java.home = ")).unwrap();
    symlink(home, project.path("jdk")).unwrap();
    project.write("none.toml", "");
    fs::create_dir(project.path("lib")).unwrap();
    project
}

/// The arguments are words with spaces between. The settings turn the models off.
fn docoracle(project: &Sandpit, arguments: &str) -> Run {
    Run::of(project.command(env!("CARGO_BIN_EXE_docoracle")).args(arguments.split_whitespace()))
}

fn records(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The records of `mutate` without the digest, which only ties together the shards of one version's run.
fn mutants(project: &Sandpit, file: &str) -> Vec<Value> {
    let mut records = records(&project.read(file));
    records.last_mut().unwrap().as_object_mut().unwrap().remove("digest").unwrap();
    records
}

/// Whether `new` has all that `old` has. An object may have gained keys.
fn keeps(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| keeps(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| keeps(new, old))
        }
        _ => new == old,
    }
}

#[track_caller]
fn assert_keeps(new: &[Value], old: &[Value]) {
    assert!(!old.is_empty());
    for record in old {
        assert!(new.iter().any(|own| keeps(own, record)), "{record} is not among {}", Value::from(new));
    }
}

#[test]
fn a_baseline_knows_every_error_under_the_old_settings_and_grammar() {
    let project = project();
    let baseline = project.read("baseline.jsonl");
    docoracle(&project, "check src --save today.json").exits(0);
    let run = docoracle(&project, "merge today.json --format jsonl").exits(0);
    let summary = records(&run.stdout).pop().unwrap();
    assert_eq!([&summary["baselined"], &summary["suppressed"], &summary["stale"]], [10, 1, 0], "{summary}");
    docoracle(&project, "merge today.json --update-baseline").exits(0);
    assert_eq!(project.read("baseline.jsonl"), baseline);

    // A search may come upon other inputs than it did, and may read more sentences.
    let mut old = records(&project.read("written/check.jsonl"));
    old.retain(|record| record["record"] != "summary");
    let today = records(&docoracle(&project, &format!("merge today.json {ALL_RECORDS}")).exits(1).stdout);
    for record in &mut old {
        let record = record.as_object_mut().unwrap();
        record.retain(|key, _| !["observed", "reproducer", "imports", "extent"].contains(&key.as_str()));
    }
    assert_keeps(&today, &old);
}

#[test]
fn saved_results_merge_whatever_version_saved_them() {
    let project = project();
    let old = records(&project.read("written/check.jsonl"));
    for version in ["0.1.0", "0.0.1", "9.0.0"] {
        for file in ["written/results-1.json", "written/results-2.json"] {
            let mut saved: Value = serde_json::from_str(&project.read(file)).unwrap();
            saved["docoracle"] = version.into();
            project.write(file, &saved.to_string());
        }
        assert_keeps(&records(&docoracle(&project, &format!("{MERGE} {ALL_RECORDS}")).exits(1).stdout), &old);
    }
    let report = docoracle(&project, &format!("{MERGE} --html page.html")).exits(0).stdout;
    assert!(report.contains("10 findings in the baseline"), "{report}");
    assert!(project.read("page.html").contains("if the librarian has gone home"));
}

#[test]
fn a_specification_file_and_the_records_of_compile_still_match() {
    let project = project();
    let run = docoracle(&project, "spec src --out written/docoracle.spec --check").exits(0);
    assert!((run.stdout + &run.stderr).contains("up to date, with 21 oracles"));
    let today = docoracle(&project, "compile src --format jsonl").exits(0).stdout;
    assert_keeps(&records(&today), &records(&project.read("written/compile.jsonl")));
}

#[test]
fn randoop_specifications_keep_their_header_and_their_operations() {
    let project = project();
    let parse = |text: &str| serde_json::from_str::<Vec<Value>>(text).unwrap();
    let mut old = parse(&project.read("written/randoop.json"));
    // Its text contradicts itself, so its one guard was never true.
    old.retain(|entry| entry["operation"]["name"] != "remind");
    for entry in &mut old {
        // `tests/randoop.rs` holds what the conditions mean.
        entry.as_object_mut().unwrap().retain(|key, _| !["pre", "post", "throws"].contains(&key.as_str()));
    }
    assert_keeps(&parse(&docoracle(&project, "compile src --format randoop").exits(0).stdout), &old);
}

#[test]
fn every_generated_test_is_kept_as_it_is() {
    let project = project();
    for (folder, flags) in [("written/junit5", ""), ("written/junit4", "--junit 4 --disable-findings")] {
        let files = ["Fees", "Shelf"].map(|class| format!("{folder}/lend/{class}DocTest.java"));
        let old = files.each_ref().map(|file| project.read(file));
        docoracle(&project, &format!("junit src --out {folder} {flags}")).exits(0);
        for (file, old) in files.iter().zip(old) {
            let new = project.read(file);
            assert!(new.starts_with(&old.replace("(format 1)", "(format 2)")), "{new}");
        }
    }
}

#[test]
fn old_aspects_are_replaced_by_what_a_first_run_writes() {
    let project = project();
    let written = |folder: &str| {
        docoracle(&project, &format!("aspects src --class lend.Shelf --out {folder}")).exits(0);
        project.files(folder).iter().map(|file| project.read(file)).collect::<Vec<_>>()
    };
    assert_eq!(written("written/aspects"), written("fresh"));
}

#[test]
fn declared_operators_and_saved_mutants_give_the_same_records() {
    let project = project();
    let old = mutants(&project, "written/mutate.jsonl");
    for command in ["mutate plan", "mutate --merge written/mutants-1.jsonl written/mutants-2.jsonl"] {
        let run = docoracle(&project, &format!("{command} --format jsonl")).exits(0);
        assert_keeps(&records(&run.stdout), &old);
    }
}

#[test]
fn the_mutants_of_a_bot_keep_their_ids() {
    let (project, bots) = (project(), Sandpit::of("corpus/bots"));
    symlink(bots.path("library"), project.path("library")).unwrap();
    let run =
        docoracle(&project, "mutate library --list --config bot.toml --models off --format jsonl").exits(0);
    assert_keeps(&records(&run.stdout), &mutants(&project, "written/bot.jsonl"));
}
