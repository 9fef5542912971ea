//! `docoracle nlp exists`, with no worker, with commands for models, and with the real ones.

pub mod common;

use common::{Run, Sandpit};
use serde_json::Value;

const MOCKS: &str = "[models]\nembedding = 'cmd:python3 judges.py'\nentailment = 'cmd:python3 judges.py'";

/// As on a machine without the worker.
fn exists(folder: &Sandpit, arguments: &[&str]) -> Run {
    let mut command = folder.command(env!("CARGO_BIN_EXE_docoracle"));
    command.env("DOCORACLE_CACHE", folder.path("cache")).env("DOCORACLE_WORKER", folder.path("absent"));
    Run::of(command.args(["nlp", "exists"]).args(arguments))
}

fn field(run: &Run, name: &str) -> Vec<Value> {
    run.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()[name].clone()).collect()
}

#[test]
fn without_a_worker_each_line_gets_a_record_from_the_rules() {
    let folder = Sandpit::of("tests/fixtures/exists");
    let run = exists(&folder, &["pairs.jsonl"]).exits(0);
    assert_eq!(field(&run, "exists"), [true, true, false, true, false, false]);
    assert_eq!(field(&run, "reason"), ["words", "words", "other-number", "words", "abstained", "missing"]);
    assert_eq!(
        run.stdout.lines().nth(1),
        Some(r#"{"schema":1,"record":"existence","score":1.0,"exists":true,"reason":"words"}"#)
    );
    assert!(
        run.stderr.starts_with("note: running without the entailment model")
            && run.stderr.lines().count() == 1
    );

    assert!(exists(&folder, &["pairs.jsonl", "--models", "on"]).exits(2).stdout.is_empty());
    let classic = exists(&folder, &["pairs.jsonl", "--measure", "classic"]).exits(2);
    assert!(classic.stderr.contains("needs the embedding model"), "{}", classic.stderr);
}

#[test]
fn the_entailment_model_finds_other_words_and_cannot_overrule_a_number() {
    let folder = Sandpit::of("tests/fixtures/exists");
    folder.write("docoracle.toml", MOCKS);
    folder.replace("pairs.jsonl", "thirteen", "thirteen, when it went bankrupt");
    let reasons = field(&exists(&folder, &["pairs.jsonl"]).exits(0), "reason");
    assert_eq!([&reasons[2], &reasons[5]], ["other-number", "meaning"]);
}

#[test]
fn classic_is_the_mean_of_the_best_cosines_and_drops_no() {
    let folder = Sandpit::of("tests/fixtures/exists");
    folder.write("docoracle.toml", MOCKS);
    let judged = ["red barn", "red barn door", "no"].map(|expected| {
        let run = exists(
            &folder,
            &["--measure", "classic", "--text", "no, the rusty bike", "--expected", expected],
        );
        format!("{:.2} {}", field(&run, "score")[0].as_f64().unwrap(), field(&run, "exists")[0])
    });
    assert_eq!(judged, ["1.00 true", "0.67 true", "0.00 false"]);
}

#[test]
fn one_line_with_alternatives_is_one_row_and_odd_values_are_read() {
    let folder = Sandpit::of("tests/fixtures/exists");
    let lines = [
        (r#"{"question": "Who?", "expected": ["Ada", "Tom"], "answer": "Tom"}"#, true),
        (r#"{"expected": 12, "answer": 12.0}"#, true),
        (r#"{"expected": true, "answer": "Yes."}"#, true),
        (r#"{"expected": [], "answer": null}"#, true),
        (r#"{"expected": "Ada", "answer": null}"#, false),
    ];
    for (line, is_found) in lines {
        folder.write("one.jsonl", line);
        assert_eq!(field(&exists(&folder, &["one.jsonl"]).exits(0), "exists"), [is_found], "{line}");
    }
}

#[test]
fn a_bad_line_is_named_and_nothing_is_written() {
    let folder = Sandpit::of("tests/fixtures/exists");
    let good = folder.read("pairs.jsonl");
    let long = format!(r#"{{"expected": "a", "answer": "{}"}}"#, "a ".repeat(60_000));
    for bad in [r#"{"answer": "Ada"}"#, r#"{"expected": "Ada"}"#, "{", &long] {
        folder.write("bad.jsonl", &format!("{good}{bad}"));
        let run = exists(&folder, &["bad.jsonl"]).exits(2);
        assert!(
            run.stdout.is_empty() && run.stderr.contains("line 7") && run.stderr.contains("bad.jsonl"),
            "{}",
            run.stderr
        );
    }
}

#[test]
#[ignore = "needs the worker and the entailment model"]
fn real_models_find_a_paraphrase_and_refuse_another_cause() {
    let measure = docoracle::Existence::with_model().unwrap();
    let found = ["it ran out of funds", "a fire burned it down"]
        .map(|answer| measure.judge("Why did the mill close?", "lack of money", answer).unwrap().exists);
    assert_eq!(found, [true, false]);
}
