//! `docoracle mutate`, as a user runs it: the mutants, the simulator, the new tests and the reports.

pub mod common;
#[path = "common/mutate.rs"]
pub mod mutate;

use std::collections::BTreeSet;
use std::io::Write;

use common::{Run, Sandpit};
use mutate::{mutate, records};

const OPERATORS: &str =
    "DPmax DPmin K2Pmax K2Pmin MPmax MPmin DPWP DPWL DIP DPP SPO DFI CRE DLE DA DPR SO DCS DCB";

fn bots() -> Sandpit {
    Sandpit::of("corpus/bots")
}

fn zip(sandpit: &Sandpit, name: &str, entries: impl IntoIterator<Item = (String, Vec<u8>)>) {
    let mut zip = zip::ZipWriter::new(std::fs::File::create(sandpit.path(name)).unwrap());
    for (name, bytes) in entries {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(&bytes).unwrap();
    }
    zip.finish().unwrap();
}

fn contents(sandpit: &Sandpit, folder: &str) -> Vec<(String, Vec<u8>)> {
    let read = |file: String| (file[folder.len()..].to_owned(), std::fs::read(sandpit.path(&file)).unwrap());
    sandpit.files(folder).into_iter().map(read).collect()
}

#[test]
fn every_operator_gives_a_mutant_that_loads_and_new_tests_kill_what_they_claim() {
    for bot in ["library", "pizzeria"] {
        let sandpit = bots();
        let original = contents(&sandpit, bot);
        let before = records(&sandpit, &format!("{bot} --write-tests new"), 1);
        assert_eq!(contents(&sandpit, bot), original);
        let valid = before.of("mutant").filter(|mutant| mutant["status"] != "invalid");
        let operators: BTreeSet<_> = valid.map(|mutant| mutant["operator"].as_str().unwrap()).collect();
        assert_eq!(operators, OPERATORS.split(' ').collect(), "{bot}");
        assert!(before.of("mutant").chain([before.summary()]).all(|record| record["simulated"] == true));

        let after = records(&sandpit, &format!("{bot} --tests {bot}/tests --tests new"), 0);
        assert!(after.of("test").all(|test| test["status"] == "passed"));
        for (old, new) in
            before.of("mutant").zip(after.of("mutant")).filter(|(old, _)| old["status"] == "survived")
        {
            let file = old["new_test"]["file"].as_str().map(|file| format!("new/{file}"));
            assert_eq!(file.is_none(), old["probably_equivalent"], "{old}");
            let killers = new["killed_by"].as_array().unwrap();
            assert!(file.is_none_or(|file| killers.iter().any(|test| test["file"] == file)), "{old}\n{new}");
        }
        assert!(2 * after.count("survived") < before.count("survived"));
    }
}

#[test]
fn a_mutant_is_the_smallest_patch() {
    let sandpit = bots();
    let (rasa, dialogflow) =
        (records(&sandpit, "library --list", 0), records(&sandpit, "pizzeria --list", 0));
    for (listed, description, expected) in [
        (&rasa, "Make card optional", &["-- card"][..]),
        (&rasa, "Delete the prompts for title", &["-utter_ask_title:", "-- text: Which book?"]),
        (&rasa, "Delete the phrases of renew that give card", &["-- renew a loan on card [L1234](card)"]),
        (
            &rasa,
            "Delete the parameter card of renew",
            &["-- renew a loan on card [L1234](card)", "+- renew a loan on card L1234"],
        ),
        (&rasa, "Delete \"travel\" from genre", &["-- travel"]),
        (
            &rasa,
            "Delete genre from utter_suggest",
            &[
                "-- text: \"The {genre} shelf has a new arrival.\"",
                "+- text: \"The  shelf has a new arrival.\"",
            ],
        ),
        // In both stories that begin so.
        (&rasa, "Delete utter_suggest", &["-- action: utter_suggest", "-- action: utter_suggest"]),
        (&dialogflow, "Make ticket optional", &["-\"required\": true,", "+\"required\": false,"]),
        (
            &dialogflow,
            "Delete order-followup.size",
            &["-\"Your #order-followup.size pizza is in the oven.\"", "+\"Your  pizza is in the oven.\""],
        ),
    ] {
        assert_eq!(listed.edits(description), expected);
    }
    assert!(rasa.of("mutant").all(|mutant| mutant["schema"] == 1 && mutant.get("status").is_none()));
}

#[test]
fn exports_keep_every_other_byte_and_match_their_diffs() {
    let sandpit = bots();
    sandpit.write("library/data/nlu.yml", &sandpit.read("library/data/nlu.yml").replace('\n', "\r\n"));
    sandpit.write(
        "library/data/extra.yml",
        "\u{feff}nlu:\n- intent: thank\n  examples: \"- merci à vous\\n- thanks\"",
    );
    for bot in ["library", "pizzeria"] {
        let listed = records(&sandpit, &format!("{bot} --export {bot}-out"), 0);
        assert_eq!(contents(&sandpit, &format!("{bot}-out/original")), contents(&sandpit, bot));
        for mutant in listed.of("mutant") {
            let (folder, diff) =
                (format!("{bot}-out/{}", mutant["id"].as_str().unwrap()), mutant["diff"].as_str().unwrap());
            assert_ne!(contents(&sandpit, &folder), contents(&sandpit, bot));
            sandpit.write("mutant.diff", diff);
            Run::of(sandpit.command("git").current_dir(sandpit.path(&folder)).args([
                "apply",
                "-R",
                "../../mutant.diff",
            ]))
            .exits(0);
            assert!(contents(&sandpit, &folder) == contents(&sandpit, bot), "{diff}");
        }
    }
    assert!(mutate(&sandpit, "library --export library-out").exits(2).stderr.contains("not an empty folder"));
}

