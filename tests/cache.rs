//! The search's cache: a second run says what a fresh one would, and searches only what an edit has touched.
#![cfg(target_os = "linux")]

pub mod common;

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::Command;

use common::{Run, Sandpit};
use serde_json::Value;

const CHECK: &str = "check src --format jsonl";
const TABLE: &str = "cache/tables-v1";

/// With a cache of its own. The tests share only the compiled harness.
fn project() -> Sandpit {
    let project = Sandpit::of("tests/fixtures/cache");
    let harness = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache-harness");
    for folder in [&harness, &project.path("cache")] {
        fs::create_dir_all(folder).unwrap();
    }
    symlink(harness, project.path("cache/harness-v1")).unwrap();
    project
}

/// The arguments are split at spaces.
fn command(project: &Sandpit, arguments: &str) -> Command {
    let mut command = project.command(env!("CARGO_BIN_EXE_docoracle"));
    command.env_remove("DOCORACLE_NO_CACHE").env("DOCORACLE_CACHE", project.path("cache"));
    command.args(arguments.split(' ')).args(["--models", "off"]);
    command
}

fn run(project: &Sandpit, arguments: &str) -> Run {
    Run::of(&mut command(project, arguments))
}

fn findings(run: &Run) -> impl Iterator<Item = Value> {
    let records = run.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    records.filter(|record| record["record"] == "finding")
}

/// The members with a finding, but for those that always have one.
fn faulty(run: &Run) -> Vec<String> {
    let members = findings(run).map(|finding| finding["member"].as_str().unwrap().to_owned());
    let mut members: Vec<_> =
        members.filter(|member| !["when", "quit", "size"].contains(&&**member)).collect();
    members.sort();
    members.dedup();
    members
}

/// It differs if `Stamp` was searched again.
#[track_caller]
fn stamp(run: &Run) -> String {
    let finding = findings(run).find(|finding| finding["member"] == "when");
    finding.unwrap_or_else(|| panic!("{}{}", run.stdout, run.stderr))["observed"].to_string()
}

fn all_of(run: Run) -> (Option<i32>, String, String) {
    (run.status, run.stdout, run.stderr)
}

/// Makes `jdk`, which is the real one but for its programs' names.
fn mirror_jdk(project: &Sandpit) {
    let settings = Run::of(Command::new("java").args(["-XshowSettings:properties", "-version"])).stderr;
    let home = Path::new(settings.lines().find_map(|line| line.trim().strip_prefix("java.home = ")).unwrap());
    fs::create_dir_all(project.path("jdk/bin")).unwrap();
    for name in ["release", "lib", "bin/java", "bin/javac"] {
        symlink(home.join(name), project.path("jdk").join(name)).unwrap();
    }
}

fn disable_jdk(project: &Sandpit) {
    for program in ["jdk/bin/java", "jdk/bin/javac"] {
        fs::remove_file(project.path(program)).unwrap();
        project.write(program, "#!/bin/sh\nexit 1\n");
        fs::set_permissions(project.path(program), fs::Permissions::from_mode(0o755)).unwrap();
    }
}

#[test]
fn a_second_run_starts_no_jvm_and_gives_the_bytes_of_a_fresh_one() {
    let project = project();
    fs::remove_file(project.path("src/shop/Stamp.java")).unwrap();
    project.replace("src/shop/Till.java", "return 1;", "return -1;");
    project.replace("src/shop/Sku.java", "return number;", "return super.hashCode() | 1;");
    mirror_jdk(&project);
    let outputs = |flags: &str| {
        let commands = ["junit src --out suite", "check src --unreached --notes", CHECK];
        let runs = commands.map(|own| all_of(run(&project, &format!("{own} --jdk jdk{flags}"))));
        let suite: Vec<_> = project.files("suite").iter().map(|file| project.read(file)).collect();
        fs::remove_dir_all(project.path("suite")).unwrap();
        (runs, suite)
    };
    let first = outputs("");
    for told in ["shop.Broken fails to initialize", "System.exit", "own", "hashCode"] {
        assert!(first.0[1].1.contains(told), "{told}: {:?}", first.0[1]);
    }
    assert!(!first.1.is_empty());
    assert_eq!(outputs(" --no-cache"), first);
    disable_jdk(&project);
    assert_eq!(outputs(""), first);
    run(&project, "check src --jdk jdk --no-cache").exits(2);
}

