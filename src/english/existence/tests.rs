use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::english::abstains;

#[test]
fn each_case_is_judged_for_its_reason() {
    let (mut question, mut cases, mut wrong) = ("", 0, Vec::new());
    for line in include_str!("cases.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let [reason, expected, answer] = line.split('|').map(str::trim).collect::<Vec<_>>()[..] else {
            question = line.strip_prefix("? ").unwrap();
            continue;
        };
        let judgement = Existence::rules().judge(question, expected, &answer.replace("\\n", "\n")).unwrap();
        if serde_json::json!(judgement.reason) != reason || judgement.exists != (reason == "words") {
            wrong.push(format!("{line}: {judgement:?}"));
        }
        cases += 1;
    }
    assert!(cases > 100 && wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn one_alternative_is_enough_and_none_is_not() {
    let comparison = |expected: &[&str]| Comparison {
        expected: expected.iter().map(|text| text.to_string()).collect(),
        ..Comparison::new("", "", "a heron")
    };
    let comparisons = [comparison(&["stork", "heron"]), comparison(&["stork"]), comparison(&[])];
    let found = Existence::rules().judge_all(&comparisons).unwrap();
    assert_eq!(found.iter().map(|judgement| judgement.exists).collect::<Vec<_>>(), [true, false, false]);
}

#[test]
fn a_no_is_neither_an_abstention_nor_the_start_of_a_phrase() {
    let answers = ["No.", "yes, it is", "no idea", "no one", "No fixed term"];
    assert_eq!(answers.map(yes_or_no), [Some(false), Some(true), None, None, None]);
    assert_eq!(answers.map(abstains), [false, false, true, false, false]);
}

const TEXT: &str = "(not |no |May |one |hundred |and |of |the |U\\.S\\. |Ada |II |1932|3rd |km |[ 0-9a-c.,/'\"()\\[\\]\n-]|\\PC){0,14}";

proptest! {
    #![proptest_config(Config { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_texts_get_a_score_that_agrees_with_the_verdict(question in TEXT, expected in TEXT, answer in TEXT) {
        let judgement = Existence::rules().judge(&question, &expected, &answer).unwrap();
        prop_assert!((0.0..=1.0).contains(&judgement.score));
        prop_assert_eq!(judgement.exists, judgement.reason == Reason::Words);
    }

    #[test]
    fn a_text_exists_in_itself(question in TEXT, text in TEXT) {
        prop_assert!(Existence::rules().judge(&question, &text, &text).unwrap().exists);
    }
}