#[test]
fn rasa_2_and_split_files_are_read() {
    let sandpit = bots();
    sandpit.write(
        "old/domain/forms.yml",
        "forms:\n  f:\n    required_slots:\n      city:\n      - {type: from_entity, entity: town}\n",
    );
    sandpit.write(
        "old/domain/rest.yml",
        "slots:\n  city: {type: text}\nresponses:\n  utter_ask_f_city: [{text: Where?}]\n",
    );
    sandpit.write(
        "old/data/a/nlu.yml",
        "nlu:\n- intent: go\n  examples:\n  - text: to [Oslo](town)\n  - text: |\n      away\n",
    );
    sandpit.write("old/data/b/nlu.yml", "nlu:\n- intent: stay\n  examples: |\n    - stay\n    - remain\n");
    sandpit.write(
        "old/data/s.yml",
        "stories:\n- story: s\n  steps:\n  - or:\n    - intent: go\n    - intent: stay\n  - action: f\n",
    );
    let listed = records(&sandpit, "old --list", 0);
    assert_eq!(
        listed.edits("Make city optional"),
        ["-required_slots:", "-city:", "-- {type: from_entity, entity: town}", "+required_slots: {}"]
    );
    assert_eq!(listed.edits("Delete the parameter town"), ["-- text: to [Oslo](town)", "+- text: to Oslo"]);
    assert_eq!(listed.edits("Move \"stay\""), ["+- {text: stay}", "-- stay"]);
    assert_eq!(listed.edits("Delete the alternative go"), ["-- intent: go"]);
    assert_eq!(listed.edits("Delete the prompts for city").len(), 3);
}

#[test]
fn phrases_are_chosen_by_the_embedding_model_and_embedded_once() {
    let sandpit = bots();
    let model = r#"
import json, sys
for line in sys.stdin:
    texts = [each["text"] for each in json.loads(line)["inputs"]]
    print(*texts, sep="\n", file=open("asked", "a"))
    vector = {"hello": [0.0, 1.0], "good morning": [0.8, 0.6]}
    print(json.dumps({"outputs": [{"embedding": vector.get(text, [1.0, 0.0])} for text in texts]}), flush=True)
"#;
    sandpit.write("model.py", model);
    sandpit.write("docoracle.toml", "[models]\nembedding = 'cmd:python3 model.py'");
    let listed = mutate(&sandpit, "library --list --models on").exits(0).stdout;
    assert!(listed.contains("Delete \"good morning\", the most representative"), "{listed}");
    assert!(listed.contains("Delete \"hello\", the most different"), "{listed}");
    let asked = sandpit.read("asked");
    assert_eq!((asked.lines().count(), asked.lines().collect::<BTreeSet<_>>().len()), (25, 25));

    sandpit.write("docoracle.toml", "[models]\nembedding = 'cmd:false'");
    assert!(
        mutate(&sandpit, "library --list --models auto").exits(0).stderr.contains("compared by spelling")
    );
    mutate(&sandpit, "library --list --models on").exits(2);
    assert_eq!(mutate(&sandpit, "library --list --models on --operator DA").exits(0).stderr, "");
}

#[test]
fn a_zip_is_read_as_its_folder_is_unless_it_is_a_trap() {
    let sandpit = bots();
    zip(
        &sandpit,
        "agent.zip",
        contents(&sandpit, "pizzeria").into_iter().map(|(name, bytes)| (format!("Agent{name}"), bytes)),
    );
    assert_eq!(
        mutate(&sandpit, "agent.zip --list -v").exits(0).stdout,
        mutate(&sandpit, "pizzeria --list -v").stdout
    );
    zip(&sandpit, "out.zip", [("intents/../../agent.json".to_owned(), b"{}".to_vec())]);
    assert!(mutate(&sandpit, "out.zip --list").exits(2).stderr.contains("leads out of its folder"));
    zip(&sandpit, "bomb.zip", [("agent.json".to_owned(), vec![0; 257 << 20])]);
    assert!(mutate(&sandpit, "bomb.zip --list").exits(2).stderr.contains("passes 256 MB"));
}