#[test]
fn an_edit_gives_the_fresh_result_and_leaves_other_classes_alone() {
    let project = project();
    let first = run(&project, CHECK);
    assert_eq!(faulty(&first), [""; 0]);
    let pear = project.read("src/shop/Apple.java").replace("Apple", "Pear").replace("30", "-30");
    let edits: [(&str, &dyn Fn()); 6] = [
        ("own", &|| project.replace("src/shop/Till.java", "return 1;", "return -1;")),
        ("helped", &|| project.replace("src/shop/Helper.java", "return 2;", "return -2;")),
        // javac copies the constant into the oracle, and so its class is never loaded.
        ("most", &|| project.replace("src/shop/Limits.java", "= 10", "= 11")),
        ("room", &|| {
            project.replace("src/shop/Box.java", "which must be positive", "which must not be negative")
        }),
        ("price", &|| project.write("src/shop/Pear.java", &pear)),
        ("hashCode", &|| {
            project.replace("src/shop/Sku.java", "return number;", "return super.hashCode() | 1;")
        }),
    ];
    let mut expected = Vec::new();
    for (member, edit) in edits {
        edit();
        expected.push(member);
        expected.sort_unstable();
        let after = run(&project, CHECK);
        assert_eq!(faulty(&after), expected);
        assert_eq!(stamp(&after), stamp(&first), "{member}");
    }
    let (cached, fresh) = (run(&project, CHECK), run(&project, &format!("{CHECK} --no-cache")));
    let text = |run: &Run| run.stdout.replace(stamp(run).trim_matches('"'), "");
    assert_eq!(text(&cached), text(&fresh));
}

#[test]
fn whatever_the_code_has_read_or_missed_counts() {
    change_what_is_read("kernel");
}

#[test]
fn whatever_the_code_has_read_or_missed_counts_under_the_guard() {
    change_what_is_read("jvm");
}

fn change_what_is_read(sandbox: &str) {
    let project = project();
    Run::of(project.command("javac").args(["-d", "classes", "readers/Readers.java"])).exits(0);
    for file in ["classes/own.txt", "classes/anchor.txt", "classes/sibling.txt", "system.txt", "outside.txt"]
    {
        project.write(file, "+");
    }
    let outside = project.path("outside.txt");
    let settings =
        format!("[search]\nenvironment = ['SIGN']\nproperties = ['outside={}']", outside.display());
    project.write("docoracle.toml", &settings);
    let pack = || Run::of(project.command("jar").args(["cf", "texts.jar", "system.txt"])).exits(0);
    pack();
    let check = |sign| {
        let mut command = command(&project, "check readers --classpath classes:texts.jar --format jsonl");
        faulty(&Run::of(command.args(["--sandbox", sandbox]).env("SIGN", sign)))
    };
    assert_eq!(check("+"), [""; 0]);

    // Each class reads another of these.
    for file in ["classes/own.txt", "classes/late.txt", "classes/sibling.txt", "system.txt", "outside.txt"] {
        project.write(file, "-");
    }
    pack();
    let members = [
        "fromFileBesideResource",
        "fromMissingResource",
        "fromOtherFile",
        "fromResource",
        "fromSystemLoader",
    ];
    assert_eq!(check("+"), members);
    assert!(check("-").contains(&"fromEnvironment".to_owned()));
}

#[test]
fn other_settings_search_again_and_the_first_ones_do_not() {
    let project = project();
    let stamp_with = |flags: &str| stamp(&run(&project, &format!("{CHECK} --class shop.Stamp{flags}")));
    let first = stamp_with("");
    for flags in [" --seed 1", " --attempts 5", " --no-cache", " --no-sandbox"] {
        assert_ne!(stamp_with(flags), first, "{flags}");
    }
    for setting in ["properties = ['a=b']", "cache = false"] {
        project.write("docoracle.toml", &format!("[search]\n{setting}"));
        assert_ne!(stamp_with(""), first, "{setting}");
    }
    project.write("docoracle.toml", "");
    assert_eq!(stamp_with(" --jobs 1 --budget 100000"), first);
    let fresh = stamp_with(" --fresh");
    assert_ne!(fresh, first);
    assert_eq!(stamp_with(""), fresh);
}

#[test]
fn a_run_that_its_budget_cut_short_leaves_no_result_behind() {
    let project = project();
    let till = format!("{CHECK} --class shop.Till");
    project.replace("src/shop/Till.java", "return 1;", "return -1;");
    run(&project, &format!("{till} --budget 0.001")).exits(2);
    assert_eq!(faulty(&run(&project, &till)), ["own"]);
}

#[test]
fn damage_and_runs_at_once_change_no_result() {
    let project = project();
    project.replace("src/shop/Till.java", "return 1;", "return -1;");
    let check = || all_of(run(&project, "check src --class shop.Till"));
    let (first, other) = std::thread::scope(|scope| {
        let other = scope.spawn(check);
        (check(), other.join().unwrap())
    });
    assert_eq!((first.0, &other), (Some(1), &first));
    let flip = |bytes: &mut Vec<u8>| bytes.iter_mut().step_by(500).for_each(|byte| *byte ^= 1);
    let cut = |bytes: &mut Vec<u8>| bytes.truncate(bytes.len() / 2);
    for (file, damage) in [("values", flip as fn(&mut _)), ("index", cut)] {
        let path = project.path(&format!("{TABLE}/search-v1.{file}"));
        let mut bytes = fs::read(&path).unwrap();
        damage(&mut bytes);
        fs::write(path, bytes).unwrap();
        assert_eq!(check(), first, "{file}");
    }
}
