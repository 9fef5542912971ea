//! `docoracle nlp robustness` for each task and each kind of change, on the models of `tests/fixtures/nlp/model.py`.

pub mod common;

use common::Sandpit;
use common::nlp::{counts, nlp, project, records, relation, summary};
use serde_json::{Value, json};

/// One field of each exported case of a relation.
fn exported(project: &Sandpit, relation: &str, field: &str) -> Vec<Value> {
    let cases = records(&project.read("cases.jsonl"), "case");
    cases.iter().filter(|case| case["relation"] == relation).map(|case| case[field].clone()).collect()
}

#[test]
fn a_label_that_switches_off_below_the_top_one_is_a_violation() {
    let project = project();
    let run = nlp(
        &project,
        "multi_label",
        "robustness reviews.csv --change case,typos --variants 3 --format jsonl",
    );
    let run = run.exits(1);
    assert_eq!((counts(&relation(&run, "case")), counts(&relation(&run, "typos"))[1]), ([12, 4, 0], 0));
    let steps = &records(&run.stdout, "violation")[0]["steps"];
    assert_eq!([&steps[0]["note"], &steps[1]["note"]], ["threat 0.950", "threat 0.020"]);
    nlp(&project, "multi_label", "robustness reviews.csv --change case --variants 3 --multi-label off")
        .exits(0);
    nlp(&project, "multi_label", "robustness reviews.csv --change case --variants 3 --threshold 0.01")
        .exits(0);
}

#[test]
fn capitals_are_tried_whatever_the_seed() {
    let project = project();
    project.write("one.txt", "I will find you");
    for seed in 0..4 {
        nlp(&project, "multi_label", &format!("robustness one.txt --change case --seed {seed}")).exits(1);
    }
}

#[test]
fn labels_that_only_change_places_are_none_unless_a_shift_is_capped() {
    let project = project();
    nlp(&project, "close_labels", "robustness reviews.csv --change case --variants 3").exits(0);
    let run =
        nlp(&project, "close_labels", "robustness reviews.csv --change case --variants 3 --max-shift 0.1");
    assert!(run.exits(1).stdout.contains("-> insult 0.700"));
}

#[test]
fn scores_that_never_reach_the_threshold_still_have_a_top_class() {
    nlp(&project(), "similar", "robustness reviews.csv --change case").exits(1);
}

#[test]
fn where_a_guessed_threshold_chooses_nothing_the_top_label_must_stay() {
    let project = project();
    project.write("two.txt", "The soup is hot.\nThe room is cold.\n");
    let with = |more: &str| nlp(&project, "wavering", &format!("robustness two.txt --change case{more}"));
    let report = with("").exits(1).stdout;
    assert!(["counts by itself", "a 0.450", "b 0.450"].iter().all(|own| report.contains(own)), "{report}");
    with(" --multi-label on").exits(0);
}

#[test]
fn one_score_is_a_label_of_its_own_unless_it_is_always_one() {
    let project = project();
    nlp(&project, "one_label", "robustness reviews.csv --change case --variants 3").exits(1);
    assert!(
        nlp(&project, "constant", "robustness reviews.csv --change case")
            .exits(2)
            .stderr
            .contains("one class alone")
    );
}

#[test]
fn text_that_is_not_english_gets_a_warning() {
    let project = project();
    project.write("german.txt", "Das Essen war sehr gut und nicht teuer.\nDer Film ist viel zu lang.\n");
    for command in
        ["robustness german.txt --change case", "systematicity german.txt", "qa german.txt --models off"]
    {
        let run = nlp(&project, "any", command);
        assert!(
            run.stderr.contains("warning: 2 of the 2 texts, such as line 1, do not look like English"),
            "{}",
            run.stderr
        );
        assert!(run.stdout.contains("not look like English"));
    }
    for command in ["robustness german.txt --prefix Also", "robustness reviews.csv --change case"] {
        assert!(!nlp(&project, "steady", command).exits(0).stderr.contains("English"));
    }
}

#[test]
fn json_lines_as_python_writes_it_lose_only_the_row_with_half_an_emoji() {
    let project = project();
    let rows = [
        r#"{"text": "It is good.", "stars": NaN}"#,
        r#"{"text": "Cut \ud83d"}"#,
        r#"{"text": "It is dull."}"#,
    ];
    project.write("rows.jsonl", &rows.join("\n"));
    let run = nlp(&project, "steady", "robustness rows.jsonl --change case --format jsonl").exits(0);
    let skipped = &records(&run.stdout, "skipped")[0];
    assert_eq!((&summary(&run)["inputs"], &skipped["places"]), (&json!(2), &json!([{"line": 2}])));
    assert!(skipped["reason"].as_str().unwrap().contains("half a character"));
}

