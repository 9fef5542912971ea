use super::language::Language;
use super::stated;
use crate::javadoc::java::Symbols;
use crate::javadoc::report::statements::describe;

fn fault(grammar: &str) -> String {
    let loaded = Language::new(&[("ours".into(), grammar.into())]);
    format!("{:#}", loaded.err().expect("the grammar loads"))
}

#[test]
fn every_rule_matches_its_phrases_and_none_of_its_near_misses() {
    let failures = Language::new(&[]).unwrap().failed_phrases();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn every_example_gives_the_oracles_that_it_states() {
    let language = Language::new(&[]).unwrap();
    let examples: Vec<_> = language.member_examples().collect();
    assert!(examples.len() > 80, "only {} examples were read", examples.len());
    let failures = stated::failures(examples, &language, &Symbols::of_sources(&[]), describe);
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn an_example_that_does_not_hold_says_why() {
    let failure = |example: &str| {
        let grammar = format!("Adjective:\n    overdue => `it < 0`\n        {example}");
        let checked = Language::new(&[("ours".into(), grammar)]).and_then(|language| {
            stated::check_stated_oracles(&language, &Symbols::of_sources(&[]), describe)
        });
        checked.expect_err("the example holds").to_string()
    };
    let differs = "the example does not give what it states";
    for (example, message) in [
        (
            "+ /** @throws Error if n is overdue */ void f(int n)\n  = throws Error if n > 0",
            &*format!("{differs}\n  stated: throws Error if n > 0\n  gives:  throws Error if n < 0"),
        ),
        (
            "- /** @throws Error if n is overdue */ void f(int n)",
            &format!("{differs}\n  stated: no oracle\n  gives:  throws Error if n < 0"),
        ),
        (
            "+ /** @throws Error if n is overdue */ void f(String n)",
            "the example gives no oracle; if it should give none, mark it with `-`",
        ),
        (
            "+ /** @throws Error if n is negative */ void f(int n)\n  = throws Error if n < 0",
            "the rule above matches no part of the example",
        ),
        (
            "- /** @throws Error if n is overdue */ void f(Sum[] n)",
            "there is no class `Sum`; write it with its package",
        ),
        (
            "- /** @throws Error if n is overdue */ void f(int n",
            "the example is not Java; write `/** TEXT */ SIGNATURE`",
        ),
        (
            "- /** @throws Error if n is overdue */",
            "the example has no member; write `/** TEXT */ SIGNATURE`",
        ),
        (
            "+ overdue\n  = requires n < 0",
            "only a documented member has oracles; write `/** TEXT */ SIGNATURE`",
        ),
    ] {
        assert_eq!(failure(example), format!("ours:3: {message}"));
    }
}

#[test]
fn a_wrong_term_is_named_with_its_line() {
    for (rule, message) in [
        ("overdue => late", "`late` means nothing; put Java in backticks"),
        ("overdue => `it <`", "`it <` is not Java that an oracle can hold"),
        ("overdue => not(null, empty)", "`not` takes 1 argument, not 2"),
        ("overdue => and(null)", "`and` takes 2 arguments, not 1"),
        ("overdue => first", "`first` takes 1 or more arguments, not 0"),
        ("overdue => unknown(SPAN, SPAN)", "`unknown` takes 0 or 1 arguments, not 2"),
        ("overdue Thing => empty(Thing)", "`empty` takes no arguments"),
        ("past Thing => `it > a`", "`it > a` takes 1 argument, not 0"),
        ("past Thing => not(`it > a + b`(Thing))", "`it > a + b` takes 2 arguments, not 1"),
        ("past Quality => state(Quality)", "argument 1 of `state` must be words of the text, such as `SPAN`"),
        ("past Words => for(Words, null, unknown)", "argument 1 of `for` must be in backticks"),
    ] {
        assert_eq!(fault(&format!("Adjective:\n    {rule}")), format!("ours:2: {message}"));
    }
    assert_eq!(fault("\nlate := or(null)"), "ours:2: `or` takes 2 arguments, not 1");
    assert_eq!(fault("Ours: frist"), "ours:1: `frist` cannot pack a category's readings; write `first`");
}

#[test]
fn a_wrong_word_list_is_named_with_its_line() {
    assert_eq!(fault("Adjective:\n    <lateness> => null"), "ours:2: there is no word list `lateness`");
    assert_eq!(fault("ours = <artical>"), "ours:1: there is no word list `artical`");
    assert_eq!(
        fault("\nsynonym = qty:quantity"),
        "ours:2: nothing reads the word list `synonym`; did you mean `synonyms`?"
    );
}
