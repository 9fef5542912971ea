//! `docoracle nlp reorder`, on models whose faults are known.

pub mod common;

use common::{Run, Sandpit};
use serde_json::{Value, json};

fn fixture() -> Sandpit {
    Sandpit::of("tests/fixtures/reorder")
}

/// As on a machine without the worker.
fn reorder(folder: &Sandpit, character: &str, arguments: &[&str]) -> Run {
    let mut command = folder.command(env!("CARGO_BIN_EXE_docoracle"));
    command.env("DOCORACLE_CACHE", folder.path("cache")).env("DOCORACLE_WORKER", folder.path("absent"));
    command.args(["nlp", "reorder", "--format", "jsonl", "--export", "cases.jsonl"]).args(arguments);
    Run::of(command.arg("--model").arg(format!("cmd:python3 characters.py {character}")))
}

fn records(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn totals(run: &Run) -> [Value; 2] {
    let summary = records(&run.stdout).pop().unwrap();
    [summary["tests"].clone(), summary["violations"].clone()]
}

fn permutations(folder: &Sandpit) -> Vec<Value> {
    records(&folder.read("cases.jsonl")).into_iter().filter(|case| case["rule"].is_null()).collect()
}

#[test]
fn a_steady_model_passes_with_every_permutation_at_a_bleu_of_one() {
    let folder = fixture();
    assert_eq!(totals(&reorder(&folder, "steady", &["questions.jsonl"]).exits(0)), [3, 0]);
    let cases = permutations(&folder);
    assert_eq!(cases.len(), 1 + 23);
    assert_eq!(
        json!([cases[0]["variant"], cases[0]["distance"]]),
        json!(["What is the tower of the height?", 2])
    );
    assert!(
        cases
            .iter()
            .all(|case| case["bleu"] == 1.0 && case["reference_bleu"] == 1.0 && case["cosine"].is_null())
    );
}

#[test]
fn only_a_rewrite_can_fail_the_run() {
    let folder = fixture();
    let run = reorder(&folder, "brittle", &["questions.jsonl"]).exits(1);
    assert_eq!(totals(&run), [3, 1]);
    let violation = records(&run.stdout).into_iter().find(|record| record["record"] == "violation").unwrap();
    assert_eq!(violation["steps"][1]["text"], "What is the tower height?");

    assert_eq!(totals(&reorder(&folder, "blind", &["questions.jsonl"]).exits(0)), [3, 0]);
    assert_eq!(
        json!([permutations(&folder)[0]["bleu"], permutations(&folder)[0]["same_answer"]]),
        json!([0.0, false])
    );
}

#[test]
fn other_words_abstentions_and_randomness_are_no_violations() {
    let folder = fixture();
    assert_eq!(totals(&reorder(&folder, "wordy", &["questions.jsonl"]).exits(0)), [3, 0]);
    assert_eq!(totals(&reorder(&folder, "shy", &["questions.jsonl"]).exits(0)), [2, 0]);
    let random = reorder(&folder, "random", &["questions.jsonl"]).exits(0);
    assert_eq!(totals(&random), [0, 0]);
    assert!(random.stdout.contains("varies when nothing changes"));
}

#[test]
fn past_the_cap_the_seed_chooses() {
    let folder = fixture();
    let sample = |seed| {
        reorder(&folder, "steady", &["questions.jsonl", "--permutations", "5", "--seed", seed]).exits(0);
        permutations(&folder)
    };
    assert_eq!(sample("1").len(), 1 + 5);
    assert_eq!(sample("1"), sample("1"));
    assert_ne!(sample("1"), sample("2"));
}

#[test]
fn the_page_has_the_four_plots_and_keeps_answers_as_text() {
    let folder = fixture();
    folder.write("docoracle.toml", "[models]\nembedding = 'cmd:python3 characters.py steady'");
    reorder(&folder, "brittle", &["questions.jsonl", "--html", "page.html"]).exits(1);
    let page = folder.read("page.html");
    assert_eq!(page.matches("<svg").count(), 4);
    assert!(page.contains("bells") && !page.contains("<b>bells"));
    assert!(
        permutations(&folder).iter().all(|case| case["cosine"].as_f64().is_some_and(|cosine| cosine < 1.0))
    );
}

#[test]
fn squad_csv_and_the_command_line_give_the_same_passage() {
    let folder = fixture();
    let (question, passage) = ("What is the height of the tower?", "It is 40 metres high.");
    let context = format!("The tower is old. {passage} It has 12 bells.");
    let qas =
        json!([{"id": "a", "question": question, "answers": [{"text": "40 metres", "answer_start": 24}]}]);
    folder.write(
        "squad.json",
        &json!({"data": [{"paragraphs": [{"context": context, "qas": qas}]}]}).to_string(),
    );
    folder.write("table.csv", &format!("Context,Question,Answer\n{context},{question},40 metres\n"));
    let ways: [&[&str]; 3] = [
        &["squad.json", "--passage", "6"],
        &["table.csv", "--passage", "6"],
        &["--text", question, "--context", passage],
    ];
    for arguments in ways {
        reorder(&folder, "echo", arguments).exits(0);
        assert_eq!(permutations(&folder)[0]["answer"], passage, "{arguments:?}");
    }
}

#[test]
fn questions_with_nothing_to_reorder_are_no_success() {
    let run = reorder(&fixture(), "steady", &["--text", "Why?"]).exits(2);
    assert!(run.stderr.contains("could be tested"), "{}", run.stderr);
}

#[test]
fn a_question_needs_no_context() {
    let run = reorder(&fixture(), "brittle", &["--text", "What is the height of the tower?"]).exits(1);
    assert_eq!(totals(&run)[1], 1);
}

#[test]
fn the_states_part_at_the_first_layer_that_sees_the_order() {
    let folder = fixture();
    reorder(&folder, "steady", &["questions.jsonl", "--layers", "on", "--html", "page.html"]).exits(0);
    for case in permutations(&folder) {
        assert_eq!((&case["parts_at"], case["drifts"].as_array().unwrap().len()), (&json!(2), 4), "{case}");
    }
    let page = folder.read("page.html");
    assert!(page.contains("The layer at which the states part") && page.contains("<title>2: 24.000</title>"));
    reorder(&folder, "steady", &["questions.jsonl"]).exits(0);
    assert!(permutations(&folder)[0]["drifts"].is_null());
}
