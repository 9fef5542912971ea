//! The JDK's contracts on classes that have no Javadoc: `check`, its settings and baselines, and `junit`.

pub mod common;

use std::collections::BTreeSet;
use std::fs;

use common::{Run, Sandpit};
use serde_json::{Value, json};

const FIXTURE: &str = "tests/fixtures/laws";
const SOURCES: &str = "src/main/java";

fn check(project: &Sandpit, classes: &str, flags: &[&str]) -> Run {
    project.docoracle(&[&["check", SOURCES, "--class", classes], flags].concat())
}

fn records(run: &Run, kind: &str) -> Vec<Value> {
    let all = run.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    all.filter(|record| record["record"] == kind).collect()
}

/// Each as `level class.view.member law`.
fn findings(run: &Run) -> Vec<String> {
    let brief = |finding: &Value| {
        let text = |key: &str| finding[key].as_str();
        let place: Vec<_> = ["class", "view", "member"].into_iter().filter_map(text).collect();
        format!("{} {} {}", text("level").unwrap(), place.join("."), text("law").unwrap())
    };
    records(run, "finding").iter().map(brief).collect()
}

#[test]
fn each_planted_fault_is_one_error_that_names_its_member_and_its_law() {
    let run = check(&Sandpit::of(FIXTURE), "broken.*", &["--format", "jsonl"]).exits(1);
    let expected = [
        "Aloof.equals equals.equals-itself",
        "Aloof.compareTo comparable.ties-with-itself",
        "Countdown.iterator().next iterator.throws-at-the-end",
        "Counter.toString equals.prints-what-it-is-now",
        "Difference.compare comparator.swapping-reverses-the-sign",
        "Door.close closeable.closes-twice",
        "Flipped.read input-stream.reads-the-same-in-blocks",
        "Indexed.remove collection.contains-its-elements",
        "Ladder.floor navigable-set.floor-is-the-nearest",
        "Line.peekLast deque.peek-last-gives-an-end",
        "Receipt.<class> serializable.copy-is-equal",
        "Registry.keySet map.key-set-writes-through",
        "Sheep.clone cloneable.collection-is-independent",
        "Shelf.add collection.refused-add-changes-nothing",
        "Shouting.write writer.writes-the-same-in-blocks",
        "Tag.hashCode equals.equal-objects-hash-alike",
        "Team.getPlayers unmodifiable.answers-the-same",
        "Text.subSequence char-sequence.sub-sequence-has-the-range",
    ];
    assert_eq!(findings(&run), expected.map(|finding| format!("error broken.{finding}")));
}

#[test]
fn a_finding_points_at_the_override_with_a_shrunk_reproducer_and_is_the_same_each_time() {
    let project = Sandpit::of(FIXTURE);
    let text = check(&project, "broken.{Indexed,Flipped}", &["--jobs", "1"]).exits(1).stdout;
    for wanted in [
        "error[broken-law]: Indexed.remove(Object) breaks a contract of its type",
        "|     public boolean remove(Object item) {",
        "= law: A collection contains each element that iteration gives. [collection.contains-its-elements]",
        "= observed: expected true, but was false",
        "| public class Flipped extends FilterInputStream {",
        "= inherited from: java.io.FilterInputStream",
    ] {
        assert!(text.contains(wanted), "no `{wanted}` in\n{text}");
    }
    assert_eq!(text.matches("collection.add(").count(), 2, "{text}");
    assert_eq!(check(&project, "broken.{Indexed,Flipped}", &["--jobs", "2"]).stdout, text);
}

