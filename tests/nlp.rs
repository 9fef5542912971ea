//! The four relations of `docoracle nlp`, on the models of `tests/fixtures/nlp/model.py`.

pub mod common;

use std::process::Command;

use common::nlp::{counts, nlp, numbered, project, records, relation, summary};
use common::{Run, Sandpit};
use serde_json::{Value, json};

/// Tests, violations and ties, by a loop over every pair of exported cases.
fn every_pair(cases: &[Value], first: &str, second: &str) -> [u64; 3] {
    let mut counts = [0; 3];
    for (one, other) in
        cases.iter().enumerate().flat_map(|(at, one)| cases[..at].iter().map(move |own| (one, own)))
    {
        let gap = |name: &str| one[name].as_f64().unwrap() - other[name].as_f64().unwrap();
        let product = gap(first) * gap(second);
        counts[if product == 0.0 { 2 } else { 0 }] += 1;
        counts[1] += u64::from(product < 0.0);
    }
    counts
}

#[test]
fn robustness_finds_the_change_that_matters_and_names_what_it_skips() {
    let run =
        nlp(&project(), "case_blind", "robustness reviews.csv --models off --variants 3 --format jsonl")
            .exits(1);
    assert_eq!(counts(&relation(&run, "case")), [12, 4, 0]);
    assert_eq!(relation(&run, "typos")["status"], "passed");
    assert_eq!(relation(&run, "synonyms")["status"], "not-run");
    assert_eq!(summary(&run)["violations"], 4);
    assert_eq!(records(&run.stdout, "violation")[0]["steps"][0]["note"], "POSITIVE 0.900");
    assert_eq!(records(&run.stdout, "involved").len(), 2);
    let skipped = &records(&run.stdout, "skipped")[0];
    assert_eq!((&skipped["reason"], &skipped["places"]), (&json!("it is empty"), &json!([{"line": 4}])));
}

#[test]
fn the_maximum_rate_decides_the_exit() {
    let project = project();
    let with = |more: &str| {
        nlp(&project, "case_blind", &format!("robustness reviews.csv --change case --variants 3{more}"))
    };
    with(" --max-rate 34%").exits(0);
    assert!(with(" --max-rate 0.33").exits(1).stdout.contains("4 of 12 tests violated (33.33%)"));
    assert!(with(" --max-rate 5").exits(2).stderr.contains("0.05 or 5%"));
    project.write("docoracle.toml", "[nlp]\nmax-rate = 0.5");
    with("").exits(0);
}

#[test]
fn the_seed_alone_decides_the_cases() {
    let project = project();
    let cases = |more: &str| {
        nlp(&project, "steady", &format!("robustness reviews.csv --models off --export cases.jsonl {more}"))
            .exits(0);
        project.read("cases.jsonl")
    };
    let first = cases("--seed 1");
    assert!(first == cases("--seed 1") && first != cases("--seed 2"));
    let part = cases("--seed 1 --limit 2");
    assert!(part.len() < first.len() && part.lines().all(|case| first.contains(case)));
}

#[test]
fn the_users_own_changes_replace_the_defaults() {
    let project = project();
    project.write("shout", "tr a-z A-Z");
    let mut command = project.command(env!("CARGO_BIN_EXE_docoracle"));
    command.args(["nlp", "robustness", "--text", "Good films", "--model", "cmd:python3 model.py steady"]);
    command.args([
        "--prefix",
        "So:",
        "--replace",
        "good=fine",
        "--rewrite",
        "sh shout",
        "--export",
        "cases.jsonl",
    ]);
    command.args(["--change", "synonyms", "--masked-model", "cmd:python3 model.py masked"]);
    Run::of(command.env("DOCORACLE_CACHE", project.path("cache"))).exits(1);
    let changed = Vec::from_iter(
        records(&project.read("cases.jsonl"), "case").iter().map(|own| own["changed"].clone()),
    );
    assert_eq!(changed, ["Good movies", "So: Good films", "Fine films", "GOOD FILMS"]);
    let run = nlp(&project, "steady", "robustness reviews.csv --rewrite true").exits(2);
    assert!(run.stderr.contains("read 4 lines and wrote 0"), "{}", run.stderr);
}

#[test]
fn a_relation_without_a_test_does_not_pass() {
    let project = project();
    project.write("short.txt", "dog\ncat\n");
    for (model, arguments) in [
        ("steady", "robustness short.txt --change contractions,case"),
        ("steady", "systematicity short.txt"),
        ("neighbours", "transitivity short.txt"),
    ] {
        let run = nlp(&project, model, &format!("{arguments} --format jsonl")).exits(2);
        assert_eq!(summary(&run)["passed"], false);
        assert!(nlp(&project, model, &format!("{arguments} --format junit")).stdout.contains("<error "));
    }
}

