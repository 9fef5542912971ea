//! What a score of `docoracle mutate` rests on: the parts that are read, and the evidence of equivalence.

pub mod common;
#[path = "common/mutate.rs"]
pub mod mutate;

use common::Sandpit;
use mutate::{Records, mutate, records};

const STORY: &str = "stories:\n- story: s\n  steps:\n  - intent: greet\n  - action: utter_greet\n";
const PHRASES: &str = "nlu:\n- intent: greet\n  examples: |\n    - hey\n";

fn trip() -> Sandpit {
    Sandpit::of("tests/fixtures/bots")
}

fn failure<'a>(run: &'a Records, test: &str) -> Option<&'a str> {
    run.of("test").find(|own| own["name"] == test).unwrap()["failure"].as_str()
}

/// Each is a new file, its text, and words of the reason.
fn all_are_named(bot: &str, files: &[(&str, &str, &str)]) {
    let sandpit = Sandpit::of(&format!("corpus/bots/{bot}"));
    sandpit.write("tests/README.md", "How to test");
    sandpit.write(".github/workflows/test.yml", "jobs: [test]");
    for (file, text) in [
        ("docker-compose.test.yml", "version: '3'"),
        ("tests/stack.yml", "services: {bot: {build: .}}"),
        ("tests/azure-pipelines.yml", "steps: [{script: make}]"),
        ("ci/test.yml", "jobs: [test]"),
        ("tests/pytest.ini", "[pytest]"),
        ("tests/setup.cfg", "[flake8]"),
        ("tests/pyproject.toml", "[project]"),
        ("Dockerfile.test", "FROM scratch"),
        ("requirements-test.txt", "pytest"),
    ] {
        sandpit.write(file, text);
    }
    sandpit.write("endpoints.yml", "action_endpoint: {url: none}");
    let arguments = ". --operator DPP --no-search";
    assert_eq!(records(&sandpit, arguments, 1).summary()["unread"], serde_json::json!([]));

    files.iter().for_each(|(file, text, _)| sandpit.write(file, text));
    let (run, text) =
        (records(&sandpit, arguments, 1), mutate(&sandpit, &format!("{arguments} -v")).exits(1));
    for (file, _, words) in files {
        assert!(run.unread(file).contains(words), "{file}: {}", run.unread(file));
        assert!(text.stdout.contains(file) && text.stderr.contains(file), "{file}");
    }
    assert!(text.stdout.contains("% (partial).") && run.summary()["partial"] == true);
}

