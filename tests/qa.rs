//! `docoracle nlp qa`, on the models of `tests/fixtures/qa/model.py`.

pub mod common;

use std::process::Command;

use common::{Run, Sandpit};
use serde_json::{Value, json};

fn project() -> Sandpit {
    Sandpit::of("tests/fixtures/qa")
}

/// The arguments are split at spaces.
fn command(project: &Sandpit, arguments: &str) -> Command {
    let mut command = project.command(env!("CARGO_BIN_EXE_docoracle"));
    command.args(["nlp", "qa", "--models", "off"]).args(arguments.split(' '));
    command.env("DOCORACLE_CACHE", project.path("cache"));
    command
}

fn qa(project: &Sandpit, model: &str, arguments: &str) -> Run {
    Run::of(command(project, arguments).args([
        "--format",
        "jsonl",
        "--model",
        &format!("cmd:python3 model.py {model}"),
    ]))
}

fn generative(model: &str) -> Run {
    qa(&project(), model, "questions.jsonl --yes-no on")
}

fn records(text: &str, kind: &str) -> Vec<Value> {
    let all = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    all.inspect(|record| assert_eq!(record["schema"], 1)).filter(|record| record["record"] == kind).collect()
}

fn of(run: &Run, kind: &str, relation: &str) -> Vec<Value> {
    records(&run.stdout, kind).into_iter().filter(|record| record["relation"] == relation).collect()
}

/// Tests, violations and abstentions.
fn counts(run: &Run, relation: &str) -> [u64; 3] {
    let record = of(run, "relation", relation).remove(0);
    ["tests", "violations", "abstentions"].map(|name| record[name].as_u64().unwrap())
}

fn chains(run: &Run, relation: &str) -> Vec<Vec<String>> {
    let step =
        |step: &Value| format!("{}: {}", step["label"].as_str().unwrap(), step["text"].as_str().unwrap());
    let chain = |violation: &Value| violation["steps"].as_array().unwrap().iter().map(step).collect();
    of(run, "violation", relation).iter().map(chain).collect()
}

fn reasons(run: &Run, relation: &str) -> Vec<String> {
    of(run, "skipped", relation).iter().map(|skip| skip["reason"].as_str().unwrap().into()).collect()
}

#[test]
fn a_consistent_model_passes_every_relation() {
    let run = generative("steady").exits(0);
    let all = ["MR1", "MR2", "MR3", "added-to-question", "added-to-context", "added-to-both"];
    assert_eq!(all.map(|name| counts(&run, name)[0]), [1, 1, 2, 5, 5, 5]);
    let summary = records(run.stdout.lines().last().unwrap(), "summary").remove(0);
    assert_eq!((&summary["tests"], &summary["violations"]), (&json!(19), &json!(0)));
    assert_eq!(reasons(&run, "MR1"), ["it is not worded as a question", "it needs a wh-question"]);
    assert_eq!(generative("steady").stdout, run.stdout);
}

#[test]
fn a_violation_shows_the_whole_chain() {
    assert_eq!(
        chains(&generative("forgetful").exits(1), "MR1"),
        [[
            "question: Who built the Tarn Bridge in 1902?",
            "answer: Ada Voss",
            "statement: Ada Voss built the Tarn Bridge in 1902.",
            "follow-up: In what year did Ada Voss build the Tarn Bridge?",
            "expected: 1902",
            "new answer: 1911",
        ]]
    );
    let run = generative("doubting").exits(1);
    assert_eq!(chains(&run, "MR2")[0][3], "follow-up: Did Ada Voss build the Tarn Bridge in 1902?");
    assert_eq!(counts(&run, "MR1"), [1, 0, 0]);
}

#[test]
fn what_was_affirmed_must_be_given_and_what_was_denied_must_not() {
    let chains = chains(&generative("fickle").exits(1), "MR3");
    // Only after a no may there be nothing that fits.
    assert!(
        chains.iter().all(|chain| chain[3].ends_with(", if anything?") == (chain[1] == "answer: no")),
        "{chains:?}"
    );
    assert!(chains.iter().any(|chain| chain[1] == "answer: no"), "{chains:?}");
    let mut ends: Vec<_> = chains.iter().map(|chain| chain[4..].join(", ")).collect();
    ends.sort();
    assert_eq!(
        ends,
        ["expected: anything but emus, new answer: emus", "expected: otters, new answer: gulls"]
    );
}