#[test]
fn an_overlong_text_is_named_and_the_rest_are_tested() {
    let project = project();
    project.write("texts.txt", &format!("good\n\n{}\nbad\n", "long ".repeat(60)));
    let run = nlp(&project, "steady", "systematicity texts.txt --suffix Bye").exits(0);
    assert!(
        run.stdout.contains("1 skipped, as the model refused it (it is too long): line 3"),
        "{}",
        run.stdout
    );
    assert!(
        run.stdout.contains("1 skipped, as it is empty: line 2")
            && run.stdout.contains("in 1 test from 2 inputs")
    );
}

#[test]
fn a_models_own_randomness_is_no_violation() {
    let project = project();
    let run = nlp(&project, "erratic", "robustness reviews.csv --change case --variants 3").exits(0);
    assert!(
        run.stdout.contains("4 skipped, as the model answers otherwise when asked again"),
        "{}",
        run.stdout
    );
    project.write("many.txt", &numbered(100));
    let run = nlp(&project, "jittery", "systematicity many.txt --prefix a --format jsonl").exits(0);
    assert_eq!(counts(&summary(&run)), [900, 0, 4050]);
    nlp(&project, "jittery", "systematicity many.txt --prefix a --tolerance 0").exits(1);
}

#[test]
fn systematicity_counts_unordered_pairs_and_ties_apart() {
    let project = project();
    project.write("many.txt", &numbered(60));
    let run =
        nlp(&project, "coarse", "systematicity many.txt --suffix Bye. --format jsonl --export cases.jsonl")
            .exits(1);
    let cases = records(&project.read("cases.jsonl"), "case");
    assert_eq!(cases[7]["changed"], "Review number 7 is good. Bye.");
    let [tests, violations, ties] = counts(&summary(&run));
    assert_eq!([tests, violations, ties], every_pair(&cases, "score", "changed_score"));
    assert!(tests + ties == 60 * 59 / 2 && ties > 0 && violations > 0);
    assert!(
        nlp(&project, "coarse", "systematicity many.txt --label glad")
            .exits(2)
            .stderr
            .contains("NEGATIVE, POSITIVE")
    );
}

#[test]
fn systematicity_takes_under_a_kilobyte_for_each_text() {
    const PEAK: &str = "import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == 'darwin' else 1024))";
    let project = project();
    let bytes = |texts: usize| {
        project.write("many.txt", &numbered(texts));
        let mut command = project.command("python3");
        command.args(["-c", PEAK, env!("CARGO_BIN_EXE_docoracle"), "nlp", "systematicity", "many.txt"]);
        command.args(["--model", "cmd:python3 model.py coarse", "--html", "page.html"]);
        let run = Run::of(command.env("DOCORACLE_CACHE", project.path("cache"))).exits(0);
        assert!(project.read("page.html").contains(&format!("from {},000 inputs", texts / 1000)));
        run.stdout.trim().parse::<usize>().unwrap()
    };
    let more = bytes(32_000) - bytes(2000);
    assert!(more < 30_000 * 1000, "{more}");
}

#[test]
fn scores_that_round_to_one_are_no_ties() {
    let project = project();
    project.write("texts.txt", "a\nbb\nccc\n");
    let run = nlp(&project, "saturated", "systematicity texts.txt --prefix Hello --format jsonl").exits(0);
    assert_eq!(counts(&summary(&run)), [3, 0, 0]);
}

#[test]
fn a_budget_cuts_the_run_short_and_the_next_run_resumes() {
    let project = project();
    project.write("many.txt", &numbered(2000));
    let run = nlp(&project, "slow", "robustness many.txt --prefix So --budget 5 --format jsonl");
    assert!(summary(&run)["complete"] == false && summary(&run)["inputs"].as_u64() < Some(2000));
    assert!(run.stderr.contains("incomplete"));
    project.write("many.txt", &numbered(2));
    let next = nlp(&project, "slow", "robustness many.txt --prefix So").exits(0);
    assert!(next.stderr.contains("resuming an unfinished run"), "{}", next.stderr);
}

#[test]
fn markup_in_the_data_stays_text() {
    let project = project();
    let arguments = "robustness reviews.csv --change case,typos --variants 3 --format junit --html page.html";
    let run = nlp(&project, "case_blind", arguments).exits(1);
    let document = roxmltree::Document::parse(&run.stdout).unwrap();
    let tagged = |name| Vec::from_iter(document.descendants().filter(|node| node.has_tag_name(name)));
    assert_eq!((tagged("testcase").len(), tagged("testsuite")[0].attribute("failures")), (2, Some("1")));
    assert!(tagged("failure")[0].text().unwrap().contains("The <b>soup</b> & the bread were good ]]>"));
    let page = project.read("page.html");
    assert!(
        page.contains("soup") && !page.contains("<b>soup") && page.contains("<svg") && !page.contains("NaN")
    );
    assert!(
        nlp(&project, "steady", "robustness reviews.csv --export reviews.csv")
            .exits(2)
            .stderr
            .contains("replace the data")
    );
}

