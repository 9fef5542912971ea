//! The rival readings and the hedges that comments give.

use crate::javadoc::java::{ClassName, Symbols, Visibility};
use crate::javadoc::oracle::{Doubt, Spared};
use crate::javadoc::report::statements::describe;
use crate::javadoc::translate::{Corrections, Language, Translator};

/// A line for each, of a method of an interface that has `size()`.
fn doubts(comment: &str, signature: &str) -> Vec<String> {
    let source = format!("public interface A {{ int size(); /** {comment}\n */ {signature}; }}");
    let (symbols, language) = (Symbols::of_sources(&[("A.java", &source)]), Language::new(&[]).unwrap());
    let corrections = Corrections::new(&[]);
    let translator = Translator::new(&symbols, &language, &corrections);
    let class = symbols.class(&ClassName::new("A")).unwrap();
    let contract = translator.translate(&[class], Visibility::Public).unwrap().remove(0);
    assert!(contract.oracles().next().is_some(), "no oracle in {comment}");
    let rivals = contract.rivals().map(|(_, rival)| {
        let oracles: Vec<_> = rival.oracles.iter().map(|own| describe(own, &contract.member)).collect();
        let kind = if matches!(rival.doubt, Doubt::Named(_)) { "named" } else { "or" };
        format!("{kind}: {}", oracles.join("; ").replace("java.lang.", ""))
    });
    let hedges = contract.statements.iter().flat_map(|own| &own.hedges).map(|hedge| match hedge.spares {
        Spared::Overrides => "overrides".into(),
        Spared::SomeCalls => "some calls".into(),
    });
    rivals.chain(hedges).collect()
}

const NONE: [&str; 0] = [];

fn beside_a_check(sentence: &str) -> Vec<String> {
    doubts(&format!("Packs. {sentence}\n@throws Error if n is negative"), "void f(int n, String label)")
}

fn beside_a_result(sentence: &str) -> Vec<String> {
    doubts(&format!("Finds. {sentence}\n@return the name, never null"), "String f(double weight)")
}

#[test]
fn a_positive_result_may_be_meant_to_include_zero() {
    assert_eq!(doubts("@return the rest, always positive", "int f()"), ["or: ensures $result >= 0"]);
    assert_eq!(doubts("@return the rest, strictly positive", "int f()"), NONE);
}

#[test]
fn a_value_that_another_sentence_names_is_spared() {
    let spared = |condition| [format!("named: throws Error if n < 0 && {condition}")];
    assert_eq!(beside_a_check("Pass -1 as n for a crate of any size."), spared("n != -1"));
    assert_eq!(beside_a_check("{@link Integer#MIN_VALUE} is a marker."), spared("n != Integer.MIN_VALUE"));
    assert_eq!(beside_a_check("Labelling with null will skip the crate."), spared("label != null"));
    assert_eq!(
        beside_a_check("Nothing is printed for an empty label."),
        spared("(label == null || label.length() != 0)")
    );
    assert_eq!(
        beside_a_result("NaN has no name."),
        ["named: ensures $result != null if !Double.isNaN(weight)"]
    );
}

#[test]
fn a_value_of_the_claim_itself_or_of_something_else_is_not() {
    assert_eq!(beside_a_check("A negative n is a mistake."), NONE);
    assert_eq!(beside_a_check("It starts from an empty crate."), NONE);
    assert_eq!(beside_a_check("If n is 3, three crates are packed."), NONE);
    let read = "@param label the label, may be null\n@return the name, never null";
    assert_eq!(doubts(read, "String f(String label)"), NONE);
}

#[test]
fn a_licence_for_overrides_spares_them() {
    for sentence in [
        "A crate that can stretch is free to grow instead.",
        "Implementations may accept any number.",
        "Can be overridden to pack loosely.",
    ] {
        assert_eq!(beside_a_check(sentence), ["overrides"], "{sentence}");
    }
    assert_eq!(beside_a_result("Subclasses may return null."), ["overrides"]);
}

