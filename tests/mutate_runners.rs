//! `docoracle mutate` with a test command, with declared operators, and with real Rasa.

pub mod common;
#[path = "common/mutate.rs"]
pub mod mutate;

use std::net::TcpListener;

use common::Sandpit;
use mutate::{mutate, records};

/// Each mutant of `n.json` has one of these as its number.
fn numbers(values: &str) -> Sandpit {
    let sandpit = Sandpit::of("corpus/automata");
    sandpit.write("subject/n.json", "0");
    sandpit.write(
        "n.toml",
        &format!("[[operator]]\nname = 'N'\nselect = '$'\ndo = 'modify'\nvalues = [{values}]"),
    );
    sandpit
}

#[test]
fn the_automaton_is_mutated_by_its_declared_operators() {
    let sandpit = Sandpit::of("corpus/automata");
    let run = ". --operators-file operators.toml --operator flip-final,other-start,drop-loops,shortcut";
    let before = records(&sandpit, run, 1);
    assert_eq!(before.mutant("Change $.states[2].final")["reason"], "no state is final (exit status: 1)");
    assert_eq!(before.mutant("Change $.states[0].final")["killed_by"][0]["name"], "reject 00");
    assert_eq!(before.mutant("Redirect $.initial from \"even\" to \"done\"")["status"], "survived");
    assert_eq!(before.summary()["simulated"], false);
    sandpit.write("words.txt", &(sandpit.read("words.txt") + "reject \n"));
    assert_eq!(records(&sandpit, run, 0).count("killed"), before.count("killed") + 1);
}

#[test]
fn the_five_verdicts_are_kept_apart() {
    let sandpit = numbers("1, 2, 3, 4, 5, 6, 7");
    let script = r#"case $(cat n.json) in
        1) echo "not ok 1 - a"; exit 1;;
        3) exit 125;;
        4) sleep 600;;
        5) mkdir "$SANDPIT/once" && echo "not ok 1 - a" && exit 1;;
        6) echo "cannot load" >&2; exit 1;;
        7) echo "ok 1 - a"; exit 139;;
    esac
    echo "ok 1 - a"; echo "ok 2 - b"; echo "not ok 3 - known""#;
    // The default limit follows from the original's time, so it holds on a loaded machine too.
    let run = records(&sandpit, &format!("subject/n.json --operators-file n.toml --command {script}"), 1);
    let statuses: Vec<_> = run.of("mutant").map(|mutant| mutant["status"].as_str().unwrap()).collect();
    assert_eq!(statuses, ["killed", "survived", "invalid", "timed-out", "flaky", "invalid", "killed"]);
    assert_eq!(run.mutant("Change $ from 0 to 1")["killed_by"].as_array().unwrap().len(), 1);
    assert_eq!(run.summary()["score"], 0.4);
}

#[test]
fn the_original_is_held_to_the_timeout_too() {
    let run = mutate(&numbers("1"), "subject --operators-file n.toml --timeout 1 --command sleep 600");
    assert!(run.exits(2).stderr.contains("timed out on the original"));
}

#[test]
fn a_command_that_fails_after_its_last_test_kills() {
    let script = r#"echo "ok 1 - a"; test $(cat n.json) != 1"#;
    let run = records(&numbers("1, 2"), &format!("subject --operators-file n.toml --command {script}"), 1);
    assert_eq!(run.mutant("Change $ from 0 to 1")["killed_by"][0]["name"], "the command's exit status");
    assert_eq!(run.count("survived"), 1);
}

#[test]
fn a_test_that_wavers_on_the_original_kills_nothing() {
    let sandpit = numbers("1");
    let script = r#"mkdir "$SANDPIT/once" || failure='<failure/>'
        echo "<testsuite><testcase name='steady'/><testcase name='shaky'>$failure</testcase></testsuite>" > "$DOCORACLE_JUNIT""#;
    let run = records(&sandpit, &format!("subject --operators-file n.toml --command {script}"), 1);
    assert_eq!(run.of("test").map(|test| &test["status"]).collect::<Vec<_>>(), ["passed", "flaky"]);
    assert_eq!(run.count("survived"), 1);
    assert!(
        mutate(&sandpit, "subject --operators-file n.toml --command false").exits(2).stderr.contains("TAP")
    );
}

