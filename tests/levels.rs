//! What makes a failure a note, which notes come first, and which sentences count as held.

pub mod common;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use common::{Run, Sandpit};
use serde_json::{Value, json};

const PROJECT: &str = "tests/fixtures/levels";

static FINDINGS: LazyLock<Vec<Value>> = LazyLock::new(|| findings(&Sandpit::of(PROJECT), "*"));

fn records(project: &Sandpit, flags: &[&str]) -> Vec<Value> {
    let run = project.docoracle(&[&["check", "src", "--format", "jsonl"], flags].concat());
    assert_ne!(run.status, Some(2), "{}", run.stderr);
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn findings(project: &Sandpit, class: &str) -> Vec<Value> {
    records(project, &["--class", class]).into_iter().filter(|own| own["record"] == "finding").collect()
}

fn on(member: &str) -> &'static Value {
    FINDINGS.iter().find(|own| own["member"] == member).unwrap_or_else(|| panic!("no finding on {member}"))
}

fn members<'a>(findings: impl IntoIterator<Item = &'a Value>) -> Vec<&'a str> {
    findings.into_iter().map(|own| own["member"].as_str().unwrap()).collect()
}

#[test]
fn what_no_reading_and_no_sentence_excuses_is_an_error() {
    let mut errors = members(FINDINGS.iter().filter(|own| own["level"] == "error"));
    errors.sort_unstable();
    assert_eq!(errors, ["inNoOrder", "inverted", "neitherReferent", "neverKept", "slack", "unnamedValue"]);
}

#[test]
fn a_rival_reading_that_fits_every_call_makes_a_note_with_both_readings() {
    for member in ["otherReferent", "inOrder", "droppedCase"] {
        assert_eq!((&on(member)["rule"], &on(member)["level"]), (&json!("ambiguous-doc"), &json!("note")));
    }
    let finding = on("otherReferent");
    assert_eq!(finding["oracle"], "throws java.lang.IllegalArgumentException if rowIndex < 0");
    assert_eq!(finding["rival_reading"], "throws java.lang.IllegalArgumentException if column < 0");
}

#[test]
fn a_doubt_keeps_the_id_and_the_suppressions_of_the_error() {
    let project = Sandpit::of(PROJECT);
    project.replace("src/Readings.java", "if (column < 0) throw new IllegalArgumentException();", "");
    let error =
        findings(&project, "Readings").into_iter().find(|own| own["member"] == "otherReferent").unwrap();
    assert_eq!((&error["level"], &error["id"]), (&json!("error"), &on("otherReferent")["id"]));

    let project = Sandpit::of(PROJECT);
    project.write("docoracle.toml", "[[suppress]]\nmember = \"Readings\"\nrules = [\"missing-exception\"]");
    assert!(!members(&findings(&project, "Readings")).contains(&"otherReferent"));
}

#[test]
fn a_sentence_that_names_the_value_or_hedges_is_printed_with_the_note() {
    let qualified = |sentence| json!({"reason": "qualified", "sentence": sentence});
    assert_eq!(on("namedValue")["leniency"], qualified("Pass -1 as n for a crate of any size."));
    assert_eq!(on("hedged")["leniency"], qualified("The check is not guaranteed."));
    let text =
        Sandpit::of(PROJECT).docoracle(&["check", "src", "--class", "Readings", "--notes"]).exits(1).stdout;
    assert!(text.contains("= but documented: The check is not guaranteed."), "{text}");
    assert!(
        text.contains("= the code fits: throws java.lang.IllegalArgumentException if column < 0"),
        "{text}"
    );
}

#[test]
fn a_failure_that_needs_a_senseless_object_is_a_note_that_is_counted_until_asked_for() {
    assert!(!members(&*FINDINGS).contains(&"length"));
    let project = Sandpit::of(PROJECT);
    let summary = records(&project, &["--class", "Span"]).pop().unwrap();
    assert_eq!((&summary["odd"], &summary["sentences"]["inconclusive"]), (&json!(1), &json!(1)));
    for rule in ["undocumented-misuse = 'note'", "broken-postcondition = 'error'"] {
        project.write("docoracle.toml", &format!("[rules]\n{rule}"));
        let note = findings(&project, "Span").into_iter().find(|own| own["member"] == "length").unwrap();
        assert_eq!((&note["level"], &note["leniency"]), (&json!("note"), &json!({"reason": "odd-object"})));
    }
    let reproducer = on("slack")["reproducer"].as_str().unwrap();
    let ends: Vec<_> = reproducer.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty()).collect();
    assert_eq!(ends[0], ends[1], "{reproducer}");
}

#[test]
fn what_a_reading_fills_in_or_passes_over_is_an_error_only_in_a_class_that_stands_alone() {
    let found = findings(&Sandpit::of("tests/fixtures/inferred"), "*");
    let brief = |own: &Value| {
        json!([own["class"], own["member"], own["level"], own["leniency"]["reason"]]).to_string()
    };
    let expected = [
        json!(["Lamp", "douse", "error", null]),
        json!(["Lamp", "setLabel", "error", null]),
        json!(["Sun", "douse", "note", "read-in-part"]),
        json!(["Sun", "eclipse", "error", null]),
        json!(["Sun", "setLabel", "note", "inferred"]),
    ];
    assert_eq!(found.iter().map(brief).collect::<BTreeSet<_>>(), expected.map(|own| own.to_string()).into());
}

