//! `doctor` and `completions`.

pub mod common;

use common::{Run, Sandpit};
use serde_json::Value;

const DOCORACLE: &str = env!("CARGO_BIN_EXE_docoracle");

fn part(run: &Run, name: &str) -> (String, String) {
    let mut records = run.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let record = records.find(|record| record["name"] == name).unwrap();
    (record["status"].as_str().unwrap().to_owned(), record["detail"].as_str().unwrap().to_owned())
}

#[test]
fn missing_models_are_notes_and_a_missing_jdk_is_an_error() {
    let sandpit = Sandpit::of("corpus/example");
    let doctor = |arguments: &[&str]| {
        let mut command = sandpit.command(DOCORACLE);
        command.env("DOCORACLE_CACHE", sandpit.path("cache")).env("HF_HUB_CACHE", sandpit.path("hub"));
        command.env("DOCORACLE_WORKER", sandpit.path("gone"));
        Run::of(command.args(["doctor", "--format", "jsonl"]).args(arguments))
    };

    let run = doctor(&[]).exits(0);
    assert_eq!(part(&run, "jdk").0, "ok");
    assert_eq!(part(&run, "asm").0, "ok");
    assert_eq!(part(&run, "worker").0, "note");
    let (status, detail) = part(&run, "embedding");
    assert!(status == "note" && detail.contains("first use"), "{detail}");
    assert_eq!(sandpit.files("cache"), Vec::<String>::new());

    let (status, detail) = part(&doctor(&["--jdk", "src"]).exits(1), "jdk");
    assert!(status == "error" && detail.contains("install a JDK"), "{detail}");
}

#[test]
fn bash_completes_commands_and_their_flags() {
    let sandpit = Sandpit::of("corpus/example");
    sandpit
        .write("script", &Run::of(sandpit.command(DOCORACLE).args(["completions", "bash"])).exits(0).stdout);
    let complete = r#". ./script; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
        _docoracle docoracle "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}""#;
    let offered = |words: &[&str]| {
        Run::of(sandpit.command("bash").args(["-c", complete, "bash", "docoracle"]).args(words)).stdout
    };
    assert_eq!(offered(&["ju"]), "junit\n");
    assert_eq!(offered(&["check", "--sugg"]), "--suggest\n");
}
