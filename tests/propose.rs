//! What becomes of proposals once they are in the files. One test needs `mvn` and Maven Central.

pub mod common;

use common::nlp::records;
use common::propose::{
    DIGITS, MINUS, NUMBERS, PAGE, SOURCES, prompts, proposal, propose, review, scripted, whole,
};
use common::{Run, Sandpit};
use serde_json::json;

const LEAP: &str = "static void followsTheRule(int centuries) {
    assume(0 < centuries && centuries < 100);
    assertEquals(centuries % 4 == 0, Numbers.isLeap(100 * centuries));
}";

/// A page as `propose` writes it, with these proposals for `digitSum`.
fn with_held() -> Sandpit {
    let project = scripted(json!({}));
    let sentence = |text: &str, reading: String| {
        format!(
            "[[sentence]]\nmember = 'digitSum(int)'\ntext = '{text}'\nby = 'a model'\nwhole = true\n\
             [[sentence.proposal]]\nstatus = 'held'\n{reading}\n"
        )
    };
    let digits =
        sentence("Casts the decimal digits together into one total.", format!("property = '''{DIGITS}'''"));
    let minus = "@throws IllegalArgumentException should number fall on the minus side";
    project.write(PAGE, &format!("version = 1\n{digits}{}", sentence(minus, format!("oracle = '{MINUS}'"))));
    project
}

fn check(project: &Sandpit, arguments: &[&str]) -> Run {
    project.docoracle(&[&["check", SOURCES], arguments].concat())
}