#[test]
fn a_run_that_was_killed_is_resumed() {
    let sandpit = numbers("1, 2, 3");
    let script = r#"n=$(cat n.json); printf $n >> "$SANDPIT/log"
        test $n = 3 && mkdir "$SANDPIT/once" && kill -9 $PPID && sleep 60; test $n != 1"#;
    let run = format!("subject --operators-file n.toml --jobs 1 --reruns 0 --command {script}");
    assert_eq!(mutate(&sandpit, &run).status, None);
    let resumed = mutate(&sandpit, &run).exits(1);
    assert!(resumed.stderr.contains("2 verdicts from an earlier run"), "{}", resumed.stderr);
    // A finished run is not reused, as the command may have changed unseen.
    assert_eq!(mutate(&sandpit, &run).exits(1).stdout, resumed.stdout);
    assert_eq!(sandpit.read("log"), ["00123", "003", "00123"].concat());
}

/// A server of the test's own, for a bot's files to name.
fn decoy() -> (TcpListener, String) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    (listener, url)
}

#[test]
fn a_served_bot_takes_the_place_of_the_host_in_botiums_settings() {
    let (sandpit, (listener, url)) = (Sandpit::of("corpus/bots/pizzeria"), decoy());
    sandpit
        .write("botium.json", &format!(r#"{{"botium": {{"Capabilities": {{"SIMPLEREST_URL": "{url}"}}}}}}"#));
    let client = r#"
import json, urllib.request
url = json.load(open("botium.json"))["botium"]["Capabilities"]["SIMPLEREST_URL"]
body = json.dumps({"sender": "a", "message": "where is my delivery"}).encode()
[reply] = json.load(urllib.request.urlopen(url, body, timeout=20))
assert (reply["text"], reply["nlp"]["intent"]["name"]) == ("Which ticket?", "Track")
"#;
    sandpit.write("client.py", client);
    let run = records(&sandpit, ". --operator DPP --serve simulator --command python3 client.py", 1);
    assert_eq!(run.mutant("Delete the prompts for ticket")["status"], "killed");
    assert!(
        run.mutant("Delete the prompts for size")["new_test"]["text"]
            .as_str()
            .unwrap()
            .contains("Small or large?")
    );
    assert!(run.summary()["simulated"] == true && listener.accept().is_err());
}

/// `make test` runs it where `DOCORACLE_RASA_PYTHON` is set.
#[test]
#[ignore = "needs Rasa 3.6"]
fn real_rasa_judges_mutants_and_reaches_no_host() {
    let (sandpit, (listener, url)) = (Sandpit::of("corpus/bots/library"), decoy());
    sandpit.write("endpoints.yml", &format!("action_endpoint: {{url: '{url}'}}\nnlg: {{url: '{url}'}}\n"));
    let component =
        format!("  - name: DucklingEntityExtractor\n    url: {url}\n  - name: EntitySynonymMapper");
    sandpit.replace("config.yml", "  - name: EntitySynonymMapper", &component);
    sandpit.replace("domain.yml", "\nentities:", "\nactions: [validate_renewal_form]\n\nentities:");
    let story = "\n  - story: both\n    steps:\n      - intent: greet\n      - action: utter_greet\n      - intent: ask_hours\n      - action: utter_hours\n";
    sandpit.write("data/stories.yml", &(sandpit.read("data/stories.yml") + story));
    let expected = [
        ("Delete utter_held", "killed"),
        ("Delete utter_greet", "killed"),
        ("Delete utter_hours, in the rule", "invalid"),
        ("Delete utter_no_matter", "survived"),
        ("Make title optional", "survived"),
        ("Change the pattern of card", "survived"),
    ];
    let listed = records(&sandpit, ". --list", 0);
    let ids: Vec<_> =
        expected.iter().map(|(start, _)| listed.mutant(start)["id"].as_str().unwrap()).collect();
    let run = records(&sandpit, &format!(". --runner rasa --timeout 600 --mutant {}", ids.join(",")), 1);
    for (start, status) in expected {
        let mutant = run.mutant(start);
        assert!(
            mutant["status"] == status && mutant["new_test"].is_object() == (status == "survived"),
            "{mutant}"
        );
    }
    assert!(run.of("test").all(|test| test["status"] == "passed"));
    assert!(run.summary()["runner"].as_str().unwrap().starts_with("Rasa 3.6"));
    assert!(run.summary()["simulated"] == false && listener.accept().is_err());
}