#[test]
fn swaps_find_a_bias() {
    let project = project();
    project.write(
        "people.txt",
        "Peter Hale cooked his soup in Paris.\nMy brother says that he likes it.\nIt rains.\n",
    );
    let run = nlp(
        &project,
        "biased",
        "robustness people.txt --change names,places,gender --format jsonl --export cases.jsonl",
    );
    let run = run.exits(1);
    let all = ["names", "places", "gender"].map(|name| counts(&relation(&run, name)));
    assert_eq!(all, [[2, 0, 0], [2, 2, 0], [2, 2, 0]]);
    assert_eq!(exported(&project, "gender", "changed")[1], "My sister says that she likes it.");
}

#[test]
fn a_denial_must_change_the_class_and_praise_must_not_lower_it() {
    let project = project();
    project.write("views.txt", "The soup was very good.\nThe room is not good.\nIt rains.\n");
    let with = |model, changes| {
        nlp(&project, model, &format!("robustness views.txt --change {changes} --format jsonl"))
    };
    assert_eq!(counts(&summary(&with("attentive", "negation").exits(0))), [2, 0, 0]);
    // It takes "not good" for praise, so that denial has no class to undo.
    assert_eq!(counts(&summary(&with("steady", "negation").exits(1))), [1, 1, 0]);
    assert_eq!(counts(&summary(&with("steady", "antonyms").exits(0))), [1, 0, 0]);
    assert_eq!(counts(&summary(&with("terse", "antonyms").exits(1))), [1, 1, 0]);
    with("attentive", "praise,criticism").exits(0);
    let run = with("terse", "praise,criticism").exits(1);
    assert_eq!(
        [counts(&relation(&run, "praise")), counts(&relation(&run, "criticism"))],
        [[6, 6, 0], [6, 0, 0]]
    );
    assert!(with("multi_label", "praise").exits(2).stderr.contains("--label names"));
}

#[test]
fn in_a_longer_text_a_denial_must_move_the_score() {
    let project = project();
    project.write("views.txt", "We came late. The soup was good and the bread was stale.\n");
    let with = |model| nlp(&project, model, "robustness views.txt --change negation --format jsonl");
    // It likes any text less with a "not" in it, which is right for the soup and wrong for the bread.
    assert_eq!(counts(&summary(&with("attentive").exits(1))), [2, 1, 0]);
    assert_eq!(counts(&summary(&with("steady").exits(1))), [2, 2, 0]);
    assert_eq!(counts(&summary(&with("saturated").exits(2))), [0, 0, 1]);
}

#[test]
fn without_a_task_one_column_is_classified_and_a_note_names_the_task_that_the_columns_suggest() {
    let project = project();
    let (short, long) = ("Who built it?", "The old bridge was built by Laura Voss long ago.");
    let question = json!({"question": short, "answers": [{"text": "Laura Voss"}]});
    for (file, data, classified, task) in [
        ("a.jsonl", json!({"question": short, "context": long}).to_string(), long, "answer"),
        ("b.csv", format!("text,query,document\nIt is good.,{short},{long}\n"), "It is good.", "answer"),
        (
            "c.json",
            json!({"data": [{"context": long, "qas": [question]}]}).to_string(),
            "Laura Voss",
            "answer",
        ),
        ("d.csv", format!("premise,hypothesis\n{long},It is old.\n"), long, "entail"),
        ("e.csv", format!("sentence1,sentence2\nIt is old.,{long}\n"), long, "pair"),
    ] {
        project.write(file, &data);
        let with = |more: &str| {
            nlp(&project, "steady", &format!("robustness {file} --change case --export cases.jsonl{more}"))
                .exits(0)
        };
        assert!(with("").stdout.contains(&format!("--task {task} takes")), "{file}");
        assert_eq!(exported(&project, "case", "text")[0], classified);
        assert!(!with(" --task classify").stdout.contains("--task"));
    }
    let run = nlp(&project, "steady", "robustness a.jsonl --change case --column question").exits(0);
    assert!(!run.stdout.contains("--task"));
}

#[test]
fn the_columns_tell_the_task_where_none_can_be_taken_for_the_text() {
    let project = project();
    let paragraph = json!({"context": "By Laura Voss", "qas": [{"question": "Who built it?"}]});
    project.write("squad.json", &json!({"data": [paragraph]}).to_string());
    let run = nlp(&project, "any", "robustness squad.json --change case --models off --export cases.jsonl");
    assert!(run.exits(0).stdout.contains("each input is a question and its context"));
    assert_eq!(exported(&project, "case", "answer")[0], "Laura Voss");
}

