//! `docoracle mutate` on Rasa CALM bots: the mutants of their flows, and the command that judges them.

pub mod common;
#[path = "common/mutate.rs"]
pub mod mutate;

use std::collections::BTreeSet;

use common::Sandpit;
use mutate::{mutate, records};

const OPERATORS: &str = "DFS SFS CFN DFB NFC CFC DFG DCQ CCS DSR CSS DFD SFD";

/// Prints what `rasa test e2e` does. A test fails if the flows have lost a response that it expects.
const RASA: &str = r#"failed=0
check() {
    grep -q "action: $1" data/flows.yml && return
    failed=$((failed + 1))
    printf "\033[91mFAILED e2e_tests/parcels.yml::%s\033[0m\n" "$2"
}
check utter_sent "a parcel is sent"
check utter_in_transit "a parcel is tracked"
echo "====== $failed failed, $((2 - failed)) passed ======"
test $failed = 0"#;

fn parcels() -> Sandpit {
    let sandpit = Sandpit::of("corpus/bots/parcels");
    sandpit.write("rasa.sh", RASA);
    sandpit
}

#[test]
fn flows_that_the_runner_cannot_run_are_named_and_earn_nothing() {
    let sandpit = Sandpit::of("tests/fixtures/bots");
    let run = records(&sandpit, "calm", 1);
    assert!(run.unread("data/flows.yml").contains("--command") && run.summary()["partial"] == true);
    assert_eq!(
        (run.count("killed"), run.count("untested"), run.summary()["valid"].as_u64()),
        (2, 9, Some(11))
    );
    let text = mutate(&sandpit, "calm --min-score 90% --html page.html").exits(1).stdout;
    assert!(text.contains("Simulated score: 18.1% (partial)") && text.contains("data/flows.yml: "), "{text}");
    assert!(sandpit.read("page.html").contains("data/flows.yml: only Rasa Pro"));
    assert!(mutate(&sandpit, "calm --operator DA").exits(0).stdout.contains("100.0% (partial)"));

    for arguments in [".", ". --serve simulator --command true"] {
        assert!(mutate(&parcels(), arguments).exits(2).stderr.contains("only Rasa Pro runs CALM flows"));
    }
}

#[test]
fn a_response_that_only_a_flow_says_is_not_probably_equivalent() {
    let sandpit = Sandpit::of("tests/fixtures/bots/calm");
    sandpit.replace("domain.yml", "Sent.", "'Sent {amount}.'");
    let run = records(&sandpit, ". --operator DPR", 1);
    assert_eq!((run.count("survived"), &run.summary()["probably_equivalent"]), (1, &0.into()));
}

#[test]
fn every_operator_gives_valid_flows_and_the_e2e_tests_kill_by_name() {
    let run = records(&parcels(), ". --reruns 0 --command sh rasa.sh", 1);
    let of_flows =
        run.of("mutant").map(|mutant| mutant["operator"].as_str().unwrap()).filter(|name| *name != "DPR");
    assert_eq!(of_flows.collect::<BTreeSet<_>>(), OPERATORS.split(' ').collect());
    assert_eq!(run.count("invalid") + run.count("untested"), 0);
    assert_eq!(
        run.of("test").map(|test| &test["name"]).collect::<Vec<_>>(),
        ["a parcel is sent", "a parcel is tracked"]
    );
    let killer = &run.mutant("Delete utter_in_transit")["killed_by"][0];
    assert!(killer["file"] == "e2e_tests/parcels.yml" && killer["name"] == "a parcel is tracked");
    assert_eq!(run.mutant("Delete utter_too_heavy")["status"], "survived");
    assert_eq!(run.summary()["partial"], false);
}

#[test]
fn e2e_tests_that_the_command_leaves_out_are_named() {
    let sandpit = parcels();
    sandpit.write("slow/more.yml", "test_cases:\n- test_case: a parcel is kept\n  steps: [{user: hi}]\n");
    for (command, tests, reason) in
        [("sh rasa.sh e2e_tests/", 2, "did not report"), ("sh rasa.sh", 1, "does not tell whether")]
    {
        let run = records(&sandpit, &format!(". --operator DFS --reruns 0 --command {command}"), 1);
        assert!(run.unread("slow/more.yml").contains(reason) && run.summary()["tests"] == tests, "{command}");
        assert!(run.unread("slow/more.yml").contains("a parcel is kept"));
        assert_eq!(run.mutant("Delete utter_sent")["killed_by"][0]["name"], "a parcel is sent");
    }
}

#[test]
fn a_file_of_e2e_tests_that_is_not_valid_yaml_is_named() {
    let sandpit = parcels();
    sandpit.write("e2e_tests/more.yml", "test_cases:\n\t- test_case: a parcel is kept\n");
    let run = records(&sandpit, ". --operator DFS --reruns 0 --command sh rasa.sh", 1);
    assert!(run.unread("e2e_tests/more.yml").contains("not valid YAML"));
    assert_eq!((&run.summary()["partial"], &run.summary()["tests"]), (&true.into(), &2.into()));
}

