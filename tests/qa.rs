//! `docoracle nlp qa`, on the models of `tests/fixtures/qa`.

pub mod common;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use common::{Run, Sandpit};
use serde_json::{Value, json};

const UNDECIDED: &str = "the answers differ, but both may be right";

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
    assert!(reasons(&run, "MR3").contains(&UNDECIDED.into()));
}

#[test]
fn added_sentences_go_where_their_relation_says() {
    let violations = |run: &Run| {
        ["added-to-question", "added-to-context", "added-to-both"].map(|name| counts(run, name)[1])
    };
    let run = generative("distracted").exits(1);
    assert_eq!(violations(&run), [2, 0, 2]);
    assert!(reasons(&run, "added-to-question").contains(&UNDECIDED.into()), "a name is no rival of a colour");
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
fn yes_is_no_answer_to_a_wh_question() {
    assert_eq!(counts(&generative("agreeable"), "added-to-context"), [4, 0, 1]);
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

fn notes(run: &Run) -> String {
    records(&run.stdout, "summary")[0]["notes"].to_string()
}

fn in_sentences(project: &Sandpit, mode: &str) -> Command {
    let mut command =
        command(project, "faq.jsonl --format jsonl --relation added-to-question,added-to-context");
    command.args(["--model", &format!("cmd:python3 sentences.py {mode}")]);
    command
}

#[test]
fn sentences_are_judged_by_their_answering_spans() {
    let project = project();
    let run = Run::of(in_sentences(&project, "wrong").args(["--examples", "6"])).exits(1);
    assert_eq!(counts(&run, "added-to-question"), [6, 6, 0]);
    assert!(run.stdout.contains(r#""note":"Frankfurt""#) && run.stdout.contains(r#""note":"Dublin""#));
    assert_eq!(
        counts(&Run::of(&mut in_sentences(&project, "right")).exits(0), "added-to-question"),
        [6, 0, 0]
    );
}

const MILL: &str = "Ada Voss built the mill, which opened in 1902. It closed because its roof was unsafe.";
const WHY: &str = "Why did the mill close?";
const WHO: &str = "Who built the mill?";

/// Runs an `nlp` command on `rewording.py`.
fn reworded(project: &Sandpit, context: &str, questions: &[&str], arguments: &str) -> Run {
    let rows = questions.iter().map(|question| json!({"question": question, "context": context}).to_string());
    project.write("mill.jsonl", &rows.collect::<Vec<_>>().join("\n"));
    let mut command = project.command(env!("CARGO_BIN_EXE_docoracle"));
    command.arg("nlp").args(arguments.split(' ')).env("DOCORACLE_CACHE", project.path("cache"));
    command.args("mill.jsonl --models off --export cases.jsonl --model".split(' '));
    Run::of(command.arg("cmd:python3 rewording.py"))
}

#[test]
fn answers_that_only_differ_are_counted_as_undecided_in_every_format() {
    let project = project();
    for command in ["qa --relation added-to-question", "robustness --task answer --prefix Hello."] {
        let all = [WHY, WHO, "When did the mill open?"];
        let run = reworded(&project, MILL, &all, &format!("{command} --format jsonl")).exits(1);
        let relation = records(&run.stdout, "relation").remove(0);
        assert_eq!(["tests", "violations", "undecided"].map(|name| &relation[name]), [2, 1, 1], "{command}");
        assert_eq!(records(&run.stdout, "summary")[0]["undecided"], 1);
        let case = records(&project.read("cases.jsonl"), "case").remove(0);
        assert_eq!([&case["verdict"], &case["reason"]], ["skipped", UNDECIDED]);

        let run = reworded(&project, MILL, &[WHY, WHO], &format!("{command} --html page.html")).exits(0);
        for shown in [&run.stdout, &project.read("page.html")] {
            let parts = ["; 1 undecided", UNDECIDED, "--judge"];
            assert!(parts.iter().all(|part| shown.contains(part)), "{shown}");
        }
    }
}

#[test]
fn a_run_that_is_mostly_undecided_neither_passes_nor_fails() {
    let project = project();
    let run = reworded(&project, MILL, &[WHY], "qa --format jsonl --relation added-to-question").exits(2);
    assert_eq!(records(&run.stdout, "relation")[0]["status"], "undecided");
    assert_eq!(records(&run.stdout, "summary")[0]["passed"], false);
    assert!(run.stderr.contains("1 of 1 case could not be decided; --judge"), "{}", run.stderr);
}

#[test]
fn a_judge_settles_what_the_rules_leave_undecided() {
    let project = project();
    let judge = "import json, sys\nfor line in sys.stdin:\n    \
        print(json.dumps({'outputs': [{'answer': sys.argv[1]} for _ in json.loads(line)['inputs']]}), flush=True)\n";
    project.write("judge.py", judge);
    for command in ["qa --relation added-to-question", "robustness --task answer --prefix Hello."] {
        for (verdict, violations) in [("yes", 0), ("no", 1)] {
            // The arguments are split at spaces, and the shell splits at tabs too.
            let arguments = format!("{command} --format jsonl --judge cmd:python3\tjudge.py\t{verdict}");
            let run = reworded(&project, MILL, &[WHY], &arguments).exits(violations);
            let summary = records(&run.stdout, "summary").remove(0);
            assert_eq!(["tests", "violations", "undecided"].map(|name| &summary[name]), [1, violations, 0]);
        }
    }
}

#[test]
fn no_is_a_violation_only_where_the_context_speaks_of_the_question() {
    let project = project();
    let arguments = "qa --relation MR2 --yes-no on";
    reworded(&project, MILL, &[WHO], arguments).exits(1);
    assert_eq!(records(&project.read("cases.jsonl"), "case")[0]["evidence"], "denial");
    let run = reworded(&project, "Ada Voss lived in Hull.", &[WHO], arguments).exits(2);
    assert!(run.stdout.contains("the context may not answer the question"), "{}", run.stdout);
}

#[test]
fn sentences_and_labels_switch_no_relation_off() {
    for style in ["labelled", "chatty"] {
        let counted = |model: &str| {
            let run = qa(&project(), &format!("{model} {style}"), "questions.jsonl");
            ["MR1", "MR2", "MR3"].map(|name| counts(&run, name))
        };
        assert_eq!(counted("steady"), [[1, 0, 0], [1, 0, 0], [2, 0, 0]], "{style}");
        assert_eq!((counted("forgetful")[0], counted("doubting")[1]), ([1, 1, 0], [1, 1, 0]), "{style}");
    }
}

#[test]
fn a_model_that_only_picks_words_from_the_context_is_said_to_lack_yes_and_no() {
    let project = project();
    project.write("one.jsonl", r#"{"question": "Who built it?", "context": "Ada Voss built it."}"#);
    assert!(notes(&qa(&project, "steady", "one.jsonl")).contains("--yes-no on"));
}

#[test]
fn a_model_that_falls_silent_does_not_pass_and_a_refusal_is_no_wrong_answer() {
    for (mode, abstentions) in [("ignorant", 6), ("declining", 6), ("refusing", 0)] {
        let run = Run::of(&mut in_sentences(&project(), mode));
        assert_eq!(counts(&run, "added-to-question"), [0, 0, abstentions]);
        assert!(
            run.status != Some(0) && of(&run, "relation", "added-to-question")[0]["status"] == "failed",
            "{}",
            run.stdout
        );
    }
}

/// `server.py`, for as long as this lives.
struct Servers {
    process: Child,
    url: String,
}

impl Servers {
    fn start(project: &Sandpit) -> Servers {
        let mut process = project.command("python3").arg("server.py").stdout(Stdio::piped()).spawn().unwrap();
        let port = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Servers { process, url: format!("http://127.0.0.1:{port}") }
    }

    fn qa(&self, project: &Sandpit, server: &str, arguments: &str) -> Run {
        let arguments =
            format!("faq.jsonl --format jsonl --concurrency 1 --model {}/{server} {arguments}", self.url);
        Run::of(
            command(project, &arguments)
                .envs([("DOCORACLE_API_KEY", "own-key"), ("DOCORACLE_JUDGE_API_KEY", "judge-key")]),
        )
    }
}

impl Drop for Servers {
    fn drop(&mut self) {
        _ = (self.process.kill(), self.process.wait());
    }
}

#[test]
fn without_temperature_0_noise_is_measured_and_is_no_violation() {
    let project = project();
    let servers = Servers::start(&project);
    let run = |server| servers.qa(&project, server, "--chat-model small --relation added-to-question");
    let (coin, misled) = (run("coin"), run("misled").exits(1));
    assert_eq!((counts(&coin, "added-to-question")[1], counts(&misled, "added-to-question")), (0, [5, 5, 0]));
    assert!(
        notes(&coin).contains("of 5 questions asked twice") && !notes(&coin).contains(", 0 got"),
        "{}",
        notes(&coin)
    );
    assert!(
        notes(&misled).contains("`temperature`, so it was dropped") && notes(&misled).contains(", 0 got")
    );
    let filtered =
        records(&misled.stdout, "skipped").into_iter().find(|skip| skip["relation"].is_null()).unwrap();
    assert!(
        filtered["reason"].to_string().contains("content filter")
            && filtered["places"] == json!([{"line": 5}])
    );
}

#[test]
fn a_service_that_finds_its_own_passages_gets_no_credit_for_ignoring_the_context() {
    let project = project();
    project.write("request.json", "\u{feff}{\r\n\"query\": \"{question}\"}\r\n");
    let run = Servers::start(&project).qa(
        &project,
        "rag",
        "--request-template @request.json --response-path result.text",
    );
    assert_eq!(counts(&run, "added-to-question"), [6, 6, 0]);
    assert_eq!(of(&run, "relation", "added-to-context")[0]["not_run"], "--request-template has no {context}");
}

#[test]
fn a_chat_judge_with_a_key_of_its_own_overrules_the_rules_where_it_decides() {
    let project = project();
    let servers = Servers::start(&project);
    let run = servers.qa(
        &project,
        "misled",
        &format!("--chat-model small --relation added-to-question --judge {}/judge", servers.url),
    );
    let answers = chains(&run, "added-to-question").concat().concat();
    assert_eq!(counts(&run, "added-to-question"), [5, 2, 0]);
    assert!(
        answers.contains("Dublin")
            && answers.contains("2019")
            && run.stderr.contains("the rules judged those")
    );
}

#[test]
fn a_chat_servers_flags_reach_it() {
    let project = project();
    project.write("system.txt", "Be brief.\n");
    let flags = "--chat-model small --relation added-to-question --system-prompt @system.txt --reasoning-effort low \
                 --parameter seed=1 --parameter temperature=null --header X-Tenant:Norvik";
    let run = Servers::start(&project).qa(&project, "recording", flags).exits(0);
    assert!(counts(&run, "added-to-question") == [5, 0, 0] && !notes(&run).contains("dropped"));
    let sent: Value = serde_json::from_str(&project.read("received.json")).unwrap();
    assert_eq!(
        json!([sent["messages"][0], sent["reasoning_effort"], sent["seed"], sent["tenant"]]),
        json!([{"role": "system", "content": "Be brief."}, "low", 1, "Norvik"])
    );
}

#[test]
fn a_server_and_a_command_are_held_against_each_other_with_the_flags_that_each_takes() {
    let project = project();
    let servers = Servers::start(&project);
    project.write("local", "tee asked.jsonl | python3 sentences.py right");
    // The arguments are split at spaces, and the shell splits at tabs too.
    let (local, server) = ("cmd:sh\tlocal", &*format!("{}/misled", servers.url));
    for (model, other, status) in [(server, local, 1), (local, server, 0)] {
        project.write("asked.jsonl", "");
        let arguments = format!(
            "faq.jsonl --relation added-to-question --model {model} --against {other} --chat-model small \
             --labels a,b --header X-Tenant:Norvik --prompt Briefly:{{question}}/{{context}}"
        );
        Run::of(command(&project, &arguments).env("DOCORACLE_API_KEY", "own-key")).exits(status);
        assert!(project.read("asked.jsonl").contains("Briefly:"), "{model}");
    }
}

#[test]
fn a_chat_classifier_that_declines_in_words_is_said_to() {
    let project = project();
    let servers = Servers::start(&project);
    let mut command = project.command(env!("CARGO_BIN_EXE_docoracle"));
    command.args(
        "nlp robustness --text Lovely --change case --chat-model small --labels good,bad --model".split(' '),
    );
    command.arg(format!("{}/misled", servers.url)).env("DOCORACLE_CACHE", project.path("cache"));
    let run = Run::of(command.env("DOCORACLE_API_KEY", "own-key")).exits(2);
    assert!(run.stdout.contains("the model declined to answer"), "{}{}", run.stdout, run.stderr);
}