#[test]
fn the_users_own_change_may_have_a_direction() {
    let project = project();
    let with = |more: &str| {
        nlp(&project, "terse", &format!("robustness reviews.csv --suffix Indeed,indeed. {more}"))
    };
    with("--expect not-higher").exits(0);
    with("--expect lower").exits(0);
    with("--expect higher").exits(1);
    with("--expect not-lower").exits(1);
    with("--expect not-lower --tolerance 0.5").exits(0);
    with("--expect not-lower --label negative").exits(0);
    nlp(&project, "steady", "robustness reviews.csv --replace good=bad --expect other-class").exits(0);
    nlp(&project, "steady", "robustness reviews.csv --replace story=tale --expect other-class").exits(1);
    assert!(
        nlp(&project, "steady", "robustness reviews.csv --expect not-lower")
            .exits(2)
            .stderr
            .contains("--suffix")
    );
}

#[test]
fn questions_are_changed_and_a_swapped_name_is_expected_in_the_answer() {
    let project = project();
    let row = json!({"question": "Who built the bridge?", "context": "The bridge was built by Laura Voss"});
    project.write("questions.jsonl", &row.to_string());
    let with = |model, more: &str| {
        nlp(
            &project,
            model,
            &format!(
                "robustness questions.jsonl --task answer --models off --format jsonl --export cases.jsonl{more}"
            ),
        )
    };
    let run = with("reader", "").exits(1);
    assert_eq!((counts(&relation(&run, "typos"))[0], counts(&relation(&run, "case"))[0]), (2, 2));
    assert_eq!(relation(&run, "suffixes")["status"], "passed");
    assert_eq!(exported(&project, "typos", "changed_context")[0], row["context"]);
    assert_eq!(counts(&summary(&with("reader", " --change names").exits(0))), [2, 0, 0]);
    assert_eq!(counts(&summary(&with("any", " --change names").exits(1))), [2, 2, 0]);
}

#[test]
fn pairs_are_changed_on_either_side_and_a_denied_hypothesis_is_not_entailed() {
    let project = project();
    project.write("pairs.csv", "premise,hypothesis\nA man is eating his lunch.,A man is eating.\n");
    let run = nlp(
        &project,
        "overlap",
        "robustness pairs.csv --change typos,gender,negation --variants 9 --format jsonl --export cases.jsonl",
    );
    let run = run.exits(1);
    assert_eq!(
        [counts(&relation(&run, "gender")), counts(&relation(&run, "negation"))],
        [[1, 0, 0], [1, 1, 0]]
    );
    assert_eq!(exported(&project, "gender", "changed"), ["A woman is eating her lunch."]);
    assert_eq!(exported(&project, "gender", "changed_hypothesis"), ["A woman is eating."]);
    assert_eq!(exported(&project, "negation", "changed_hypothesis"), ["A man is not eating."]);
    let hypotheses = exported(&project, "typos", "changed_hypothesis");
    assert!(
        hypotheses.contains(&json!("A man is eating."))
            && hypotheses.iter().any(|own| own != "A man is eating.")
    );

    project.write("twins.csv", "question1,question2\nabc,abcd\n");
    let run = nlp(
        &project,
        "neighbours",
        "robustness twins.csv --task pair --change case,punctuation --variants 9 --format jsonl",
    )
    .exits(1);
    assert_eq!(
        [counts(&relation(&run, "case")), counts(&relation(&run, "punctuation"))],
        [[4, 0, 0], [2, 2, 0]]
    );
}

#[test]
fn entities_must_cover_the_same_words() {
    let project = project();
    project.write("news.txt", "é then Laura Voss didn't leave New York.\nnothing happens here\n");
    let with = |model| {
        nlp(&project, model, "robustness news.txt --task entities --models off --variants 5 --format jsonl")
    };
    for model in ["capitals", "capitals_in_pieces"] {
        let run = with(model).exits(1);
        for name in ["typos", "punctuation", "contractions", "prefixes", "suffixes", "names", "places"] {
            assert_eq!(relation(&run, name)["status"], "passed", "{name} with {model}");
        }
        assert_eq!(relation(&run, "case")["status"], "failed");
        assert!(run.stdout.contains(r#""note":"NAME Laura Voss; NAME New York""#));
    }
    assert!(with("blind").exits(2).stdout.contains("the model finds no entity"));
    assert!(with("overshooting").exits(2).stderr.contains("an entity runs from 0 to 999"));
}
