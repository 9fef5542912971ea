use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::*;

fn state(question: &str, answer: &str) -> Result<Statement, Unreadable> {
    Question::read(question)
        .and_then(|it| if answer == "yes" { Ok(it.affirmed()) } else { it.answered(answer) })
}

#[test]
fn questions_and_answers_make_their_statements() {
    let cases = include_str!("cases.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let wrong = cases.filter_map(|line| {
        let [question, answer, wanted] = line.split(" | ").collect::<Vec<_>>()[..] else { panic!("{line}") };
        let made =
            state(question, answer).map_or_else(|why| format!("{why:?}"), |statement| statement.text());
        (made != wanted).then(|| format!("{line}\n    gave {made}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>().join("\n"), "");
}

fn follow_ups(question: &str, answer: &str) -> Vec<String> {
    let statement = state(question, answer).unwrap();
    let ask = |target: &Target| Some(format!("{} {}", statement.ask_for(target, "what")?, target.text));
    statement.ask_whether().into_iter().chain(statement.targets().iter().filter_map(ask)).collect()
}

#[test]
fn every_phrase_but_the_answer_is_asked_for() {
    assert_eq!(
        follow_ups("Who sold the old mill in 1902?", "Ada"),
        [
            "Did Ada sell the old mill in 1902?",
            "Which mill did Ada sell in 1902? the old mill",
            "In what year did Ada sell the old mill? 1902"
        ]
    );
    assert_eq!(
        follow_ups("Where do Voss's horses sleep?", "a barn"),
        [
            "Do Voss's horses sleep in a barn?",
            "Which horses sleep in a barn? Voss's horses",
            "Whose horses sleep in a barn? Voss"
        ]
    );
    assert_eq!(
        follow_ups("What is the capital of Peru?", "Lima"),
        ["Is the capital of Peru Lima?", "Lima is the capital of what? Peru"]
    );
    assert_eq!(follow_ups("What do otters eat?", "fish"), ["Do otters eat fish?", "What eats fish? otters"]);
}

#[test]
fn pronouns_and_items_of_lists_are_not_asked_for() {
    assert_eq!(
        follow_ups("When did she sell salt and flour?", "1902"),
        ["Did she sell salt and flour in 1902?"]
    );
}

#[test]
fn an_answer_of_the_wrong_form_makes_an_unsound_statement() {
    assert!(state("Where did Voss live?", "Hull").unwrap().is_sound);
    assert!(!state("Where did Voss live?", "Hull, and in").unwrap().is_sound);
    assert!(!state("What aim do the millers have?", "to win").unwrap().is_sound);
    assert!(!state("Who left?", "Voss (the").unwrap().is_sound);
}

#[test]
fn a_misread_question_makes_an_unsound_statement() {
    for (question, answer) in [
        ("What has the salt been absorbed?", "the clay"),
        ("Which boat did Voss buy in 1902 that sank?", "Old Meg"),
        ("What were the boats that were found in the bay missing that new boats have?", "sails"),
        ("What is the mill is called?", "Tarn"),
    ] {
        assert!(!state(question, answer).is_ok_and(|statement| statement.is_sound), "{question}");
    }
}

#[test]
fn a_yes_no_question_needs_a_plain_subject_and_a_verb_that_agrees() {
    let is_clear = |question, answer| state(question, answer).unwrap().inverts_clearly();
    assert!(is_clear("What does the old mill grind?", "rye"));
    assert!(!is_clear("What is the boat that the miller owned called?", "Old Meg"));
    assert!(!is_clear("Who was the winner of the race?", "the Rovers"));
}

fn text(most: usize) -> impl Strategy<Value = String> {
    let words = "what who which whose how many when where why is was are did does has can not the a of in to by or and \
                 that it there same thing Ada Voss 's mill boats old sold called sell do using 1902 two , ( ) é \"x\" '";
    proptest::collection::vec(select(words.split_whitespace().collect::<Vec<_>>()), 0..most)
        .prop_map(|words| words.join(" "))
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_words_give_a_reason_or_well_ended_sentences(
        start in select(vec!["", "what ", "what is ", "who did ", "is ", "does ", "how many "]),
        question in text(9),
        answer in prop_oneof![text(4), Just("yes".to_owned())],
    ) {
        if let Ok(statement) = state(&format!("{start}{question}"), &answer) {
            prop_assert!(statement.text().ends_with('.'));
            let quoted = ask_if_true(&statement.text());
            prop_assert!(quoted.is_none_or(|question| question.ends_with('?')));
            let says_it_twice = answer == "mill" && statement.words().iter().filter(|word| word.is("mill")).count() > 1;
            prop_assert!(!(statement.is_seamless() && says_it_twice && statement.answer.len() == 1));
            let asked = statement.targets().into_iter().map(|target| statement.ask_for(&target, "what"));
            prop_assert!(asked.chain([statement.ask_whether()]).flatten().all(|question| question.ends_with('?')));
        }
    }
}