/// Twelve pairs whose first word is the longer, in an upward and a downward context.
fn with_problems() -> Sandpit {
    let project = project();
    project.write(
        "my_contexts.tsv",
        "context\tmonotonicity\nI saw the x.\tup\nI saw no x.\tdown\nNo gap.\tup\n",
    );
    let pair = |number: usize| format!("{}\t{}\tleq\n", "n".repeat(9 + number), "b".repeat(1 + number % 3));
    project.write(
        "my_insertions.tsv",
        &format!("x\ty\tinsertion_rel\n{}", String::from_iter((0..12).map(pair))),
    );
    project
}

#[test]
fn compositionality_finds_a_model_that_ignores_negation() {
    let project = with_problems();
    let run = nlp(&project, "logical", "compositionality my_contexts.tsv --format jsonl").exits(0);
    assert_eq!(counts(&summary(&run)), [288, 0, 264]);
    assert_eq!(records(&run.stdout, "skipped")[0]["places"], json!([{"line": 4}]));

    let run = nlp(
        &project,
        "negation_blind",
        "compositionality my_insertions.tsv --format jsonl --export cases.jsonl",
    )
    .exits(1);
    assert_eq!(counts(&relation(&run, "upward contexts")), [144, 0, 132]);
    let down = relation(&run, "downward contexts");
    assert_eq!(
        (counts(&down), &down["measures"]["probe's accuracy on unseen word pairs"]),
        ([144, 144, 132], &json!(1.0))
    );
    assert_eq!(
        counts(&down),
        every_pair(&records(&project.read("cases.jsonl"), "case")[24..], "probe", "entailment")
    );
}

#[test]
fn compositionality_brings_the_half_that_is_missing() {
    let project = with_problems();
    project.write("own.tsv", &project.read("my_insertions.tsv"));
    project.write("own.txt", "I saw no {}.");
    let run = nlp(&project, "logical", "compositionality own.tsv --format jsonl").exits(1);
    // The model knows "no", and six of the built-in contexts are negated by other words.
    assert_eq!(counts(&summary(&run))[..2], [16 * 144, 6 * 144]);
    assert!(nlp(&project, "logical", "compositionality own.txt").exits(2).stderr.contains("--monotonicity"));
    let run = nlp(&project, "logical", "compositionality own.txt --monotonicity down");
    assert!(
        run.stdout.contains("86 word pairs; the word pairs come from the built-in list"),
        "{}",
        run.stdout
    );
}

#[test]
#[ignore = "needs the worker and an entailment model"]
fn real_models_know_hypernyms_and_ignore_negation() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_docoracle"));
    command.args([
        "nlp",
        "compositionality",
        "--text",
        "I saw no x.",
        "--monotonicity",
        "down",
        "--format",
        "jsonl",
    ]);
    let run = Run::of(command.args(["--model", "cross-encoder/nli-MiniLM2-L6-H768"])).exits(1);
    let down = relation(&run, "downward contexts");
    assert!(down["measures"]["probe's accuracy on unseen word pairs"].as_f64() > Some(0.8), "{down}");
    assert!(down["rate"].as_f64() > Some(0.4), "{down}");
}

#[test]
fn a_probe_that_learns_nothing_gives_no_verdict() {
    let run = nlp(&with_problems(), "blank", "compositionality my_contexts.tsv").exits(2);
    assert!(run.stderr.contains("no better than a guess"), "{}", run.stderr);
}

#[test]
fn transitivity_takes_a_pair_classifier_or_an_entailment_model() {
    let project = project();
    project.write("words.txt", "a\nbb\nccc\ndddd\neeeee\nbb\n");
    let run = nlp(&project, "neighbours", "transitivity words.txt --format jsonl").exits(1);
    assert_eq!(
        (counts(&relation(&run, "synonymy")), counts(&relation(&run, "hypernymy"))),
        ([6, 6, 0], [1, 0, 0])
    );
    let run = nlp(&project, "shortening", "transitivity words.txt --format jsonl").exits(2);
    assert_eq!(counts(&relation(&run, "hypernymy")), [0, 0, 3]);
}

#[test]
fn of_many_words_transitivity_takes_related_ones() {
    let project = project();
    let strangers = String::from_iter((0..40).map(|number| format!("one{number}\ttwo{number}\tRANDOM\n")));
    project.write("pairs.tsv", &format!("word1\tword2\trelation\n{strangers}a\tbb\tSYN\nbb\tccc\tHYP\n"));
    let run =
        nlp(&project, "neighbours", "transitivity pairs.tsv --limit 3 --label syn --format jsonl").exits(1);
    assert_eq!(counts(&summary(&run)), [2, 2, 0]);
}