#[test]
fn every_law_is_exercised_by_some_sound_class_and_none_is_broken() {
    let project = Sandpit::of(FIXTURE);
    check(&project, "sound.*", &["--save", "saved.json"]).exits(0);
    let saved: Value = serde_json::from_str(&project.read("saved.json")).unwrap();
    let classes = saved["results"]["classes"].as_array().unwrap();
    let members = classes.iter().flat_map(|class| class["members"].as_array().unwrap());
    assert_eq!(
        members.map(|member| &member["findings"][0]["wording"]).collect::<Vec<_>>(),
        [&Value::Null; 0]
    );

    let exercised = classes.iter().filter_map(|class| class["laws"]["exercised"].as_array()).flatten();
    let exercised: BTreeSet<_> = exercised.map(|name| name.as_str().unwrap()).collect();
    let files = fs::read_dir("laws").unwrap().map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap());
    assert_eq!(
        exercised.len(),
        files.map(|text| text.matches("@Law(").count()).sum::<usize>(),
        "{exercised:#?}"
    );
}

#[test]
fn an_object_of_parts_that_make_no_sense_or_whose_store_was_written_to_is_only_counted() {
    let project = Sandpit::of(FIXTURE);
    let with = |settings: &str| {
        project.write("docoracle.toml", settings);
        check(&project, "assembled.*", &["--format", "jsonl"]).exits(0)
    };
    let (quiet, notes) = (with(""), records(&with("[rules]\nbroken-law = 'error'"), "finding"));
    assert_eq!((findings(&quiet), &records(&quiet, "summary")[0]["odd"]), (vec![], &json!(notes.len())));
    let families = [
        "iterable",
        "iterator",
        "output-stream",
        "equals",
        "collection",
        "comparator",
        "comparable",
        "input-stream",
        "closeable",
    ];
    let settings = format!("[laws]\n{}", families.map(|family| format!("{family} = 'error'\n")).concat());
    assert_eq!(records(&with(&settings), "finding"), notes);
    let classes: BTreeSet<_> =
        notes.iter().filter_map(|note| note["class"].as_str()?.strip_prefix("assembled.")).collect();
    assert_eq!(
        classes,
        [
            "Amount", "Batching", "ByKey", "Grid", "Latitude", "Option", "Pouch", "Quads", "Shell", "Slot",
            "Strip", "Trail", "Trickle", "Window"
        ]
        .into()
    );
    assert!(notes.iter().all(|note| note["leniency"]["reason"] == "odd-object"), "{notes:#?}");
}

#[test]
fn what_a_class_owns_up_to_or_was_oddly_built_for_is_no_error() {
    let flags = ["--format", "jsonl", "--excused", "--unreached"];
    let project = Sandpit::of(FIXTURE);
    project.write("docoracle.toml", "[rules]\nundocumented-misuse = 'note'");
    let run = check(&project, "owned.*", &flags).exits(0);
    let notes = [
        "note owned.Doubled.isEmpty collection.is-empty-agrees-with-size",
        "note owned.Grade.toString equals.prints-as-text",
    ];
    assert_eq!(findings(&run), notes);
    let leniencies: Vec<_> = records(&run, "finding").iter().map(|own| own["leniency"].clone()).collect();
    let disclaimed =
        json!({"reason": "disclaimed", "sentence": "This class violates the Collection contract"});
    assert_eq!(leniencies, [disclaimed, json!({"reason": "odd-object"})]);

    let excused = records(&run, "excused-law");
    for (class, law, excuse) in [
        ("owned.Newest", "collection.add-grows-by-one", "documented-difference"),
        ("owned.Newest", "collection.contains-what-was-added", "stray-null"),
        ("owned.Draft", "equals.prints-as-text", "documented-difference"),
        ("owned.Relay", "iterator.gives-what-it-has", "unfit-object"),
        ("owned.Relay", "iterator.removes-once", "unsupported"),
    ] {
        let is_it = |own: &Value| own["class"] == class && own["law"] == law && own["excuse"] == excuse;
        assert!(excused.iter().any(is_it), "no {excuse} for {law} in {excused:#?}");
    }
    let unreached =
        json!({"schema": 1, "record": "unreached-class", "class": "owned.Ghost", "reason": "no-receiver"});
    assert_eq!(records(&run, "unreached-class"), [unreached]);
    let laws = &records(&run, "summary")[0]["laws"];
    assert_eq!((&laws["classes"], &laws["unreached"]), (&json!(5), &json!({"no-receiver": 1})));
}

