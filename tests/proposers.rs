//! The ways in which `propose` gets its answers, and how each can go wrong.

pub mod common;

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use common::nlp::records;
use common::propose::{DIGITS, MINUS, PAGE, SOURCES, prompts, proposal, propose, review, scripted, whole};
use common::{Run, Sandpit};
use serde_json::json;

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// With its URL.
fn serve(project: &Sandpit) -> (Server, String) {
    let mut command = project.command("python3");
    let command = command.args(["model.py", "serve"]).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut server = Server(command.spawn().unwrap());
    let port = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (server, format!("http://127.0.0.1:{port}/v1"))
}

/// The id of the sentence that starts so.
fn id(tasks: &str, start: &str) -> String {
    let line = tasks.lines().find(|line| line.starts_with("Sentence ") && line[19..].starts_with(start));
    line.unwrap()[9..17].into()
}

#[test]
fn a_server_is_sent_comments_and_no_body_after_a_word_of_what_will_be_sent() {
    let project = scripted(json!({"Casts": [whole(&[DIGITS])]}));
    let (_server, url) = serve(&project);
    let ask = |more: &[&str]| {
        let own = ["propose", SOURCES, "--model", &url, "--chat-model=tiny", "--batch-size=1"];
        project.docoracle(&[&own, more].concat()).exits(0)
    };
    let said = ask(&["--dry-run"]).stderr;
    assert!(
        said.starts_with("would send 8 sentences of 2 classes to tiny at") && said.contains("6 requests"),
        "{said}"
    );
    assert!(!project.path("prompts.jsonl").exists() && !project.path("docoracle-proposals").exists());

    let cut = ask(&["--max-tokens=60"]);
    assert!(
        cut.stderr.contains("reply was cut short") && cut.stdout.contains("2 not answered"),
        "{}",
        cut.stdout
    );
    let rest = ask(&[]);
    assert!(rest.stderr.starts_with("sending 2 sentences of 1 class") && rest.stdout.ends_with("1 held\n"));
    let sent = prompts(&project).concat();
    assert!(
        sent.contains("static int digitSum(int number)")
            && !sent.contains("secret")
            && !sent.contains("hidden()")
    );
    assert!(!project.read(PAGE).contains("127.0.0.1"));
}

#[test]
fn a_run_keeps_to_its_limit_and_the_next_goes_on() {
    let project = scripted(json!({}));
    assert!(propose(&project, &["--limit=3"]).exits(0).stderr.contains("leaves 5 more sentences"));
    assert_eq!(propose(&project, &[]).exits(0).stdout, "asked about 5 sentences: 5 with nothing to check\n");
    assert_eq!(prompts(&project).concat().matches("\nSentence ").count(), 8);
}

#[test]
fn an_answer_that_never_comes_loses_none_that_came() {
    let project = scripted(json!({"Casts": [whole(&[DIGITS])], "Applies": ["hang"]}));
    let run = propose(&project, &["--batch-size=1", "--timeout=5", "--class=almanac.Numbers"]).exits(2);
    assert!(run.stderr.contains("no reply in 5 s") && run.stdout.ends_with("1 held\n"), "{}", run.stderr);
    assert!(
        propose(&project, &["--dry-run", "--class=almanac.Numbers"])
            .exits(0)
            .stderr
            .contains("send 4 sentences")
    );
}

#[test]
fn an_answer_that_is_cut_short_is_not_judged_and_stays_open() {
    let project = scripted(json!({"@throws": [format!("whole\n```oracle\n{MINUS}")]}));
    let said = propose(&project, &["--member=*#digitSum"]).exits(0).stdout;
    assert_eq!(said, "asked about 2 sentences: 1 with nothing to check, 1 not answered\n");
    assert!(
        propose(&project, &["--member=*#digitSum", "--dry-run"]).exits(0).stderr.contains("send 1 sentence ")
    );
}

#[test]
fn a_pair_of_files_serves_any_assistant_and_has_its_repair_too() {
    let project = scripted(json!({}));
    let run = |flag: &str| project.docoracle(&["propose", SOURCES, "--member=*#digitSum", flag]);
    run("--tasks=tasks.md").exits(0);
    assert!(run("--answers=tasks.md").exits(2).stderr.contains("has the tasks"));
    let minus = id(&project.read("tasks.md"), "@throws");
    project.write(
        "answers.md",
        &format!("## {minus} {}\n## 0badf00d nothing", whole(&[&MINUS.replace("number", "n")])),
    );
    let first = run("--answers=answers.md").exits(0);
    assert!(
        first.stderr.contains("passed over 1 answer, such as 0badf00d")
            && first.stdout.ends_with("1 to repair\n")
    );

    run("--tasks=tasks.md").exits(0);
    let tasks = project.read("tasks.md");
    assert!(tasks.contains("`n` is no parameter") && tasks.contains(": Casts the"), "{tasks}");
    project.write("answers.md", &format!("\u{feff}## {minus} {}", whole(&[MINUS])).replace('\n', "\r\n"));
    assert_eq!(run("--answers=answers.md").exits(0).stdout, "judged 1 proposal: 1 held\n");
    assert!(project.read(PAGE).contains("whole = true"));
}

#[test]
#[ignore = "needs the worker and the models"]
fn real_models_rank_guards_whose_survivors_are_only_suggestions() {
    let project = scripted(json!({}));
    let mut command = project.command(env!("CARGO_BIN_EXE_docoracle"));
    let run = Run::of(command.args(["propose", SOURCES, "--format=jsonl"])).exits(0);
    assert!(records(&run.stdout, "proposal").iter().all(|own| own["status"] == "suggested"));
    assert!(!run.stdout.contains("number <= 0") && !project.read(PAGE).contains("number <= 0"));
    let has_oracle = || project.docoracle(&["compile", SOURCES]).exits(0).stdout.contains("number < 0");
    assert!(!has_oracle());
    review(&project, &["--accept", proposal(&run, "`number < 0`")["id"].as_str().unwrap()]).exits(0);
    assert!(has_oracle());
}
