//! `docoracle check --excused`, and the excuses in the summary and in saved results.

pub mod common;

use common::{Run, Sandpit};
use serde_json::{Value, json};

const PAD: &str = "public class Pad {
    /** @throws IllegalArgumentException if width is negative */
    public static int pad(String text, int width) {
        int length = text.length();
        if (width < 0) throw new IllegalArgumentException();
        return length;
    }
}";

fn project() -> Sandpit {
    let project = Sandpit::of("tests/fixtures/agreement");
    project.write("pad/Pad.java", PAD);
    project
}

fn records(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_summary_counts_an_excuse_and_the_flag_lists_it() {
    let project = project();
    let brief = project.docoracle(&["check", "pad"]).exits(0).stdout;
    assert!(brief.ends_with("excused failures of 1 oracle: 1 stray-null; --excused lists them\n"), "{brief}");
    assert!(!brief.contains("excused as"), "{brief}");

    let listed = project.docoracle(&["check", "pad", "--excused"]).exits(0).stdout;
    let head =
        "excused as stray-null:\n  pad/Pad.java:2: Pad.pad(String, int): @throws IllegalArgumentException";
    assert!(listed.starts_with(head), "{listed}");
    assert!(
        listed.contains(", such as Pad.pad(null, -1); threw java.lang.NullPointerException\n"),
        "{listed}"
    );
}

#[test]
fn saved_results_keep_their_excuses_and_those_without_any_still_open() {
    let project = project();
    let merge = |flags: &[&str]| {
        let mut command = project.command(env!("CARGO_BIN_EXE_docoracle"));
        records(
            &Run::of(command.args(["merge", "saved.json", "--format", "jsonl"]).args(flags)).exits(0).stdout,
        )
    };
    project.docoracle(&["check", "pad", "--save", "saved.json"]).exits(0);
    let [.., excused, summary] = &merge(&["--excused"])[..] else { panic!("too few records") };
    assert_eq!(summary["excused"], json!({"oracles": 1, "excuses": {"stray-null": 1}}));
    let fields = ["record", "member", "text", "excuse", "example"].map(|key| excused[key].as_str().unwrap());
    assert_eq!(fields, ["excused", "pad", "if width is negative", "stray-null", "Pad.pad(null, -1);"]);
    assert!(excused["count"].as_u64().unwrap() > 0);
    assert!(merge(&[]).iter().all(|record| record["record"] != "excused"));

    let mut saved: Value = serde_json::from_str(&project.read("saved.json")).unwrap();
    saved["results"]["classes"][0]["members"][0].as_object_mut().unwrap().remove("excused").unwrap();
    project.write("saved.json", &saved.to_string());
    assert_eq!(merge(&["--excused"]).last().unwrap()["excused"], json!({"oracles": 0, "excuses": {}}));
}