#[test]
fn an_object_that_no_caller_would_make_or_a_case_that_the_override_documents_is_no_error() {
    let project = Sandpit::of(FIXTURE);
    project.write("docoracle.toml", "[laws]\nequals = 'error'");
    let run = check(&project, "blameless.*", &["--format", "jsonl", "--excused"]).exits(0);
    let sentences: Vec<_> =
        records(&run, "finding").iter().filter_map(|own| own["leniency"].get("sentence").cloned()).collect();
    assert_eq!(
        sentences,
        [json!("The index is not checked"), json!("If the key is null, nothing is stored")]
    );
    let unnamed = records(&run, "finding").into_iter().find(|own| own["class"] == "blameless.Unnamed");
    assert_eq!(unnamed.unwrap()["leniency"]["reason"], "odd-object");
    let excused = records(&run, "excused-law");
    for (class, excuse) in [
        ("Query", "unfit-object"),
        ("Trail", "unsteady"),
        ("Parts", "unsteady"),
        ("Packed", "already-broken"),
        ("IdentityBag", "documented-difference"),
    ] {
        let is_it = |own: &Value| own["class"] == format!("blameless.{class}") && own["excuse"] == excuse;
        assert!(excused.iter().any(is_it), "no {excuse} for {class} in {excused:#?}");
    }
}

#[test]
fn a_member_that_lacks_a_check_is_one_cause_whatever_its_subclasses_then_throw() {
    let project = Sandpit::of(FIXTURE);
    let parent = "package steps;
        public abstract class Steps implements java.util.Iterator<String> {
            @Override public boolean hasNext() { return false; }
            @Override public String next() { return fetch(); }
            abstract String fetch();
        }";
    project.write("src/main/java/steps/Steps.java", parent);
    for name in ["Up", "Down"] {
        let child = format!(
            "package steps; public class {name} extends Steps {{ String fetch() {{ return (new String[0])[0]; }} }}"
        );
        project.write(&format!("src/main/java/steps/{name}.java"), &child);
    }
    let errors = records(&check(&project, "steps.*", &["--format", "jsonl"]).exits(1), "finding");
    let distinct = |key: &str| errors.iter().map(|own| own[key].to_string()).collect::<BTreeSet<_>>().len();
    assert_eq!((distinct("origin"), distinct("group")), (2, 1), "{errors:#?}");
}

#[test]
fn a_note_on_an_inherited_member_is_one_finding_for_all_the_subclasses() {
    let project = Sandpit::of(FIXTURE);
    let parent = "package ranks;
        public abstract class Ranked implements Comparable<Ranked> {
            private final String name;
            Ranked(String name) { this.name = java.util.Objects.requireNonNull(name); }
            @Override public int compareTo(Ranked other) { return 0; }
            @Override public boolean equals(Object it) { return it instanceof Ranked && name.equals(((Ranked) it).name); }
            @Override public int hashCode() { return name.hashCode(); }
        }";
    project.write("src/main/java/ranks/Ranked.java", parent);
    for name in ["Gold", "Silver", "Bronze"] {
        let child = format!(
            "package ranks; public class {name} extends Ranked {{ public {name}(String s) {{ super(s); }} }}"
        );
        project.write(&format!("src/main/java/ranks/{name}.java"), &child);
    }
    let notes = records(&check(&project, "ranks.*", &["--format", "jsonl"]).exits(0), "finding");
    assert_eq!(notes.len(), 1, "{notes:#?}");
    assert_eq!(notes[0]["law"], "comparable.objects-that-tie-are-equal");
    assert!(notes[0]["repeats"].as_array().unwrap().len() >= 2, "{notes:#?}");
}

