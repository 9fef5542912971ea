//! Kills, full disks, closed pipes, damaged caches and runs at once: none may cost the user a file.
#![cfg(target_os = "linux")]

pub mod common;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use common::{Run, Sandpit};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

const STORE: &str = "tests/fixtures/ci";
const REVIEWS: &str = "tests/fixtures/nlp";
const BOT: &str = "corpus/bots/pizzeria";
const STEADY: &str = "cmd:python3 model.py steady";

/// Each writes under `out`, and starts no JVM. `check` and `junit` write as `merge` and `aspects` do.
const WRITERS: [(&str, &str); 9] = [
    (STORE, "merge all.json --baseline out/known.jsonl --update-baseline"),
    (STORE, "merge all.json --html out/page.html"),
    (STORE, "spec src --out out/oracles.spec"),
    (STORE, "aspects src --out out"),
    (REVIEWS, "nlp robustness reviews.csv --model STEADY --html out/page.html"),
    (REVIEWS, "nlp robustness reviews.csv --model STEADY --export out/cases.jsonl"),
    (BOT, "mutate --operator DPP --runner simulator --html out/page.html"),
    (BOT, "mutate --operator DPP --runner simulator --write-tests out"),
    (BOT, "mutate --operator DPP --export out"),
];

/// The arguments are split at spaces.
fn docoracle(project: &Sandpit, arguments: &str) -> Command {
    let mut command = project.command(env!("CARGO_BIN_EXE_docoracle"));
    command.args(arguments.split(' ').map(|word| if word == "STEADY" { STEADY } else { word }));
    command.env("DOCORACLE_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("failures"));
    command
}

/// With the models off; and for the store, with the results of a search in `all.json`.
fn project(fixture: &str) -> Sandpit {
    static SAVED: OnceLock<String> = OnceLock::new();
    let project = Sandpit::of(fixture);
    project.write("docoracle.toml", "models.mode = 'off'");
    let search = || {
        Run::of(&mut docoracle(&project, "check src --save all.json")).exits(0);
        project.read("all.json")
    };
    if fixture == STORE {
        project.write("all.json", SAVED.get_or_init(search));
    }
    project
}

fn contents(project: &Sandpit) -> BTreeMap<String, String> {
    project.files("").into_iter().map(|file| (file.clone(), project.read(&file))).collect()
}

fn limit(command: &mut Command, resource: i32, bytes: usize) {
    let limit = libc::rlimit { rlim_cur: bytes as _, rlim_max: bytes as _ };
    // SAFETY: one system call, on a value that the closure owns.
    unsafe { command.pre_exec(move || Ok(_ = libc::setrlimit(resource as _, &limit))) };
}

/// `fail` runs each writer over older output, and is told the size of the largest file that it writes.
fn each_writer_recovers(fail: impl Fn(&mut Command, usize)) {
    for (fixture, arguments) in WRITERS {
        let project = project(fixture);
        let status = Run::of(&mut docoracle(&project, arguments)).status;
        let (whole, written) = (contents(&project), project.files("out"));
        let largest = written.iter().map(|file| whole[file].len()).max().expect(arguments);
        match fixture == BOT && arguments.ends_with(" out") {
            true => fs::remove_dir_all(project.path("out")).unwrap(),
            false => written.iter().for_each(|file| project.write(file, &format!("{}\n", whole[file]))),
        }
        let before = contents(&project);

        fail(&mut docoracle(&project, arguments), largest);

        assert!(contents(&project) == before, "{arguments} left {:?}", project.files(""));
        assert_eq!(Run::of(&mut docoracle(&project, arguments)).status, status, "{arguments}");
        assert!(contents(&project) == whole, "{arguments} then wrote {:?}", project.files("out"));
    }
}

#[test]
fn a_full_disk_is_an_error_and_changes_no_file() {
    each_writer_recovers(|command, largest| {
        limit(command, libc::RLIMIT_FSIZE as _, largest - 1);
        let run = Run::of(command).exits(2);
        assert!(run.stderr.contains("cannot write out"), "{}", run.stderr);
    });
}

#[test]
fn a_kill_just_before_the_files_are_replaced_changes_none_and_leaves_none() {
    let calls = [
        #[cfg(target_arch = "x86_64")]
        libc::SYS_rename,
        libc::SYS_renameat,
        libc::SYS_renameat2,
    ];
    let (rules, machine) = (calls.map(|call| (call, Vec::new())), std::env::consts::ARCH.try_into().unwrap());
    let filter = SeccompFilter::new(rules.into(), SeccompAction::Allow, SeccompAction::KillProcess, machine);
    let filter = BpfProgram::try_from(filter.unwrap()).unwrap();
    each_writer_recovers(|command, _| {
        let filter = filter.clone();
        limit(command, libc::RLIMIT_CORE as _, 0);
        // SAFETY: two system calls, on a value that the closure owns.
        unsafe { command.pre_exec(move || seccompiler::apply_filter(&filter).map_err(io::Error::other)) };
        // Python renames its own caches into place.
        let output = command.env("PYTHONDONTWRITEBYTECODE", "1").output().unwrap();
        assert_eq!(output.status.signal(), Some(libc::SIGSYS), "{command:?}");
    });
}

#[test]
fn after_any_signal_the_next_run_goes_on_and_is_right() {
    let model = "cmd:test -z $SIGNAL && exec python3 model.py steady
        head -n 1 | python3 model.py steady; read -r _; kill -s $SIGNAL $PPID; sleep 60";
    let project = project(REVIEWS);
    let run = |signal: &str| {
        let mut command =
            docoracle(&project, "nlp robustness reviews.csv --batch-size 2 --export out --model");
        // SAFETY: one system call. A shell's background job starts with the signal ignored.
        unsafe { command.pre_exec(|| Ok(_ = libc::signal(libc::SIGINT, libc::SIG_DFL))) };
        Run::of(command.arg(model).env("SIGNAL", signal))
    };
    let (first, whole) = (run(""), contents(&project));
    for signal in ["KILL", "INT", "TERM"] {
        assert_eq!(run(signal).status, None, "{signal}");
        assert!(contents(&project) == whole, "{signal}");
        let next = run("");
        assert!(next.stderr.contains("resuming"), "{}", next.stderr);
        assert_eq!((next.status, &next.stdout), (first.status, &first.stdout));
    }
}

#[test]
fn a_class_that_javac_has_no_room_for_is_not_blamed_on_its_source() {
    let project = project(REVIEWS);
    project.write("A.java", "/** @param a must be positive */ public record A(int a) {}");
    let mut command = docoracle(&project, "check A.java");
    limit(&mut command, libc::RLIMIT_FSIZE as _, 1000);
    let run = Run::of(&mut command).exits(2);
    assert!(run.stderr.contains("javac has no room in"), "{}", run.stderr);
}

#[test]
fn a_verdict_that_came_of_a_full_disk_is_not_resumed() {
    let project = project(BOT);
    // The first two runs are of the original.
    let script = r#"test -z "$FULL" && exit 0; echo >> "$FULL"; case $(wc -l < "$FULL") in
        1 | 2) ;; 3) echo 'No space left on device' >&2; exit 1 ;; *) kill -9 $PPID; sleep 60 ;; esac"#;
    let cache = tempfile::tempdir().unwrap();
    let run = |log: &Path| {
        let mut command =
            docoracle(&project, "mutate --operator DPP --jobs 1 --reruns 0 --format jsonl --command");
        Run::of(command.arg(script).env("FULL", log).env("DOCORACLE_CACHE", cache.path()))
    };
    let log = tempfile::NamedTempFile::new().unwrap();
    assert_eq!(run(log.path()).status, None);
    let next = run(Path::new("")).exits(1);
    assert!(!next.stdout.contains(r#""status":"killed""#), "{}", next.stdout);
}

#[test]
fn a_closed_pipe_changes_no_exit_status_and_a_full_one_is_an_error() {
    let store = [
        ("compile src", 0),
        ("compile src --format randoop", 0),
        ("explain src Bin#resize", 0),
        ("check src --class store.Bin --suggest", 1),
        ("merge all.json", 1),
        ("merge all.json --format sarif", 1),
        ("spec src", 0),
        ("junit src --class store.Bin --out absent --check", 1),
        ("aspects src --out out", 0),
        ("doctor", 0),
        ("completions bash", 0),
    ];
    let reviews = [("nlp robustness reviews.csv --model STEADY", 0), ("nlp exists --text 1 --expected 1", 0)];
    let questions = [("nlp qa questions.jsonl --statements", 0)];
    let bot = [("mutate --list", 0), ("mutate --operator DPP --runner simulator", 1)];
    for (fixture, commands) in
        [(STORE, &store[..]), (REVIEWS, &reviews), ("tests/fixtures/qa", &questions), (BOT, &bot)]
    {
        let project = project(fixture);
        for &(arguments, status) in commands {
            let closed = || io::pipe().unwrap().1;
            let ending = docoracle(&project, arguments).stdout(closed()).stderr(closed()).status().unwrap();
            assert_eq!(ending.code(), Some(status), "{arguments}");
            let full = File::options().write(true).open("/dev/full").unwrap();
            let run = Run::of(docoracle(&project, arguments).stdout(full)).exits(2);
            assert!(run.stderr.contains("cannot write to standard output"), "{arguments}: {}", run.stderr);
        }
    }
}

#[test]
fn a_damaged_cache_changes_no_result() {
    let cut = |path: &Path| fs::write(path, &fs::read(path).unwrap()[..40]).unwrap();
    let garble = |path: &Path| fs::write(path, vec![0xA5; fs::read(path).unwrap().len()]).unwrap();
    let make_folder = |path: &Path| fs::remove_file(path).and_then(|()| fs::create_dir(path)).unwrap();
    type Damage = fn(&Path);
    let runs: [(_, _, &[Damage]); 2] = [
        (REVIEWS, "nlp robustness reviews.csv --model STEADY --model-version 1", &[cut, garble, make_folder]),
        (STORE, "check src --class store.Bin", &[cut, make_folder]),
    ];
    for (fixture, arguments, damages) in runs {
        let project = project(fixture);
        let run = |cache: &str| {
            let mut command = docoracle(&project, arguments);
            let run =
                Run::of(command.env_remove("DOCORACLE_NO_CACHE").env("DOCORACLE_CACHE", project.path(cache)));
            (run.status, run.stdout, run.stderr)
        };
        let first = run("cache");
        for damage in damages {
            let files = project.files("cache");
            assert!(!files.is_empty(), "{first:?}");
            files.iter().for_each(|file| damage(&project.path(file)));
            assert_eq!(run("cache"), first);
        }
    }
}

#[test]
fn a_baseline_keeps_what_was_added_to_it_during_the_run() {
    let project = project(STORE);
    let update = "--baseline known.jsonl --update-baseline";
    Run::of(&mut docoracle(&project, &format!("merge all.json {update}"))).exits(0);
    Run::of(project.command("mkfifo").arg("slow.json")).exits(0);
    let mut slow =
        docoracle(&project, &format!("merge slow.json {update}")).stdout(Stdio::null()).spawn().unwrap();
    // This waits until the run has read the baseline, and asks for the results.
    let mut results = File::create(project.path("slow.json")).unwrap();
    let other = r#"{"schema":1,"record":"known","member":"z.Z#z()","rule":"wrong-exception","text":"","id":"0","file":"z/Z.java"}"#;
    let both = format!("{}{other}\n", project.read("known.jsonl"));
    project.write("known.jsonl", &both);
    results.write_all(project.read("all.json").as_bytes()).unwrap();
    drop(results);
    assert!(slow.wait().unwrap().success());
    assert_eq!(project.read("known.jsonl"), both);
}

#[test]
fn runs_at_once_each_add_their_class_to_one_specification() {
    let project = project(STORE);
    let classes = ["Bin", "Crate", "label.Label"].map(|class| format!("--class store.{class}"));
    let start = |classes: &str| {
        docoracle(&project, &format!("spec src {classes}")).stdout(Stdio::null()).spawn().unwrap()
    };
    for mut run in classes.each_ref().map(|class| start(class)) {
        assert!(run.wait().unwrap().success());
    }
    Run::of(&mut docoracle(&project, &format!("spec src --check {}", classes.join(" ")))).exits(0);
}

#[test]
fn a_new_test_that_the_user_has_edited_is_kept() {
    let project = project(BOT);
    // Tests in this folder are not run, so the survivor stays one.
    let arguments = "mutate --operator DPP --runner simulator --write-tests results";
    Run::of(&mut docoracle(&project, arguments)).exits(1);
    let file = &project.files("results")[0];
    let edited = format!("Mine: {}", project.read(file));
    project.write(file, &edited);
    Run::of(&mut docoracle(&project, arguments)).exits(1);
    assert_eq!(project.read(file), edited);
}

#[test]
fn a_generated_file_is_written_through_its_link() {
    let project = project(STORE);
    Run::of(&mut docoracle(&project, "aspects src --out out")).exits(0);
    let file = &project.files("out")[0];
    let text = project.read(file);
    project.write("kept", &format!("{text}\n"));
    fs::remove_file(project.path(file)).unwrap();
    std::os::unix::fs::symlink(project.path("kept"), project.path(file)).unwrap();
    Run::of(&mut docoracle(&project, "aspects src --out out")).exits(0);
    assert_eq!(project.read("kept"), text);
}