#[test]
fn what_cannot_be_done_is_refused_with_a_cure() {
    let sandpit = bots();
    sandpit.write("markdown/data/nlu.md", "## intent:greet\n- hi\n");
    sandpit.write("broken/data/nlu.yml", "nlu:\n- intent: [a\n");
    sandpit.write("failing/a.convo.txt", "a\n#me\nhello\n#bot\nGo away");
    sandpit.write("none/notes.txt", "");
    sandpit.write("swedish/agent.json", r#"{"language": "sv"}"#);
    sandpit.write("swedish/intents/a.json", r#"{"name": "a"}"#);
    sandpit.write("swedish/intents/a_usersays_en.json", r#"[{"data": [{"text": "hello"}]}]"#);
    for (arguments, said) in [
        ("markdown", "rasa data convert nlu"),
        ("broken", "data/nlu.yml:"),
        ("swedish", "no intent has phrases in the language \"sv\""),
        (".", "there seems to be one in ./library"),
        ("library --tests none", "found no tests"),
        ("library --tests failing", "no test passes on the original"),
        ("pizzeria --tests library/tests", "cannot test a Dialogflow agent"),
        ("library --operator DX", "no operator is named DX"),
        ("library --runner rasa --python ./missing", "--runner simulator"),
        ("library --min-score 120", "from 0 to 100%"),
    ] {
        let run = mutate(&sandpit, arguments).exits(2);
        assert!(run.stderr.contains(said) && run.stdout.is_empty(), "{arguments}: {}", run.stderr);
    }
}

#[test]
fn a_test_that_fails_on_the_original_kills_nothing_and_a_contradiction_is_invalid() {
    let sandpit = bots();
    sandpit.write("library/tests/wrong.convo.txt", "wrong\n#me\nhello\n#bot\nGo away");
    let story = "\n  - story: hours first\n    steps:\n      - intent: greet\n      - action: utter_greet\n      - intent: ask_hours\n      - action: utter_hours\n";
    sandpit.write("library/data/stories.yml", &(sandpit.read("library/data/stories.yml") + story));
    let run = records(&sandpit, "library --operator DA", 1);
    assert_eq!(run.of("test").filter(|test| test["status"] == "failed").count(), 1);
    assert_eq!(run.mutant("Delete utter_no_matter")["status"], "survived");
    assert_eq!(run.mutant("Delete utter_held")["killed_by"][0]["name"], "holding a book");
    assert_eq!(run.mutant("Delete utter_hours, in the rule")["status"], "invalid");
    assert_eq!(
        run.summary()["score"].as_f64(),
        Some(run.count("killed") as f64 / (run.of("mutant").count() - run.count("invalid")) as f64)
    );
}

#[test]
fn shards_merge_into_the_whole_run_and_the_score_sets_the_exit_status() {
    let (sandpit, run) = (bots(), "library --operator DA,DCB --format jsonl");
    for shard in 1..=3 {
        sandpit.write(
            &format!("{shard}.jsonl"),
            &mutate(&sandpit, &format!("{run} --shard {shard}/3")).exits(0).stdout,
        );
    }
    let whole = mutate(&sandpit, &format!("{run} --jobs 1")).exits(1).stdout;
    assert_eq!(mutate(&sandpit, "--merge 3.jsonl 1.jsonl 2.jsonl --format jsonl").exits(1).stdout, whole);
    assert!(mutate(&sandpit, "--merge 1.jsonl 2.jsonl").exits(2).stderr.contains("without shard 3/3"));
    for (least, status) in [("50%", 0), ("0.5", 0), ("60", 1)] {
        mutate(&sandpit, &format!("--merge 1.jsonl 2.jsonl 3.jsonl --min-score {least}")).exits(status);
    }
    sandpit.replace("library/tests/greeting.convo.txt", "Welcome to", "to");
    sandpit.write("3.jsonl", &mutate(&sandpit, &format!("{run} --shard 3/3")).stdout);
    assert!(mutate(&sandpit, "--merge 1.jsonl 2.jsonl 3.jsonl").exits(2).stderr.contains("not of one run"));
}

#[test]
fn shards_may_be_written_beside_the_bot_but_the_bot_must_not_change() {
    let sandpit = bots();
    let save = |shard| {
        let run = mutate(&sandpit, &format!("library --operator DFI,DPP --format jsonl --shard {shard}/2"));
        sandpit.write(&format!("library/{shard}.jsonl"), &run.exits(0).stdout);
    };
    let merge = || mutate(&sandpit, "--merge library/1.jsonl library/2.jsonl --min-score 0");
    save(1);
    save(2);
    merge().exits(0);
    sandpit.write("library/data/nlu.yml", &(sandpit.read("library/data/nlu.yml") + "# Changed.\n"));
    save(2);
    assert!(merge().exits(2).stderr.contains("not of one run"));
}

#[test]
fn a_bots_text_stays_text_in_the_reports() {
    let sandpit = bots();
    sandpit.replace("library/data/rules.yml", "rule: ask again", r#"rule: "<script>\e[2J""#);
    let text = mutate(&sandpit, "library --operator DFI,DA --html page.html").exits(1).stdout;
    assert!(
        text.contains("Simulated score: ") && text.contains("<script>") && !text.contains('\x1b'),
        "{text}"
    );
    let page = sandpit.read("page.html");
    assert!(page.contains("--held:"), "the page lacks its colours");
    assert!(
        page.contains("Simulated mutants of library")
            && page.contains("script&#62;")
            && !page.contains("<script")
    );
}