#[test]
fn a_decorator_is_not_blamed_for_what_it_decorates() {
    let project = Sandpit::of(FIXTURE);
    let decorator = "package broken;
        public class Window extends java.util.AbstractList<String> {
            private final Indexed source;
            public Window(Indexed source) { this.source = source; }
            @Override public String get(int position) { return source.get(position); }
            @Override public int size() { return source.size(); }
            @Override public boolean contains(Object item) { return source.contains(item); }
            @Override public boolean add(String item) { return source.add(item); }
            @Override public boolean remove(Object item) { return source.remove(item); }
        }";
    project.write("src/main/java/broken/Window.java", decorator);
    let run = check(&project, "broken.{Indexed,Window}", &["--format", "jsonl"]).exits(1);
    assert_eq!(findings(&run), ["error broken.Indexed.remove collection.contains-its-elements"]);
}

#[test]
fn a_family_has_its_own_level_or_else_that_of_the_rule() {
    let project = Sandpit::of(FIXTURE);
    let with = |settings: &str| {
        project.write("docoracle.toml", settings);
        check(&project, "broken.{Tag,Door}", &["--format", "jsonl"])
    };
    let tag = "broken.Tag.hashCode equals.equal-objects-hash-alike";
    assert_eq!(
        findings(&with("[laws]\nequals = 'note'\ncloseable = 'off'").exits(0)),
        [format!("note {tag}")]
    );
    let one_on = "[rules]\nbroken-law = 'off'\n[laws]\nequals = 'error'";
    assert_eq!(findings(&with(one_on).exits(1)), [format!("error {tag}")]);
    assert!(with("[rules]\nbroken-law = 'off'").exits(2).stderr.contains("found nothing to analyse"));

    let refusal = with("\n[laws]\nlists = 'off'").exits(2).stderr;
    assert!(refusal.contains("line 3") && refusal.contains("`lists` is no family of laws"), "{refusal}");
}

#[test]
fn a_baseline_keeps_a_violation_until_its_law_has_held() {
    let project = Sandpit::of(FIXTURE);
    let run = |flags: &[&str]| {
        check(&project, "broken.{Tag,Door}", &[&["--baseline", "known.jsonl"], flags].concat())
    };
    run(&["--update-baseline"]).exits(0);
    assert!(project.read("known.jsonl").contains(r#""member":"broken.Tag#hashCode()","rule":"broken-law""#));

    project.write("docoracle.toml", "[laws]\ncloseable = 'off'");
    project.replace("src/main/java/broken/Tag.java", "name.hashCode()", "name.length()");
    let text = run(&[]).exits(0).stdout;
    let (_, stale) = text.split_once("stale in the baseline").unwrap();
    assert!(stale.contains("broken.Tag#hashCode(): equals.equal-objects-hash-alike"), "{text}");
    assert!(!stale.contains("Door"), "{text}");
}

#[test]
fn junit_prints_laws_as_tests_that_fail_exactly_where_check_reports_an_error() {
    let project = Sandpit::of(FIXTURE);
    let classes = "{broken.{Team,Receipt,Flipped,Countdown,Shouting},sound.{Money,Unique}}";
    project.docoracle(&["junit", SOURCES, "--class", classes, "--out", "src/test/java"]).exits(0);
    let suite: String = project.files("src/test/java").iter().map(|path| project.read(path)).collect();
    for wanted in
        ["// Swapping two objects reverses", "void get_getAgreesWithIteration()", "class LawHelpers {"]
    {
        assert!(suite.contains(wanted), "no `{wanted}` in\n{suite}");
    }
    assert!(!suite.contains("import docoracle") && !suite.contains("assume("), "{suite}");

    let run = project.maven(&[]).exits(1);
    let (tests, failing) =
        (suite.matches("@Test").count(), suite.matches("// Fails with broken-law").count());
    assert_eq!(failing, 5, "{suite}");
    let total = format!("Tests run: {tests}, Failures: {failing}, Errors: 0, Skipped: 0\n");
    assert!(run.stdout.contains(&total), "{}", run.stdout);
}