#[test]
fn yes_does_not_rule_out_another_phrase_of_the_context() {
    let run = generative("broad").exits(0);
    assert!(reasons(&run, "MR3").iter().any(|reason| reason.starts_with("the follow-up is open")));
}

#[test]
fn added_sentences_go_where_their_relation_says() {
    let violations = |run: &Run| {
        ["added-to-question", "added-to-context", "added-to-both"].map(|name| counts(run, name)[1])
    };
    assert_eq!(violations(&generative("distracted").exits(1)), [3, 0, 3]);
    let run = generative("gullible").exits(1);
    assert_eq!(violations(&run), [0, 1, 1]);
    assert!(chains(&run, "added-to-context")[0][2].starts_with("added to the context: "));
}

#[test]
fn an_added_sentence_is_related_but_about_other_things() {
    let project = project();
    let row = |question: &str, context: &str| json!({"question": question, "context": context}).to_string();
    let rows = [
        row("Who built the stone bridge at Tarn?", "Ada Voss built the stone bridge at Tarn."),
        row(
            "Name a canal.",
            "Tarn has a bridge and a market every week. Beavers built large dams across many rivers.",
        ),
    ];
    project.write("two.jsonl", &rows.join("\n"));
    qa(&project, "steady", "two.jsonl --relation added-to-context --export cases.jsonl").exits(0);
    let context = &records(&project.read("cases.jsonl"), "case")[0]["context"];
    assert_eq!(
        context,
        "Ada Voss built the stone bridge at Tarn. Beavers built large dams across many rivers."
    );
}

#[test]
fn yes_and_no_are_not_asked_of_an_extractive_model() {
    let project = project();
    let run = qa(&project, "doubting", "questions.jsonl --yes-no off").exits(0);
    assert_eq!(of(&run, "relation", "MR2")[0]["not_run"], "the model cannot answer yes or no");
    assert!(reasons(&run, "MR3").contains(&"the model cannot answer yes or no".into()));
    let run = qa(&project, "doubting", "questions.jsonl --yes-no off --relation mr2").exits(2);
    assert!(run.stderr.contains("cannot answer yes or no"), "{}", run.stderr);
}

#[test]
fn abstentions_are_neither_tests_nor_violations() {
    let run = generative("shy").exits(0);
    assert_eq!((counts(&run, "MR1"), counts(&run, "MR3")), ([0, 0, 1], [1, 0, 1]));
}

#[test]
fn a_model_that_varies_by_itself_is_not_blamed_for_a_change() {
    let run = qa(&project(), "random", "questions.jsonl --yes-no off --relation added-to-context").exits(2);
    assert_eq!(counts(&run, "added-to-context"), [0, 0, 0]);
    assert!(
        reasons(&run, "added-to-context").contains(&"the model's answers vary when nothing changes".into())
    );
}

#[test]
fn a_follow_up_that_the_context_cannot_answer_alone_is_not_asked() {
    let project = project();
    let reason = |context: &str| {
        let mut command = command(&project, "--relation mr1 --yes-no off --format jsonl");
        command.args([
            "--model",
            "cmd:python3 model.py steady",
            "--text",
            "Who built the Tarn Bridge?",
            "--context",
            context,
        ]);
        reasons(&Run::of(&mut command).exits(2), "MR1")
    };
    assert_eq!(
        reason("Ada Voss built the Tarn Bridge and the Holm Bridge."),
        ["a follow-up would have several right answers"]
    );
    assert_eq!(
        reason("Ada Voss built it."),
        ["the context does not say the statement's other phrases in those words"]
    );
}

#[test]
fn statements_need_answers_and_no_model() {
    let project = project();
    let run = Run::of(&mut command(&project, "questions.jsonl --statements")).exits(0);
    let made: Vec<_> =
        records(&run.stdout, "declarative").iter().map(|record| record["statement"].clone()).collect();
    assert_eq!(
        json!(made),
        json!([
            "Ada Voss built the Tarn Bridge in 1902.",
            "Otters eat crabs.",
            "It is not true that emus can climb trees.",
            "The lighthouse is white.",
            null
        ])
    );
    project.write("bare.txt", "Who built it?\n");
    assert!(
        Run::of(&mut command(&project, "bare.txt --statements")).exits(2).stderr.contains("needs answers")
    );
    assert!(Run::of(&mut command(&project, "bare.txt")).exits(2).stderr.contains("--model"));
}
