//! A project's own grammar, and the rule that the translator's English is in the grammar.

pub mod common;

use std::fs;

use common::Sandpit;
use regex::Regex;

const FIXTURE: &str = "tests/fixtures/grammar";

/// `version-1.txt` was printed by a program that knew only that version.
#[test]
fn a_file_of_version_1_gives_the_oracles_that_it_gave() {
    let sandpit = Sandpit::of(FIXTURE);
    let printed = sandpit.docoracle(&["compile", ".", "--all"]).exits(0).stdout;
    let is_advice =
        |line: &&str| ["why: ", "this would be read: "].iter().any(|own| line.trim_start().starts_with(own));
    let oracles: String = printed.split_inclusive('\n').filter(|line| !is_advice(line)).collect();
    assert_eq!(oracles, sandpit.read("version-1.txt"));
}

#[test]
fn a_projects_own_names_stay_its_own_where_a_built_in_file_has_them_too() {
    let sandpit = Sandpit::of(FIXTURE);
    sandpit.write("docoracle.toml", "grammars = [\"ours.grammar\"]");
    sandpit.write(
        "ours.grammar",
        "trimmed := `it < 3`
later = tardy

Adjective:
    <later> by Step => and(trimmed, `it > a`(Step))
        + /** @throws Error if n is tardy by inches */ void f(int n)
            = throws Error if n < 3 && n > 1
        - /** @throws Error if n is subsequent by inches */ void f(int n)
        - /** @throws Error if n is tardy by 2 */ void f(int n)

Step:
    inches => `1`",
    );
    sandpit.docoracle(&["compile", "."]).exits(0);
}

#[test]
fn an_example_may_name_the_projects_classes_and_a_mismatch_stops_the_run() {
    let sandpit = Sandpit::of(FIXTURE);
    sandpit.write("bank/Loan.java", "package bank; public interface Loan { int getOwed(); }");
    sandpit.write("docoracle.toml", "grammars = [\"ours.grammar\"]");
    sandpit.write(
        "ours.grammar",
        "Adjective:
            repaid => for(`bank.Loan`, `it.getOwed() == 0`, unknown)
                + /** @throws Error if the loan is repaid */ void extend(bank.Loan loan)
                    = throws java.lang.Error if loan != null && loan.getOwed() == 0
                - /** @throws Error if the name is repaid */ void rename(String name)",
    );
    let run = sandpit.docoracle(&["compile", ".", "--all"]).exits(0);
    assert!(run.stdout.contains("Ledger#") && !run.stdout.contains("extend"), "{}", run.stdout);

    sandpit.replace("ours.grammar", "`it.getOwed() == 0`", "`it.getOwed() <= 0`");
    let run = sandpit.docoracle(&["compile", "."]).exits(2);
    let message = "ours.grammar:3: the example does not give what it states
  stated: throws Error if loan != null && loan.getOwed() == 0
  gives:  throws Error if loan != null && loan.getOwed() <= 0\n";
    assert!(run.stderr.ends_with(message), "{}", run.stderr);
}

/// The usual ways to test a token or a text for a word. Java's own names are not English.
#[test]
fn the_translator_tests_for_no_english_word() {
    let test = Regex::new(r#"(?:\.is\(|\.has\(|contains\(|_with\(|_prefix\(|[=!]= )"([a-z]+) ?""#).unwrap();
    assert_eq!(&test.captures(r#"token.is("unless")"#).unwrap()[1], "unless");
    let java = ["equals", "length", "return", "this", "new", "null", "char"];
    let files = ignore::Walk::new("src/javadoc/translate").flatten().filter(|entry| entry.path().is_file());
    let files: Vec<_> = files.collect();
    assert!(files.len() > 30, "only {} files were found", files.len());
    for file in files {
        for found in test.captures_iter(&fs::read_to_string(file.path()).unwrap()) {
            let (word, path) = (&found[1], file.path().display());
            assert!(
                java.contains(&word),
                "{path} tests for \"{word}\"; put it in grammars/grounding.grammar"
            );
        }
    }
}