#[test]
fn what_holds_is_kept_and_then_finds_a_new_fault_at_its_sentence() {
    let project = scripted(json!({"Casts": [whole(&[DIGITS])], "@throws": [whole(&[MINUS])]}));
    let said = propose(&project, &["--member=*#digitSum", "--by=scribe"]).exits(0).stdout;
    assert_eq!(said, "asked about 2 sentences: 2 with checks\njudged 2 proposals: 2 held\n");
    assert!(project.read(PAGE).contains("by = \"scribe\"") && project.read(PAGE).contains(DIGITS));
    let summary = records(&check(&project, &["--format=jsonl"]).exits(0).stdout, "summary").remove(0);
    assert_eq!(summary["sentences"]["held"], 2, "{summary}");

    project.replace(NUMBERS, ".sum()", ".max().orElse(0)");
    project.replace(NUMBERS, "number < 0", "number < -1");
    let found = records(&check(&project, &["--format=jsonl"]).exits(1).stdout, "finding");
    let field = |name: &str| found.iter().map(|own| own[name].to_string()).collect::<Vec<_>>().join(" ");
    assert_eq!(field("rule"), r#""broken-property" "missing-exception""#);
    assert_eq!((field("member"), field("line")), (r#""digitSum" "digitSum""#.into(), "8 10".into()));
    assert!(
        field("observed").contains("at `assertEquals(expected, Numbers.digitSum(number));`"),
        "{found:?}"
    );
    assert!(found.iter().all(|own| project.read(PAGE).contains(own["proposal"].as_str().unwrap())));
}

#[test]
fn a_suspected_fault_fails_no_build_until_it_is_accepted_and_a_rejection_is_remembered() {
    let project = scripted(json!({"Applies": [whole(&[LEAP])], "Casts": [whole(&[DIGITS])]}));
    let fault = proposal(
        &propose(&project, &["--format=jsonl", "--class=almanac.Numbers"]).exits(0),
        "followsTheRule",
    );
    let id = fault["id"].as_str().unwrap();
    assert!(
        fault["fault"]["reproducer"].as_str().unwrap().ends_with("new DocProperty().followsTheRule(4);\n"),
        "{fault}"
    );
    assert!(check(&project, &[]).exits(0).stderr.contains("has 1 suspected fault for you to judge"));
    assert!(
        review(&project, &[])
            .exits(0)
            .stdout
            .starts_with(&format!("suspected fault {id}: almanac.Numbers#isLeap(int)"))
    );

    let before = project.read(PAGE);
    assert!(review(&project, &["--accept", id, "12345678"]).exits(2).stderr.contains("no proposal 12345678"));
    assert_eq!(project.read(PAGE), before);
    review(&project, &["--accept", id]).exits(0);
    assert!(check(&project, &[]).exits(1).stdout.contains("Numbers.isLeap(int) breaks a property"));

    review(&project, &["--reject", id]).exits(0);
    let again = propose(&project, &["--again", "--format=jsonl", "--member=*#isLeap"]).exits(0);
    assert_eq!((again.stdout, review(&project, &[]).exits(0).stdout), Default::default());
    check(&project, &[]).exits(0);
}

#[test]
fn an_accepted_fault_is_an_error_though_the_search_misses_it_and_until_it_is_mended() {
    let project = with_held();
    let entry = "[[sentence]]\nmember = 'isLeap(int)'\ntext = \"Applies Pope Gregory's rule for leap years.\"\n\
        [[sentence.proposal]]\nstatus = 'accepted'\n\
        property = 'void rare(int n) { assume(n == 1); assertFalse(Numbers.isLeap(n)); }'\n\
        fault = { rule = 'broken-property', observed = 'failed an assertion', imports = ['almanac.Numbers'], \
        reproducer = 'assertTrue(Numbers.isLeap(2000));' }\n";
    project.write(PAGE, &(project.read(PAGE) + entry));
    assert!(check(&project, &[]).exits(1).stdout.contains("reproducer: assertTrue(Numbers.isLeap(2000));"));
    project.replace(NUMBERS, "year % 100 != 0", "year % 100 != 0 || year % 400 == 0");
    check(&project, &[]).exits(0);
}

#[test]
fn a_reworded_sentence_is_stale_and_is_the_only_one_asked_again() {
    let project = with_held();
    propose(&project, &[]).exits(0);
    project.write("prompts.jsonl", "");
    project.replace(NUMBERS, "Casts the decimal", "Casts\n     * the decimal");
    assert!(propose(&project, &[]).exits(0).stderr.contains("no sentence left"));

    project.replace(NUMBERS, "together into one total", "aside");
    let run = project.docoracle(&["compile", SOURCES]).exits(0);
    assert!(
        run.stderr.contains("the proposals for 1 sentence are stale") && !run.stdout.contains("addsDigits")
    );
    assert!(propose(&project, &[]).exits(0).stderr.contains("dropped the stale proposals of 1 sentence"));
    assert_eq!(prompts(&project).concat().matches("\nSentence ").count(), 1);
    assert!(!project.read(PAGE).contains("addsDigits") && project.read(PAGE).contains(MINUS));
}

#[test]
fn every_output_has_them_as_a_model_s_and_randoop_and_the_aspects_have_those_on_one_call() {
    let project = with_held();
    let typed = "throws java.lang.IllegalArgumentException if number < 0  [model]";
    project.docoracle(&["spec", SOURCES, "--out=oracles.txt"]).exits(0);
    check(&project, &["--html=page.html"]).exits(0);
    let explained = project.docoracle(&["explain", SOURCES, "Numbers#digitSum"]).exits(0).stdout;
    for text in [project.read("oracles.txt"), explained, project.read("page.html").replace("&#60;", "<")] {
        assert!(text.contains(typed) && text.contains("obeys void addsDigits(int number)"), "{text}");
    }
    let randoop = project.docoracle(&["compile", SOURCES, "--format=randoop"]).exits(0).stdout;
    project.docoracle(&["aspects", SOURCES, "--out=aspects"]).exits(0);
    for text in [randoop, project.files("aspects").iter().map(|file| project.read(file)).collect()] {
        assert!(text.contains(" < 0") && !text.contains("addsDigits"), "{text}");
    }
}

#[test]
fn a_correction_wins_and_a_page_that_cannot_be_read_is_named() {
    let project = with_held();
    project.write(
        "docoracle.toml",
        "[[correction]]\nmember = '*#digitSum'\ntext = 'should number fall on the minus side'",
    );
    let said = project.docoracle(&["compile", SOURCES]).exits(0).stdout;
    assert!(said.contains("addsDigits") && !said.contains("IllegalArgumentException"), "{said}");
    project.write(PAGE, &format!("\u{feff}{}", project.read(PAGE).replace('\n', "\r\n")));
    assert_eq!(project.docoracle(&["compile", SOURCES]).exits(0).stdout, said);
    project.write(PAGE, &(project.read(PAGE) + "<<<<<<< HEAD\n"));
    assert!(check(&project, &[]).exits(2).stderr.contains(&format!("cannot read the proposals in {PAGE}")));
}

#[test]
fn the_written_tests_need_only_junit_stay_as_they_are_and_catch_the_fault() {
    let project = with_held();
    project.write("pom.xml", &Sandpit::of("tests/fixtures/properties").read("pom.xml"));
    project.docoracle(&["junit", SOURCES, "--out=src/test/java"]).exits(0);
    project.docoracle(&["junit", SOURCES, "--out=src/test/java", "--check"]).exits(0);
    project.replace(NUMBERS, ".sum()", ".max().orElse(0)");
    let said = project.maven(&[]).exits(1).stdout;
    assert!(
        said.contains("Failures: 1, Errors: 0") && said.contains("digitSum_castsDecimalDigits"),
        "{said}"
    );
}