#[test]
fn unread_text_a_lambda_or_a_reserved_constructor_casts_doubt_and_its_near_miss_does_not() {
    let found = findings(&Sandpit::of("tests/fixtures/doubts"), "*");
    let brief = |own: &Value| json!([own["member"], own["level"], own["leniency"]["reason"]]).to_string();
    let expected = [
        json!(["prefers", "note", "inferred"]),
        json!(["standsAlone", "error", null]),
        json!(["unchecked", "error", null]),
        json!(["unreadDemand", "note", "qualified"]),
        json!(["noDemand", "error", null]),
        json!(["noRoom", "note", null]),
        json!(["setLimit", "note", "inferred"]),
        json!(["setTitle", "note", "inferred"]),
        json!(["containsWord", "note", "inferred"]),
        json!(["hasWord", "note", "inferred"]),
        json!(["bounded", "error", null]),
        json!(["oneClause", "note", "read-in-part"]),
        json!(["setDepth", "note", "inferred"]),
        json!(["set", "note", "inferred"]),
        json!(["title", "note", null]),
        json!(["workedOut", "error", null]),
        json!(["quoted", "note", "qualified"]),
        json!(["reserved", "note", "qualified"]),
        json!(["flagged", "note", "inferred"]),
        json!(["looser", "note", "qualified"]),
        json!(["offAtOneEnd", "error", null]),
        json!(["muchUnread", "note", "read-in-part"]),
        // It throws the wrong exception, and none for the length that has a sentence of its own.
        json!(["cut", "error", null]),
        json!(["cut", "note", "qualified"]),
    ];
    assert_eq!(found.iter().map(brief).collect::<BTreeSet<_>>(), expected.map(|own| own.to_string()).into());
}

#[test]
fn a_count_that_was_given_as_negative_is_counted_until_asked_for() {
    let project = Sandpit::of("tests/fixtures/inferred");
    assert_eq!(records(&project, &["--class", "Lamp"]).pop().unwrap()["odd"], 1);
    project.write("docoracle.toml", "[rules]\nambiguous-doc = 'note'");
    assert!(members(&findings(&project, "Lamp")).contains(&"wicks"));
}

#[test]
fn crashes_on_ordinary_input_come_first_and_those_on_a_null_or_a_bad_index_only_when_asked_for() {
    let notes = members(FINDINGS.iter().filter(|own| own["level"] == "note"));
    assert_eq!(notes[..3], ["onOrdinary", "getWidth", "overflows"]);
    assert!(notes.contains(&"onNegative"), "{notes:?}");
    assert!(!notes.contains(&"onNull") && !notes.contains(&"onBadIndex"), "{notes:?}");

    let on_null = |rule| {
        let project = Sandpit::of(PROJECT);
        project.write("docoracle.toml", &format!("[rules]\n{rule} = \"error\""));
        let finding =
            findings(&project, "Crashes").into_iter().find(|own| own["member"] == "onNull").unwrap();
        assert_eq!((&finding["rule"], &finding["level"]), (&json!(rule), &json!("error")));
        finding["id"].clone()
    };
    assert_eq!(on_null("undocumented-null"), on_null("undocumented-exception"));
}

#[test]
fn a_crash_by_misuse_and_a_harmless_stop_are_shown_only_when_asked_for() {
    let project = Sandpit::of("tests/fixtures/misuse");
    assert_eq!(members(&findings(&project, "Misused")), ["unquote"]);
    let rules = |settings: &str| {
        project.write("docoracle.toml", settings);
        let found = findings(&project, "Misused");
        let mut rules: Vec<_> =
            found.iter().map(|own| json!([own["member"], own["rule"]]).to_string()).collect();
        rules.sort_unstable();
        (rules, found.iter().map(|own| own["id"].to_string()).collect::<BTreeSet<_>>())
    };
    let (parts, ids) = rules("[rules]\nundocumented-misuse = \"note\"\ncut-short = \"note\"");
    let misused = |member| json!([member, "undocumented-misuse"]).to_string();
    let (stopped, fault) = (json!(["pause", "cut-short"]), json!(["unquote", "undocumented-exception"]));
    let expected = [misused("copy"), misused("floorDiv"), misused("greet"), misused("payload")];
    assert_eq!(
        parts,
        [&expected[..3], &[stopped.to_string()], &expected[3..], &[fault.to_string()]].concat()
    );
    let (_, old_ids) = rules("[rules]\nundocumented-exception = \"note\"\nnot-run = \"note\"");
    assert!(ids.is_subset(&old_ids));
}