#[test]
fn a_mutant_of_a_flow_is_the_smallest_patch_that_rasa_accepts() {
    let listed = records(&parcels(), ". --list", 0);
    for (description, expected) in [
        ("Delete utter_too_heavy", &["-- action: utter_too_heavy"][..]),
        ("Delete utter_kept", &["-- action: utter_kept", "+- noop: true"]),
        ("Delete utter_thanks", &["-- action: utter_thanks", "+- noop: true", "+next: END"]),
        // A jump leads here, so the next step takes over the id.
        ("Delete utter_sent", &["-- id: send", "-action: utter_sent", "+id: send"]),
        (
            "Delete the question for confirmed",
            &["-collect: confirmed", "-ask_before_filling: true", "+noop: true"],
        ),
        // Nothing else fills the slot that the calling flow keeps.
        (
            "Delete the question for address",
            &[
                "-persisted_slots:",
                "-- address",
                "+persisted_slots: []",
                "-- collect: address",
                "+- noop: true",
                "+next: END",
            ],
        ),
        (
            "Delete the branch for slots.confirmed",
            &[
                "-- if: slots.confirmed and slots.address",
                "-then: send",
                "-- id: send",
                "-action: utter_sent",
                "-- link: say_thanks",
            ],
        ),
        (
            "Delete the last branch after the question for confirmed",
            &[
                "-- if: slots.confirmed and slots.address",
                "-then: send",
                "-- else:",
                "-- action: utter_kept",
                "-next: END",
                "+- else: send",
            ],
        ),
        (
            "Negate the condition slots.weight > 30",
            &["-- if: slots.weight > 30", "+- if: not (slots.weight > 30)"],
        ),
        ("Change slots.weight <= 0", &["-- if: slots.weight <= 0", "+- if: slots.weight < 0"]),
        ("End after the setting of weight", &["-next: weigh", "+next: END"]),
        ("Accept weight", &["-rejections:", "-- if: slots.weight <= 0", "-utter: utter_bad_weight"]),
        ("Delete the guard False, in the flow take_address", &["-if: False  # only ever called"]),
        ("Delete the description of weight", &["-description: in kilograms"]),
        ("Set insured to true", &["-- insured: false", "+- insured: true"]),
    ] {
        assert_eq!(listed.edits(description), expected, "{description}");
    }
    assert_eq!(listed.mutant("Accept code")["file"], "domain.yml");
}

#[test]
fn a_flow_that_rasa_would_refuse_is_invalid_whatever_the_command_says() {
    let sandpit = parcels();
    sandpit.write(
        "cut.toml",
        "[[operator]]\nname = 'cut'\nselect = '$.flows.send_parcel.steps[*]'\ndo = 'remove'",
    );
    let run = records(&sandpit, ". --operators-file cut.toml --command grep -q 'id: send' data/flows.yml", 1);
    let reason = run.mutant("Remove $.flows.send_parcel.steps[3]")["reason"].as_str().unwrap();
    assert!(reason.ends_with("leads to a step that is not there") && run.count("killed") == 0, "{reason}");
}

#[test]
fn flows_are_read_whatever_their_files_name_or_style() {
    let sandpit = parcels();
    sandpit.write(
        "data/test_drive.yml",
        "\u{feff}flows:\r\n  drive: {description: Drive., nlu_trigger: [{intent: go}], steps: [{action: a, next: END}, {fly: b}, collect: c]}",
    );
    let listed = records(&sandpit, ". --list", 0);
    assert!(
        listed.edits("Delete a, in the flow drive")[1]
            .contains("[{noop: true, next: END}, {fly: b}, collect: c]")
    );
    assert!(listed.edits("Ask for c even")[1].contains("{collect: c, ask_before_filling: true}]"));
    assert!(listed.edits("Delete the trigger go")[1].contains("Drive., steps:"));
    assert!(listed.unread("data/test_drive.yml").contains("a step of an unknown kind"));
}

#[test]
fn an_e2e_test_that_fails_only_in_the_second_run_of_the_original_kills_nothing() {
    let sandpit = parcels();
    // With this case, it cannot be told which two have passed.
    sandpit.write("slow/more.yml", "test_cases:\n- test_case: a parcel is kept\n  steps: [{user: hi}]\n");
    let script = r#"mkdir "$SANDPIT/.once" && echo "=== 0 failed, 2 passed ===" && exit
echo "FAILED e2e_tests/parcels.yml::a parcel is sent"
echo "=== 1 failed, 1 passed ==="
exit 1"#;
    sandpit.write("rasa.sh", script);
    let run = records(&sandpit, ". --operator DFS --command sh rasa.sh", 1);
    assert!(run.count("killed") == 0 && run.count("survived") > 0);
    assert!(run.of("test").any(|test| test["name"] == "a parcel is sent" && test["status"] == "flaky"));
}

#[test]
fn a_python_in_the_settings_asks_for_rasa_as_the_flag_does() {
    let sandpit = Sandpit::of("tests/fixtures/bots/calm");
    mutate(&sandpit, ". --runner auto --operator DA").exits(0);
    let flagged = mutate(&sandpit, ". --runner auto --operator DA --python ./missing").exits(2);
    sandpit.write("docoracle.toml", "[mutate]\npython = './missing'");
    let set = mutate(&sandpit, ". --runner auto --operator DA").exits(2);
    assert!([flagged, set].iter().all(|run| run.stderr.contains("install Rasa 3.6")));
}
