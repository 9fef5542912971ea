use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::rules::Grammar;
use crate::english::token::tokenize;

const PETS: &str = r#"
stop = the and is SYMBOL
Sentence:
    Thing1 (and Thing2)? is Mood => feels(Mood, Thing1, Thing2)
        + the cat is calm
        - the cat is
    ...stop is Mood => vague @5
Thing:
    the? ...stop
Mood:
    (calm | at ease) &END => `calm`
"#;

fn readings(grammar: &Grammar, text: &str) -> Vec<String> {
    let tokens = tokenize(text);
    grammar.parse("Sentence", &tokens).iter().map(|parse| parse.term.render(&tokens)).collect()
}

fn error(text: &str) -> String {
    format!("{:#}", <Grammar>::new(&[("g", text)]).unwrap_err())
}

#[test]
fn readings_come_cheapest_first() {
    let grammar = <Grammar>::new(&[("pets", PETS)]).unwrap();
    assert_eq!(readings(&grammar, "old Tom is at ease"), ["feels(`calm`, \"old Tom\", none)", "vague"]);
    assert_eq!(readings(&grammar, "the cat and dog is calm"), ["feels(`calm`, \"the cat\", \"dog\")"]);
    assert!(readings(&grammar, "the cat is calm today").is_empty());
}

#[test]
fn a_later_file_adds_to_a_category() {
    let grammar = <Grammar>::new(&[("pets", PETS), ("mine", "Mood:\n  zen => `calm`\n    + tense")]).unwrap();
    assert_eq!(readings(&grammar, "the cat is zen"), ["feels(`calm`, \"the cat\", none)"]);
    let failures = grammar.examples().iter().filter_map(|own| grammar.mismatch(own, &tokenize(&own.text)));
    assert_eq!(failures.collect::<Vec<_>>(), ["mine:2: the rule does not match \"tense\""]);
}

#[test]
fn a_packed_category_has_one_reading_of_each_run() {
    let grammar =
        <Grammar>::new(&[("g", "Sentence:\n  A1 A2 => two(A1, A2)\nA: any\n  a => y @1\n  a => x")]).unwrap();
    assert_eq!(readings(&grammar, "a a"), ["two(any(x, y), any(x, y))"]);
}

#[test]
fn a_rule_that_lacks_a_later_word_is_still_followed_as_far_as_it_goes() {
    let grammar: Grammar = Grammar::new(&[("test", "A:\n  one B four\nB:\n  two three\n  two B")]).unwrap();
    assert_eq!(grammar.parse("A", &tokenize("one two two three four")).len(), 1);
    assert!(grammar.parse("A", &tokenize("one two three five")).is_empty());
    assert_eq!(grammar.reach("A", &tokenize("one two three five")), 3);
}

#[test]
fn faults_are_named_with_their_line() {
    assert_eq!(error("A:\n  B"), "g:2: there is no category `B`");
    assert_eq!(error("A:\n  <b>"), "g:2: there is no word list `b`");
    assert_eq!(error("A:\n  a?"), "g:2: the rule can match no text at all");
    assert_eq!(error("  a"), "g:1: a rule needs a `Category:` line above it");
    assert_eq!(error("A:\n  a => f(B)"), "g:2: the meaning names `B`, which is not in the pattern");
    assert_eq!(error("A:\n  a (b"), "g:2: cannot read the grammar from \"(b\" on");
    assert_eq!(error("m := f\nA:\n  a => m(SPAN)"), "g:3: `m` takes no arguments");
    assert_eq!(error("A:\n  a\n    + a\n  b\n    = c"), "g:5: `=` needs an example above it");
    assert!(error("A:\n  a? A b").starts_with("g:2: `A` can start with itself"));
}

#[test]
fn a_hugely_ambiguous_sentence_ends() {
    let grammar = <Grammar>::new(&[("g", "none = x\nSentence:\n  ...none Sentence1? Sentence2?")]).unwrap();
    assert!(readings(&grammar, &"word ".repeat(140)).is_empty());
    assert_eq!(readings(&grammar, "word").len(), 1);
}

#[test]
fn a_grammar_that_doubles_or_never_ends_is_refused() {
    assert!(error(&format!("a = x\n{}", "a = <a> <a>\n".repeat(60))).contains("100000 words at most"));
    assert!(error(&format!("a := x\n{}", "a := f(a, a)\n".repeat(60))).contains("1000 parts at most"));
    let chain: String = (0..20_000).map(|n| format!("C{n}x:\n  C{}x\n", n + 1)).collect();
    assert!(error(&(chain + "C20000x:\n  a")).contains("500 categories at most"));
}

#[test]
fn a_parse_that_doubles_or_never_ends_is_none() {
    let doubling = <Grammar>::new(&[("g", "Sentence:\n  a Sentence? => f(Sentence, Sentence)")]).unwrap();
    assert_eq!([3, 60].map(|words| readings(&doubling, &"a ".repeat(words)).len()), [1, 0]);
    let endless = <Grammar>::new(&[("g", &format!("Sentence:\n  a {}", "b? ".repeat(100_000)))]).unwrap();
    let parse = std::thread::Builder::new().stack_size(16 << 20).spawn(move || readings(&endless, "a"));
    assert!(parse.unwrap().join().unwrap().is_empty());
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_grammar_is_refused_or_parses(text in "A:\n(  ([aA()|?&!<>\"@1 ]|=>|\\.\\.\\.|END){1,12}\n){1,3}") {
        if let Ok(grammar) = <Grammar>::new(&[("g", &text)]) {
            prop_assert!(grammar.parse("A", &tokenize("a a 1")).is_sorted_by_key(|parse| parse.cost));
        }
    }
}
