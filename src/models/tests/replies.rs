//! The readers of what a model says.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::super::labels::{Token, label_in, label_scores};
use super::super::protocol::{Output, Task};
use super::*;

/// Each step has the token that was written, then its rivals.
fn tokens(steps: &[Vec<(impl AsRef<str>, f64)>]) -> Vec<Token> {
    let token =
        |(text, chance): &(_, f64)| json!({"token": AsRef::<str>::as_ref(text), "logprob": chance.ln()});
    let step = |step: &Vec<_>| {
        let mut written = token(&step[0]);
        written["top_logprobs"] = step.iter().map(token).collect();
        serde_json::from_value(written).unwrap()
    };
    steps.iter().map(step).collect()
}

#[test]
fn a_label_counts_where_the_reply_gives_it_and_not_where_it_only_names_it() {
    let labels = texts(&["no", "not sure", "yes"]);
    let found = |reply| label_in(reply, &labels).map(|mention| mention.label);
    assert_eq!(["No.", "**Not sure**", "Label: \"yes\"", "yes, since"].map(found), [0, 1, 2, 2].map(Some));
    assert_eq!(["", "nothing", "I would not say yes", "yes or no", "No idea"].map(found), [None; 5]);

    let labels = texts(&["positive", "negative", "mixed_feelings"]);
    let found = |reply| label_in(reply, &labels).map(|mention| mention.label);
    for reply in [
        "The sentiment of this review is **Negative**.",
        "This is a negative review of the film.",
        r#"{"sentiment": "negative", "why": "nothing positive in it"}"#,
        "It isn't positive, it's negative",
        "Negative rather than positive",
        "Positive words abound, but on the whole it is negative.",
        "The positive start and negative end pull apart.\n\nnegative",
        "The film is not good so negative",
        "<label>negative</label>",
    ] {
        assert_eq!(found(reply), Some(1), "{reply}");
    }
    assert_eq!(found("I see mixed feelings here."), Some(2));
    for reply in [
        "I can't say that it is positive.",
        "It could be positive or negative.",
        "positive, negative",
        "positive: 0.1\nnegative: 0.9",
        "It has a positive start and a negative end.",
        "non-negative",
    ] {
        assert_eq!(found(reply), None, "{reply}");
    }
}

#[test]
fn labels_that_start_alike_are_told_apart_by_later_tokens() {
    let labels = texts(&["very good", "very bad", "fair"]);
    let steps =
        [vec![("\"", 1.0)], vec![("very", 0.8), ("fair", 0.2)], vec![(" bad", 0.75), (" good", 0.25)]];
    let scores = label_scores(&labels, 1, &tokens(&steps));
    assert!(
        scores.iter().zip([0.2, 0.6, 0.2]).all(|(score, wanted)| (score - wanted).abs() < 1e-9),
        "{scores:?}"
    );
    let elsewhere = [vec![("Label", 0.6), ("very", 0.4)]];
    assert_eq!(label_scores(&labels, 2, &tokens(&elsewhere)), [0.0, 0.0, 1.0]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn label_scores_are_a_distribution(
        steps in prop::collection::vec(prop::collection::vec(("[ abé\"]{0,2}", 0.001..1.0), 1..4), 0..4),
        chosen in 0..3_usize,
    ) {
        let scores = label_scores(&texts(&["a", "ab", "é b"]), chosen, &tokens(&steps));
        prop_assert!(scores.iter().all(|score| (0.0..=1.0).contains(score)) && scores[chosen] > 0.0);
        prop_assert!((scores.iter().sum::<f64>() - 1.0).abs() < 1e-9);
    }

    #[test]
    fn an_output_is_an_error_of_one_line_or_survives_the_cache(
        fields in prop::collection::btree_map(
            "scores|embedding|states|answer|score|fillers|refused",
            r#"null|1|1e99|"a\\nb"|\[\]|\[0\.1,-3\]|\[\[1e39\]\]|\[\[0\.3\]\]|\{"entailment":0\.[0-9]{17}\}|\[\{"text":"é","score":1\}\]"#,
            0..3,
        ),
    ) {
        let fields: Vec<_> = fields.iter().map(|(name, value)| format!("\"{name}\":{value}")).collect();
        let line = format!(r#"{{"outputs":[{{{}}}]}}"#, fields.join(","));
        for task in [Task::Answer, Task::Classify, Task::Embed, Task::Entail, Task::Fill, Task::States] {
            match task.outputs(&line, &[r#"{"spans":[[0,1]]}"#]) {
                Ok(outputs) => {
                    let stored = Output::from_bytes(&outputs[0].to_bytes());
                    prop_assert!(stored.is_some_and(|stored| stored.agrees_with(&outputs[0])), "{task:?}");
                }
                Err(error) => prop_assert_eq!(format!("{error:#}").lines().count(), 1),
            }
        }
    }
}
