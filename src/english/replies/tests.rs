use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::english::{Agreement, Existence, Pair};

/// The fields of each line that is no comment. `\n` is a line break.
fn cases(file: &str) -> Vec<Vec<String>> {
    let lines = file.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| line.split(" | ").map(|field| field.trim().replace("\\n", "\n")).collect()).collect()
}

#[test]
fn refusals_and_abstentions_are_told_from_answers() {
    let mut wrong = cases(include_str!("refusals.txt"));
    wrong.retain(|case| abstains(&case[1]) != (case[0] == "abstains"));
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn each_reply_has_its_span_and_agrees_with_the_first_or_differs() {
    let (mut question, mut first, mut wrong) = (String::new(), Gist::of_phrase(""), Vec::new());
    for case in cases(include_str!("pairs.txt")) {
        if let Some(text) = case[0].strip_prefix("? ") {
            question = text.into();
        } else if case[0] == "=" {
            first = Gist::of(&question, &case[1], "");
            wrong.extend((first.span != case[2]).then(|| format!("{case:?}: {:?}", first.span)));
        } else {
            let second = Gist::of(&question, &case[1..].join(" | "), "Moss grows slowly on a wall.");
            for (first, second) in [(&first, &second), (&second, &first)] {
                let found = Existence::rules()
                    .compare_all(&[Pair { question: &question, first, second }])
                    .unwrap()[0]
                    .agreement;
                let is_right = match found {
                    Agreement::Same => case[0] == "same",
                    Agreement::Missing | Agreement::Replaced => case[0] == "other",
                    _ => false,
                };
                wrong.extend(
                    (!is_right).then(|| format!("{case:?}: {found:?} {:?} {:?}", first.span, second.span)),
                );
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

const TEXT: &str = "(Who |When |How |Why |Is |what |or |and |not |it |Ada |the |of |in |12 |was |because |which |built |mill|Answer:|\\*\\*|\\[1\\]|[ ,.;:?()|\"\n-]|\\PC){0,16}";

proptest! {
    #![proptest_config(Config { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_reply_can_be_read_and_agrees_with_itself(question in TEXT, one in TEXT, other in TEXT) {
        let [one, other] = [one, other].map(|reply| Gist::of(&question, &reply, ""));
        let pairs = [&one, &other].map(|second| Pair { question: &question, first: &one, second });
        prop_assert_eq!(Existence::rules().compare_all(&pairs).unwrap()[0].agreement, Agreement::Same);
    }
}
