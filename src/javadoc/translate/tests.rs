use super::language::Language;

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