#[test]
fn what_is_not_read_of_a_rasa_bot_and_of_its_tests_is_named() {
    all_are_named(
        "library",
        &[
            ("tests/conversations.yml", STORY, "not named test_*.yml"),
            ("tests/license.yml", STORY, "not named test_*.yml"),
            ("tests/compose.yml", STORY, "not named test_*.yml"),
            ("data/tests/stories.yml", STORY, "not run as tests"),
            ("smoke/stories.yml", STORY, "named test_*.yml"),
            ("tests/test_nlu.yml", PHRASES, "rasa test nlu"),
            ("tests/test_both.yml", &format!("{STORY}{PHRASES}"), r#"["nlu"]"#),
            ("tests/conversation_tests.md", "## a\n* greet: hi\n  - utter_greet", "not run"),
            ("tests/a.convo.csv", "", "Botium"),
            ("botium/all.yml", "convos: [{name: a}]", "Botium"),
            ("tests/spare.utterances.txt", "SPARE\nhi", "no convo uses"),
            ("tests/a.scriptingmemory.txt", ";$name\none;Ada", "no table"),
            ("checks/a.yml", "test_cases: [{test_case: a refund}]", "a refund"),
            ("more/nlu.yml", PHRASES, "outside data/"),
            ("more/broken.yml", "nlu: [", "not valid YAML"),
            ("domain/extra.yml", "intents: [a]", "domain.yml"),
            ("data/test_drive.yml", PHRASES, "named test_*"),
            ("data/typo.yml", "storys: [a]", "not read"),
            ("data/two.yml", &format!("{PHRASES}---\n{STORY}"), "only the first document"),
            ("data/mixed.yml", &format!("{PHRASES}slots: {{a: {{type: text}}}}"), r#"["slots"]"#),
            ("data/odd.yml", &format!("{STORY}  - acton: utter_hours"), "a step of an unknown kind"),
            ("data/towns.txt", "Oslo", "only the YAML"),
            ("prompts/a.jinja2", "", "prompt templates"),
        ],
    );
}

#[test]
fn what_is_not_read_of_a_dialogflow_agent_is_named() {
    let card = r#"{"name": "Menu", "responses": [{"messages": [{"type": "1", "title": "Pizzas"}]}]}"#;
    all_are_named(
        "pizzeria",
        &[
            (
                "intents/Order_usersays_de.json",
                r#"[{"data": [{"text": "Pizza bitte"}]}]"#,
                "default language",
            ),
            ("intents/Gone_usersays_en.json", "[]", "its intent or entity is missing"),
            ("intents/old/Pay.json", "{}", "right in intents/"),
            ("intents/Menu.json", card, "rich messages"),
            ("intents/Pay.json", r#"{"name": "Pay", "webhookUsed": true}"#, "webhook"),
            ("intents/Hello.json", r#"{"name": "Hello", "events": [{"name": "WELCOME"}]}"#, "events"),
            ("tests/orders.xlsx", "", "not run"),
        ],
    );
}

#[test]
fn stories_count_once_they_are_named_and_shards_keep_what_was_not_read() {
    let sandpit = Sandpit::of("corpus/bots/library");
    sandpit.write("smoke/stories.yml", STORY);
    let run = records(&sandpit, ". --operator DPP --tests smoke/stories.yml", 1);
    assert!(run.summary()["tests_passed"] == 1 && run.summary()["partial"] == false);
    assert!(mutate(&sandpit, ". --tests smoke").exits(2).stderr.contains("smoke/stories.yml: stories "));

    sandpit.write("tests/more.yml", STORY);
    assert!(
        records(&sandpit, ". --operator DPP --command true", 1).unread("tests/more.yml").contains("rename")
    );

    for shard in 1..=2 {
        let run = mutate(&sandpit, &format!(". --operator DPP --format jsonl --shard {shard}/2"));
        sandpit.write(&format!("{shard}.jsonl"), &run.exits(0).stdout);
    }
    assert!(mutate(&sandpit, "--merge 1.jsonl 2.jsonl").exits(1).stdout.contains("smoke/stories.yml: "));
}

#[test]
fn a_phrase_that_is_moved_between_sub_intents_is_not_probably_equivalent() {
    let (sandpit, moved) = (trip(), "Move \"can my dog come\" from faq/pets to faq/bags");
    for (runner, folder) in [("", "stories"), (" --serve simulator --command true", "convos")] {
        let run = records(&sandpit, &format!("trip --operator MPmax --write-tests {folder}{runner}"), 1);
        assert_eq!(run.summary()["probably_equivalent"], 0);
        let after = records(&sandpit, &format!("trip --operator MPmax --tests {folder} --min-score 0"), 0);
        assert_eq!(after.mutant(moved)["status"], "killed");
    }
    let extra = records(&sandpit, "trip --operator MPmax --tests trip-extra", 1);
    assert_eq!(extra.mutant(moved)["killed_by"][0]["name"], "dog");
}

#[test]
fn what_the_search_cannot_see_is_not_probably_equivalent() {
    let sandpit = trip();
    let light = records(&sandpit, "trip --pipeline light --operator MPmax,DIP", 1);
    let agent = Sandpit::of("corpus/bots/pizzeria");
    agent.replace(
        "intents/Track.json",
        "\"name\": \"Track\",",
        "\"name\": \"Track\", \"webhookUsed\": true,",
    );
    let calls = records(&agent, ". --operator DA", 1);
    let library = Sandpit::of("corpus/bots/library");
    let genres: String = (0..400).map(|number| format!("      - genre{number}x\n")).collect();
    library.replace("data/nlu.yml", "      - travel\n", &genres);
    let long = records(&library, ". --operator DLE", 1);
    for (run, description, words) in [
        (&long, "Delete \"genre391x\"", "was not tried"),
        (&light, "Move \"can my dog come\"", "never chooses the sub-intent faq/"),
        (&light, "Delete the parameter city", "finds the entity city in no phrase"),
        (&calls, "Delete the webhook call", "never called"),
    ] {
        let mutant = run.mutant(description);
        assert!(
            mutant["probably_equivalent"] == false && mutant["reason"].as_str().unwrap().contains(words),
            "{mutant}"
        );
    }
}

#[test]
fn every_sub_intents_response_is_searched() {
    let sandpit = trip();
    sandpit.replace("trip/domain.yml", "One bag is free.", "'One bag is free from {origin}.'");
    sandpit.replace(
        "trip/domain.yml",
        "Pets travel in the hold.",
        "'Pets travel in the hold. To {destination}.'",
    );
    let run = records(&sandpit, "trip --operator DPR", 1);
    assert_eq!((run.count("survived"), &run.summary()["survivors_with_new_test"]), (2, &2.into()));
}

#[test]
fn a_fall_in_confidence_decides_equivalence_where_no_label_changes() {
    let sandpit = Sandpit::of("corpus/bots/library");
    let arguments = ". --pipeline light --operator DPmax,DPmin";
    let run = records(&sandpit, &format!("{arguments} --write-tests new"), 1);
    let weighed = run.of("mutant").filter_map(|mutant| Some((mutant, mutant["confidence_fall"].as_f64()?)));
    let (notable, slight): (Vec<_>, Vec<_>) = weighed.partition(|(_, fall)| *fall >= 0.1);
    assert!(!notable.is_empty() && slight.iter().any(|(mutant, _)| mutant["probably_equivalent"] == true));
    let after = records(&sandpit, &format!("{arguments} --tests new --min-score 0"), 0);
    for (mutant, _) in notable {
        assert!(mutant["new_test"]["text"].as_str().unwrap().contains("INTENT_CONFIDENCE "), "{mutant}");
        assert_eq!(after.mutant(mutant["description"].as_str().unwrap())["status"], "killed");
    }
}

#[test]
fn a_bot_without_tests_is_given_a_first_suite() {
    for bot in ["library", "pizzeria"] {
        let sandpit = Sandpit::of(&format!("corpus/bots/{bot}"));
        std::fs::remove_dir_all(sandpit.path("tests")).unwrap();
        assert!(mutate(&sandpit, ".").exits(2).stderr.contains("--write-tests DIR"));
        let first = records(&sandpit, ". --operator DA,DCB,MPmax,DPP --write-tests tests", 1);
        assert!(first.summary()["score"] == 0.0 && first.summary()["tests"] == 0);
        let next = records(&sandpit, ". --operator DA,DCB,MPmax,DPP", 0);
        assert!(next.of("test").all(|test| test["status"] == "passed"));
        assert_eq!(next.summary()["killed"], first.summary()["survivors_with_new_test"]);
    }
}

#[test]
fn the_simulator_knows_roles_and_names_the_entities_that_differ() {
    let sandpit = trip();
    sandpit.write(
        "trip/tests/back.convo.txt",
        "back\n#me\nfly me to Bern from Rome\n#bot\nBooked from Rome to Bern.",
    );
    let story = "stories:\n- story: odd\n  steps:\n  - user: fly from [Paris](city) to Rome\n    intent: fly\n  - action: utter_fly";
    sandpit.write("trip/tests/test_odd.yml", story);
    let run = records(&sandpit, "trip --operator DPR", 0);
    assert_eq!([failure(&run, "roles"), failure(&run, "roles right"), failure(&run, "back")], [None; 3]);
    assert!(
        failure(&run, "roles swapped")
            .unwrap()
            .starts_with(r#"expected [Oslo]{"entity":"city","role":"to"}"#)
    );
    assert_eq!(
        failure(&run, "odd"),
        Some(r#"expected [Paris](city), got [Rome]{"entity":"city","role":"to"}"#)
    );
}

#[test]
fn a_convos_placeholders_are_filled() {
    let sandpit = trip();
    sandpit.write(
        "memory/routes.scriptingmemory.txt",
        "\u{feff}|$from|$to\r\nsouth|Oslo|Rome\r\nnorth|Rome|Bern\r\n",
    );
    sandpit.write("memory/a.convo.txt", "book\n#me\nfly from $from to $to\n#bot\nBooked from $from to $to.");
    let run = records(&sandpit, "trip --operator DPR --tests memory", 0);
    assert_eq!([failure(&run, "book.south"), failure(&run, "book.north")], [None; 2]);
    assert_eq!(run.count("killed"), 2);
}

const NO_MEMORY: &str = r#"{"botium": {"Capabilities": {"SCRIPTING_ENABLE_MEMORY": false}}}"#;

#[test]
fn a_dollar_is_only_text_in_a_negated_step_after_a_letter_and_without_memory() {
    let sandpit = trip();
    sandpit.replace("trip/domain.yml", "to {destination}.", "to {destination} for US${origin}.");
    for (name, expected) in
        [("negated", "!$origin"), ("right", "for US$Oslo"), ("wrong", "for US$Bern"), ("free", "from $town")]
    {
        let convo = format!("{name}\n#me\nfly from Oslo to Rome\n#bot\n{expected}");
        sandpit.write(&format!("trip/spec/convos/{name}.convo.txt"), &convo);
        sandpit.write(&format!("apart/convos/{name}.convo.txt"), &convo);
    }
    let passing = |tests: &str| {
        let run = records(&sandpit, &format!("trip --operator DPR --no-search --min-score 0{tests}"), 0);
        ["negated", "right", "wrong", "free"].map(|name| failure(&run, name).is_none())
    };
    assert_eq!(passing(""), [true, true, false, true]);
    for (settings, tests) in [
        ("trip/botium.json", ""),
        ("trip/spec/botium.json", ""),
        ("trip/botium.json", " --tests apart"),
        ("apart/botium.json", " --tests apart/convos"),
    ] {
        sandpit.write(settings, &format!("\u{feff}{NO_MEMORY}\r\n"));
        assert_eq!(passing(tests), [true, true, false, false], "{settings}{tests}");
        std::fs::remove_file(sandpit.path(settings)).unwrap();
    }
}

#[test]
fn a_served_bot_has_scripting_memory_only_for_convos_with_a_placeholder() {
    for (file, text, settings, expected) in [
        ("a.convo.txt", "a\n#bot\n!$origin\n#bot\nfor US$Bern", "{}", false),
        ("a.convo.txt", "a\n#bot\nfrom $origin", "{}", true),
        ("a.yml", "convos: [{name: a, steps: [{bot: from $origin}]}]", "{}", true),
        ("a.convo.txt", "a\n#bot\nfrom $origin", NO_MEMORY, false),
    ] {
        let sandpit = trip();
        sandpit.write(&format!("trip/tests/{file}"), text);
        sandpit.write("trip/botium.json", settings);
        let command = r#"--serve simulator --command cp botium.json "$SANDPIT/served.json""#;
        mutate(&sandpit, &format!("trip --operator DPR --no-search --min-score 0 --jobs 1 {command}"))
            .exits(0);
        assert_eq!(sandpit.read("served.json").contains(r#"MEMORY": true"#), expected, "{text} {settings}");
    }
}