#[test]
fn a_crash_on_an_unfinished_or_hand_made_object_is_misuse_and_its_near_miss_is_not() {
    let project = Sandpit::of("tests/fixtures/misuse");
    project.write("docoracle.toml", "[rules]\nundocumented-misuse = 'note'");
    let found = findings(&project, "kinds.*");
    let under = |rule| {
        let mut members = members(found.iter().filter(|own| own["rule"] == rule));
        members.sort_unstable();
        members
    };
    assert_eq!(under("undocumented-exception"), ["countMatching", "largest", "nickname", "pace", "shout"]);
    assert_eq!(
        under("undocumented-misuse"),
        [
            "allocate",
            "clip",
            "corner",
            "firstOfEach",
            "gearing",
            "getterFor",
            "greeting",
            "height",
            "initial",
            "lastCell",
            "lookUp",
            "marked",
            "measure",
            "numberOr",
            "pop",
            "redeem",
            "share",
            "submit",
            "suffix",
            "tally",
            "version"
        ]
    );
}

#[test]
fn notes_with_one_cause_are_one_finding_that_names_the_others() {
    let project = Sandpit::of("tests/fixtures/repeats");
    let mut all = records(&project, &[]);
    let summary = all.pop().unwrap();
    assert_eq!(members(&all), ["first", "last"]);
    assert_eq!((&summary["findings"]["note"], &summary["repeated"]), (&json!(2), &json!(7)));
    let repeats = all[0]["repeats"].as_array().unwrap();
    assert_eq!((repeats.len(), &repeats[0]["name"]), (7, &json!("Ends.firstDoubled(int[])")));

    let text = project.docoracle(&["check", "src", "--notes"]).exits(0).stdout;
    for wanted in [
        "same cause: 7 more, thrown in Ends#first",
        "and 2 others",
        "not counted above: 7 notes with the same cause as another",
    ] {
        assert!(text.contains(wanted), "no `{wanted}` in\n{text}");
    }

    let shards = ["1/2", "2/2"].map(|shard| {
        let file = shard.replace('/', "-");
        project.docoracle(&["check", "src", "--shard", shard, "--save", &file]).exits(0);
        file
    });
    let mut merge = project.command(env!("CARGO_BIN_EXE_docoracle"));
    assert_eq!(Run::of(merge.args(["merge", "--notes"]).args(shards)).exits(0).stdout, text);

    project.write("docoracle.toml", "[[suppress]]\nmember = 'Ends#first'");
    assert_eq!(findings(&project, "*").len(), 2, "another note stands for the rest");

    project.write("docoracle.toml", "[rules]\nundocumented-exception = 'note'\nundocumented-null = 'off'");
    let ids = |notes: &[Value]| notes.iter().map(|own| own["id"].to_string()).collect::<BTreeSet<_>>();
    assert_eq!(ids(&findings(&project, "*")), &ids(&all) | &ids(repeats));
}

#[test]
fn a_call_that_spoils_its_object_is_one_cause_and_a_wildcard_promises_no_type() {
    assert_eq!(on("getWidth")["repeats"][0]["name"], "Depths.getHeight()");
    assert!(!members(&*FINDINGS).contains(&"sum"));
}

#[test]
fn only_a_sentence_that_was_read_whole_and_never_failed_has_held() {
    let project = Sandpit::of(PROJECT);
    let summary = records(&project, &["--class", "Marks"]).pop().unwrap();
    let marks =
        ["held", "inconclusive", "untranslated"].map(|mark| summary["sentences"][mark].as_u64().unwrap());
    assert_eq!((marks, &summary["coverage"]), ([3, 2, 1], &json!(50.0)));
    let text = project.docoracle(&["check", "src", "--class", "Marks"]).exits(0).stdout;
    let line = "no verdict on 3 of 6 sentences with a claim: 1 could not be read, 1 read only in part, \
                1 with a failure that was excused, dropped or doubted\n";
    assert!(text.contains(line), "{text}");
}

#[test]
fn a_sentence_whose_rule_is_off_has_not_held() {
    let project = Sandpit::of(PROJECT);
    project.write("docoracle.toml", "[rules]\nbroken-postcondition = \"off\"");
    let summary = records(&project, &["--class", "Span"]).pop().unwrap();
    assert_eq!(
        (&summary["sentences"]["held"], &summary["excused"]["excuses"]),
        (&json!(0), &json!({"rule-off": 2}))
    );
}

#[test]
fn only_an_entry_whose_sentence_has_held_is_pruned() {
    let (project, sound) = (Sandpit::of(PROJECT), Sandpit::of(PROJECT).read("src/Marks.java"));
    let keep =
        |flag| project.docoracle(&["check", "src", "--class", "Marks", "--baseline", "known", flag]).exits(0);
    project.replace("src/Marks.java", "if (n < 0)", "if (n < 0 && n > 0)");
    assert!(keep("--update-baseline").stderr.contains("3 added"));
    project.write("src/Marks.java", &sound);
    assert!(keep("--prune-baseline").stderr.contains("1 removed"));
    assert!(!project.read("known").contains("Marks#held"));
}