#[test]
fn a_disclaimer_or_an_exemption_spares_some_calls() {
    assert_eq!(beside_a_check("The check is not guaranteed."), ["some calls"]);
    assert_eq!(beside_a_result("The result is unspecified for broken scales."), ["some calls"]);
    assert_eq!(beside_a_result("However, a broken scale returns nothing."), ["some calls"]);
}

#[test]
fn a_question_says_when_a_bare_answer_holds() {
    assert_eq!(doubts("Tests whether the tank is rusty.\n@return true", "boolean f()"), ["some calls"]);
    assert_eq!(doubts("Fills the tank.\n@return true", "boolean f()"), NONE);
}

#[test]
fn a_hedge_about_something_else_spares_nothing() {
    for sentence in [
        "Subclasses may override this to be more efficient.",
        "Implementations may not accept it.",
        "Implementations may log the call.",
        "The colour of the crate is unspecified.",
    ] {
        assert_eq!(beside_a_check(sentence), NONE, "{sentence}");
    }
    assert_eq!(beside_a_result("Subclasses may return a copy."), NONE);
    assert_eq!(beside_a_result("There is no guarantee on the order of the results."), NONE);
}

#[test]
fn a_noun_that_fits_two_things_has_a_rival_and_a_name_has_none() {
    let (signature, tags) =
        ("void f(int rowIndex, int column)", "@param column the column index\n@throws Error if");
    assert_eq!(
        doubts(&format!("{tags} the index is negative"), signature),
        ["or: throws Error if column < 0"]
    );
    assert_eq!(doubts(&format!("{tags} rowIndex is negative"), signature), NONE);
}

#[test]
fn cases_that_overlap_may_be_meant_in_order() {
    let signature = "int f(int n, String text)";
    let rivals = doubts("@return 1 if n is negative, 2 if text is null", signature);
    assert!(
        matches!(&rivals[..], [only] if only.contains("$result == 2 if n >= 0 && text == null")),
        "{rivals:?}"
    );
    assert_eq!(doubts("@return 2 if text is null, 1 if n is negative", signature), NONE);
}

#[test]
fn a_case_that_was_dropped_may_come_first() {
    let signature = "int f(int n)";
    assert_eq!(
        doubts("@return 0 if the moon is full, 1 if n is positive", signature),
        ["or: ensures $result == 1 || $result == 0 if n > 0"]
    );
    assert_eq!(
        doubts("@return 1 if n is positive, 2 is the moon shines or n is less than -5", signature),
        ["or: ensures $result == 1 if n > 0"]
    );
    assert_eq!(doubts("@return true if n is positive, false if the moon is full", "boolean f(int n)"), NONE);
}

#[test]
fn a_range_whose_start_is_not_given_may_count_from_one() {
    let signature = "String get(int index)";
    assert_eq!(
        doubts("@throws Error if the index is out of range", signature),
        ["or: throws Error if index <= 0 || index > $this.size()"]
    );
    assert_eq!(doubts("@throws Error if {@code index < 0 || index >= size()}", signature), NONE);
}

#[test]
fn a_case_that_another_sentence_writes_as_java_is_spared() {
    let (signature, tag) = ("boolean f(String text, int from)", "@throws Error if text is null");
    assert_eq!(
        doubts(&format!("Looks. Nothing is looked at if {{@code from < 0}}, as of old.\n{tag}"), signature),
        ["named: throws Error if text == null && from >= 0"]
    );
    assert_eq!(doubts(&format!("Looks. It works out {{@code from < 0}} twice.\n{tag}"), signature), NONE);
}

#[test]
fn a_pattern_may_be_matched_and_a_plain_text_may_not() {
    let of = |name| {
        doubts(
            &format!("@return true if the input contains the {name}"),
            &format!("boolean f(String {name}, String input)"),
        )
    };
    assert_eq!(of("pattern"), ["or: "]);
    assert_eq!(of("word"), NONE);
}
